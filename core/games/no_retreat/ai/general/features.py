"""The numbers from which the final total is foretold, and so the chance of winning."""

from math import sqrt

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, supply, units, victory
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_CAMPAIGN_TURNS = 12  # the time that counts as 1
_NEAR = 3  # in hexes
_TURNS_TO_ACT = 2  # with fewer left, what is only threatened counts for less
_LAST_DOUBT = 0.25  # in turns: something may change until the last move
_TURN_PLAYED = {None: 0.0, GERMAN: 0.25, ALLIED: 0.75}
"""About how much of a turn is over, by the active side."""


def features(index: Index, position: Position) -> dict[str, float]:
    """Each is divided by the doubt in the forecast, which grows with the root of the turns that are left."""
    turns = index.scenario.calendar.last + 1 - position.turn - _TURN_PLAYED[position.active]
    time = turns / _CAMPAIGN_TURNS
    soon = min(1, turns / _TURNS_TO_ACT)
    allied_cities = units.cities_held(index, position, ALLIED)
    unsupplied = supply.find_shortages(index, position).unsupplied
    amounts = {
        "lead": victory.total(index, position, final=True) - victory.total_to_win(index) + 1 / 2,
        "cities to take": _points(index, allied_cities) * sqrt(time),
        "cities near": _points(index, _cities_near(index, position, GERMAN)) * soon,
        "cities open to raids": _points(index, _cities_near(index, position, ALLIED)) * soon,
        "german strength": _strength(index, position, GERMAN) * time,
        "allied strength": _strength(index, position, ALLIED) * time,
        "allies cut off": len(unsupplied.intersection(index.army[ALLIED])) * soon,
        "germans cut off": len(unsupplied.intersection(index.army[GERMAN])) * soon,
        "allies on exits": len(evacuation.evacuees(index, position)) * max(0, min(1, turns - _TURN_PLAYED[ALLIED])),
        "stance to come": _stance_to_come(index, position) * soon,
        "time": time,
        "time with no coast": time * (index.board.ports.bit_count() <= 1),
        "time against soviets": time * index.special.comintern,
        "time in a short game": time * index.special.running_score,
        "time with weak units": time * index.special.one_step,
    }
    doubt = sqrt(turns + _LAST_DOUBT)
    return {name: amount / doubt for name, amount in amounts.items()}


def _points(index: Index, cities: Hexes) -> int:
    return sum(victory.city_value(index, place) for place in index.board.hexes(cities))


def _cities_near(index: Index, position: Position, side: Side) -> Hexes:
    """The enemy's empty cities that are near a side's units."""
    empty = units.cities_held(index, position, ENEMY[side]) & ~units.occupied(index, position, ENEMY[side])
    return empty & index.board.within(units.occupied(index, position, side), _NEAR)


def _strength(index: Index, position: Position, side: Side) -> int:
    """The SP of a side's main nation and its allies, on the map or in the Reserve. Soviets are left out."""
    total = 0
    for unit in index.army[side]:
        is_in_play = unit in position.at or position.boxes.get(unit) == "reserve"
        if is_in_play and index.nation_of[unit].role != "soviet":
            total += units.strength(index, position, unit)
    return total


def _stance_to_come(index: Index, position: Position) -> int:
    """What the total would gain if the marker moved a box every other turn from now on."""
    boxes = index.scenario.stance.boxes
    turns = index.scenario.calendar.last - position.turn
    moves = (turns + position.stance_up) // 2
    return boxes[min(position.stance + moves, len(boxes) - 1)].vp - boxes[position.stance].vp
