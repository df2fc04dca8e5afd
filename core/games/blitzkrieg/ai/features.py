"""The inputs of the value network, for a position between one turn's battles and the next turn's arrows.

No feature names an area, so the network serves on an edited map. `weights` is fitted to these features in this
order, so a change to any of them, or to a constant here, needs `make tune ARGS=blitzkrieg`.
"""

from collections.abc import Iterable

from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.heuristics import Attack
from maproom.core.games.blitzkrieg.ai.position import NOWHERE, Position

# The stages at which a position can be evaluated.
BEFORE_MARCHES = 0
AFTER_GERMAN_MARCHES = 1
AFTER_MARCHES = 2

# Each feature is divided by a scale, and some are shifted or limited, to keep it near the range -1 to 1.
_COUNT_SCALE = 2  # for a count of troops or areas that has no scale of its own
_IDLE_STRENGTH_SCALE = 6
_UNSPENT_ALLIES_SCALE = 4
_LEAD_SCALE = 150
_LEAD_LIMIT = 3
_EXPECTED_LEAD_LIMIT = 2
_EXPECTED_VP_SCALE = 60
_EXPECTED_AREAS_SCALE = 3
_FOLLOW_UP_VP_SCALE = 100
_VP_IN_REACH_SCALE = 120
_ARMY_STRENGTH_SCALE = 5
_GERMAN_STRENGTH_SHIFT = 3
_ALLIED_STRENGTH_SHIFT = 1
_LOSSES_NEEDED_LIMIT = 2
_ALLIED_ARROW_SCALE = 30
_ALLIED_THREATS_SCALE = 50
_ARRIVAL_VP_SCALE = 60
_GUARD_SCALE = 3

_TURNS_LEFT_FLAGS = (1, 2, 3)  # each has a feature, which is true when just so many turns are left
_PRESENCE = 1  # added to a troop's strength, so that even the weakest counts for more than none
_UNATTACKED_FALL_CHANCE = 0.02  # that a way of retreat is lost although no attack on it is foreseen
_ALLIED_THREATS_COUNTED = 2

FallChances = dict[int, float]
"""The chance that each area falls to the Germans next turn, for those that they are expected to attack."""


def features(model: FastModel, position: Position, stage: int) -> list[float]:
    """The network's inputs. Most describe the start of the next turn, supposing the obvious German attacks."""
    upcoming = model.next_turn(position)
    evacuates = upcoming.evacuated and not position.evacuated
    if evacuates and stage != AFTER_MARCHES and model.can_leave_dunkirk(position):
        upcoming = model.next_turn(position._replace(dunkirk_turns=0))
    turns_left = model.scenario.turns - position.turn

    plan = heuristics.spread_out(heuristics.attacks(model, upcoming, model.germans))
    forts = model.intact_forts(upcoming)
    fall_chances = {attack.area: attack.chance for attack in plan if not forts >> attack.area & 1}
    expected_breaches = sum(attack.chance for attack in plan if forts >> attack.area & 1)

    values = [1.0]  # the bias
    values += [turns_left == turns for turns in _TURNS_LEFT_FLAGS]
    values += (stage == BEFORE_MARCHES, stage == AFTER_MARCHES)
    values += _reserve_features(model, upcoming, plan, position.spent, stage)
    values.append(expected_breaches)
    values += _score_features(model, upcoming, fall_chances)
    values += _reach_features(model, upcoming, fall_chances, turns_left)
    values += _objective_features(model, upcoming, fall_chances)
    values += _army_features(model, upcoming, fall_chances)
    values += _counterattack_features(model, upcoming)
    return values


def _reserve_features(
    model: FastModel, position: Position, plan: list[Attack], spent: int, stage: int
) -> tuple[float, ...]:
    """The German strength that has no attack to make, and how much of each army can still march this turn."""
    at = position.at
    strength = model.strengths(position.fortified, position.out_of_supply)
    attackers = {attack.troop for attack in plan}
    idle_strength = 0
    idle_strength_to_march = 0
    for troop in model.germans:
        if at[troop] != NOWHERE and troop not in attackers:
            idle_strength += strength[troop] + _PRESENCE
            if stage == BEFORE_MARCHES and not spent >> troop & 1:
                idle_strength_to_march += strength[troop] + _PRESENCE
    allies_to_march = 0
    if stage != AFTER_MARCHES:
        allies_to_march = sum(at[troop] != NOWHERE and not spent >> troop & 1 for troop in model.allies)
    return (
        idle_strength / _IDLE_STRENGTH_SCALE,
        idle_strength_to_march / _IDLE_STRENGTH_SCALE,
        allies_to_march / _UNSPENT_ALLIES_SCALE,
    )


