"""The text of a counter, in several formats from two rows down to a single cell.

A counter is the symbol of its kind, then its strength, then its marks. Its only letters are those of its name.
"""

from collections.abc import Callable, Iterable

from maproom.core.display.scene import Counter, CounterKind, Mark
from maproom.tui.render.display_options import DisplayOptions, Symbol

CounterFormat = Callable[[Counter, DisplayOptions], tuple[str, ...]]
"""Gives a counter's rows of text, all of one width."""

KIND_SYMBOLS: dict[CounterKind, Symbol] = {
    "tank": Symbol("⊂⊃", "()"),
    "infantry": Symbol("><", "><"),
    "fortification": Symbol("▟▙", "/\\"),
    "motorised": Symbol(">●", ">*"),
    "cavalry": Symbol("//", "//"),
    "air": Symbol("✈", "<^>"),
    "bomber": Symbol("✈↓", "=^="),
    "fleet": Symbol("◥■◤", "\\_/"),
    "carrier": Symbol("◥✈◤", "\\^/"),
    "logistics": Symbol("●●", "__"),
    "hidden": Symbol("??", "??"),
}
BATTLE = Mark("×", "x", "a battle", "to be fought here this turn")

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def mark_symbols(marks: Iterable[Mark], display_options: DisplayOptions) -> str:
    """The symbols of some marks, side by side."""
    return "".join(mark.ascii if display_options.ascii else mark.symbol for mark in marks)


def kind_symbol(kind: CounterKind, display_options: DisplayOptions) -> str:
    return KIND_SYMBOLS[kind].text(display_options)


def half_symbol(kind: CounterKind, display_options: DisplayOptions) -> str:
    """The last cell of a kind's symbol. Infantry, the usual kind, goes without."""
    return "" if kind == "infantry" else kind_symbol(kind, display_options)[-1]


def signs(counter: Counter, display_options: DisplayOptions) -> str:
    """What follows a counter's strength: its marks and, without colour, the sign of its nation."""
    nation = "" if display_options.colour else counter.nation_sign
    return mark_symbols(counter.marks, display_options) + nation


def face(counter: Counter, display_options: DisplayOptions, gap: str = "") -> str:
    """The kind, strength and signs, with no name: "⊂⊃4†". The gap goes before the strength."""
    strength = "" if counter.kind == "hidden" else f"{gap}{counter.value}"
    return f"{kind_symbol(counter.kind, display_options)}{strength}{signs(counter, display_options)}"


def padded_two_rows(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """As `two_rows`, with a space on either side."""
    return tuple(f" {row} " for row in two_rows(counter, display_options))


def two_rows(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The label, above the kind, marks and value."""
    if counter.has_code_for_id:
        details = face(counter, display_options, gap=" ")
    else:
        marks = signs(counter, display_options) or " "
        details = f"{kind_symbol(counter.kind, display_options)}{marks}{counter.value}"
    width = max(len(counter.label), len(details))
    return counter.label.center(width), details.center(width)


def named_row(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The face, and then the label: "⊂⊃4 Kursk"."""
    return (f"{face(counter, display_options)} {counter.label}",)


def padded_row(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The id, value and marks, spaced out: " AB 3 ". In place of an id that is a code, the kind."""
    if counter.has_code_for_id:
        return (f" {face(counter, display_options, gap=' ')} ",)
    return (f" {counter.id} {counter.value}{signs(counter, display_options) or ' '}",)


def compact_row(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The same, with no spaces: "AB³"."""
    if counter.has_code_for_id:
        return (face(counter, display_options),)
    value = f":{counter.value}" if display_options.ascii else str(counter.value).translate(_SUPERSCRIPTS)
    return (f"{counter.id}{value}{signs(counter, display_options)}",)


def id_only(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The id and marks, without the value. In place of an id that is a code, the face, without a strength of 1."""
    if not counter.has_code_for_id:
        return (f"{counter.id}{signs(counter, display_options)}",)
    if counter.value == 1:
        return (kind_symbol(counter.kind, display_options) + signs(counter, display_options),)
    return (face(counter, display_options),)


def one_cell(counter: Counter, display_options: DisplayOptions) -> tuple[str, ...]:
    """The value. A counter that is known by its id shows its first mark instead, if it has one."""
    if counter.kind == "hidden":
        return (half_symbol(counter.kind, display_options),)
    if counter.marks and not counter.has_code_for_id:
        return (mark_symbols(counter.marks[:1], display_options),)
    return (str(counter.value),)
