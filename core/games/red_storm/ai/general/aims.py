"""Whether an aim from the scenario still works, and how well it fits what a side is doing."""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general.forces import force_of
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import WarAim
from maproom.core.games.red_storm.state import Position


def works(position: Position, side: Side, aim: WarAim) -> bool:
    """An aim ends when it is achieved, when it is overdue and not half done, or when most of its line is lost."""
    kept = sum(position.control[area] == side for area in aim.hold)
    if 2 * kept < len(aim.hold):
        return False
    if not aim.take:
        return True
    taken = sum(position.control[area] == side for area in aim.take)
    is_overdue = position.turn > aim.until and 2 * taken < len(aim.take)
    return taken < len(aim.take) and not is_overdue


def strength_near(index: Index, position: Position, side: Side, aim: WarAim) -> float:
    """The side's ratings in and beside the aim's areas, for each of them."""
    areas = aim.take + aim.hold
    total = 0
    for area, stack in units.stacks_of(index, position, side).items():
        if area in areas or any(near in areas for near in index.borders[area]):
            total += sum(force_of(index, position, unit).rating for unit in stack)
    return total / max(len(areas), 1)
