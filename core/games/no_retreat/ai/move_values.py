"""Every decision but movement: what each move is worth, in VP, against finishing the step."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.ai import battle_values
from maproom.core.games.no_retreat.ai.hex_values import Survey
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import blitzkrieg, declaring, forecast, reserve, units, victory
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

_MARKERS = {"vp": 0.4, "surrender": 0.5, "blitzkrieg": 0.2, "blitz": 0.12, "hold": 0.1, "shock": 0.05}
_CARDS = {
    "score": 0.6,
    "staff": 0.6,
    "evacuate": 0.5,
    "stop-mobile": 0.5,
    "stop-land": 0.4,
    "draw-markers": 0.3,
    "restore": 0.3,
    "stop": 0.25,
    "stop-rear": 0.2,
    "intercept": 0.2,
    "double": 0.3,
    "clear": 0.15,
    "initiative": 0.1,
    **dict.fromkeys(("attack", "defend", "either", "ignore-terrain"), 0.15),
}
_NEVER = -9.0


def scales(index: Index, position: Position) -> Callable[[Move], float]:
    step, side = position.agenda[0], position.agenda[0].side
    survey = cache(lambda: Survey(index, position, side))

    def worth(move: Move) -> float:
        verb, noun, *place = move.split()
        if place:
            stays = survey().worth(noun, position.at[noun]) if noun in position.at and verb != "retreat" else _NEVER
            gain = survey().worth(noun, place[0]) - stays
            return _NEVER if step.name == "placement" else gain - 0.03
        if staged := forecast.staged(index, position, move):
            return _in_battle(index, position, move, *staged)
        if verb in ("play", "discard", "swap"):
            value = _card(index, position, noun)
            return value - 0.05 if verb == "play" else 0.12 - value
        if verb in ("pay", "return", "take", "use"):
            value = _MARKERS.get(noun, 0) / max(1, position.markers[side].count(noun) + (verb == "take"))
            return {"take": value, "use": 1}.get(verb, 0.04 - value)
        return _on_the_map(index, position, verb, noun, survey)

    return worth


def _card(index: Index, position: Position, card: str) -> float:
    side = position.agenda[0].side
    half = index.halves[side][card]
    if half.effect == "stance":  # each box costs Germany a point, but the last brings it the Soviets
        return 0.4 if (half.amount > 0) == (side != GERMAN) else -1
    return _CARDS.get(half.effect, 0) * (1 + 0.5 * (half.amount - 1)) - 0.01 * (half.effect not in _CARDS)


def _in_battle(index: Index, position: Position, move: Move, after: Position, battle: Battle) -> float:
    step, (verb, noun) = position.agenda[0], move.split()
    value = battle_values.battle_worth(index, after, battle)
    if step.name == "commit" and position.battle:
        price = _MARKERS.get(noun, 0.1) * 0.5
        return (value - battle_values.battle_worth(index, position, position.battle)) * (
            1 if battle.side == step.side else -1
        ) - price
    if step.name == "counterblows":
        return _counterblow(index, position, after, battle, value) - (0.1 if verb == "shock" else 0.2)
    if step.name == "targets":
        busy = {unit for place in position.targets for unit in declaring.attackers(index, position, step.side, place)}
        alone = replace(battle, units=tuple(unit for unit in battle.units if unit not in busy))
        value = (value + 2 * (battle_values.battle_worth(index, after, alone) if alone.units else 0)) / 3
        return value - (0.35 if verb == "shock" else 0.03 if step.side == GERMAN else 0.12)
    if step.name == "assemble" and verb == "drop":
        return value + 0.1 * _is_wanted(index, position, noun, battle) - 0.025
    if step.name == "battles" and position.targets[noun] in COUNTERBLOWS:
        return max(value, 0) / 4 + 0.001
    return value - 0.3 * (verb == "include") - 0.05 * (step.name in ("thrust", "may-counterattack"))


def _is_wanted(index: Index, position: Position, unit: str, battle: Battle) -> bool:
    return any(place not in battle.hexes and place in index.board.near[position.at[unit]] for place in position.targets)


def _counterblow(index: Index, position: Position, after: Position, battle: Battle, cost: float) -> float:
    """What it would take from the enemy's Targets, if his best unit beside it had to answer."""
    saved = 0.0
    for place in (each for each, mark in position.targets.items() if mark not in COUNTERBLOWS):
        planned = declaring.opened(index, position, battle.side, place)
        if planned.units and set(battle.units) <= set(planned.units):
            weakest = min(battle.units, key=lambda unit: index.units[unit].sp)
            rest = replace(planned, units=tuple(unit for unit in planned.units if unit != weakest))
            saved += battle_values.battle_worth(index, position, planned) - (
                battle_values.battle_worth(index, position, rest) if rest.units else 0
            )
            cost = battle_values.battle_worth(index, after, replace(battle, units=(weakest,)))
    return saved - cost if saved else _NEVER


def _on_the_map(index: Index, position: Position, verb: str, noun: str, survey: Callable[[], Survey]) -> float:
    side, last_turn = position.agenda[0].side, position.turn == index.scenario.calendar.last
    if verb in ("stop", "clear"):
        front = index.board.within(units.occupied(index, position, side if verb == "stop" else ENEMY[side]), 2)
        power = sum(index.units[unit].sp * (1 + (unit in index.mobile)) for unit in units.units_in(position, noun))
        return power * (2 if index.board.bit[noun] & front else 1)
    if verb == "surrender":
        danger = index.board.rings(units.occupied(index, position, ENEMY[side]), index.board.everywhere)
        steps = next((number for number, ring in enumerate(danger) if ring & index.board.bit[noun]), 99)
        return (
            1 + victory.city_value(index, noun) / 9 - steps / 5
            if index.special.markers_stay or index.scenario.calendar.checks
            else _NEVER
        )
    if verb == "blitz":
        return _blitz(index, position, noun, survey())
    if verb == "evacuate":
        exposed = noun in position.limited | position.unsupplied or index.nation[noun].role == "british" or last_turn
        return 1 - index.units[noun].sp / 20 if exposed or reserve.is_free_to_leave(index, position, noun) else -0.1
    if verb in ("improve", "rebuild"):
        return 0.3 + index.units[noun].sp / 20 + 0.5 * (verb == "rebuild" and noun in index.panzers)
    if verb == "lose":
        return (
            (noun in index.two_step and noun not in position.reduced)
            - index.units[noun].sp / 10
            - (noun in index.panzers) / 2
        )
    if verb == "declare":
        land = index.board.lands(index.nations[noun].lands)
        return sum(victory.city_value(index, place) for place in position.cities if index.board.bit[place] & land) - 1.5
    return {"withdraw": _NEVER, "reveal": 1}.get(verb, 0.01)


def _blitz(index: Index, position: Position, place: str, survey: Survey) -> float:
    panzers, board = tuple(blitzkrieg.ready(index, position)[place]), index.board
    foes = [each for each in units.enemy_hexes(index, position, GERMAN) if each in board.near[place]]
    assaults = (
        battle_values.battle_worth(index, position, Battle(GERMAN, (each,), panzers, "blitzkrieg")) for each in foes
    )
    steps = (
        survey.worth(panzers[0], each) - survey.worth(panzers[0], place)
        for each in board.near[place]
        if not units.units_in(position, each)
    )
    return max([*assaults, *steps, 0]) - 0.12
