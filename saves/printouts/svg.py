"""Placing shapes and text in an SVG picture.

Throughout the map's modules a point is a complex number: its real part runs to the right, and its imaginary part down.
"""

from collections.abc import Iterable
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from maproom.saves.printouts.markup import tag

Line = list[complex]
"""Points to be joined by straight strokes."""

ORIGIN = complex(0, 0)

# These are fractions of the font size. They are estimates, since the font is the reader's.
_WIDE_CHARACTER_WIDTH = 1
_CAPITAL_WIDTH = 0.7
_OTHER_CHARACTER_WIDTH = 0.54
_MIDDLE_TO_BASELINE = 0.35

_WIDER_THAN_ANY_MAP = 10**4


def group_at(point: complex, *parts: Element, scale: float = 1, degrees: float = 0) -> Element:
    """Returns the parts as a group that is turned clockwise and scaled about its origin, and then moved to `point`."""
    transform = f"translate({point.real:z.1f} {point.imag:z.1f})"
    if scale != 1:
        transform += f" scale({scale:.2f})"
    if degrees != 0:
        transform += f" rotate({degrees:z.0f})"
    return tag("g", *parts, transform=transform)


def text_at(
    text: str, point: complex, size: float, css_class: str = "", max_width: float = _WIDER_THAN_ANY_MAP
) -> Element:
    """Returns a line of text, centred on `point` unless its class is "left". It shrinks to fit `max_width`."""
    if text:
        size = min(size, max_width / text_width(text, 1))
    baseline = point.imag + size * _MIDDLE_TO_BASELINE
    return tag("text", text, x=point.real, y=baseline, font_size=size, class_=css_class)


def text_width(text: str, size: float) -> float:
    """Returns an estimate of a line's width, at this font size."""
    return size * sum(_character_width(character) for character in text)


def _character_width(character: str) -> float:
    if east_asian_width(character) in ("W", "F"):  # wide, or full-width
        return _WIDE_CHARACTER_WIDTH
    if character.isupper():
        return _CAPITAL_WIDTH
    return _OTHER_CHARACTER_WIDTH


def path_data(lines: Iterable[Line]) -> str:
    """Returns the `d` attribute of a <path> that draws these lines."""
    commands = []
    for line in lines:
        points = " ".join(f"{point.real:z.0f},{point.imag:z.0f}" for point in line)
        commands.append(f"M{points}")
    return "".join(commands)
