"""The markers that are drawn on hexes and counters, and a unit's condition in a word or two."""

from collections.abc import Iterator
from itertools import cycle

from maproom.core.display.scene import CounterKind, Mark, Nation
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Position

TARGET = Mark("⊕", "T", "a Target", "the hex may be attacked")
COUNTERBLOW = Mark("‡", "C", "a Counterblow", "the hex must be attacked, and loses its terrain shifts")
SURRENDER = Mark("±", "S", "a Surrender! marker", "the city is worth 1 less")
NO_ACTIONS = Mark("¬", "~", "No Actions", "one hex of movement at most, and no attack")
UNSUPPLIED = Mark("!", "!", "out of supply", "no zone of control, slower, and easier to attack")
BLITZKRIEG = Mark("»", ">", "a Blitzkrieg marker", "can be attacked only on the Mobile table")
MARKS = (TARGET, COUNTERBLOW, SURRENDER, NO_ACTIONS, UNSUPPLIED, BLITZKRIEG)
COUNTER_KINDS: dict[CounterKind, str] = {
    "tank": "panzers or tanks",
    "infantry": "infantry",
    "motorised": "motorised infantry",
    "cavalry": "cavalry",
    "fortification": "a fort",
}
_NATION_SIGNS = "&@=$;:"


def lesser_nations(index: Index) -> dict[str, Nation]:
    """By id, each nation that is not the main one of its side."""
    lesser = [nation for nation in index.scenario.nations if nation not in index.main_nation.values()]
    return {nation.id: Nation(nation.name, nation.colour, sign) for nation, sign in zip(lesser, cycle(_NATION_SIGNS))}


def on_hex(position: Position, place: str) -> Iterator[Mark]:
    if position.targets.get(place) in COUNTERBLOWS or place in position.owed:
        yield COUNTERBLOW
    elif place in position.targets:
        yield TARGET
    if place in position.surrender:
        yield SURRENDER


def on_unit(position: Position, unit: str) -> Iterator[Mark]:
    if unit in position.unsupplied:
        yield UNSUPPLIED
    if unit in position.no_actions:
        yield NO_ACTIONS
    if unit in position.blitzing:
        yield BLITZKRIEG


def unit_status(index: Index, position: Position, unit: str) -> str:
    """The box that a unit is in, or when it arrives; or, on the map, what matters most about it, if anything."""
    if unit not in position.at:
        if unit in position.boxes:
            return position.boxes[unit]
        arrival = index.units[unit].turn
        return f"turn {arrival}" if arrival else "by event"
    if unit in position.acted:
        return "acted"
    if unit in position.unsupplied:
        return "no supply"
    if unit in position.no_actions:
        return "No Actions"
    if unit in position.reduced:
        return "reduced"
    return ""
