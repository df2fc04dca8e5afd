"""How a stored game or event reads in a list."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from maproom.core.engine.english import series
from maproom.core.engine.game import Result
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import TOURNAMENT_FORMAT, FileSummary
from maproom.saves.storage.listing import LibraryEntry
from maproom.saves.storage.save_file import SaveFile

RESTORE_LABEL = "Restore the backup"
BACKUP_OFFER = (
    "Its backup is good, and lacks only the last change. Restoring that loses nothing more: "
    "a file that won't open is set aside, not deleted."
)

_LONGEST = 80  # characters


class SaveSummary(NamedTuple):
    title: str
    standing: str
    """How far it has got, who plays, and who won."""


def describe(entry: LibraryEntry) -> SaveSummary:
    listing = entry.summary
    if listing is None:
        return SaveSummary(printable(entry.path.name), f"Can't be opened: {entry.fault}")
    title = listing.name or listing.scenario.name
    if entry.is_backup:
        title += " (previous copy)"
    if listing.format == TOURNAMENT_FORMAT:
        standing = f"{listing.scenario.name}, {listing.progress}"
    else:
        standing = f"{listing.progress}, {_players(listing)}{_outcome(entry, listing)}"
    return SaveSummary(printable(title[:_LONGEST]), printable(standing[:_LONGEST]))


def _outcome(entry: LibraryEntry, listing: FileSummary) -> str:
    if not listing.finished:
        return ""
    result = listing.result or _result_of_old_save(entry.path, entry.modified)
    if result is None:
        return ""
    if result.winner is None:
        return ": a draw"
    humans = [side for side, player in listing.seats.items() if player == HUMAN]
    if humans == [result.winner]:
        return ": you won"
    peoples = {side.id: side.people for side in listing.scenario.sides}
    return f": the {peoples.get(result.winner, result.winner)} won"


@cache
def _result_of_old_save(path: Path, modified: datetime) -> Result | None:
    """`modified` is there so that a file which has changed is read again."""
    try:
        return SaveFile(path).result()
    except SaveError:
        return None


def _players(listing: FileSummary) -> str:
    seats = listing.seats
    names = {side.id: side.name for side in listing.scenario.sides}
    humans = [names.get(side) or side.capitalize() for side, player in seats.items() if player == HUMAN]
    levels = dict.fromkeys(player for player in seats.values() if player != HUMAN)
    return f"{series(humans)} v {series(levels)}" if levels else f"{len(humans)} players"
