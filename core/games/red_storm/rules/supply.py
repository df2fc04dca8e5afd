"""Supply, and the isolation of units that are cut off from it."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import reach_over


def supplied_areas(index: Index, position: Position, side: Side) -> frozenset[str]:
    """The areas that a chain of a side's own areas joins to one of its sources."""
    army = index.armies[side]
    controlled = {area for area, holder in position.control.items() if holder == side}
    return reach_over(index.borders, (*army.entries, *army.sources), controlled)


def update_isolation(play: Play, side: Side) -> None:
    """Marks a side's units that are out of supply as isolated, and clears the mark from the rest."""
    index = play.index
    position = play.position
    supplied = supplied_areas(index, position, side)
    isolated = {unit for unit in position.isolated if index.side[unit] != side}
    for area, stack in units.stacks_of(index, position, side).items():
        if area in supplied:
            continue
        for unit in stack:
            isolated.add(unit)
            if unit not in position.isolated:
                play.tell("isolated", side, unit, area)
    position.isolated = frozenset(isolated)
