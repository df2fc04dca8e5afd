"""The prospects of retreats and marches: what they settle now, and what each side could then do next turn."""

from collections.abc import Iterator
from itertools import combinations

from maproom.core.display.prospects import Prospect, Wording, fact
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.display.names import short_area_name
from maproom.core.games.blitzkrieg.display.prospects import worth
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic, troop_risks, victory
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.maps.paths import distances

IS_CAPTURED = fact("leaves {what} a way out, and so avoids a capture")
IS_EVACUATED = fact("keeps {what} from being evacuated, and counted as lost")
EVACUATES = fact("gets {what} away by sea, out of reach of capture")
STAYS_AT_PORT = fact("keeps {what} out of the port, where it would be evacuated")
ALLOWS_COMPLETE = fact("denies the {what} the terms of a Complete Victory")
IS_CUT_OFF = fact("keeps {what} on a supply line")
LEAVES_LINE = fact("keeps {what} in the {where}, at full strength")
THREATENS = Wording("raises next turn's odds on {what} from {other} to {this}", "sets up an attack on {what} at {this}")
IS_THREATENED = Wording(
    "cuts the odds of an attack on {what} from {other} to {this}", "prevents an attack on {what} at {other}"
)
MAY_CAPTURE = Wording(
    "raises the threat to capture {what} from {other} to {this}", "threatens to capture {what} next turn, at {this}"
)
MAY_BE_CAPTURED = Wording(
    "cuts the threat to capture {what} from {other} to {this}", "removes the threat to capture {what} ({other})"
)
MAY_CUT_OFF = Wording(
    "raises the threat to cut off {what} from {other} to {this}", "threatens to cut off {what} next turn, at {this}"
)
MAY_BE_CUT_OFF = Wording(
    "cuts the threat to cut off {what} from {other} to {this}", "removes the threat to cut off {what} ({other})"
)
HAS_TARGETS = Wording("gives {what} {this} targets next turn, not {other}", "lets {what} attack next turn")
IS_CORNERED = fact("keeps {what} out of a corner with only one way back")
IS_BEHIND = Wording("has {what} nearer the front", "has {what} at the front")
IS_EXPOSED = fact("keeps {what} out of reach of next turn's attacks")
GARRISONS = fact("covers {what}, in case the front gives way")
BACKS_UP = fact("has a second troop in {what}, so that one can fight and one march")

_MOST_ATTACKS_PAIRED = 12  # the pairs grow as its square, and a key may be waiting
_COVERED_DEPTH = 2  # borders from the enemy: an area that one lost battle would bring to the front


def prospects(index: Index, before: State, after: State) -> Iterator[Prospect]:
    """The prospects of the side that moves in `before`, once its plan and any other retreats have led to `after`."""
    side = before.mover
    assert side is not None
    yield from _settled(index, side, before, after)
    if index.is_last_turn(before):
        return
    for attacker in (side, ENEMY[side]):
        threats = forecast.threats(index, after, attacker)
        yield from _area_threats(index, threats, is_ours=attacker == side)
        yield from _troop_threats(index, side, after, attacker, threats)
        yield from _troops_in_reach(index, side, after, threats)
    yield from _placings(index, side, after)


def _settled(index: Index, side: Side, before: State, after: State) -> Iterator[Prospect]:
    """What needs no more dice."""
    cut_off = () if index.is_last_turn(before) else strategic.cut_off_troops(index, after)
    for troop in index.army[side]:
        if troop in after.captured:
            yield Prospect(IS_CAPTURED, troop, 1, -worth.of_capture(index, before, troop))
        elif troop in cut_off:
            yield Prospect(IS_CUT_OFF, troop, 1, -worth.of_cutting_off(index, troop))
        if troop in before.fortified and troop not in after.fortified:
            yield Prospect(LEAVES_LINE, troop, 1, -worth.FORTIFICATION, place=index.words.maginot)
    if side == ALLIED:
        yield from _dunkirk(index, after)


def _dunkirk(index: Index, state: State) -> Iterator[Prospect]:
    troop = index.dunkirk_troop
    ended = strategic.evacuate(index, state, None)
    if troop and ended.evacuated and not state.evacuated:
        yield Prospect(IS_EVACUATED, troop, 1, -worth.of_cutting_off(index, troop))
        yield Prospect(EVACUATES, troop, 1, worth.of_points(index, index.scenario.victory.capture_vp))
    elif troop and ended.dunkirk_turns and not index.is_last_turn(state):
        yield Prospect(STAYS_AT_PORT, troop, 1, -worth.PLACING)
    if victory.is_complete_victory(index, ended):
        yield Prospect(ALLOWS_COMPLETE, index.words.germans, 1, -worth.COMPLETE_VICTORY)


