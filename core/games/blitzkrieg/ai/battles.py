"""The Battle Phase on the fast model: who fights, at what odds, the ways that it can go, and what follows."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array, look_up
from maproom.core.engine.dice import wins_in_36
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import Positions
from maproom.core.games.blitzkrieg.rules.battle import THROWS

_POWERS = 32  # more than any force's power, with the Schwerpunkt
_TROOPS = 64  # more than any scenario has
_INTERVAL_MIDPOINT = 0.5

_WINS = np.array([[wins_in_36(attack - defence) for defence in range(_POWERS)] for attack in range(_POWERS)], np.int8)
_WINS[0] = 0  # nobody attacks


class Forces(NamedTuple):
    """The powers in each area's battle, without the Schwerpunkt. Where there is none, the attack is 0."""

    attack: Array
    defence: Array
    committed: Array
    """The troops that fight."""


class Outcomes(NamedTuple):
    """Ways in which the battles of some positions can go, with a column for each way."""

    columns: Array
    """The position that it comes from."""
    chances: Array
    """A row for each place of the Schwerpunkt that is considered."""
    won: Array
    """The areas whose attackers win."""


def winning_throws(attack: Array, defence: Array) -> Array:
    """On how many of the 36 throws an attacker wins, given the powers."""
    return _WINS.take(attack.astype(np.int16) * _POWERS + defence)


