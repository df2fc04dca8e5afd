"""The cadet: takes the move that does most for the odds, one move at a time."""

from collections.abc import Sequence
from random import Random

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, strategic, victory
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View
from maproom.core.maps.paths import distances

# All in points of lead.
_GROUND = 10  # any area is a step towards the next
_MANSTEIN_KEY = 25
_CUT_OFF = 12
_ONE_AREA_NEARER = 2
_NOT_WORTH_MOVING = 0.5
_BREACH_SHARE = 0.4  # of the area's worth, for a win that only breaches it


def choose(game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    index, state = game.index, game.resample(view, random)
    sign = 1 if state.mover == GERMAN else -1
    worth = {move: sign * _german_prospects(index, state, move) for move in moves}
    if "done" in worth:
        worth["done"] += _NOT_WORTH_MOVING
    best = max(worth.values())
    return random.choice([move for move in moves if worth[move] >= best - 1e-6])


def _german_prospects(index: Index, state: State, move: Move) -> float:
    match move.split():
        case ["retreat", troop, area]:
            state = forecast.after_retreats(index, strategic.retreat(state, troop, area, None))
        case ["march", troop, area]:
            state = strategic.march(state, troop, area, None)
    if state.step in ("retreat", "march"):
        return _next_turn(index, state)
    if after := forecast.staged(state, move):
        state, _ = after
    return sum(_gain(index, state, odds) for odds in forecast.battles(index, state))


def _gain(index: Index, state: State, odds: Odds) -> float:
    """What a battle is expected to add to the German lead."""
    area, defender = odds.area, odds.defence.side
    stake: float = 2 * index.areas[area].vp
    if state.turn < index.scenario.turns:
        is_key = area in index.scenario.manstein.until and not state.manstein_lifted
        stake += _GROUND + _MANSTEIN_KEY * is_key
    if index.held(state.german_areas, defender).isdisjoint(index.borders[area]):
        stake += index.scenario.victory.capture_vp * len(index.troops_in(state, area, defender))
    if odds.breach_only:
        stake *= _BREACH_SHARE if state.turn < index.scenario.turns else 0
    return odds.chance * stake * (1 if defender == ALLIED else -1)


def _next_turn(index: Index, state: State) -> float:
    """The worth of a position between turns, were each side then to make its best attacks."""
    score = victory.score(index, state)
    evacuated = strategic.evacuate(index, state, None).evacuated  # a loss, towards Complete German Victory
    lead: float = score[GERMAN] - score[ALLIED] + index.scenario.victory.capture_vp * evacuated
    if state.turn == index.scenario.turns:
        return lead
    lead += sum(_best_attacks(index, state, GERMAN)) + sum(_best_attacks(index, state, ALLIED)[:1])
    cut_off = strategic.cut_off(index, state)
    for side, sign in ((GERMAN, -1), (ALLIED, 1)):
        distance = distances(index.borders, index.held(state.german_areas, ENEMY[side]))
        for troop in index.army[side]:
            if troop in state.at:
                lead += sign * _CUT_OFF * (troop in cut_off)
                lead += sign * _ONE_AREA_NEARER * distance.get(state.at[troop], 0)
    return lead


def _best_attacks(index: Index, state: State, side: Side) -> list[float]:
    """The gains of a greedy plan, with one attack for each troop and each area."""
    threats = [(_gain(index, state, odds), odds) for odds in forecast.threats(index, state, side)]
    used: set[str | None] = set()
    gains = []
    for gain, odds in sorted(threats, key=lambda threat: -abs(threat[0])):
        if used.isdisjoint((odds.area, odds.attack.troop)):
            used.update((odds.area, odds.attack.troop))
            gains.append(gain)
    return gains
