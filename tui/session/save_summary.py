"""How a stored game or event reads in a list."""

from collections.abc import Mapping
from typing import NamedTuple

from maproom.core.engine.english import series
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.storage.format import TOURNAMENT_FORMAT
from maproom.saves.storage.listing import LibraryEntry

RESTORE_LABEL = "Restore the backup"
BACKUP_OFFER = (
    "Its backup is good, and lacks only the last change. Restoring that loses nothing more: "
    "a file that won't open is set aside, not deleted."
)

_LONGEST = 80  # characters


class SaveSummary(NamedTuple):
    title: str
    standing: str
    """How far it has got, and who plays."""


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
        standing = f"{listing.progress}, {_players(listing.seats)}"
    return SaveSummary(printable(title[:_LONGEST]), printable(standing[:_LONGEST]))


def _players(seats: Mapping[str, str]) -> str:
    humans = [side.capitalize() for side, player in seats.items() if player == HUMAN]
    levels = dict.fromkeys(player for player in seats.values() if player != HUMAN)
    return f"{series(humans)} v {series(levels)}" if levels else f"{len(humans)} players"
