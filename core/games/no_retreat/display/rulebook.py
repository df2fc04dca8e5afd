"""The rules pages, chapter by chapter."""

from maproom.core.display.scene import Card
from maproom.core.games.no_retreat.display.chapters import cards, combat, movement, opening, supply, victory
from maproom.core.games.no_retreat.index import Index

_CHAPTERS = {
    "Outline": opening.outline,
    "Setup": opening.setup,
    "Moving": movement.moving,
    "Supply": supply.supply,
    "Combat": combat.combat,
    "Tables": combat.tables,
    "Cards": cards.cards,
    "Victory": victory.victory,
}


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter."""
    return [Card(title, tuple(chapter(index))) for title, chapter in _CHAPTERS.items()]
