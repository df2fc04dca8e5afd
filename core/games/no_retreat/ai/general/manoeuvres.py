"""Moves of one unit at a time: the set-up, retreats, advances, the Blitzkrieg Phase, and leaving the Reserve."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.ai.general import combat, reasons
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.attacks import expected
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.ai.general.planner import Options, Planner
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.rules import battles, blitzkrieg, retreats, units
from maproom.core.games.no_retreat.view import View

_HEXES_TRIED = 8
_DYNAMO_RANGE = 3  # in hexes

# In VP
_LEAST_GAIN = 0.01
_LEAST_GAIN_IN_SETUP = 0.15
_BLITZKRIEG_MARKER = 0.1
_UNIT_SERVED = 0.3  # by Dynamo


def relocation(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """The best of the moves that name a unit and a hex. With none that gains, "done" if that is legal."""
    layout = combat.layout_with_battles(appraisal)
    best = None
    best_value = appraisal.value(layout) + _LEAST_GAIN if FINISH in situation.moves else None
    for (verb, unit), hexes in destinations(appraisal, situation.moves).items():
        if units.is_dynamo(appraisal.index, unit):
            continue
        planner = _best_hex(appraisal, layout, unit, hexes, situation.random)
        if unit not in layout.at:  # a unit does nothing in the Reserve
            return _choice(appraisal, planner.layout, verb, unit)
        if best_value is None or planner.value > best_value:
            best = (planner.layout, verb, unit)
            best_value = planner.value
    if best:
        return _choice(appraisal, *best)
    return Choice(FINISH, "no unit would be better placed") if FINISH in situation.moves else None


def dynamo(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """Dynamo goes to the port that most units could reach, unless it would too likely be lost there."""
    index = appraisal.index
    layout = appraisal.layout()
    gains = {}
    for (verb, unit), ports in destinations(appraisal, situation.moves).items():
        if not units.is_dynamo(index, unit) or not appraisal.stakes.turns_left:
            continue
        for port in index.board.hexes(ports):
            trial = layout.copy()
            trial.put(unit, port)
            near = index.board.near(port, min(appraisal.stakes.turns_left, _DYNAMO_RANGE))
            served = sum(bool(index.board.bit[place] & near) for place in layout.at.values())
            choice = Choice(f"{verb} {unit} {port}", f"lets units leave {reasons.name_of(index, port)} freely")
            gains[choice] = _UNIT_SERVED * served + appraisal.exposure(layout) - appraisal.exposure(trial)
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0 else None


def set_up(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """Takes the units in order, each once, and moves any that has a clearly better hex."""
    army = appraisal.index.army[appraisal.side]
    first = max((army.index(unit) + 1 for unit in appraisal.position.acted.intersection(army)), default=0)
    layout = appraisal.layout()
    least_value = appraisal.value(layout) + _LEAST_GAIN_IN_SETUP
    for (verb, unit), hexes in destinations(appraisal, situation.moves).items():
        if unit in army[first:] and unit not in appraisal.index.forts:
            planner = _best_hex(appraisal, layout, unit, hexes, situation.random)
            if planner.value > least_value:
                return _choice(appraisal, planner.layout, verb, unit)
    return Choice(FINISH, "no other hex would make a unit safer or better placed to attack")


def destinations(appraisal: Appraisal, moves: Sequence[Move]) -> dict[tuple[str, str], Hexes]:
    """By verb and unit."""
    hexes: dict[tuple[str, str], Hexes] = defaultdict(int)
    for move in moves:
        verb, *nouns = move.split()
        if len(nouns) == 2:
            hexes[verb, nouns[0]] |= appraisal.index.board.bit[nouns[1]]
    return hexes


def _best_hex(appraisal: Appraisal, layout: Layout, unit: str, hexes: Hexes, random: Random) -> Planner:
    """A planner that has put a unit in the best of some hexes."""
    trial = layout.copy()
    trial.put(unit, next(appraisal.index.board.hexes(hexes)))
    planner = Planner(appraisal, {unit: Options(hexes, 0)}, trial, random)
    planner.place(unit, _HEXES_TRIED)
    return planner


def _choice(appraisal: Appraisal, layout: Layout, verb: str, unit: str) -> Choice:
    return Choice(f"{verb} {unit} {layout.at[unit]}", reasons.for_move(appraisal, layout, unit))


def blitzkrieg_hex(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """The hex whose panzers would gain most by a Blitzkrieg! marker."""
    gain_to_beat = _BLITZKRIEG_MARKER * appraisal.stakes.use_left + _LEAST_GAIN
    gains = {Choice(FINISH, "no panzer would gain enough to be worth a marker"): gain_to_beat}
    for place, panzers in blitzkrieg.ready_panzers(appraisal.index, appraisal.position).items():
        for target, gain in _assault_gains(appraisal, tuple(panzers)).items():
            gains[Choice(f"blitz {place}", f"strikes at {reasons.enemy_at(appraisal.index, target)}")] = gain
        advance = Choice(f"blitz {place}", f"presses on near {reasons.name_of(appraisal.index, place)}")
        gains[advance] = _advance_gain(appraisal, panzers, situation.random)
    return max(gains, key=gains.__getitem__)


def assault(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """Panzers under a Blitzkrieg! marker assault, if that gains more than an advance."""
    panzers = appraisal.position.agenda[0].subject
    gains = _assault_gains(appraisal, panzers)
    target = max(gains, key=gains.__getitem__, default=None)
    if target is None or f"attack {target}" not in situation.moves:
        return None
    if gains[target] <= _advance_gain(appraisal, panzers, situation.random):
        return None
    return Choice(f"attack {target}", f"strikes at {reasons.enemy_at(appraisal.index, target)}")


def _assault_gains(appraisal: Appraisal, panzers: tuple[str, ...]) -> dict[str, float]:
    index = appraisal.index
    position = appraisal.position
    gains = {}
    for place in units.enemy_hexes_beside(index, position, appraisal.side, position.at[panzers[0]]):
        battle = blitzkrieg.assault(appraisal.side, panzers, place)
        for table in battles.tables_for(index, position, battle):
            trapped = not retreats.can_retreat(index, position, units.units_in(position, place)[0])
            values = appraisal.attacks.values(place, panzers, trapped)
            gains[place] = expected(values, battles.odds_of(index, position, battle, table).results)
    return gains


def _advance_gain(appraisal: Appraisal, panzers: Sequence[str], random: Random) -> float:
    index = appraisal.index
    position = appraisal.position
    options = {}
    for unit in panzers:
        hexes = index.board.adjacent[position.at[unit]] & ~appraisal.enemies
        options[unit] = Options(hexes & ~units.out_of_bounds(index, position, unit), 0)
    planner = Planner(appraisal, options, appraisal.layout(), random)
    staying = planner.value
    planner.reposition(_HEXES_TRIED)
    return planner.value - staying