def forces(model: FastModel, positions: Positions) -> Forces:
    """In each battle, a side uses its spent troop, as that is committed already, or else its strongest."""
    at = positions.at
    powers = model.powers(positions).astype(np.int16)
    tie_breaks = np.arange(len(at), dtype=np.int16)[::-1, None]
    priorities = (positions.spent * np.int16(_POWERS) + powers) * _TROOPS + tie_breaks
    attacks = model.intruders(positions)
    attackers = model.areas.greatest(at, priorities * attacks)
    defenders = model.areas.greatest(at, priorities * ~attacks)
    committed = (priorities == look_up(attackers, at)) | (priorities == look_up(defenders * (attackers > 0), at))
    defence = model.defence(positions, defenders // _TROOPS % _POWERS)
    return Forces(attackers // _TROOPS % _POWERS, defence, committed)


def throws_with_schwerpunkt(model: FastModel, german: Array, attack: Array, defence: Array) -> Array:
    """The attacker's winning throws in each area, were the Schwerpunkt there."""
    bonus = np.int8(model.scenario.battle.schwerpunkt_bonus)
    return winning_throws(attack + (~german & (attack > 0)) * bonus, defence + german * bonus)


def outcomes(model: FastModel, positions: Positions, throws: Array, samples: int) -> Outcomes:
    """The ways that the battles can go, given a table of the attackers' winning throws for each Schwerpunkt.

    They are exact with low luck, or if there are no more than `samples` for each position. If not, they are a sample
    in which an area has the same dice in every position, so that plans compare fairly.
    """
    is_contested = throws.any(axis=0)
    most_battles = int(is_contested.sum(axis=0).max())
    areas = np.argsort(~is_contested, axis=0, kind="stable")[:most_battles]
    # By battle, Schwerpunkt and position, with an axis for the samples. An outcome's code has a bit for each battle.
    battle_throws = np.stack([look_up(table, areas) for table in throws], axis=1)[..., None]
    bits = np.arange(most_battles).reshape(-1, 1, 1, 1)
    if model.index.is_low_luck:
        won = low_luck_wins(battle_throws, look_up(positions.german, areas)[:, None, :, None], np.arange(THROWS))
        columns, codes, chances = _tally((won << bits).sum(axis=0))
    elif 1 << most_battles <= samples:
        columns, codes, chances = _enumerate(battle_throws / THROWS)
    else:
        won = _stratified_throws(model.areas.rows, samples)[areas][:, None] < battle_throws
        columns, codes, chances = _tally((won << bits).sum(axis=0))
    won_areas = np.zeros((model.areas.rows, len(columns)), bool)
    won_areas[areas[:, columns], np.arange(len(columns))] = codes >> bits.reshape(-1, 1) & 1
    return Outcomes(columns, chances, won_areas)


def low_luck_wins(throws: Array, german: Array, offsets: Array) -> Array:
    """Whether each attacker wins, by the method of `rules.low_luck`. The first axis is the order of the battles."""
    german_throws = np.where(german, THROWS - throws, throws)
    reached = offsets + german_throws.cumsum(axis=0)
    germans_win = reached % THROWS < german_throws
    attacker_wins: Array = germans_win != german
    return attacker_wins


def given_rolls(ways: Outcomes, throws: Array, throws_now: Array) -> Outcomes:
    """One position's outcomes by Bayes' rule, once some dice have changed the attackers' winning throws."""
    if_won = throws_now / np.maximum(throws, 1)
    if_lost = (THROWS - throws_now) / np.maximum(THROWS - throws, 1)
    chances = ways.chances * np.where(ways.won, if_won, if_lost).prod(axis=0)
    return ways._replace(chances=chances / chances.sum())


def after_battles(model: FastModel, positions: Positions, won: Array) -> Positions:
    """The positions before the marches, given the areas whose attackers won. Those who fought must be marked spent."""
    areas = model.areas
    breached = model.intact_forts(positions) & won
    german = positions.german ^ (won & ~breached)
    at = np.where(model.is_special, areas.nowhere, positions.at)
    positions = positions._replace(german=german, at=at)

    goes_back = model.intruders(positions) & (positions.came_from != areas.nowhere)
    goes_back &= look_up(german, positions.came_from) == model.is_german
    return model.after_retreats(
        positions._replace(
            breached=positions.breached | breached,
            supplied=model.supplied_areas(german, areas.everywhere & ~german),
            at=np.where(goes_back, positions.came_from, at),
            came_from=np.full_like(at, areas.nowhere),
            spent=positions.spent | goes_back,
            schwerpunkt=np.full_like(positions.schwerpunkt, areas.nowhere),
        )
    )


@cache
def sample_bits(areas: int) -> Array:
    """By area and winning throws, a number whose 32 bits say in which of as many samples the attacker wins."""
    samples = np.iinfo(np.uint32).bits
    wins = _stratified_throws(areas, samples)[:, None, :] < np.arange(THROWS + 1)[:, None]
    bits: Array = (wins << np.arange(samples)).sum(axis=2).astype(np.uint32)
    return bits


def _enumerate(win_chances: Array) -> tuple[Array, Array, Array]:
    """Every outcome that can happen: its position, its code, and its chance with each Schwerpunkt."""
    chances = np.ones(win_chances.shape[1:])
    for win_chance in win_chances:
        chances = np.concatenate([chances * (1 - win_chance), chances * win_chance], axis=-1)
    columns, codes = np.nonzero(chances.any(axis=0))
    return columns, codes, chances[:, columns, codes]


def _tally(codes: Array) -> tuple[Array, Array, Array]:
    """As `_enumerate`, for the outcomes that come up in samples, given their codes by Schwerpunkt and position."""
    schwerpunkts, _, samples = codes.shape
    by_position = np.hstack(list(codes))
    order = by_position.argsort(axis=1)
    ordered = np.take_along_axis(by_position, order, axis=1)
    is_new = np.ones(ordered.shape, bool)
    is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    columns, places = np.nonzero(is_new)
    cells = order.ravel() // samples * len(columns) + is_new.cumsum() - 1
    counts = np.bincount(cells, minlength=schwerpunkts * len(columns)).reshape(schwerpunkts, -1)
    return columns, ordered[columns, places], counts / samples


@cache
def _stratified_throws(areas: int, samples: int) -> Array:
    """For each area, evenly spaced numbers from 0 to 36, shuffled in a way of its own."""
    generator = Random(samples)
    keys = [[generator.random() for _ in range(samples)] for _ in range(areas)]
    throws: Array = (np.argsort(keys, axis=1) + _INTERVAL_MIDPOINT) * THROWS / samples
    return throws
