"""The map's signs, each drawn about the origin, and the means to place them. map.css has their colours."""

from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Counter
from maproom.core.engine.scenario import Colour, SideInfo
from maproom.saves.printouts.markup import tag

COUNTER_SIZE = 62
BADGE_SIZE = 26

_KINDS = {
    "tank": "M-6,-5h12a5,5 0 0 1 0,10h-12a5,5 0 0 1 0,-10",
    "infantry": "M-15,-10L15,10M-15,10L15,-10",
    "fortification": "M-11,5v-9h5v5h4v-5h4v5h4v-5h5v9z",
}


def placed(at: complex, *parts: Element, scale: float = 1, degrees: float = 0) -> Element:
    transform = f"translate({at.real:.1f} {at.imag:.1f})"
    transform += f" scale({scale:.2f})" * (scale != 1) + f" rotate({degrees:.0f})" * (degrees != 0)
    return tag("g", *parts, transform=transform)


def width_of(text: str, size: float) -> float:
    """An estimate, since the font is the reader's."""
    return size * sum(1 if east_asian_width(char) in "WF" else 0.7 if char.isupper() else 0.54 for char in text)


def writing(text: str, at: complex, size: float, kind: str = "", room: float = 10**4) -> Element:
    """Centred unless its kind says otherwise, and made smaller if it would outgrow its room."""
    size = min(size, room / (width_of(text, 1) or 1))
    return tag("text", text, x=at.real, y=at.imag + size * 0.35, font_size=size, class_=kind)


def badge(symbol: str) -> Element:
    return tag("g", tag("circle", r=11.5), writing(symbol, 0, 17), class_="badge")


def battle() -> Element:
    swords = tag("path", d="M-6,6L6,-6M6,6L-6,-6M-6.5,1.5l5,5M6.5,1.5l-5,5")
    return tag("g", tag("circle", r=12), swords, class_="battle")


def arrow(colour: Colour) -> Element:
    """It points east."""
    return tag("path", d="M-32,-11L8,-7V-18L34,0L8,18V7L-32,11L-26,0z", class_=f"arrow {colour}")


def unit(kind: str) -> Element:
    return tag("path", d=f"M-15,-10h30v20h-30z{_KINDS[kind]}", class_="unit")


def counter(troop: Counter, side: SideInfo) -> Element:
    return tag(
        "g",
        tag("title", troop.name),
        tag("rect", x=-28, y=-26, width=56, height=52, rx=5),
        writing(troop.id, -12j, 15, room=50),
        placed(-9 + 10j, unit(troop.kind)),
        writing(str(troop.value), 17 + 10j, 23, room=18),
        *[placed(-25 - 26j, badge(side.emblem), scale=0.7)] * bool(side.emblem),
        *(placed(25 - 26j + 18j * nth, badge(mark.symbol), scale=0.8) for nth, mark in enumerate(troop.marks)),
        class_=f"counter {troop.colour}",
    )


def emblems(side: SideInfo) -> Element:
    """The pattern that tells a side's ground without colour."""
    signs = (writing(side.emblem, at, 17, "emblem") for at in (10 + 10j, 30 + 30j))
    return tag("pattern", *signs, id=f"emblem-{side.id}", width=40, height=40, patternUnits="userSpaceOnUse")


def ground(outline: str, side: SideInfo) -> Element:
    tint = tag("path", d=outline, class_=f"ground {side.colour}")
    return tag("g", tint, tag("path", d=outline, fill=f"url(#emblem-{side.id})"))


def front(line: str) -> Element:
    return tag("g", tag("path", d=line, class_="casing"), tag("path", d=line), class_="front")


def wall(line: str) -> Element:
    return tag("g", tag("path", d=line, class_="teeth"), tag("path", d=line), class_="wall")
