"""Choices made without search, from the odds and the VP alone. Searches start from them, and trials play by them."""

from typing import NamedTuple

from maproom.core.games.blitzkrieg.ai.fast_model import WIN_CHANCE, FastModel
from maproom.core.games.blitzkrieg.ai.position import EVERYWHERE, NOWHERE, Army, Battle, Deployment, Position

# What winning a battle is worth beyond the area's own VP, in VP.
_ADVANCE_BONUS = 5  # any area is a step towards the next
_MANSTEIN_BONUS = 10  # for an area that the Manstein Plan needs
_LAST_TURN_BONUS = 0.1  # in place of those, so that an area of no VP still counts for something
_BREACH_SHARE = 0.4  # of the whole, for a win that only breaches the Maginot Line

# The Allied arrow.
_ABANDON_SHARE = 0.3  # of an area's VP: the cost of attacking out of it while it is under attack
_MAX_ARROWS_BEFORE_PASS = 3  # so that placing no arrow is always among the first few replies

# Marches. A troop's value in an area is in VP, and is divided by 1 + crowding for each other friendly troop there.
_GERMAN_CROWDING = 0.5
_ALLIED_CROWDING = 4
_DISTANT_TARGET_SHARE = 0.1  # of the VP of German targets within two areas
_UNTHREATENED_SHARE = 0.2  # of the VP of an Allied area that no German can attack
_SUPPLY_BONUS = 30
_DUNKIRK_COST = 40  # an evacuated troop counts as lost
_MIN_MARCH_GAIN = 1


class Attack(NamedTuple):
    """An arrow that could be placed. Attacks sort by their gain."""

    gain: float
    """The chance times the stake."""
    chance: float
    troop: int
    area: int


def _stake(model: FastModel, position: Position, area: int, breach_only: bool) -> float:
    """What winning the battle for an area is worth, in VP."""
    vp = model.area_bits.vp[area]
    if position.turn == model.scenario.turns:
        return 0 if breach_only else vp + _LAST_TURN_BONUS
    stake = vp + _ADVANCE_BONUS
    if not position.manstein_lifted and model.manstein_areas >> area & 1:
        stake += _MANSTEIN_BONUS
    return stake * _BREACH_SHARE if breach_only else stake


def attacks(model: FastModel, position: Position, army: Army) -> list[Attack]:
    """Every arrow that an army could place, the best first. Room is not checked."""
    areas = model.area_bits
    at = position.at
    if army is model.germans:
        enemy_army = model.allies
        enemy_areas = ~position.german_areas
        targets = model.german_targets(position)
    else:
        enemy_army = model.germans
        enemy_areas = position.german_areas
        targets = enemy_areas
    strength = model.strengths(position.fortified, position.out_of_supply)
    forts = model.intact_forts(position)

    defence: dict[int, int] = {}
    for troop in enemy_army:
        area = at[troop]
        if area not in defence or strength[troop] > defence[area]:
            defence[area] = strength[troop]

    found = []
    stakes = {}
    for troop in army:
        origin = at[troop]
        if origin == NOWHERE or enemy_areas >> origin & 1 or position.fortified >> troop & 1:
            continue
        for area in areas.members(areas.near[origin] & targets):
            if area not in stakes:
                stakes[area] = _stake(model, position, area, forts >> area & 1 == 1)
                if area not in defence:
                    defence[area] = model.empty_area_strength(position.german_areas, area)
            chance = WIN_CHANCE[strength[troop] - defence[area]]
            found.append(Attack(chance * stakes[area], chance, troop, area))
    found.sort(reverse=True)
    return found


def spread_out(options: list[Attack], used_areas: int = 0) -> list[Attack]:
    """Picks attacks in order: at most one for each troop and each area, and none into `used_areas`."""
    used_troops = 0
    chosen = []
    for attack in options:
        if used_troops >> attack.troop & 1 or used_areas >> attack.area & 1:
            continue
        used_troops |= 1 << attack.troop
        used_areas |= 1 << attack.area
        chosen.append(attack)
    return chosen


def attacked_areas(model: FastModel, position: Position, army: Army) -> int:
    """The areas that an army's troops are attacking."""
    enemy_areas = ~position.german_areas if army is model.germans else position.german_areas
    return position.occupied_areas(army) & enemy_areas


def place_german_arrows(model: FastModel, deployment: Deployment) -> Deployment:
    """Adds an arrow for each German troop that has a target to itself."""
    position = deployment.position
    options = attacks(model, position, model.germans)
    for attack in spread_out(options, attacked_areas(model, position, model.germans)):
        deployment = deployment.with_arrow(attack.troop, attack.area)
    return deployment


