"""The Strategic Phase, the Initiative Markers, the leaders and every card."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Heading, Note, Rule, Source, interpreted, printed, reconstructed
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import CardHalf, Leader
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.scenario import SIDES

_MARKER_SOURCES: dict[str, Source] = {
    "blitz": "printed",
    "blitzkrieg": "printed",
    "shock": "interpreted",
    "hold": "printed",
    "vp": "printed",
    "surrender": "printed",
    "halt": "reconstructed",
    "dummy": "interpreted",
}
_ABILITY_TEXTS = {
    "staff-work": "Staff Work: as the Strategic Phase ends, {leader} may discard a card and draw another.",
    "auftragstaktik": "Auftragstaktik: as the Strategic Phase ends, {leader} may return a marker and draw another.",
    "obsolete": "Obsolete Methods: under {leader}, his side can't use the Mobile table, or Hold! for its effect.",
    "combat-swap": "In his side's Combat Phase, {leader} may discard a card and draw another.",
}


def cards(index: Index) -> Iterator[Block]:
    yield from _strategic_phase(index)
    yield Heading("Initiative Markers")
    yield from _markers(index)
    yield Heading("Leaders")
    yield reconstructed("Every limit but Brauchitsch's eight markers, and who replaces any leader but Gamelin.")
    for leader in index.scenario.leaders:
        yield from _leader(leader)
    for side in SIDES:
        yield Heading(f"{names.adjective(index, side)} halves")
        yield from _card_list(index, side)


def _strategic_phase(index: Index) -> Iterator[Rule]:
    yield printed(
        f"Each side draws {index.scenario.deck.draw} cards a turn from one deck, and uses its own half of each. It "
        "draws Initiative Markers from its own cup, to pay for cards or for their own effect. Its leader limits how "
        "many of each it keeps."
    )
    if index.special.must_play_as_drawn:
        yield printed("A must-play card acts as it is drawn.")
    else:
        yield reconstructed("Must-play cards act once both sides have drawn.")
    yield printed("The sides take turns to play cards until both pass. Then the Allies may place Surrender! markers.")
    yield interpreted("The Allies draw first, and play first.")
    yield reconstructed(
        "An empty deck is made again from the discards. Most costs are ours, even where a card's effect is printed. A "
        "card is marked as interpreted if the playbook gives only part of its effect."
    )


def _markers(index: Index) -> Iterator[Rule]:
    yield reconstructed("How many there are of each kind.")
    for marker in index.scenario.markers:
        if any(marker.german) or any(marker.allied):
            yield Rule(_MARKER_SOURCES[marker.id], f"{marker.name} {marker.text}")
    yield reconstructed("A Combat VP! that the Allies score takes a point off the total.")
    if index.special.markers_per_hex:
        yield printed("Each hex of Paris needs its own Surrender! marker.")
    elif any(len(city.hexes) > 1 for city in index.board.cities):
        yield printed("One Surrender! marker covers every hex of Paris.")
    if index.special.markers_stay:
        yield printed("Surrender! markers stay for the final score.")
    else:
        yield interpreted("Surrender! markers come off before the final score.")


def _leader(leader: Leader) -> Iterator[Block]:
    yield Note(f"{leader.name} keeps {leader.markers} markers and {leader.cards} cards.", side=leader.side)
    for ability in leader.abilities:
        yield Rule(leader.source, _ABILITY_TEXTS[ability].format(leader=leader.name))
    if leader.vp:
        yield Rule(leader.source, f"When {leader.name} takes command, the total changes by {leader.vp:+d}.")


def _card_list(index: Index, side: Side) -> Iterator[Rule]:
    """Each of a side's halves once, with the numbers of the cards that have it."""
    cards_with: dict[CardHalf, list[str]] = {}
    for card, half in index.halves[side].items():
        cards_with.setdefault(half, []).append(card)
    for half, numbers in cards_with.items():
        text = names.card_text(index, side, half)
        yield Rule(half.source, f"{half.name} ({', '.join(numbers)}; {names.card_cost(half)}). {text}")
