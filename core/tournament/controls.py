"""Moves on an event's map, and the settings and clock that the organiser keeps."""

from msgspec.structs import asdict, replace

from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.user_text import clean_line
from maproom.core.tournament import open_play
from maproom.core.tournament.book import Clock, Settings
from maproom.core.tournament.briefings import briefed
from maproom.core.tournament.tournament import Tournament


def play(tournament: Tournament, text: str, by: Side | None = None) -> Tournament:
    if tournament.stage in ("pairing", "playing"):
        raise IllegalMove("the map is waiting for the tables")
    return open_play.settled(tournament.played(tournament.match.check(text, by)))


def undo_to(tournament: Tournament, by: Side | None = None) -> int | None:
    """The length of the map's record before its last choice or typed die; None if a table or a result rests on that."""
    match, book = tournament.match, tournament.book
    if tournament.open_round:
        return None
    floor = max((table.at for table in book.tables if table.on_map), default=0)
    for index, ply in reversed(list(enumerate(match.plies, len(match.origin.moves)))):
        if index < floor or tournament.campaign.at_rest(match.state_at(index)):
            return None
        if ply.decision or (ply.mover == CHANCE and book.settings.dice == "typed"):
            return index if by in (None, ply.mover) else None
    return None


def undo(tournament: Tournament, by: Side | None = None) -> Tournament:
    """An organiser makes both sides' moves, so without `by` this may cross from one to the other."""
    length = undo_to(tournament, by)
    if length is None:
        paired = "the round is paired: unpair it first"
        raise IllegalMove(paired if tournament.open_round else "undo stops at a result, a new game or another's move")
    return tournament.changed(tournament.match.back_to(length)).noted(
        f"Map: {tournament.match.record[length]} is undone."
    )


def checked(settings: Settings) -> Settings:
    if not (name := clean_line(settings.name, "an event's name")):
        raise MaproomError("an event needs a name")
    for what, number in (("the size of a game", settings.points), ("a round's length", settings.minutes)):
        if not 1 <= number <= 9999:
            raise MaproomError(f"{what} must be a number from 1 to 9999")
    return replace(settings, name=name)


def change_settings(tournament: Tournament, settings: Settings) -> Tournament:
    old, new = asdict(tournament.book.settings), asdict(settings := checked(settings))
    if old == new:
        return tournament
    tournament = tournament.changed(settings=settings)
    tournament = tournament.with_tables(
        *(briefed(tournament, t, t.answers) for t in tournament.live_tables if t.outcome is None)
    )
    changes = ", ".join(f"{name} {value}" for name, value in new.items() if value != old[name])
    return open_play.settled(tournament.noted(f"Settings: {changes}."))


def seconds_left(tournament: Tournament, now: int) -> int | None:
    """Below zero once time is up; None if the clock has not been started."""
    clock = tournament.book.clock
    return None if clock is None else clock.left - (0 if clock.since is None else now - clock.since)


def set_clock(tournament: Tournament, now: int, *, running: bool, add: int = 0) -> Tournament:
    left = seconds_left(tournament, now)
    left = (60 * tournament.book.settings.minutes if left is None else left) + add
    note = f"The clock {'runs' if running else 'is paused'}, with {left // 60} min left."
    return tournament.changed(clock=Clock(left=left, since=now if running else None)).noted(note)


def reset_clock(tournament: Tournament) -> Tournament:
    return tournament.changed(clock=None).noted("The clock is reset.")
