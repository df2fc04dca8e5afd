"""A counter's faces, from a full cardboard one down to a single cell."""

from collections.abc import Callable

from maproom.core.display.scene import Counter, Mark
from maproom.tui.render.look import Look

Face = Callable[[Counter, Look], tuple[str, ...]]
"""Gives the counter's rows, all of one width."""

KINDS = {"tank": "⊂⊃", "infantry": "><", "fortification": "▟▙", "motorised": ">●", "cavalry": "//"}
SMALL_KINDS = {"tank": "o", "infantry": "×", "fortification": "#", "motorised": "m", "cavalry": "/"}
BATTLE = Mark("×", "x", "a battle", "to be fought here this turn")

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def signs(marks: tuple[Mark, ...], look: Look) -> str:
    return "".join(mark.ascii if look.ascii else mark.symbol for mark in marks)


def factors(counter: Counter) -> str:
    """Its value, kind and speed: "4o6"."""
    return counter.face or f"{counter.value}{SMALL_KINDS[counter.kind]}{'' if counter.speed is None else counter.speed}"


def cardboard(counter: Counter, look: Look) -> tuple[str, ...]:
    return tuple(f" {row} " for row in square(counter, look))


def square(counter: Counter, look: Look) -> tuple[str, ...]:
    figures = f"{KINDS[counter.kind]}{signs(counter.marks, look) or ' '}{counter.value}"
    if counter.face:
        figures = f"{counter.face}{signs(counter.marks, look)}".ljust(3)
    width = max(len(counter.id), len(figures))
    return counter.id.center(width), figures.center(width)


def tab(counter: Counter, look: Look) -> tuple[str, ...]:
    if counter.face:
        return (f" {counter.face}{signs(counter.marks, look) or ' '}",)
    return (f" {counter.id} {counter.value}{signs(counter.marks, look) or ' '}",)


def chip(counter: Counter, look: Look) -> tuple[str, ...]:
    if counter.face:
        return stub(counter, look)
    value = f":{counter.value}" if look.ascii else str(counter.value).translate(_RAISED)
    return (f"{counter.id}{value}{signs(counter.marks, look)}",)


def stub(counter: Counter, look: Look) -> tuple[str, ...]:
    return (f"{counter.face or counter.id}{signs(counter.marks, look)}",)


def pip(counter: Counter, look: Look) -> tuple[str, ...]:
    return ((counter.face or "")[-1:] or signs(counter.marks, look)[:1] or str(counter.value),)
