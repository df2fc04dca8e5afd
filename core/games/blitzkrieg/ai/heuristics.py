"""Choices made without search, from the odds and the VP alone. Searches start from them, and trials play by them."""

from typing import NamedTuple

import numpy as np

from maproom.core.ai.batches import Array, look_up, ranks_in_groups
from maproom.core.games.blitzkrieg.ai import battles
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import Army, Positions

# What winning a battle is worth beyond the area's own VP, in VP.
_ADVANCE_BONUS = 5  # any area is a step towards the next
_MANSTEIN_BONUS = 10  # for an area that the Manstein Plan needs
_LAST_TURN_BONUS = 1  # in place of those, so that an area of no VP still counts for something
_BREACH_DIVISOR = 3  # of the whole, for a win that only breaches the Maginot Line

# An attack is packed into one number, so that the greatest is the best: its gain, then its troop, then its area.
_AREA_BITS = 8
_TROOP_BITS = 6
_GREATEST_GAIN = (1 << 17) - 1

# The Allied reply.
_ABANDON_THROWS = 8  # times an area's VP: the cost of attacking out of it while it is under attack
_PASS_RANK = 2  # so that placing no arrow is always among the first few replies
_UNDER_ATTACK_PREFERENCE = 1_000_000  # more than any area's VP

# Marches. A troop's value in an area is in VP, and is divided by 1 + crowding for each other friendly troop there.
_GERMAN_CROWDING = 0.5
_ALLIED_CROWDING = 4
_DISTANT_TARGET_SHARE = 0.1  # of the VP of German targets within two areas
_UNTHREATENED_SHARE = 0.2  # of the VP of an Allied area that no German can attack
_SUPPLY_BONUS = 30
_DUNKIRK_COST = 40  # an evacuated troop counts as lost
_MIN_MARCH_GAIN = 1


class Front(NamedTuple):
    """What the choice of arrows depends on."""

    powers: Array
    """Of each troop."""
    can_attack: Array
    defence: Array
    """Of each area."""
    forts: Array
    stakes: Array


class Attacks(NamedTuple):
    """The arrows that an army could place, by neighbour and troop. Room is not checked."""

    areas: Array
    gains: Array
    """The winning throws times the stake: 0 for an arrow that is illegal, can't win, or has nothing to win."""


def front(model: FastModel, positions: Positions) -> Front:
    powers = model.powers(positions)
    is_at_home = ~model.intruders(positions)
    defence = model.defence(positions, model.areas.greatest(positions.at, powers * is_at_home))
    forts = model.intact_forts(positions)
    return Front(powers, is_at_home & ~positions.fortified, defence, forts, _stakes(model, positions, forts))


