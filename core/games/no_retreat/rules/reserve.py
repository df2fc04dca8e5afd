"""The Reserve: reinforcements, the Organization and Deployment Phases, and where units may return to the map."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import boxes, evacuation, hands, losses, supply, units
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY
from maproom.core.games.no_retreat.state import Position

# In discards
_COST = 1  # to improve, rebuild, withdraw or evacuate a unit
_COST_TO_IMPROVE_PANZER = 2


@routine("reinforce")
def reinforce(play: Play, step: Step) -> None:
    """Puts a side's reinforcements for this turn in the Reserve."""
    index = play.index
    boxes.bring_on(play, [unit for unit in index.army[step.side] if index.units[unit].turn == play.position.turn])


def _cost_to_improve(index: Index, unit: str) -> int:
    return _COST_TO_IMPROVE_PANZER if unit in index.panzers else _COST


class Organize(Decision, id="organize"):
    """The Organization Phase: a side pays discards to improve reduced units, and to rebuild destroyed ones."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side = step.side
        if position.turn == index.special.no_organization_on or not hands.can_discard(index, position, side, _COST):
            return []
        moves = [f"improve {unit}" for unit in index.army[side] if _can_improve(index, position, unit)]
        if boxes.reserve_has_room(index, position, side):
            destroyed = boxes.in_box(index, position, side, "destroyed")
            moves += [f"rebuild {unit}" for unit in destroyed if unit not in index.forts]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        if verb == "improve":
            hands.charge_discards(play, step.side, _cost_to_improve(play.index, unit))
            losses.regain_step(play, unit)
            return
        hands.charge_discards(play, step.side, _COST)
        play.position.boxes = {**play.position.boxes, unit: "reserve"}
        if unit in play.index.two_step:
            play.position.reduced |= {unit}
        play.tell("rebuilds", step.side, unit)


def _can_improve(index: Index, position: Position, unit: str) -> bool:
    if index.special.one_step or unit not in position.at or unit not in position.reduced:
        return False
    can_pay = hands.can_discard(index, position, index.side_of[unit], _cost_to_improve(index, unit))
    return can_pay and supply.has_full_supply(position, unit)


class Withdraw(Decision, id="withdraw"):
    """The Deployment Phase: a side pays discards to withdraw units to the Reserve, and the Allies to evacuate them."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        can_pay = hands.can_discard(index, position, step.side, _COST)
        moves = []
        if can_pay and boxes.reserve_has_room(index, position, step.side):
            moves += [f"withdraw {unit}" for unit in _withdrawable_units(index, position, step.side)]
        if step.side == ALLIED:
            for unit in evacuation.evacuees(index, position):
                if unit not in position.acted and (can_pay or evacuation.is_free(index, position, unit)):
                    moves.append(f"evacuate {unit}")
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        if verb == "withdraw":
            boxes.withdraw(play, unit)
            hands.charge_discards(play, step.side, _COST)
        elif evacuation.is_free(play.index, play.position, unit):
            evacuation.evacuate(play, unit)
        else:
            play.then(Step("embark", step.side, subject=(unit,)))
            hands.charge_discards(play, step.side, _COST)


def _withdrawable_units(index: Index, position: Position, side: Side) -> list[str]:
    """The main nation's field units that have full supply and are outside enemy zones of control."""
    enemy_zoc = units.zoc(index, position, ENEMY[side])
    own = forces_of(index, position, side)
    eligible = index.of_main_nations - index.forts - position.unsupplied - position.limited
    return [unit for unit in own.at_war if unit in eligible and not index.board.bit[own.at[unit]] & enemy_zoc]


def entry_hexes(index: Index, position: Position, side: Side) -> dict[str, Hexes]:
    """Where each unit in a side's Reserve may come on: by a friendly city, in supply and outside enemy zones."""
    waiting = boxes.in_box(index, position, side, "reserve")
    if not waiting:
        return {}
    passable = supply.passable_hexes(index, position, side)
    cities = units.cities_held(index, position, side)
    enemy_zoc = units.zoc(index, position, ENEMY[side])
    nations = [index.nations[nation] for nation in {index.units[unit].nation for unit in waiting}]
    supplied_by_nation = {nation.id: supply.supplied_hexes(index, position, nation, passable).any for nation in nations}
    destinations = {}
    for unit in waiting:
        supplied = supplied_by_nation[index.units[unit].nation]
        barred = enemy_zoc | units.out_of_bounds(index, position, unit) | units.full_hexes(index, position, unit)
        destinations[unit] = _by_cities(index, position, unit, cities) & supplied & ~barred
    return destinations


def _by_cities(index: Index, position: Position, unit: str, cities: Hexes) -> Hexes:
    """The hexes in or beside those of its side's cities that a unit may return to. Dynamo goes only in a port."""
    if units.is_dynamo(index, unit):
        return cities & index.board.ports
    if unit in position.lost_at:
        cities &= index.board.bit[position.lost_at[unit]]
    return index.board.in_or_beside(cities)
