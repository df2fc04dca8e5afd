"""Moves on an event's map, and the settings and clock that the organiser keeps."""

from msgspec.structs import asdict, replace

from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.user_text import tidy
from maproom.core.tournament import open_play
from maproom.core.tournament.book import Clock, Settings
from maproom.core.tournament.briefings import briefed
from maproom.core.tournament.tournament import Event


def play(event: Event, text: str, by: Side | None = None) -> Event:
    if event.stage in ("pairing", "playing"):
        raise IllegalMove("the map is waiting for the tables")
    return open_play.settled(event.played(event.match.check(text, by)))


def undo_to(event: Event, by: Side | None = None) -> int | None:
    """The length of the map's record before its last choice or typed die; None if a table or a result rests on that."""
    match, book = event.match, event.book
    if event.open_round:
        return None
    floor = max((table.at for table in book.tables if table.on_map), default=0)
    for index, ply in reversed(list(enumerate(match.plies, len(match.origin.moves)))):
        if index < floor or event.campaign.at_rest(match.state_at(index)):
            return None
        if ply.decision or (ply.mover == CHANCE and book.settings.dice == "typed"):
            return index if by in (None, ply.mover) else None
    return None


def undo(event: Event, by: Side | None = None) -> Event:
    """An organiser makes both sides' moves, so without `by` this may cross from one to the other."""
    length = undo_to(event, by)
    if length is None:
        paired = "the round is paired: unpair it first"
        raise IllegalMove(paired if event.open_round else "undo stops at a result, a new game or another's move")
    return event.changed(event.match.back_to(length)).noted(f"Map: {event.match.record[length]} is undone.")


def checked(settings: Settings) -> Settings:
    if not (name := tidy(settings.name, "an event's name")):
        raise MaproomError("an event needs a name")
    for what, number in (("the size of a game", settings.points), ("a round's length", settings.minutes)):
        if not 1 <= number <= 9999:
            raise MaproomError(f"{what} must be a number from 1 to 9999")
    return replace(settings, name=name)


def change_settings(event: Event, settings: Settings) -> Event:
    old, new = asdict(event.book.settings), asdict(settings := checked(settings))
    if old == new:
        return event
    event = event.changed(settings=settings)
    event = event.with_tables(*(briefed(event, t, t.answers) for t in event.live_tables if t.outcome is None))
    changes = ", ".join(f"{name} {value}" for name, value in new.items() if value != old[name])
    return open_play.settled(event.noted(f"Settings: {changes}."))


def seconds_left(event: Event, now: int) -> int | None:
    """Below zero once time is up; None if the clock has not been started."""
    clock = event.book.clock
    return None if clock is None else clock.left - (0 if clock.since is None else now - clock.since)


def set_clock(event: Event, now: int, *, running: bool, add: int = 0) -> Event:
    left = seconds_left(event, now)
    left = (60 * event.book.settings.minutes if left is None else left) + add
    note = f"The clock {'runs' if running else 'is paused'}, with {left // 60} min left."
    return event.changed(clock=Clock(left=left, since=now if running else None)).noted(note)


def reset_clock(event: Event) -> Event:
    return event.changed(clock=None).noted("The clock is reset.")
