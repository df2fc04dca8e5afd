"""The inputs of the value network, for positions between one turn's battles and the next turn's arrows.

No feature names an area, so the network serves at any grade, for any deployment, and on an edited map. `weights` is
fitted to these features in this order, so a change to any of them needs `make tune ARGS=blitzkrieg`.

Sums are of whole numbers, or of halves, quarters and so on, so that they come out the same on any machine.
"""

from collections.abc import Iterator

import numpy as np

from maproom.core.ai.batches import Array, look_up
from maproom.core.games.blitzkrieg.ai.battles import winning_throws
from maproom.core.games.blitzkrieg.ai.fast_model import BASE_POWER, FastModel
from maproom.core.games.blitzkrieg.ai.outlook import EVERY_SAMPLE, Outlook, share
from maproom.core.games.blitzkrieg.ai.position import Positions, Stage
from maproom.core.games.blitzkrieg.rules.battle import THROWS

_Features = Iterator[Array | float]

# Features are divided by scales, and then limited, to keep them near the range -1 to 1.
_LIMIT = 4
_COUNT_SCALE = 3  # for a count of troops or areas
_STRENGTH_SCALE = 10
_VP_SCALE = 0.1  # of all the VP on the map
_LEAD_SCALE = 0.25  # likewise

_TURNS_LEFT_FLAGS = (1, 2, 3)  # each has a feature, which is true when just so many turns are left
_TURNS_AHEAD = 4  # any more count as this many
_NO_STRENGTH = BASE_POWER - 1  # so that a troop with a CV of 0 counts for more than none
_LEAST_SPREAD = 0.03  # of all the VP: the doubt about the lead that remains when no battle is foreseen
_GREATEST_BATTLES = 3  # whose outcomes are enumerated; the rest are taken as a smooth spread


def features(model: FastModel, positions: Positions, stage: Stage) -> Array:
    """The network's inputs, with a row for each feature."""
    outlook = Outlook(model, model.next_turn(positions, may_leave_port=stage != Stage.AFTER_MARCHES))
    rows = [
        *_calendar(model, positions.turn, stage),
        *_score(outlook),
        *_german_attacks(outlook),
        *_later_advances(outlook),
        *_allied_attacks(outlook),
        *_marches_to_come(outlook, ~positions.spent, stage),
        *_armies(outlook),
        *_objectives(outlook),
    ]
    table = np.empty((len(rows), positions.size), np.float32)
    for number, row in enumerate(rows):
        table[number] = row
    return table.clip(-_LIMIT, _LIMIT)


def _all_vp(model: FastModel) -> int:
    return max(1, int(model.areas.vp.sum()))


def _vp(model: FastModel, throws: Array) -> Array:
    """The VP to expect from so many winning throws in each area, scaled."""
    return model.areas.points(throws) / (THROWS * _VP_SCALE * _all_vp(model))


def _greatest_vp(model: FastModel, throws: Array) -> Array:
    """As `_vp`, for only the best area."""
    greatest: Array = (model.areas.vp * throws).max(axis=0) / (THROWS * _VP_SCALE * _all_vp(model))
    return greatest


def _count(table: Array) -> Array:
    counts: Array = table.sum(axis=0, dtype=np.float32) / _COUNT_SCALE
    return counts


def _strength(powers: Array) -> Array:
    strengths: Array = (np.maximum(powers, _NO_STRENGTH) - _NO_STRENGTH).sum(axis=0, dtype=np.int16) / _STRENGTH_SCALE
    return strengths


def _calendar(model: FastModel, turn: int, stage: Stage) -> _Features:
    """What is the same for the whole batch: the time left, and the arrows and arrivals that the Allies have in it."""
    scenario = model.scenario
    turns_left = scenario.turns - turn
    for flag in _TURNS_LEFT_FLAGS:
        yield turns_left == flag
    yield stage == Stage.BEFORE_MARCHES
    yield stage == Stage.AFTER_MARCHES
    yield model.index.is_low_luck
    yield scenario.battle.schwerpunkt_bonus - 1
    for later in range(turn + 1, turn + 1 + _TURNS_AHEAD):
        yield later <= scenario.turns and later in scenario.planning.allied_arrow_turns
        arrival = model.index.arrivals.get(later)
        yield (1 + model.index.troops[arrival.troop].cv) / _COUNT_SCALE if arrival else 0