def _score_features(model: FastModel, position: Position, fall_chances: FallChances) -> tuple[float, ...]:
    """The German lead, and what next turn's attacks are expected to add to it."""
    expected_vp = 0.0
    for area, chance in fall_chances.items():
        expected_vp += chance * model.area_bits.vp[area]
    lead = model.german_lead(position)
    expected_lead = lead + 2 * expected_vp  # the Allies lose what the Germans gain
    return (
        max(-_LEAD_LIMIT, min(_LEAD_LIMIT, lead / _LEAD_SCALE)),
        max(-_EXPECTED_LEAD_LIMIT, min(_EXPECTED_LEAD_LIMIT, expected_lead / _LEAD_SCALE)),
        expected_vp / _EXPECTED_VP_SCALE,
        sum(fall_chances.values()) / _EXPECTED_AREAS_SCALE,
    )


def _reach_features(
    model: FastModel, position: Position, fall_chances: FallChances, turns_left: int
) -> tuple[float, ...]:
    """The VP behind next turn's targets, and those one, two and three areas from the Germans, if there is time."""
    areas = model.area_bits
    allied_areas = areas.everywhere & ~position.german_areas
    within_one = areas.beside(position.occupied_areas(model.germans))
    within_two = areas.beside(within_one)
    vp_one_away = areas.points(within_one & allied_areas)
    follow_up_vp = 0.0
    vp_two_away = 0
    vp_three_away = 0
    if turns_left > 1:
        attacked = sum(1 << area for area in fall_chances)
        later_targets = model.german_targets(position) & ~attacked
        for area, chance in fall_chances.items():
            follow_up_vp += chance * areas.points(areas.near[area] & later_targets)
        vp_two_away = areas.points(within_two & allied_areas & ~within_one)
    if turns_left > 2:
        vp_three_away = areas.points(areas.beside(within_two) & allied_areas & ~within_two)
    return (
        follow_up_vp / _FOLLOW_UP_VP_SCALE,
        vp_one_away / _VP_IN_REACH_SCALE,
        vp_two_away / _VP_IN_REACH_SCALE,
        vp_three_away / _VP_IN_REACH_SCALE,
    )


def _objective_features(model: FastModel, position: Position, fall_chances: FallChances) -> tuple[float, ...]:
    """How near the Germans are to meeting the Manstein Plan, and to holding an area for a Complete Victory."""
    manstein_areas_expected = 0.0
    chance_of_no_victory_area = 1.0
    for area, chance in fall_chances.items():
        if model.manstein_areas >> area & 1:
            manstein_areas_expected += chance
        if model.complete_victory_areas >> area & 1:
            chance_of_no_victory_area *= 1 - chance
    needed = 0 if position.manstein_lifted else (model.manstein_areas & ~position.german_areas).bit_count()
    needed_after_attacks = needed - manstein_areas_expected if needed else 0
    holds_victory_area = bool(position.german_areas & model.complete_victory_areas)
    return (
        position.manstein_lifted,
        needed / _COUNT_SCALE,
        needed_after_attacks / _COUNT_SCALE,
        1 if holds_victory_area else 1 - chance_of_no_victory_area,
        holds_victory_area,
    )


