"""The organiser's controls: moves on the map, the settings and the round clock."""

from msgspec.structs import asdict, replace

from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.rulings import is_ruling
from maproom.core.engine.user_text import clean_line
from maproom.core.tournament import open_play
from maproom.core.tournament.book import Clock, Settings
from maproom.core.tournament.briefings import table_with_answers
from maproom.core.tournament.tournament import Tournament

_LARGEST_SETTING = 9999
_SECONDS_PER_MINUTE = 60

# Moves on the map


def play(tournament: Tournament, text: str, by: Side | None = None) -> Tournament:
    """Plays a move on the map, for the side `by` or else as the organiser, who may move for anyone.

    Raises IllegalMove if the map is waiting for the tables, and whatever `Match.check` raises for a bad move.
    """
    if tournament.stage in ("pairing", "playing"):
        raise IllegalMove("the map is waiting for the tables")
    move = tournament.match.check(text, by)
    return open_play.advance(tournament.with_move(move))


def length_after_undo(tournament: Tournament, by: Side | None = None) -> int | None:
    """Returns how many moves an undo would leave on the map: those before its last choice or typed die.

    Returns None if a table or a result depends on that move, or if `by` is given and did not make it.
    """
    if tournament.open_round:
        return None

    match = tournament.match
    dice_are_typed = tournament.book.settings.dice == "typed"
    newest_table_at = max((table.at for table in tournament.book.tables if table.on_map), default=0)
    length = match.length
    for ply in reversed(match.plies):
        length -= 1
        if is_ruling(ply.move):
            return None
        if length < newest_table_at or tournament.campaign.waits_for_tables(match.state_at(length)):
            return None
        if ply.decision or (ply.mover == CHANCE and dice_are_typed):
            return length if by in (None, ply.mover) else None
    return None


def undo(tournament: Tournament, by: Side | None = None) -> Tournament:
    """Takes back the map's last choice or typed die. Raises IllegalMove if `undo_to` finds none.

    An organiser makes both sides' moves, so without `by` this may cross from one side to the other.
    """
    length = length_after_undo(tournament, by)
    if length is None:
        if tournament.open_round:
            raise IllegalMove("the round is paired: unpair it first")
        raise IllegalMove("undo stops at a result, a new game, an overrule or another's move")
    undone = tournament.match.record[length]
    return tournament.with_changes(tournament.match.back_to(length)).with_log(f"Map: {undone} is undone.")


# Settings


def validate_settings(settings: Settings) -> Settings:
    """Returns the settings with their name tidied. Raises MaproomError for a bad name, or a number out of range."""
    name = clean_line(settings.name, "an event's name")
    if not name:
        raise MaproomError("an event needs a name")
    _check_range(settings.points, "the size of a game")
    _check_range(settings.minutes, "a round's length")
    return replace(settings, name=name)


def _check_range(number: int, description: str) -> None:
    if not 1 <= number <= _LARGEST_SETTING:
        raise MaproomError(f"{description} must be a number from 1 to {_LARGEST_SETTING}")


def change_settings(tournament: Tournament, settings: Settings) -> Tournament:
    """Replaces the settings, and briefs the unfinished games again. Raises MaproomError as `checked` does."""
    settings = validate_settings(settings)
    old_values = asdict(tournament.book.settings)
    changes = [_describe_setting(name, value) for name, value in asdict(settings).items() if value != old_values[name]]
    if not changes:
        return tournament

    tournament = tournament.with_changes(settings=settings)
    tables = [
        table_with_answers(tournament, table, table.answers)
        for table in tournament.live_tables
        if table.outcome is None
    ]
    tournament = tournament.with_tables(*tables).with_log(f"Settings: {', '.join(changes)}.")
    # Maproom may just have been given the dice, with a roll waiting on the map.
    return open_play.advance(tournament)


def _describe_setting(name: str, value: object) -> str:
    words = name.replace("_", " ")
    if isinstance(value, bool):
        return f'"{words}" is turned {"on" if value else "off"}'
    return f"{words} {value}"


# The round clock. The core has no clock of its own, so callers pass the Unix time as `now`.


def seconds_left(tournament: Tournament, now: int) -> int | None:
    """Returns the time on the clock, which is negative once time is up; None if it has not been started."""
    clock = tournament.book.clock
    if clock is None:
        return None
    if clock.since is None:
        return clock.left
    return clock.left - (now - clock.since)


def set_clock(tournament: Tournament, now: int, *, running: bool, add: int = 0) -> Tournament:
    """Starts or pauses the clock, and adds `add` seconds to it. A new clock has a round's length on it."""
    left = seconds_left(tournament, now)
    if left is None:
        left = _SECONDS_PER_MINUTE * tournament.book.settings.minutes
    left += add

    clock = Clock(left=left, since=now if running else None)
    status = "runs" if running else "is paused"
    minutes = left // _SECONDS_PER_MINUTE
    return tournament.with_changes(clock=clock).with_log(f"The clock {status}, with {minutes} min left.")


def reset_clock(tournament: Tournament) -> Tournament:
    """Puts the clock back to not having been started."""
    return tournament.with_changes(clock=None).with_log("The clock is reset.")
