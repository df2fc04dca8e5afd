"""Gives the games of open play their dates, from the times in the audit log and this computer's time zone."""

from datetime import date

from msgspec.structs import replace

from maproom.core.tournament.book import Day, Table
from maproom.core.tournament.dates import time_of
from maproom.core.tournament.tournament import Tournament


def with_dates(tournament: Tournament) -> Tournament:
    """Returns the tournament with each date that a game lacks, and that the audit log has."""
    if tournament.in_rounds:
        return tournament
    book = tournament.book
    tables = tuple(_dated(tournament, table) for table in book.tables)
    challenges = tuple(
        replace(challenge, begun_on=challenge.begun_on or _day_of(tournament, challenge.agreed))
        for challenge in book.challenges
    )
    return tournament.with_changes(tables=tables, challenges=challenges)


def _dated(tournament: Tournament, table: Table) -> Table:
    result_entry = table.reported if table.outcome and table.reported else None
    begun_on = table.begun_on or _day_of(tournament, _opening_entry(tournament, table, result_entry))
    finished_on = table.finished_on or _day_of(tournament, result_entry)
    return replace(table, begun_on=begun_on, finished_on=finished_on if table.outcome else None)


def _opening_entry(tournament: Tournament, table: Table, result_entry: int | None) -> int | None:
    """A pin may be played for again, so it is the last such entry before the result."""
    opening = f"Pin {table.number} is open: {table.fixture.title}."
    entries = tournament.book.audit[:result_entry]
    return max((index for index, entry in enumerate(entries) if entry.text == opening), default=None)


def _day_of(tournament: Tournament, entry: int | None) -> Day | None:
    seconds = time_of(tournament, entry)
    return date.fromtimestamp(seconds).isoformat() if seconds else None
