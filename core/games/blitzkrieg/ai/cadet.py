"""The cadet: takes the move that does most for the odds, one move at a time."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.blitzkrieg.ai.signs import sign_of
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic, victory
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View
from maproom.core.maps.paths import distances

# Weights, in points of lead.
_ADVANCE_BONUS = 10  # for taking any area, as it is a step towards the next
_MANSTEIN_BONUS = 25  # for taking an area that the Manstein Plan needs
_CUT_OFF_COST = 12  # for each troop without supply
_DISTANCE_COST = 2  # for each area between a troop and the enemy
_FINISH_BONUS = 0.5  # so that a move that gains next to nothing is not made

_BREACH_SHARE = 0.4  # of an area's value, for a win that only breaches it
_TIE_MARGIN = 1e-6


def choose(
    game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
) -> Move:
    """The move that leaves the best prospects, with ties broken at random."""
    state = game.resample(view, random)
    sign = sign_of(state.mover)
    values = {move: sign * _german_prospects(game.index, state, move) for move in moves}
    if FINISH in values:
        values[FINISH] += _FINISH_BONUS
    best = max(values.values())
    return random.choice([move for move in moves if values[move] >= best - _TIE_MARGIN])


def _german_prospects(index: Index, state: State, move: Move) -> float:
    """How good a move is for the Germans. It is comparable only with other moves in the same state."""
    match move.split():
        case ["retreat", troop, area]:
            state = forecast.after_retreats(index, strategic.retreat(state, troop, area, None))
        case ["march", troop, area]:
            state = strategic.march(state, troop, area, None)
    if state.step in ("retreat", "march"):
        return _lead_after_next_turn(index, state)
    staged = forecast.stage(state, move)
    if staged:
        state = staged.state
    return sum(_expected_gain(index, state, odds) for odds in forecast.battles(index, state))


def _expected_gain(index: Index, state: State, odds: Odds) -> float:
    """What a battle is expected to add to the German lead."""
    area = odds.area
    defender = odds.defence.side
    is_last_turn = index.is_last_turn(state)
    stake: float = 2 * index.areas[area].vp  # one side gains them, and the other loses them
    if not is_last_turn:
        stake += _ADVANCE_BONUS
        if area in planning.manstein_areas(index) and not state.manstein_lifted:
            stake += _MANSTEIN_BONUS
    is_surrounded = index.held_areas(state.german_areas, defender).isdisjoint(index.borders[area])
    if is_surrounded:
        stake += index.scenario.victory.capture_vp * len(index.troops_in(state, area, defender))
    if odds.breach_only:
        stake = 0 if is_last_turn else stake * _BREACH_SHARE
    return odds.chance * stake * sign_of(odds.attack.side)


def _lead_after_next_turn(index: Index, state: State) -> float:
    """The German lead to expect from a state between turns, were each side then to make its best attacks."""
    score = victory.score(index, state)
    lead: float = score[GERMAN] - score[ALLIED]
    if strategic.evacuate(index, state, None).evacuated:
        lead += index.scenario.victory.capture_vp  # it scores nothing, but counts towards Complete German Victory
    if index.is_last_turn(state):
        return lead

    german_gains = _gains_of_best_attacks(index, state, GERMAN)
    allied_gains = _gains_of_best_attacks(index, state, ALLIED)
    best_allied_gain = allied_gains[0] if allied_gains else 0  # they have only one arrow
    lead += sum(german_gains) + best_allied_gain

    cut_off = strategic.cut_off_troops(index, state)
    for side in SIDES:
        sign = sign_of(side)
        distance_to_enemy = distances(index.borders, index.held_areas(state.german_areas, ENEMY[side]))
        for troop in index.army[side]:
            if troop in cut_off:
                lead -= sign * _CUT_OFF_COST
            if troop in state.at:
                lead -= sign * _DISTANCE_COST * distance_to_enemy.get(state.at[troop], 0)
    return lead


def _gains_of_best_attacks(index: Index, state: State, side: Side) -> list[float]:
    """The gains of a greedy plan with one attack for each troop and each area, the greatest first."""
    gain_of = {odds: _expected_gain(index, state, odds) for odds in forecast.threats(index, state, side)}
    used_troops = set()
    used_areas = set()
    gains = []
    for odds in sorted(gain_of, key=lambda odds: -abs(gain_of[odds])):
        if odds.attack.troop not in used_troops and odds.area not in used_areas:
            used_troops.add(odds.attack.troop)
            used_areas.add(odds.area)
            gains.append(gain_of[odds])
    return gains
