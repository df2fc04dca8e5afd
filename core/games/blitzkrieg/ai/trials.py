"""Plays games out on the fast model, many at once, with random dice and both sides following the heuristics."""

from collections.abc import Generator
from random import Random

import numpy as np

from maproom.core.ai.advisor import Trial
from maproom.core.ai.batches import Array
from maproom.core.engine.game import Result
from maproom.core.games.blitzkrieg.ai import battles, heuristics, turn_zero
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import Army, Positions
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.rules import forecast, planning, victory
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State

_Facts = frozenset[tuple[str, str]]

_SEED_BITS = 64


def play_out(
    model: FastModel, state: State, random: Random, count: int, *, as_planned: bool
) -> Generator[None, None, list[Trial]]:
    """Plays some trials, with a pause after each phase.

    With `as_planned`, the mover adds nothing to the arrows or marches that they have made.
    """
    if state.step == "over":
        return [Trial(victory.current_result(model.index, state))] * count
    dice = np.random.default_rng(random.getrandbits(_SEED_BITS))
    start = model.positions([state])
    copies = np.zeros(count, int)
    facts: list[_Facts] = [frozenset()] * count
    if state.turn == 0:
        chances, starts = zip(*turn_zero.endings(model.index, state), strict=True)
        openings = model.positions(starts).take(dice.choice(len(starts), count, p=chances))
        facts = _facts(model, start, openings)
        planned, [throws] = heuristics.battle_throws(model, openings)
        positions = battles.after_battles(model, planned, roll(model, planned, throws, dice))
    elif state.step == "march":
        positions = start.take(copies)
    elif state.step == "retreat":
        positions = model.after_retreats(start).take(copies)
    else:
        planned, [throws] = heuristics.battle_throws(model, _finish_planning(model, state, start, as_planned))
        won = _roll_the_rest(model, state, planned, throws, dice, count)
        positions = battles.after_battles(model, planned.take(copies), won)
        facts = _facts(model, start, positions)

    armies = _armies_yet_to_march(model, state, as_planned)
    while True:
        for army in armies:
            yield
            positions = heuristics.make_marches(model, positions, army)
        positions = model.next_turn(positions)
        if positions.turn > model.scenario.turns:
            return [Trial(*pair) for pair in zip(_results(model, positions), facts, strict=True)]
        yield
        positions = model.with_arrows(positions, model.germans, heuristics.german_targets(model, positions))
        positions, [throws] = heuristics.battle_throws(model, heuristics.replies(model, positions, 1).positions)
        yield
        positions = battles.after_battles(model, positions, roll(model, positions, throws, dice))
        armies = [model.germans, model.allies]


def roll(model: FastModel, positions: Positions, throws: Array, dice: np.random.Generator) -> Array:
    """The areas whose attackers win, given their winning throws."""
    if model.index.is_low_luck:
        return battles.low_luck_wins(throws, positions.german, dice.integers(THROWS, size=positions.size))
    return dice.integers(THROWS, size=throws.shape, dtype=np.int8) < throws


def throws_so_far(model: FastModel, state: State) -> Array:
    """Each attacker's winning throws by the real rules, which count the dice that have been rolled."""
    throws = np.zeros((model.areas.rows, 1), np.int8)
    for odds in forecast.battles(model.index, state):
        throws[model.areas.number[odds.area]] = odds.wins
    return throws


def _roll_the_rest(
    model: FastModel, state: State, planned: Positions, throws: Array, dice: np.random.Generator, count: int
) -> Array:
    """The areas whose attackers win in each trial of one position, in which some dice may have been rolled."""
    if state.rolls and model.index.is_low_luck:
        ways = battles.given_rolls(
            battles.outcomes(model, planned, throws[None], THROWS), throws, throws_so_far(model, state)
        )
        return ways.won.take(dice.choice(len(ways.columns), count, p=ways.chances[0]), axis=1)
    if state.rolls:
        throws = throws_so_far(model, state)
    copies = np.zeros(count, int)
    return roll(model, planned.take(copies), throws.take(copies, axis=1), dice)


def _finish_planning(model: FastModel, state: State, positions: Positions, as_planned: bool) -> Positions:
    if planning.is_german_planning(state):
        if not as_planned:
            positions = model.with_arrows(positions, model.germans, heuristics.german_targets(model, positions))
        return heuristics.replies(model, positions, 1).positions
    if state.step == "arrival":
        return heuristics.replies(model, positions, 1).positions
    if state.step == "arrows" and not as_planned:
        return heuristics.replies(model, positions, 1, has_arrived=True).positions
    return positions


def _armies_yet_to_march(model: FastModel, state: State, as_planned: bool) -> list[Army]:
    if state.step != "march":
        return [model.germans, model.allies]
    if state.mover == GERMAN:
        return [model.allies] if as_planned else [model.germans, model.allies]
    return [] if as_planned else [model.allies]


def _results(model: FastModel, positions: Positions) -> list[Result]:
    levels = model.scenario.victory.levels
    german_scores = model.score(positions, model.germans).astype(int).tolist()
    allied_scores = model.score(positions, model.allies).astype(int).tolist()
    results = []
    for reached, *scores in zip(model.victory_levels(positions).tolist(), german_scores, allied_scores, strict=True):
        score = dict(zip((GERMAN, ALLIED), scores, strict=True))
        if reached:
            results.append(Result(GERMAN if reached > 0 else ALLIED, levels[-abs(reached)].name, score))
        else:
            results.append(Result(None, victory.DRAW, score))
    return results


def _facts(model: FastModel, before: Positions, after: Positions) -> list[_Facts]:
    """What came of a turn's battles in each trial, as pairs of a heading and an area or a troop."""
    area_names = [names.short_area_name(model.index, area) for area in model.areas.names]
    changes = [
        (f"The {model.index.words.germans} take", area_names, after.german & ~before.german),
        (f"The {model.index.words.allies} take", area_names, before.german & ~after.german),
        ("Breached", area_names, after.breached & ~before.breached),
        ("Captured", model.troop_names, after.captured & ~before.captured),
        ("Cut off", model.troop_names, after.out_of_supply),
    ]
    facts: list[list[tuple[str, str]]] = [[] for _ in range(after.size)]
    for heading, subjects, table in changes:
        rows, columns = np.nonzero(table)
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            facts[column].append((heading, subjects[row]))
    return [frozenset(found) for found in facts]
