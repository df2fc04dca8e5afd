"""How a side stands once its battles are over, in VP. It serves to compare the playouts of one turn."""

from maproom.core.ai.strategy import Aim
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal, Temper
from maproom.core.games.no_retreat.ai.general.stakes import Stakes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

# The aim's pull changes whenever a city falls or a unit is lost, so it can't be compared between playouts.
_WITHOUT_PULL = Temper(haste=0)


def after_turn(index: Index, position: Position, side: Side, aim: Aim | None) -> float:
    appraisal = Appraisal(index, position, side, aim, _WITHOUT_PULL)
    events = position.event_vp if side == GERMAN else -position.event_vp
    armies = _losses(index, position, ENEMY[side], appraisal.stakes) - _losses(index, position, side, appraisal.stakes)
    return events + appraisal.city_points(appraisal.held) + armies + appraisal.value(appraisal.layout())


def _losses(index: Index, position: Position, side: Side, stakes: Stakes) -> float:
    """What a side's army is short of, beyond the VP that are already among the events."""
    total = 0.0
    for unit in index.army[side]:
        box = position.boxes.get(unit)
        if box == "surrendered":
            total += stakes.service(unit)
        elif box == "evacuated":
            total += stakes.service(unit) + index.scenario.victory.evacuated
        elif box == "destroyed":
            total += stakes.destroyed(unit)
        elif unit in position.reduced:
            total += stakes.one_step(unit)
    return total