def best_by_area(threats: list[Odds]) -> list[Odds]:
    """The likeliest attack on each area."""
    best: dict[str, Odds] = {}
    for odds in threats:
        if odds.area not in best or odds.wins > best[odds.area].wins:
            best[odds.area] = odds
    return list(best.values())


def _area_threats(index: Index, threats: list[Odds], *, is_ours: bool) -> Iterator[Prospect]:
    for odds in best_by_area(threats):
        value = worth.NEXT_TURN * (worth.BREACH if odds.breach_only else worth.of_area(index, odds.area))
        name = short_area_name(index, odds.area)
        if is_ours:
            yield Prospect(THREATENS, name, odds.chance, value, odds.area)
        else:
            yield Prospect(IS_THREATENED, name, odds.chance, -value, odds.area)


def _troop_threats(index: Index, side: Side, state: State, attacker: Side, threats: list[Odds]) -> Iterator[Prospect]:
    """The best chance that one attack, or two German ones, would have of capturing or cutting off each troop."""
    next_turn = forecast.next_turn(index, state)
    wordings = (MAY_CAPTURE, MAY_CUT_OFF) if attacker == side else (MAY_BE_CAPTURED, MAY_BE_CUT_OFF)
    share = worth.NEXT_TURN if attacker == side else -worth.NEXT_TURN
    is_supply_moot = index.is_last_turn(next_turn)
    already_cut_off = strategic.cut_off_troops(index, next_turn)
    best: dict[tuple[Wording, str], Prospect] = {}
    for attacks in _combined_attacks(next_turn, attacker, threats):
        planned = next_turn
        for troop, area in attacks:
            planned = planning.attack(planned, troop, area, None)
        for troop, risk in troop_risks.risks(index, planned).items():
            if index.side_of[troop] == attacker:
                continue
            found = [Prospect(wordings[0], troop, risk.captured, share * worth.of_capture(index, next_turn, troop))]
            if not is_supply_moot and troop not in already_cut_off:
                found.append(Prospect(wordings[1], troop, risk.cut_off, share * worth.of_cutting_off(index, troop)))
            for prospect in found:
                known = best.get((prospect.wording, troop))
                if prospect.amount > (known.amount if known else 0):
                    best[prospect.wording, troop] = prospect._replace(cause=attacks)
    yield from best.values()


def _combined_attacks(state: State, attacker: Side, threats: list[Odds]) -> Iterator[tuple[tuple[str, str], ...]]:
    """The best attack on each area and, for the Germans, on each two. An attack is a troop and its target."""
    by_area: dict[str, list[tuple[str, str]]] = {}
    for odds in sorted(threats, key=lambda odds: -odds.wins):
        troop = odds.attack.troop
        if troop is not None and troop in state.at and odds.wins and not odds.breach_only:
            by_area.setdefault(odds.area, []).append((troop, odds.area))
    for attacks in by_area.values():
        yield (attacks[0],)
    if attacker != GERMAN:
        return
    for first, second in combinations(list(by_area.values())[:_MOST_ATTACKS_PAIRED], 2):
        # If one troop is the best for both, either attack may be the one that makes do with the next best.
        if first[0][0] != second[0][0]:
            yield first[0], second[0]
            continue
        if len(second) > 1:
            yield first[0], second[1]
        if len(first) > 1:
            yield first[1], second[0]


def _troops_in_reach(index: Index, side: Side, state: State, threats: list[Odds]) -> Iterator[Prospect]:
    """Which of a side's troops could make these attacks, or would have to meet them."""
    threatened = {odds.area for odds in threats}
    for troop in index.army[side]:
        if troop not in state.at:
            continue
        value = worth.PLACING * worth.strength(index, troop)
        targets = sum(odds.attack.troop == troop for odds in threats)
        if targets:
            yield Prospect(HAS_TARGETS, troop, targets, value, troop, str(targets))
        if state.at[troop] in threatened:
            yield Prospect(IS_EXPOSED, troop, 1, -worth.PLACING)


def _placings(index: Index, side: Side, state: State) -> Iterator[Prospect]:
    """How the troops stand towards the front."""
    depths = distances(index.borders, index.held_areas(state.german_areas, ENEMY[side]))
    for troop in index.army[side]:
        area = state.at.get(troop)
        if area is None or area not in depths:
            continue
        value = worth.PLACING * worth.strength(index, troop)
        behind = depths[area] - 1
        if behind:
            yield Prospect(IS_BEHIND, troop, behind, -value, figure=str(behind))
        ways_out = sum(controller(state, near) == side for near in index.borders[area])
        if ways_out == 1 and not behind:
            yield Prospect(IS_CORNERED, troop, 1, -value)
        name = short_area_name(index, area)
        if depths[area] == _COVERED_DEPTH:
            yield Prospect(GARRISONS, name, 1, worth.PLACING * worth.of_area(index, area))
        if not behind and len(index.troops_in(state, area, side)) > 1:
            yield Prospect(BACKS_UP, name, 1, worth.PLACING)
