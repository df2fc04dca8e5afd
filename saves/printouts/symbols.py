"""The map's symbols, each drawn about the origin, and its styles of line and fill. map.css has their colours."""

from xml.etree.ElementTree import Element

from maproom.core.display.scene import Counter
from maproom.core.engine.scenario import Colour, SideInfo
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.svg import ORIGIN, group_at, text_at

# The space that each takes in a row, with the gap to the next.
COUNTER_SIZE = 62
BADGE_SIZE = 26

ARROW_SIZE = 56
"""The side of a square that about covers an arrow, whichever way it points."""

_BADGE_FONT_SIZE = 17
_CROSSED_SWORDS = "M-6,6L6,-6M6,6L-6,-6M-6.5,1.5l5,5M6.5,1.5l-5,5"
_ARROW = "M-32,-11L8,-7V-18L34,0L8,18V7L-32,11L-26,0z"

_UNIT_FRAME = "M-15,-10h30v20h-30z"
_UNIT_SHAPES = {
    "tank": "M-6,-5h12a5,5 0 0 1 0,10h-12a5,5 0 0 1 0,-10",
    "infantry": "M-15,-10L15,10M-15,10L15,-10",
    "fortification": "M-11,5v-9h5v5h4v-5h4v5h4v-5h5v9z",
}

# Where the parts of a counter go, from its centre.
_ID_AT = -complex(0, 12)
_UNIT_AT = complex(-9, 10)
_VALUE_AT = complex(17, 10)
_EMBLEM_AT = complex(-25, -26)
_FIRST_MARK_AT = complex(25, -26)
_MARK_SPACING = complex(0, 18)

# A side's emblem is repeated over its ground, twice on each square tile.
_TILE_SIZE = 40
_EMBLEMS_IN_TILE = (complex(10, 10), complex(30, 30))


def badge(symbol: str) -> Element:
    """Returns a character in a circle."""
    return tag("g", tag("circle", r=11.5), text_at(symbol, ORIGIN, _BADGE_FONT_SIZE), class_="badge")


def battle() -> Element:
    """Returns crossed swords in a circle."""
    return tag("g", tag("circle", r=12), tag("path", d=_CROSSED_SWORDS), class_="battle")


def arrow(colour: Colour) -> Element:
    """Returns an attack arrow that points to the right."""
    return tag("path", d=_ARROW, class_=f"arrow {colour}")


def unit(kind: str) -> Element:
    """Returns the military symbol for "tank", "infantry" or "fortification"."""
    return tag("path", d=_UNIT_FRAME + _UNIT_SHAPES[kind], class_="unit")


def counter(troop: Counter, side: SideInfo) -> Element:
    """Returns a counter with its id, kind and value. Its side's emblem is on one corner, and its marks on another."""
    parts = [
        tag("title", troop.name),
        tag("rect", x=-28, y=-26, width=56, height=52, rx=5),
        text_at(troop.id, _ID_AT, size=15, max_width=50),
        group_at(_UNIT_AT, unit(troop.kind)),
        text_at(str(troop.value), _VALUE_AT, size=23, max_width=18),
    ]
    if side.emblem:
        parts.append(group_at(_EMBLEM_AT, badge(side.emblem), scale=0.7))
    for number, mark in enumerate(troop.marks):
        parts.append(group_at(_FIRST_MARK_AT + _MARK_SPACING * number, badge(mark.symbol), scale=0.8))
    return tag("g", *parts, class_=f"counter {troop.colour}")


def emblem_pattern(side: SideInfo) -> Element:
    """Returns the <pattern> that `ground` refers to, which tells a side's ground apart without colour."""
    emblems = [text_at(side.emblem, point, size=17, css_class="emblem") for point in _EMBLEMS_IN_TILE]
    return tag(
        "pattern", *emblems, id=f"emblem-{side.id}", width=_TILE_SIZE, height=_TILE_SIZE, patternUnits="userSpaceOnUse"
    )


def ground(path: str, side: SideInfo) -> Element:
    """Returns a closed path, filled with a side's colour and its emblems."""
    tint = tag("path", d=path, class_=f"ground {side.colour}")
    emblems = tag("path", d=path, fill=f"url(#emblem-{side.id})")
    return tag("g", tint, emblems)


def front_line(path: str) -> Element:
    """Returns a path drawn as the line between the sides."""
    return tag("g", tag("path", d=path, class_="casing"), tag("path", d=path), class_="front")


def wall(path: str) -> Element:
    """Returns a path drawn as a fortified border."""
    return tag("g", tag("path", d=path, class_="teeth"), tag("path", d=path), class_="wall")