def _stakes(model: FastModel, positions: Positions, forts: Array) -> Array:
    """What winning the battle for each area is worth, in VP."""
    stakes: Array
    if positions.turn == model.scenario.turns:
        stakes = (model.areas.vp + _LAST_TURN_BONUS) * ~forts
        return stakes
    is_needed = model.manstein_areas & ~positions.manstein_lifted
    stakes = model.areas.vp + _ADVANCE_BONUS + is_needed * np.int32(_MANSTEIN_BONUS)
    return np.where(forts, stakes // _BREACH_DIVISOR, stakes)


def attacks(model: FastModel, positions: Positions, army: Army, line: Front, targets: Array) -> Attacks:
    areas = model.areas.neighbours.take(positions.at[army], axis=1)
    throws = battles.winning_throws((line.powers * line.can_attack)[army], look_up(line.defence, areas))
    return Attacks(areas, throws * look_up(line.stakes * targets, areas))


def spread_out(model: FastModel, options: Attacks) -> Array:
    """A target for each troop, or nowhere. The best attacks are picked first, with at most one for each area."""
    _, troop_count, size = options.areas.shape
    troops = np.arange(troop_count, dtype=np.int32)[:, None]
    areas = options.areas.astype(np.uint8)
    packed = (np.minimum(options.gains, _GREATEST_GAIN) << _TROOP_BITS | troops) << _AREA_BITS | areas
    packed *= options.gains > 0
    targets = np.full((troop_count, size), model.areas.nowhere, np.uint8)
    while packed.any():
        best = packed.max(axis=(0, 1))
        best_areas = best.astype(np.uint8)  # the lowest bits
        is_picked = (troops == (best >> _AREA_BITS) % (1 << _TROOP_BITS)) & (best > 0)
        np.copyto(targets, best_areas, where=is_picked)
        packed *= (areas != best_areas) & ~is_picked
    return targets.astype(np.intp)


def german_targets(model: FastModel, positions: Positions) -> Array:
    """A target for each German troop that can have one to itself."""
    is_unattacked = model.areas.count(positions.at[model.germans]) == 0
    targets = model.targets(positions, model.germans) & is_unattacked
    return spread_out(model, attacks(model, positions, model.germans, front(model, positions), targets))


def battle_throws(model: FastModel, positions: Positions, schwerpunkts: int = 1) -> tuple[Positions, Array]:
    """The positions with those who fight marked spent, and the tables of `throws_by_schwerpunkt`."""
    attack, defence, committed = battles.forces(model, positions)
    stakes = _stakes(model, positions, model.intact_forts(positions))
    throws = throws_by_schwerpunkt(model, positions, attack, defence, stakes, schwerpunkts)
    return positions._replace(spent=positions.spent | committed), throws


def throws_by_schwerpunkt(
    model: FastModel, positions: Positions, attack: Array, defence: Array, stakes: Array, count: int
) -> Array:
    """For each of the few places where the Schwerpunkt gains most, the attacker's winning throws in every area.

    A Schwerpunkt that is placed already stays where it is.
    """
    throws = battles.winning_throws(attack, defence)
    boosted = battles.throws_with_schwerpunkt(model, positions.german, attack, defence)
    gains = np.abs(boosted - throws) * stakes + (attack > 0)
    columns = np.arange(positions.size)
    tables = np.stack([throws] * count)
    chosen = np.where(positions.schwerpunkt == model.areas.nowhere, gains.argmax(axis=0), positions.schwerpunkt)
    for number, table in enumerate(tables):
        if number:
            gains[chosen, columns] = 0
            has_another = gains.any(axis=0) & (positions.schwerpunkt == model.areas.nowhere)
            chosen = np.where(has_another, gains.argmax(axis=0), chosen)
        table[chosen, columns] = boosted[chosen, columns]
    return tables


# The Allied reply


class Replies(NamedTuple):
    """Positions that the Allies can bring about."""

    positions: Positions
    columns: Array
    """The position that each comes from."""
    ranks: Array
    """From 1, for the likeliest from that position."""


def replies(model: FastModel, positions: Positions, count: int, *, has_arrived: bool = False) -> Replies:
    """The likeliest pairs of an arrival and an arrow: those whose ranks, multiplied, come to `count` at most."""
    arrivals = _unchanged(positions) if has_arrived else arrival_options(model, positions, count)
    return _with_allied_arrows(model, arrivals, count)


def arrival_options(model: FastModel, positions: Positions, count: int) -> Replies:
    """The likeliest ways to place this turn's arrival. A position with no place for it stays as it is."""
    arrival = model.index.arrivals.get(positions.turn)
    if arrival is None:
        return _unchanged(positions)
    areas = model.areas
    troop = model.troop_number[arrival.troop]
    has_germans = areas.count(positions.at[model.germans]) > 0
    has_room = model.has_room(positions.at, model.allies) | model.is_special[troop]

    allowed = areas.column(arrival.areas) & has_room
    if arrival.only_if == "friendly":
        allowed &= ~positions.german
    elif arrival.only_if == "enemy-present":
        allowed &= positions.german | has_germans
    if arrival.else_beside:
        beside = areas.borders.take(positions.at[model.troop_number[arrival.else_beside]], axis=1)
        allowed |= beside & positions.german & has_room & ~allowed.any(axis=0)
    allowed[areas.nowhere] = ~allowed.any(axis=0)

    columns, places = np.nonzero(allowed.T)
    is_under_attack = (has_germans & ~positions.german)[places, columns]
    ranks = 1 + ranks_in_groups(columns, areas.vp[places, 0] + _UNDER_ATTACK_PREFERENCE * is_under_attack)
    is_kept = ranks <= count
    placed = positions.take(columns[is_kept])
    placed.at[troop] = places[is_kept]
    return Replies(placed, columns[is_kept], ranks[is_kept])


def _unchanged(positions: Positions) -> Replies:
    return Replies(positions, np.arange(positions.size), np.ones(positions.size, int))


def _with_allied_arrows(model: FastModel, arrivals: Replies, count: int) -> Replies:
    positions = arrivals.positions
    if positions.turn not in model.scenario.planning.allied_arrow_turns:
        return arrivals
    areas = model.areas
    allies = model.allies
    is_unattacked = areas.count(positions.at[allies]) == 0
    options = attacks(model, positions, allies, front(model, positions), positions.german & is_unattacked)
    vp_under_attack = areas.vp * (areas.count(positions.at[model.germans]) > 0)
    net_gains = options.gains - _ABANDON_THROWS * look_up(vp_under_attack, positions.at[allies])

    neighbours, troops, columns = np.nonzero(options.gains)
    gains = net_gains[neighbours, troops, columns]
    ranks = ranks_in_groups(columns, gains)
    pass_ranks = np.minimum(np.bincount(columns[gains > 0], minlength=positions.size), _PASS_RANK)
    ranks += ranks >= pass_ranks[columns]

    # Placing no arrow is an attack on nowhere.
    targets = np.append(np.full(positions.size, areas.nowhere), options.areas[neighbours, troops, columns])
    troops = np.append(np.zeros(positions.size, int), troops)
    columns = np.append(np.arange(positions.size), columns)
    ranks = (1 + np.append(pass_ranks, ranks)) * arrivals.ranks[columns]
    kept = np.flatnonzero(ranks <= count)
    kept = kept[np.argsort(columns[kept], kind="stable")]

    is_attacker = np.arange(allies.stop - allies.start)[:, None] == troops[kept]
    after = model.with_arrows(
        positions.take(columns[kept]), allies, np.where(is_attacker, targets[kept], areas.nowhere)
    )
    return Replies(after, arrivals.columns[columns[kept]], ranks[kept])


# Marches


def make_marches(model: FastModel, positions: Positions, army: Army) -> Positions:
    """Each troop in turn makes its best march, if that gains enough. Fortifications stay where they are."""
    columns = np.arange(positions.size)
    positions = positions.take(columns)
    is_held = model.held_areas(positions, army)
    occupancy = model.occupancy(positions.at, army).astype(np.float32)
    worth = _worth_of_areas(model, positions, army).astype(np.float32)
    crowding = _GERMAN_CROWDING if army is model.germans else _ALLIED_CROWDING
    for troop in range(army.start, army.stop):
        is_open = model.march_range(positions, troop) & is_held & ~positions.fortified[troop]
        if not is_open.any():
            continue
        origins = positions.at[troop]
        occupancy[origins, columns] -= origins != model.areas.nowhere
        values = worth / (1 + crowding * occupancy)
        if army is model.allies:
            values += np.float32(_SUPPLY_BONUS) * positions.supplied[model.nation_of[troop, 0]]
        if troop == model.dunkirk_troop:
            values[model.dunkirk_area] -= _DUNKIRK_COST
        gains = (values - values[origins, columns]) * (is_open & (occupancy < model.scenario.planning.room))
        best = gains.argmax(axis=0)
        positions.at[troop] = np.where(gains[best, columns] > _MIN_MARCH_GAIN, best, origins)
        occupancy[positions.at[troop], columns] += positions.at[troop] != model.areas.nowhere
    return positions.with_spent(army)


def _worth_of_areas(model: FastModel, positions: Positions, army: Army) -> Array:
    """The Germans want to stand beside the richest targets, and the Allies in the richest that are threatened."""
    areas = model.areas
    targets = model.targets(positions, model.germans)
    if army is model.allies:
        is_threatened = targets & areas.beside(areas.count(positions.at[model.germans]) > 0)
        return np.where(is_threatened, areas.vp, _UNTHREATENED_SHARE * areas.vp)
    target_vp = (areas.vp * targets).astype(np.float64)
    within_two = areas.beside(areas.borders)
    worth: Array = areas.borders @ target_vp + _DISTANT_TARGET_SHARE * (within_two @ target_vp)
    return worth
