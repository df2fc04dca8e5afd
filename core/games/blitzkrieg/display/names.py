"""How areas, troops, sides and dice are written."""

import re

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules.events import Force


def area_name(index: Index, area: str) -> str:
    """An area's id and full name: "F4 Montcornet/Sedan"."""
    return f"{area} {index.areas[area].name}"


def short_area_name(index: Index, area: str) -> str:
    """An area's id and short name, "F4 Sedan", unless that is an abbreviation, which reads badly in prose."""
    info = index.areas[area]
    is_whole_word = info.short in re.split(r"\W", info.name)
    return f"{area} {info.short if is_whole_word else info.name}"


def troop_name(index: Index, troop: str) -> str:
    """A troop's name, led by the id on its counter unless the name already shows it."""
    name = index.troops[troop].name
    return name if name.startswith(troop) else f"{troop} {name}"


def people(index: Index, side: Side) -> str:
    """A side's plural noun: "Germans"."""
    return index.scenario.side(side).people


def dice_summary(forces: tuple[Force, Force], dice: tuple[int, int]) -> str:
    """A battle's dice and what was added to them: "XIX 4+3 v 9A 2+1"."""
    sums = [f"{force.troop or 'no troop'} {die}{force.total:+d}" for force, die in zip(forces, dice, strict=True)]
    return " v ".join(sums)
