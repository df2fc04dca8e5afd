"""How areas, troops and modifiers are written."""

import re

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules.events import Force


def place(index: Index, area: str) -> str:
    return f"{area} {index.areas[area].name}"


def short_place(index: Index, area: str) -> str:
    info = index.areas[area]
    is_a_word_of_it = info.short in re.split(r"\W", info.name)  # not an abbreviation, which reads badly in prose
    return f"{area} {info.short if is_a_word_of_it else info.name}"


def unit(index: Index, troop: str) -> str:
    """The name, led by the id on its counter unless the name already shows it."""
    name = index.troops[troop].name
    return name if name.startswith(troop) else f"{troop} {name}"


def people(index: Index, side: Side) -> str:
    return index.scenario.side(side).people


def modifiers(force: Force) -> tuple[tuple[str, int], ...]:
    extras = (("Schwerpunkt", force.schwerpunkt), ("No supply", force.supply))
    return ((force.troop or "No troop", force.cv), *(extra for extra in extras if extra[1]))


def sums(forces: tuple[Force, Force], dice: tuple[int, int]) -> str:
    """A battle's dice and what was added to them: "XIX 4+3 v 9A 2+1"."""
    return " v ".join(f"{f.troop or 'no troop'} {die}{f.total:+d}" for f, die in zip(forces, dice, strict=True))
