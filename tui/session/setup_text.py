"""What New game says about a game before it starts, on the screen and in line mode."""

from collections.abc import Mapping
from functools import cached_property

from maproom.core.analysis.player_rating import Rating
from maproom.core.analysis.ratings import expected_share
from maproom.core.analysis.record import Record
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.match import HUMAN
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import definition_for
from maproom.saves.storage.library import Library
from maproom.tui.session.guided_starts import start_to_suggest

CODE_ABOUT = "A code from the end of a game, yours or a friend's, gives you the same setup and dice."
DICE_ABOUT = "Maproom rolls for you, or asks for each die that you roll on your own table."
OPPONENT_ABOUT = "The computer never knows the dice to come, or your secrets."

_GAMES = 10


class Outlook:
    """Says how one player should fare in a game."""

    def __init__(self, library: Library, *, is_at_club: bool = False) -> None:
        """The player's record is in their library."""
        self._library = library
        self._is_at_club = is_at_club
        self._has_start_to_suggest: dict[str, bool] = {}
        """By scenario, since finding out lists the saves."""

    @cached_property
    def _record(self) -> Record:
        return Record(self._library.record_keeper().games_despite_damage())

    def of(self, game: AnyGame, seats: Mapping[Side, str], side: Side) -> str:
        """If the pairing is unmeasured, it tells a newcomer of the game's guided start, or else is empty.

        `side` is the one to speak of if people play them all.
        """
        return self._expectation(game, seats, side) or self._suggestion(game.scenario)

    def _suggestion(self, scenario: Scenario) -> str:
        if scenario.id not in self._has_start_to_suggest:
            own_saves = None if self._is_at_club else self._library
            self._has_start_to_suggest[scenario.id] = start_to_suggest(scenario, own_saves) is not None
        if not self._has_start_to_suggest[scenario.id]:
            return ""
        where = "lobby" if self._is_at_club else "home menu"
        name = definition_for(scenario.game).name.removesuffix("!")  # a question mark follows
        return f"New to {name}? The {where} has a guided game that teaches it."

    def _expectation(self, game: AnyGame, seats: Mapping[Side, str], side: Side) -> str:
        scenario = game.scenario
        humans = [seat for seat, player in seats.items() if player == HUMAN]
        if not humans or scenario.ratings is None:
            return ""
        if side not in humans:
            side = humans[0]
        standing = self._record.standing(scenario.game)
        share = expected_share(scenario, game.options, seats, side, standing.form.points)
        if share is None:
            return ""
        if len(humans) > 1:
            return f"Between equals, the {scenario.side(side).people} should win {_games_in_ten(share)}."
        basis = "going by your record" if standing.form != Rating() else "if you are new to this game"
        return f"You should win {_games_in_ten(share)}, {basis}."


def _games_in_ten(share: float) -> str:
    wins = round(share * _GAMES)
    if wins == 0:
        return f"fewer than 1 game in {_GAMES}"
    if wins == _GAMES:
        return f"more than {_GAMES - 1} games in {_GAMES}"
    return f"about {wins} {'game' if wins == 1 else 'games'} in {_GAMES}"
