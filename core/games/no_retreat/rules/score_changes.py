"""The log's reasons for the parts of the VP total that follow from the position."""

from collections.abc import Iterator

from maproom.core.engine.agenda import Happened
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import victory
from maproom.core.games.no_retreat.state import Position

_SENTENCE_OF_PART = {
    "Evacuations": "vp-evacuations",
    "Panzers destroyed": "vp-panzers",
    "Stance": "vp-stance",
    "Plans": "vp-plans",
}


def between(index: Index, before: Position, after: Position) -> Iterator[Happened]:
    """An event for each city, and each other part, whose points a move has changed. `victory.award` logs the rest."""
    is_final = not after.agenda and not after.decided
    if not is_final and (before.cities, before.surrender, before.boxes) == (after.cities, after.surrender, after.boxes):
        return
    for place, holder in after.cities.items():
        change = victory.points_for_city(index, after, place, final=is_final)
        change -= victory.points_for_city(index, before, place)
        if change and holder != before.cities[place]:
            yield Happened("vp-city", holder, place=place, number=change)
        elif change:
            yield Happened("vp-marker" if change < 0 else "vp-marker-lapses", place=place, number=change)

    old_parts = victory.breakdown(index, before)
    new_parts = victory.breakdown(index, after, final=is_final)
    for part, sentence in _SENTENCE_OF_PART.items():
        change = new_parts.get(part, 0) - old_parts.get(part, 0)
        if change:
            yield Happened(sentence, number=change)
