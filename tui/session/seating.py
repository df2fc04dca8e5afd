"""Who plays a match at this keyboard, and which of them is sitting at it."""

from maproom.core.computer import advice_refusal
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.tui.session.delegation import Delegation, staff_level
from maproom.tui.session.hot_seat import HotSeat


class Seating:
    """Says whose move it is, and whose view may be shown."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.delegation: Delegation | None = None
        """The chore that the staff is playing out for the player."""
        self.seconds_thought = 0
        """For how long the computer has been at its present run of moves, as last counted by a screen."""
        self._hot_seat = HotSeat()

    # Who is playing

    @property
    def humans(self) -> list[Side]:
        """The sides that are played at this keyboard."""
        return [side for side, player in self.match.seats.items() if player == HUMAN]

    @property
    def computer_to_move(self) -> str | None:
        """The level of the computer player whose move it is, for itself or as a player's staff."""
        if self.delegation and self.delegation.side == self.match.to_move:
            return staff_level(self.match.game.scenario.game, self.delegation.chore)
        player = self.match.seats.get(self.match.to_move or CHANCE, HUMAN)
        return None if player == HUMAN else player

    @property
    def wait_reason(self) -> str | None:
        """Why no move can be made here now, unless it is that the computer is to move or the game is over."""
        return "the keyboard has yet to be passed on" if self.next_player else None

    @property
    def early_ending(self) -> str | None:
        """How the players have ended the game before the rules did, if they have."""
        return None

    @property
    def advice_refusal(self) -> str | None:
        """Why the computer may not help here; None if it may."""
        return advice_refusal(self.match.game.scenario.game)

    @property
    def viewer(self) -> Side | None:
        """The side whose view is shown. It is None, for a spectator's, between the moves of several players."""
        if len(self.humans) == 1:
            return self.humans[0]
        if self.is_hot_seat:
            return self._hot_seat.seated
        return self.match.to_move if self.match.to_move in self.humans else None

    def verdict_prefix(self) -> str:
        """Tells a lone player whether the verdict that follows is a win for them."""
        result = self.match.result
        if result is None or result.winner is None or len(self.humans) != 1:
            return ""
        return "You win: " if result.winner in self.humans else "You lose: "

    # Passing the keyboard

    @property
    def is_hot_seat(self) -> bool:
        """Whether players who have secrets from each other share this keyboard."""
        return self.match.game.has_secrets and len(self.humans) > 1

    @property
    def next_player(self) -> Side | None:
        """The side that the keyboard must be passed to, before anything of theirs is shown."""
        if not self.is_hot_seat:
            return None
        return self._hot_seat.awaited(self.match.to_move, self.humans)

    @property
    def hand_over_prompt(self) -> str:
        assert self.next_player is not None
        return f"Pass the keyboard to the {self.match.game.scenario.side(self.next_player).people}"