def arrival_options(model: FastModel, deployment: Deployment) -> list[Deployment]:
    """Each way to place this turn's arrival, the likeliest first. With no arrival or no place, just `deployment`."""
    position, arrows = deployment
    arrival = model.index.arrivals.get(position.turn)
    if arrival is None:
        return [deployment]
    areas = model.area_bits
    troop = model.troop_number[arrival.troop]
    under_attack = attacked_areas(model, position, model.germans)
    is_special = model.special_troops >> troop & 1
    with_room = EVERYWHERE if is_special else ~model.full_areas(position.at, model.allies)

    allowed = areas.mask(arrival.areas) & with_room
    if arrival.only_if == "friendly":
        allowed &= ~position.german_areas
    elif arrival.only_if == "enemy-present":
        allowed &= position.german_areas | under_attack
    if not allowed and arrival.else_beside:
        beside = position.at[model.troop_number[arrival.else_beside]]
        if beside != NOWHERE:
            allowed = areas.near[beside] & position.german_areas & with_room
    if not allowed:
        return [deployment]

    ranked = sorted(areas.members(allowed), key=lambda area: (under_attack >> area & 1, areas.vp[area]), reverse=True)
    return [Deployment(position.with_troop_at(troop, area), arrows) for area in ranked]


def allied_arrow_options(model: FastModel, deployment: Deployment) -> list[Deployment]:
    """Each way to use the Allied arrow, including not to, the likeliest first."""
    position = deployment.position
    if position.turn not in model.scenario.planning.allied_arrow_turns:
        return [deployment]
    closed = attacked_areas(model, position, model.allies) | model.full_areas(position.at, model.allies)
    under_attack = attacked_areas(model, position, model.germans)
    ranked = []
    for attack in attacks(model, position, model.allies):
        if closed >> attack.area & 1:
            continue
        origin = position.at[attack.troop]
        net_gain = attack.gain
        if under_attack >> origin & 1:
            net_gain -= _ABANDON_SHARE * model.area_bits.vp[origin]
        ranked.append((net_gain, attack))
    ranked.sort(reverse=True)

    options = [deployment.with_arrow(attack.troop, attack.area) for _, attack in ranked]
    better_than_none = sum(net_gain > 0 for net_gain, _ in ranked)
    options.insert(min(better_than_none, _MAX_ARROWS_BEFORE_PASS), deployment)
    return options


def best_schwerpunkt(model: FastModel, position: Position, battles: list[Battle]) -> int:
    """The area in which the Schwerpunkt gains most, or NOWHERE if there are no battles."""

    def gain(battle: Battle) -> float:
        swing = abs(model.win_chance(battle, battle.area) - model.win_chance(battle, NOWHERE))
        return swing * _stake(model, position, battle.area, battle.breach_only)

    return max(battles, key=gain).area if battles else NOWHERE


def make_marches(model: FastModel, position: Position, army: Army) -> Position:
    """Makes an army's best march again and again, until none gains enough. Fortifications stay where they are."""
    value_in = _german_value_in if army is model.germans else _allied_value_in
    targets = model.german_targets(position)
    if army is not model.germans:
        targets &= model.area_bits.beside(position.occupied_areas(model.germans))
    while True:
        worthwhile = []
        for troop, area in model.marches(position, army):
            if position.fortified >> troop & 1:
                continue
            value_here = value_in(model, position, troop, position.at[troop], targets)
            gain = value_in(model, position, troop, area, targets) - value_here
            if gain > _MIN_MARCH_GAIN:
                worthwhile.append((gain, troop, area))
        if not worthwhile:
            return position
        _, troop, area = max(worthwhile)
        position = model.after_march(position, troop, area)


def _german_value_in(model: FastModel, position: Position, troop: int, area: int, targets: int) -> float:
    """The value of a German troop standing in an area, which is greatest beside the richest `targets`."""
    areas = model.area_bits
    nearby_vp = areas.points(areas.near[area] & targets)
    distant_vp = areas.points(areas.beside(areas.near[area]) & targets)
    others = _count_others(position, model.germans, troop, area)
    return (nearby_vp + _DISTANT_TARGET_SHARE * distant_vp) / (1 + _GERMAN_CROWDING * others)


def _allied_value_in(model: FastModel, position: Position, troop: int, area: int, threatened: int) -> float:
    """The value of an Allied troop standing in an area, which is greatest in a `threatened` one that has supply."""
    value: float = model.area_bits.vp[area]
    if not threatened >> area & 1:
        value *= _UNTHREATENED_SHARE
    value /= 1 + _ALLIED_CROWDING * _count_others(position, model.allies, troop, area)
    supplied = model.supplied_areas(position.german_areas)[model.nation_of[troop]]
    if supplied >> area & 1:
        value += _SUPPLY_BONUS
    if troop == model.dunkirk_troop and area == model.dunkirk_area:
        value -= _DUNKIRK_COST
    return value


def _count_others(position: Position, army: Army, troop: int, area: int) -> int:
    at = position.at
    count = 0
    for other in army:
        if at[other] == area and other != troop:
            count += 1
    return count