def _army_features(model: FastModel, position: Position, fall_chances: FallChances) -> tuple[float, ...]:
    """How strong each army is, and how near the Allies are to losing theirs."""
    areas = model.area_bits
    at = position.at
    german_areas = position.german_areas
    strength = model.strengths(position.fortified, position.out_of_supply)
    allies = [troop for troop in model.allies if at[troop] != NOWHERE]

    open_areas = ~german_areas & ~model.full_areas(at, model.allies)
    expected_captures = 0.0
    hemmed_in = 0
    for troop in allies:
        exits = areas.members(areas.near[at[troop]] & open_areas)
        capture_chance = fall_chances.get(at[troop], 0)
        for area in exits:
            capture_chance *= fall_chances.get(area, _UNATTACKED_FALL_CHANCE)
        expected_captures += capture_chance
        if len(exits) <= 1:
            hemmed_in += 1

    allies_in_supply = [troop for troop in allies if not position.out_of_supply >> troop & 1]
    expected_cut_off = 0.0
    for area, chance in fall_chances.items():
        expected_cut_off += chance * _count_cut_off(model, at, allies_in_supply, german_areas | 1 << area, area)

    german_strength = sum(strength[troop] for troop in model.germans if at[troop] != NOWHERE)
    allied_strength = sum(strength[troop] for troop in allies)
    germans_out_of_supply = (position.out_of_supply & ~model.allied_troops).bit_count()
    allies_cut_off = _count_cut_off(model, at, allies, german_areas, NOWHERE)
    losses_needed = model.scenario.victory.complete_losses - model.allied_losses(position)
    return (
        german_strength / _ARMY_STRENGTH_SCALE - _GERMAN_STRENGTH_SHIFT,
        allied_strength / _ARMY_STRENGTH_SCALE - _ALLIED_STRENGTH_SHIFT,
        germans_out_of_supply / _COUNT_SCALE,
        allies_cut_off / _COUNT_SCALE,
        expected_captures,
        hemmed_in / _COUNT_SCALE,
        expected_cut_off / _COUNT_SCALE,
        losses_needed <= 0,
        losses_needed == 1,
        max(0, min(_LOSSES_NEEDED_LIMIT, losses_needed - expected_captures)),
        position.dunkirk_turns > 0,
        model.intact_forts(position).bit_count() / _COUNT_SCALE,
    )


def _counterattack_features(model: FastModel, position: Position) -> tuple[float, ...]:
    """What the Allies could take back, with their arrow or their next arrival, and whom that would cut off."""
    at = position.at
    threats = heuristics.attacks(model, position, model.allies)[:_ALLIED_THREATS_COUNTED]
    targets = []

    arrow_gain = 0.0
    if threats and position.turn in model.scenario.planning.allied_arrow_turns:
        arrow_gain = threats[0].gain
        targets.append(threats[0].area)

    arrival_vp = 0
    guard = 0
    arrival_target = _arrival_target(model, position)
    if arrival_target != NOWHERE:
        targets.append(arrival_target)
        arrival_vp = model.area_bits.vp[arrival_target]
        strength = model.strengths(position.fortified, position.out_of_supply)
        guard = max((strength[troop] + _PRESENCE for troop in model.germans if at[troop] == arrival_target), default=0)

    germans_cut_off = 0
    for area in targets:
        germans_cut_off += _count_cut_off(model, at, model.germans, position.german_areas & ~(1 << area), area)
    return (
        arrow_gain / _ALLIED_ARROW_SCALE,
        sum(attack.gain for attack in threats) / _ALLIED_THREATS_SCALE,
        arrival_vp / _ARRIVAL_VP_SCALE,
        guard / _GUARD_SCALE,
        germans_cut_off / _COUNT_SCALE,
    )


def _arrival_target(model: FastModel, position: Position) -> int:
    """The first German area that this turn's arrival could attack, or NOWHERE."""
    arrival = model.index.arrivals.get(position.turn)
    if arrival is None or arrival.only_if == "friendly":
        return NOWHERE
    targets = model.area_bits.members(model.area_bits.mask(arrival.areas) & position.german_areas)
    return targets[0] if targets else NOWHERE


def _count_cut_off(
    model: FastModel, at: tuple[int, ...], troops: Iterable[int], german_areas: int, lost_area: int
) -> int:
    """How many of these troops lack supply if the Germans hold `german_areas`, leaving out any in `lost_area`."""
    supplied = model.supplied_areas(german_areas)
    count = 0
    for troop in troops:
        area = at[troop]
        if area != NOWHERE and area != lost_area and not supplied[model.nation_of[troop]] >> area & 1:
            count += 1
    return count
