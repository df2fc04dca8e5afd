"""The text of a counter, in several formats from two rows down to a single cell."""

from collections.abc import Callable, Iterable

from maproom.core.display.scene import Counter, Mark
from maproom.tui.render.display_options import DisplayOptions

CounterFormat = Callable[[Counter, DisplayOptions], tuple[str, ...]]
"""Gives a counter's rows of text, all of one width. A counter with a `face` shows that in place of its value."""

KIND_SYMBOLS = {"tank": "⊂⊃", "infantry": "><", "fortification": "▟▙", "motorised": ">●", "cavalry": "//"}
"""The symbol of each kind of troop, in two cells."""
SMALL_KINDS = {"tank": "o", "infantry": "×", "fortification": "#", "motorised": "m", "cavalry": "/"}
"""The same, in one cell."""
BATTLE = Mark("×", "x", "a battle", "to be fought here this turn")

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEAST_FACE_WIDTH = 3


def mark_symbols(marks: Iterable[Mark], display_options: DisplayOptions) -> str:
    """The symbols of some marks, side by side."""
    return "".join(mark.ascii if display_options.ascii else mark.symbol for mark in marks)


def factors(counter: Counter) -> str:
    """A counter's value, kind and speed, as in "4o6"; or its face, if it has one."""
    if counter.face:
        return counter.face
    speed = "" if counter.speed is None else counter.speed
    return f"{counter.value}{SMALL_KINDS[counter.kind]}{speed}"


def padded_two_rows(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """As `two_rows`, with a space on either side."""
    return tuple(f" {row} " for row in two_rows(counter, display_options))


def two_rows(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The label, above the kind, marks and value."""
    marks = mark_symbols(counter.marks, display_options)
    if counter.face:
        details = f"{counter.face}{marks}".ljust(_LEAST_FACE_WIDTH)
    else:
        details = f"{KIND_SYMBOLS[counter.kind]}{marks or ' '}{counter.value}"
    width = max(len(counter.label), len(details))
    return counter.label.center(width), details.center(width)


def padded_row(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The id, value and marks, spaced out: " AB 3 "."""
    text = counter.face or f"{counter.id} {counter.value}"
    marks = mark_symbols(counter.marks, display_options) or " "
    return (f" {text}{marks}",)


def compact_row(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The id, value and marks, with no spaces: "AB³"."""
    if counter.face:
        return id_only(counter, display_options)
    value = f":{counter.value}" if display_options.ascii else str(counter.value).translate(_SUPERSCRIPTS)
    return (f"{counter.id}{value}{mark_symbols(counter.marks, display_options)}",)


def id_only(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The id and marks, without the value."""
    return (f"{counter.face or counter.id}{mark_symbols(counter.marks, display_options)}",)


def one_cell(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The last character of the face, or else the first mark, or else the value."""
    if counter.face:
        return (counter.face[-1],)
    marks = mark_symbols(counter.marks, display_options)
    if marks:
        return (marks[0],)
    return (str(counter.value),)
