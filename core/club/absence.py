"""What can be done about a seat whose player is out of time, has been removed from the club, or never came.

`removed` is the members who can no longer log in. Each change raises MaproomError if it isn't allowed, as when the late
player has moved after all.
"""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from maproom.core.club.outcome import Ending
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side

Lapse = Literal["time", "removed"]

_TOO_LATE = "that can no longer be done: the game has moved on"
_LAPSE_WORDS: Mapping[Lapse, str] = {"time": "is out of time", "removed": "has left the club"}


class Remedies(NamedTuple):
    """What one player may do about the other seats of an unfinished game."""

    lapses: Mapping[Side, Lapse]
    vacant: Collection[Side]
    is_alone: bool
    """Whether no other member is left to play on. One player can't end a game that another is still playing."""

    @property
    def may_claim(self) -> bool:
        return bool(self.lapses) and self.is_alone and not self.vacant

    @property
    def may_call_off(self) -> bool:
        return self.may_claim or bool(self.vacant)

    @property
    def may_seat_computer(self) -> bool:
        return bool(self.lapses or self.vacant)


def lapses(participants: Participants, now: int, removed: Collection[str]) -> dict[Side, Lapse]:
    """Returns the sides whose players are out of time or removed."""
    late_side = participants.clock.late_side(now) if participants.clock else None
    found: dict[Side, Lapse] = {}
    for side, player in participants.players.items():
        if player in removed:
            found[side] = "removed"
        elif side == late_side:
            found[side] = "time"
    return found


def describe(participants: Participants, found: Mapping[Side, Lapse]) -> str:
    """As in "bo is out of time"."""
    return series(f"{participants.players[side]} {_LAPSE_WORDS[lapse]}" for side, lapse in found.items())


def remedies(
    participants: Participants, seats: Mapping[Side, str], member: str, now: int, removed: Collection[str]
) -> Remedies:
    own_side = participants.side_of(member)
    if own_side is None or member in removed:
        return Remedies({}, (), is_alone=False)
    of_others = {side: lapse for side, lapse in lapses(participants, now, removed).items() if side != own_side}
    is_alone = set(participants.players) == {own_side, *of_others}
    return Remedies(of_others, participants.vacant_sides(seats), is_alone)


def claim(game: SharedGame, member: str, now: int, removed: Collection[str]) -> SharedGame:
    """Ends the game as a loss for those who have lapsed."""
    allowed = _remedies_in(game, member, now, removed)
    if not allowed.may_claim:
        raise MaproomError(_TOO_LATE)
    cause: Lapse = "removed" if "removed" in allowed.lapses.values() else "time"
    winners = tuple(side for side in game.match.game.sides if side not in allowed.lapses)
    deed = f"claims the game, as {describe(game.participants, allowed.lapses)}"
    return game.with_participants(ending=Ending(cause, winners), agreed_to_draw=()).announce(member, deed)


def call_off(game: SharedGame, member: str, now: int, removed: Collection[str]) -> SharedGame:
    """Ends the game with no result."""
    allowed = _remedies_in(game, member, now, removed)
    if not allowed.may_call_off:
        raise MaproomError(_TOO_LATE)
    reason = describe(game.participants, allowed.lapses) or "a seat is still empty"
    called_off = game.with_participants(ending=Ending("called off"), agreed_to_draw=(), invited={})
    return called_off.announce(member, f"calls the game off, as {reason}")


def seat_computer(game: SharedGame, member: str, now: int, removed: Collection[str]) -> SharedGame:
    """Gives the computer the seats of those who have lapsed or, if there are none, the vacant seats."""
    allowed = _remedies_in(game, member, now, removed)
    if not allowed.may_seat_computer:
        raise MaproomError(_TOO_LATE)
    if allowed.lapses:
        game = game.announce(member, f"lets the computer take over, as {describe(game.participants, allowed.lapses)}")
        for side, lapse in allowed.lapses.items():
            game = game.replace_player(side, lapse, None)
        return game
    for side in allowed.vacant:
        game = game.seat_computer(side)
        game = game.announce(member, f"gives the {game.match.game.scenario.side(side).name} seat to the computer")
    return game.awaiting_all_but(member)


def _remedies_in(game: SharedGame, member: str, now: int, removed: Collection[str]) -> Remedies:
    if game.finished:
        raise MaproomError("the game is over")
    return remedies(game.participants, game.match.seats, member, now, removed)


# Substitutes


def sides_to_substitute(participants: Participants, organiser: str, now: int, removed: Collection[str]) -> list[Side]:
    """Returns the sides whose players an organiser may change.

    One who has played in the game could give an opponent's secrets to a friend. So they may hand over only their own
    seat, or one whose player has lapsed.
    """
    if not participants.sides_seen_by(organiser):
        return list(participants.players)
    lapsed = lapses(participants, now, removed)
    return [side for side, player in participants.players.items() if player == organiser or side in lapsed]


def may_stand_in(participants: Participants, member: str, side: Side) -> bool:
    """Whether a member may be a side's substitute: not if they know another side's secrets, or are invited to."""
    if participants.side_of(member) or member in participants.invited.values():
        return False
    return participants.sides_seen_by(member) <= {side}


def substitute(
    game: SharedGame, organiser: str, side: Side, newcomer: str, now: int, removed: Collection[str]
) -> SharedGame:
    participants = game.participants
    if game.finished or side not in participants.players:
        raise MaproomError(_TOO_LATE)
    if side not in sides_to_substitute(participants, organiser, now, removed):
        raise MaproomError("you have played in this game, so another organiser must change that seat")
    if not may_stand_in(participants, newcomer, side):
        raise MaproomError(f"{newcomer} has a seat in this game, or has had another")
    lapse = lapses(participants, now, removed).get(side)
    game = game.replace_player(side, lapse or "substituted", newcomer)
    if participants.clock:
        game = game.with_participants(clock=participants.clock.for_substitute(side, now))
    return game.announce(organiser, f"as organiser gives {participants.players[side]}'s seat to {newcomer}")