def _score(outlook: Outlook) -> _Features:
    """The German lead, and the chances that it is enough to win, and to draw, after the next turn's battles."""
    model = outlook.model
    all_vp = _all_vp(model)
    victory = model.scenario.victory
    lead = model.german_lead(outlook.positions)
    captures = share(outlook.captured_samples)
    net_captures = captures[model.allies].sum(axis=0) - captures[model.germans].sum(axis=0)

    # A guard may stay, so the Allies are expected to retake less than they would from the rearguard.
    guarded = winning_throws(np.maximum(outlook.counterattack, outlook.arrival_attack), outlook.front.defence)
    retaken = (outlook.retaken + np.minimum(guarded, outlook.retaken)) // 2
    throws = outlook.falls + retaken
    swings = (
        2 * model.areas.vp * (1 - 2 * outlook.positions.german.astype(np.int8))
    )  # one side's gain is the other's loss
    mean = lead + victory.capture_vp * net_captures + 2 * model.areas.points(outlook.falls - retaken) / THROWS
    variances = np.square(2.0 * model.areas.vp) * (throws.astype(np.int16) * (THROWS - throws))
    yield lead / (_LEAD_SCALE * all_vp)
    yield mean / (_LEAD_SCALE * all_vp)
    yield np.sqrt(variances.sum(axis=0)) / (THROWS * _LEAD_SCALE * all_vp)

    columns = np.arange(len(lead))
    leads = mean[None]
    chances = np.ones_like(leads)
    for _ in range(_GREATEST_BATTLES):
        greatest = (variances.argmax(axis=0), columns)
        chance = throws[greatest] / THROWS * (variances[greatest] > 0)
        variances[greatest] = 0
        leads = np.vstack([leads + (1 - chance) * swings[greatest], leads - chance * swings[greatest]])
        chances = np.vstack([chances * chance, chances * (1 - chance)])
    spread = np.sqrt(variances.sum(axis=0) / THROWS**2 + (_LEAST_SPREAD * all_vp) ** 2)
    margin = min(level.lead for level in victory.levels)
    for needed in (margin, -margin):
        surplus = (leads - needed) / spread
        yield (chances * surplus / np.sqrt(1 + surplus * surplus)).sum(axis=0)
        yield (lead - needed).clip(-margin, margin) / margin


def _german_attacks(outlook: Outlook) -> _Features:
    model, front = outlook.model, outlook.front
    at_best = winning_throws(outlook.best_attack, front.defence)
    is_threatened = outlook.best_attack > 0
    yield _vp(model, outlook.falls)
    yield _greatest_vp(model, outlook.falls)
    yield _count(outlook.falls) / THROWS
    yield _count(outlook.breaches) / THROWS
    yield _vp(model, at_best)
    yield _count(at_best) / THROWS
    yield _vp(model, is_threatened) * THROWS / 2
    yield _greatest_vp(model, is_threatened) * THROWS
    yield _vp(model, is_threatened & (outlook.allied_powers == 0)) * THROWS
    yield _strength((outlook.powers * outlook.is_idle)[model.germans])
    reinforced = winning_throws(outlook.attack, np.maximum(front.defence, outlook.arrival_defence))
    yield _greatest_vp(model, winning_throws(outlook.attack, front.defence) - reinforced)


