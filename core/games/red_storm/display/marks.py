"""The one-cell signs on areas and counters, and the legend that explains them."""

from maproom.core.display.scene import Mark
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Position

CITY = Mark("■", "$", "a major city", "1 VP to the side that takes it from the enemy")
ROUGH = Mark("♣", "^", "forest or rough", "harder to attack")
NUKED = Mark("☢", "@", "a nuclear marker", "units may pass through, but not stay")
AIMED = Mark("⊕", "T", "a nuclear target", "announced, and not yet rolled for")
HITS = {
    1: Mark("'", "'", "one hit", "1 off its rating"),
    2: Mark('"', '"', "two hits", "2 off its rating"),
}
ISOLATED = Mark("!", "!", "isolated", "attacks at -1, with no support and no fast movement")
ASSETS = {
    "armour": Mark("a", "a", "an armour asset", "helps it attack"),
    "helicopter": Mark("h", "h", "a helicopter", "may help an attack, and may be shot down"),
    "engineer": Mark("e", "e", "an engineer", "helps it over rivers"),
}
MARKS = (CITY, ROUGH, NUKED, AIMED, *HITS.values(), ISOLATED, *ASSETS.values())

HIDDEN_FACE = "??"
FACE_LEGEND = {
    "A5 I3": "armour and infantry, with their ratings. The left one is the front unit",
    HIDDEN_FACE: "an enemy that has not yet fought",
}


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
