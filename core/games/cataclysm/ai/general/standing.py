"""How well an ideology stands after a counter, in the points that the generals reckon in."""

from maproom.core.ai.strategy import Aim
from maproom.core.games.cataclysm.ai import features
from maproom.core.games.cataclysm.ai.general import aims
from maproom.core.games.cataclysm.ai.general.context import Emphasis
from maproom.core.games.cataclysm.ai.general.front import front_of
from maproom.core.games.cataclysm.ai.general.stakes import AVERAGE_CONCERN, Stakes
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, forces, territory
from maproom.core.games.cataclysm.state import Position

_STEP = 0.5
_FLAG = 0.5
_LOST_STABILITY = 0.7
_PERIL = 10
_OUT_OF_THE_GAME = 14
_POSTINGS = 0.8  # a multiplier, since units can still be moved


def standing(index: Index, position: Position, side: str, aim: Aim | None) -> float:
    """Its points and means, less those of its rivals, with how well its belligerents' units are placed."""
    stakes = Stakes(index, position, index.powers_of[side][0])
    value = 0.0
    for ideology, points in territory.score(index, position).items():
        means = sum(_means(index, position, power, stakes) for power in index.powers_of[ideology])
        value += (points + means) * (1 if ideology == side else -AVERAGE_CONCERN)
    for power in index.powers_of[side]:
        if position.cards[power].enemies:
            value += _POSTINGS * _postings(index, position, power, aim)
    return value


def _means(index: Index, position: Position, power: str, stakes: Stakes) -> float:
    card = position.cards[power]
    if card.has_surrendered:
        return -_OUT_OF_THE_GAME
    steps = sum(forces.steps(unit) for _, unit in forces.on_map(index, position, power))
    waiting = counters.off_map(position, power)
    steps += sum(kind in forces.ARM for kind in waiting)
    flags = sum(kind in counters.FLAGS for kind in waiting)
    resources = sum(map(stakes.resources_worth, territory.controlled_places(index, position, power)))
    weakness = _LOST_STABILITY * card.stability + _PERIL * features.peril(index, position, power)
    return _STEP * steps + _FLAG * flags + resources - weakness


def _postings(index: Index, position: Position, power: str, aim: Aim | None) -> float:
    front = front_of(index, position, power, aims.timetable(index, power, aim), Emphasis())
    places = territory.controlled_places(index, position, power)
    return sum(front.stack_value(place, position.forces.get(place, ())) for place in places)
