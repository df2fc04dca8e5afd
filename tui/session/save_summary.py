"""How a stored game or event reads in a list."""

from maproom.core.engine.english import series
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.storage.format import TOURNAMENT_FORMAT
from maproom.saves.storage.library import LibraryEntry


def describe(game: LibraryEntry) -> tuple[str, str]:
    """A saved game's title, and how it stands."""
    listing = game.listing
    if listing is None:
        return printable(game.path.name), f"Can't be opened: {game.fault}"
    if listing.format == TOURNAMENT_FORMAT:
        title = f"{listing.name}{' (previous copy)' * (game.path.suffix == '.bak')}"
        return printable(title[:80]), printable(f"{listing.scenario.name}, {listing.progress}"[:80])
    humans = [side.capitalize() for side, player in listing.seats.items() if player == HUMAN]
    computers = dict.fromkeys(player for player in listing.seats.values() if player != HUMAN)
    players = f"{series(humans)} v {series(computers)}" if computers else f"{len(humans)} players"
    title = listing.name or listing.scenario.name
    if game.path.suffix == ".bak":
        title = f"{title} (previous copy)"
    return printable(title[:80]), printable(f"{listing.progress}, {players}"[:80])