def _later_advances(outlook: Outlook) -> _Features:
    """What the Germans can expect to reach on the turns after the next, if there are any, and who could stop them."""
    model, positions, front = outlook.model, outlook.positions, outlook.front
    areas = model.areas
    turns_after_next = model.scenario.turns - positions.turn
    cover = np.maximum(front.defence, areas.greatest_beside(outlook.allied_powers))
    attack = np.maximum(outlook.attack, outlook.german_powers)
    held = outlook.falls + (outlook.german_powers > 0) * np.int8(THROWS)
    for turns in (1, 2):
        if turns > turns_after_next:
            yield from (0, 0, 0, 0)
            continue
        attack = np.maximum(attack, areas.greatest_beside(attack))
        approach = (areas.greatest_beside(held) * outlook.allied).astype(np.int32) * (THROWS - held)
        gained = (approach * winning_throws(attack, front.defence) // THROWS**2).astype(np.int8)
        yield _vp(model, gained * outlook.targets)
        yield _vp(model, gained * ~outlook.targets)
        yield _greatest_vp(model, gained)
        yield _vp(model, approach * winning_throws(attack, cover)) / THROWS**2
        held = held + gained


def _allied_attacks(outlook: Outlook) -> _Features:
    """What the Allies could take back, from the guards that the Germans have now and from their rearguard."""
    model, front = outlook.model, outlook.front
    for defence in (front.defence, outlook.rearguard):
        throws = winning_throws(outlook.counterattack, defence)
        yield _greatest_vp(model, throws) * outlook.has_arrow
        yield _vp(model, throws) / 2
        yield _greatest_vp(model, winning_throws(outlook.arrival_attack, defence))
    retaking = winning_throws(model.areas.greatest_beside(outlook.allied_powers), outlook.attack)
    yield _greatest_vp(model, retaking.astype(np.int16) * outlook.falls) / THROWS
    yield _count(outlook.counterattack > 0)


def _marches_to_come(outlook: Outlook, is_unspent: Array, stage: Stage) -> _Features:
    """The troops that can still march this turn, and what they could add to the attacks or the defences."""
    model, positions, front = outlook.model, outlook.positions, outlook.front
    areas = model.areas
    if stage == Stage.BEFORE_MARCHES:
        after_march = areas.greatest_beside(outlook.strongest(model.germans, is_unspent)) * positions.german
        attack = areas.greatest_beside(after_march) * (outlook.targets & ~front.forts)
        added = np.maximum(winning_throws(attack, front.defence) - outlook.falls, 0)
        threats = np.maximum(outlook.counterattack * outlook.has_arrow, outlook.arrival_attack)
        guarded = winning_throws(threats, np.maximum(after_march, front.defence))
        yield _strength((outlook.powers * is_unspent)[model.germans])
        yield _strength((outlook.powers * (is_unspent & outlook.is_idle))[model.germans])
        yield _vp(model, added)
        yield _greatest_vp(model, added)
        yield _greatest_vp(model, guarded)
    else:
        yield from (0, 0, 0, 0, 0)
    if stage != Stage.AFTER_MARCHES:
        after_march = areas.greatest_beside(outlook.strongest(model.allies, is_unspent)) * outlook.allied
        defended = winning_throws(outlook.best_attack, np.maximum(after_march, front.defence))
        saved = winning_throws(outlook.best_attack, front.defence) - defended
        counterattack = areas.greatest_beside(after_march) * positions.german
        yield _strength((outlook.powers * is_unspent)[model.allies])
        yield _vp(model, saved)
        yield _greatest_vp(model, saved)
        yield _greatest_vp(model, winning_throws(counterattack, front.defence))
        yield _count(((outlook.cut_off_samples | outlook.captured_samples).astype(bool) & is_unspent)[model.allies])
    else:
        yield from (0, 0, 0, 0, 0)


def _armies(outlook: Outlook) -> _Features:
    """How strong each army is, how much of it is at the front, and how near it is to being cut off or captured."""
    model, positions = outlook.model, outlook.positions
    areas = model.areas
    lacks_supply = outlook.is_on_map & ~model.supply_of_troops(positions.supplied, positions.at)
    cut_off = share(outlook.cut_off_samples)
    captured = share(outlook.captured_samples)
    for army, enemy_areas in ((model.germans, outlook.allied), (model.allies, positions.german)):
        powers = outlook.powers[army]
        at_front = areas.beside(enemy_areas)
        yield _strength(powers) - 2
        yield _count(outlook.is_on_map[army]) - 2
        yield _strength(powers * look_up(at_front, positions.at[army])) - 1
        yield _strength(powers * ~look_up(areas.beside(at_front), positions.at[army]))
        yield _count(positions.out_of_supply[army])
        yield _count(lacks_supply[army])
        yield cut_off[army].sum(axis=0) / 2
        yield captured[army].sum(axis=0) * 2
    is_supplied = positions.supplied.any(axis=0)
    yield _vp(model, outlook.allied & ~is_supplied) * THROWS
    yield _vp(model, positions.german & ~is_supplied) * THROWS
    exits = outlook.allied.take(areas.neighbours, axis=0).sum(axis=0, dtype=np.uint8)
    yield _count((look_up(exits <= 1, positions.at) & outlook.is_on_map)[model.allies])
    yield _strength(outlook.front.defence * (outlook.best_attack > 0)) - 1
    yield _count(outlook.front.forts)
    yield _count(positions.fortified)


def _objectives(outlook: Outlook) -> _Features:
    """How near the Germans are to meeting the Manstein Plan, and to a Complete Victory."""
    model, positions = outlook.model, outlook.positions
    manstein_areas = model.manstein_areas[:, 0]
    is_barred = ~positions.manstein_lifted
    yield positions.manstein_lifted
    yield _count(outlook.allied[manstein_areas]) * is_barred
    yield _count(outlook.falls[manstein_areas]) * is_barred / THROWS
    yield share(np.bitwise_and.reduce(outlook.german_samples[manstein_areas], axis=0)) * is_barred

    victory_areas = model.complete_victory_areas[:, 0]
    holds_area = np.bitwise_or.reduce(outlook.german_samples[victory_areas], axis=0)
    losses_needed = model.complete_losses - model.allied_losses(positions)
    one_lost = np.zeros(positions.size, np.uint32)
    two_lost = np.zeros(positions.size, np.uint32)
    for captured in outlook.captured_samples[model.allies]:
        two_lost |= one_lost & captured
        one_lost |= captured
    enough_lost = (
        (losses_needed <= 0) * EVERY_SAMPLE | (losses_needed == 1) * one_lost | (losses_needed == 2) * two_lost
    )
    yield positions.german[victory_areas].sum(axis=0) > 0
    yield share(holds_area)
    yield losses_needed <= 0
    yield losses_needed == 1
    yield share(enough_lost)
    yield share(enough_lost & holds_area)
    yield positions.dunkirk_turns > 0
    yield model.is_at_port(positions)
