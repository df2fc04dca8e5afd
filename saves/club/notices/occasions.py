"""What a member is to be told of a game."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from maproom.saves.club.game_file import GameSummary

Kind = Literal[
    "time short",
    "move",
    "time out",
    "removed",
    "draw",
    "invitation",
    "declined",
    "ended",
    "replaced",
    "remark",
    "event",
]
"""The most pressing comes first."""

LAST_KINDS: Final = ("ended", "replaced")
"""After one of these, a member hears no more of the game."""


class Notice(NamedTuple):
    kind: Kind
    occasion: int
    """Tells it from an earlier one of its kind in the same game, so that each is sent only once."""
    due: int = 0
    """When it will become true, if that is a matter of time."""
    is_news: bool = False
    """News is dropped once the member has been on. Any other notice waits until they have left again."""


def standing_notices(member: str, game: GameSummary) -> Iterator[Notice]:
    """Yields the notices that hold for as long as the game stays as it is."""
    if game.finished:
        return
    company = game.company
    if member in company.invited.values():
        yield Notice("invitation", 0)
    if game.awaited == member:
        # Someone who plays alone chooses when to stop, and needs to hear only that the computer has since moved.
        plays_alone = len(company.players) == 1 and not company.vacant_sides(game.seats)
        yield Notice("move", game.waiting_since, is_news=plays_alone)
    if not company.side_of(member):
        return
    if company.agreed_to_draw and member not in company.agreed_to_draw:
        yield Notice("draw", len(company.draw_offers))
    if company.clock is None or game.deadline is None:
        return
    if game.awaited == member:
        yield Notice("time short", game.waiting_since, due=game.deadline - company.clock.control.low_seconds)
    else:
        yield Notice("time out", game.waiting_since, due=game.deadline)


def removal(game: GameSummary) -> Notice:
    """Returns the notice that another player has been removed from the club. It holds until a seat changes hands."""
    return Notice("removed", len(game.company.replaced), is_news=True)


def has_lapsed(kind: Kind, game: GameSummary, now: int) -> bool:
    """Whether time alone has made a notice untrue."""
    return kind == "time short" and game.deadline is not None and now >= game.deadline


def news(member: str, game: GameSummary, before: GameSummary) -> Notice | None:
    """Returns what a change to the game has brought, if a player would want to hear of it."""
    company = game.company
    if before.finished or not before.company.side_of(member):
        return None
    if not company.side_of(member):
        return Notice("replaced", len(company.replaced), is_news=True)
    if game.finished:
        return Notice("ended", game.waiting_since, is_news=True)
    vacant = company.vacant_sides(game.seats)
    if any(side in vacant and side not in company.invited for side in before.company.invited):
        return Notice("declined", 0, is_news=True)
    remark = company.chat[-1:]
    if remark != before.company.chat[-1:] and any(message.by != member for message in remark):
        return Notice("remark", int(game.saved.timestamp()), is_news=True)
    return None
