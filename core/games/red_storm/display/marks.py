"""The one-cell signs on areas and counters, and the legend that explains them."""

from maproom.core.display.scene import CounterKind, Mark, Nation
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Position

CITY = Mark("■", "$", "a major city", "1 VP to the side that takes it from the enemy")
ROUGH = Mark("♣", "^", "forest or rough", "harder to attack")
NUKED = Mark("☢", "@", "a nuclear marker", "units may pass through, but not stay")
AIMED = Mark("⊕", "T", "a nuclear target", "announced, and not yet rolled for")
HITS = {
    1: Mark("†", "'", "one hit", "already taken off the rating shown"),
    2: Mark("‡", '"', "two hits", "already taken off the rating shown"),
}
ISOLATED = Mark("!", "!", "isolated", "attacks at -1, with no support and no fast movement")
ASSETS = {
    "armour": Mark("♦", "+", "an armour asset", "helps it attack"),
    "helicopter": Mark("✈", "*", "a helicopter", "may help an attack, and may be shot down"),
    "engineer": Mark("≈", "~", "an engineer", "helps it over rivers"),
}
MARKS = (CITY, ROUGH, NUKED, AIMED, *HITS.values(), ISOLATED, *ASSETS.values())

COUNTER_KINDS: dict[CounterKind, str] = {
    "tank": "armour",
    "infantry": "infantry",
    "hidden": "an enemy that has not yet fought",
}
EAST_GERMAN = Nation("East German", "brown", "&")


def area_marks(index: Index, position: Position, area: str) -> tuple[Mark, ...]:
    marks = []
    if area in index.cities:
        marks.append(CITY)
    if area in index.rough:
        marks.append(ROUGH)
    if area in position.marked:
        marks.append(NUKED)
    if any(launch.area == area for launch in position.launches):
        marks.append(AIMED)
    return tuple(marks)


def unit_marks(position: Position, unit: str) -> tuple[Mark, ...]:
    marks = []
    if unit in position.hits:
        marks.append(HITS[position.hits[unit]])
    if unit in position.assets:
        marks.append(ASSETS[position.assets[unit]])
    if unit in position.isolated:
        marks.append(ISOLATED)
    return tuple(marks)
