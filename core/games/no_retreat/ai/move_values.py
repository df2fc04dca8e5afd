"""Every decision but movement: what each move is worth, in VP, against finishing the step."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.ai import battle_values
from maproom.core.games.no_retreat.ai.hex_values import Survey
from maproom.core.games.no_retreat.index import Box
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


def scales(box: Box, now: Position) -> Callable[[Move], float]:
    step, side = now.agenda[0], now.agenda[0].side
    survey = cache(lambda: Survey(box, now, side))

    def worth(move: Move) -> float:
        verb, noun, *place = move.split()
        if place:
            stays = survey().worth(noun, now.at[noun]) if noun in now.at and verb != "retreat" else _NEVER
            gain = survey().worth(noun, place[0]) - stays
            return _NEVER if step.name == "placement" else gain - 0.03
        if staged := forecast.staged(box, now, move):
            return _in_battle(box, now, move, *staged)
        if verb in ("play", "discard", "swap"):
            value = _card(box, now, noun)
            return value - 0.05 if verb == "play" else 0.12 - value
        if verb in ("pay", "return", "take", "use"):
            value = _MARKERS.get(noun, 0) / max(1, now.markers[side].count(noun) + (verb == "take"))
            return {"take": value, "use": 1}.get(verb, 0.04 - value)
        return _on_the_map(box, now, verb, noun, survey)

    return worth


def _card(box: Box, now: Position, card: str) -> float:
    side = now.agenda[0].side
    half = box.halves[side][card]
    if half.effect == "stance":  # each box costs Germany a point, but the last brings it the Soviets
        return 0.4 if (half.amount > 0) == (side != GERMAN) else -1
    return _CARDS.get(half.effect, 0) * (1 + 0.5 * (half.amount - 1)) - 0.01 * (half.effect not in _CARDS)


def _in_battle(box: Box, now: Position, move: Move, after: Position, battle: Battle) -> float:
    step, (verb, noun) = now.agenda[0], move.split()
    value = battle_values.battle_worth(box, after, battle)
    if step.name == "commit" and now.battle:
        price = _MARKERS.get(noun, 0.1) * 0.5
        return (value - battle_values.battle_worth(box, now, now.battle)) * (
            1 if battle.side == step.side else -1
        ) - price
    if step.name == "counterblows":
        return _counterblow(box, now, after, battle, value) - (0.1 if verb == "shock" else 0.2)
    if step.name == "targets":
        busy = {unit for place in now.targets for unit in declaring.attackers(box, now, step.side, place)}
        alone = replace(battle, units=tuple(unit for unit in battle.units if unit not in busy))
        value = (value + 2 * (battle_values.battle_worth(box, after, alone) if alone.units else 0)) / 3
        return value - (0.35 if verb == "shock" else 0.03 if step.side == GERMAN else 0.12)
    if step.name == "assemble" and verb == "drop":
        return value + 0.1 * _is_wanted(box, now, noun, battle) - 0.025
    if step.name == "battles" and now.targets[noun] in COUNTERBLOWS:
        return max(value, 0) / 4 + 0.001
    return value - 0.3 * (verb == "include") - 0.05 * (step.name in ("thrust", "may-counterattack"))


def _is_wanted(box: Box, now: Position, unit: str, battle: Battle) -> bool:
    return any(place not in battle.hexes and place in box.board.near[now.at[unit]] for place in now.targets)


def _counterblow(box: Box, now: Position, after: Position, battle: Battle, cost: float) -> float:
    """What it would take from the enemy's Targets, if his best unit beside it had to answer."""
    saved = 0.0
    for place in (each for each, mark in now.targets.items() if mark not in COUNTERBLOWS):
        planned = declaring.opened(box, now, battle.side, place)
        if planned.units and set(battle.units) <= set(planned.units):
            weakest = min(battle.units, key=lambda unit: box.units[unit].sp)
            rest = replace(planned, units=tuple(unit for unit in planned.units if unit != weakest))
            saved += battle_values.battle_worth(box, now, planned) - (
                battle_values.battle_worth(box, now, rest) if rest.units else 0
            )
            cost = battle_values.battle_worth(box, after, replace(battle, units=(weakest,)))
    return saved - cost if saved else _NEVER


def _on_the_map(box: Box, now: Position, verb: str, noun: str, survey: Callable[[], Survey]) -> float:
    side, last_turn = now.agenda[0].side, now.turn == box.scenario.calendar.last
    if verb in ("stop", "clear"):
        front = box.board.within(units.occupied(box, now, side if verb == "stop" else ENEMY[side]), 2)
        power = sum(box.units[unit].sp * (1 + (unit in box.mobile)) for unit in units.units_in(now, noun))
        return power * (2 if box.board.bit[noun] & front else 1)
    if verb == "surrender":
        danger = box.board.rings(units.occupied(box, now, ENEMY[side]), box.board.everywhere)
        steps = next((index for index, ring in enumerate(danger) if ring & box.board.bit[noun]), 99)
        return (
            1 + victory.city_value(box, noun) / 9 - steps / 5
            if box.special.markers_stay or box.scenario.calendar.checks
            else _NEVER
        )
    if verb == "blitz":
        return _blitz(box, now, noun, survey())
    if verb == "evacuate":
        exposed = noun in now.limited | now.unsupplied or box.nation[noun].role == "british" or last_turn
        return 1 - box.units[noun].sp / 20 if exposed or reserve.is_free_to_leave(box, now, noun) else -0.1
    if verb in ("improve", "rebuild"):
        return 0.3 + box.units[noun].sp / 20 + 0.5 * (verb == "rebuild" and noun in box.panzers)
    if verb == "lose":
        return (noun in box.two_step and noun not in now.reduced) - box.units[noun].sp / 10 - (noun in box.panzers) / 2
    if verb == "declare":
        land = box.board.lands(box.nations[noun].lands)
        return sum(victory.city_value(box, place) for place in now.cities if box.board.bit[place] & land) - 1.5
    return {"withdraw": _NEVER, "reveal": 1}.get(verb, 0.01)


def _blitz(box: Box, now: Position, place: str, survey: Survey) -> float:
    panzers, board = tuple(blitzkrieg.ready(box, now)[place]), box.board
    foes = [each for each in units.enemy_hexes(box, now, GERMAN) if each in board.near[place]]
    assaults = (battle_values.battle_worth(box, now, Battle(GERMAN, (each,), panzers, "blitzkrieg")) for each in foes)
    steps = (
        survey.worth(panzers[0], each) - survey.worth(panzers[0], place)
        for each in board.near[place]
        if not units.units_in(now, each)
    )
    return max([*assaults, *steps, 0]) - 0.12
