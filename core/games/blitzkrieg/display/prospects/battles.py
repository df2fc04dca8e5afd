"""The prospects of a plan made before the dice: how often each thing happens, over every way the battles can go."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.prospects import Prospect, Wording, gain, risk
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.display.names import short_area_name
from maproom.core.games.blitzkrieg.display.prospects import worth
from maproom.core.games.blitzkrieg.display.prospects.positions import best_by_area
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic, troop_risks, victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

TAKES = gain("takes {what}")
LOSES_AREA = risk("losing {what}")
BREACHES = gain("breaches the {where} at {what}")
IS_BREACHED = risk("a breach at {what}")
CAPTURES = gain("captures {what}")
IS_CAPTURED = risk("having {what} captured")
CUTS_OFF = gain("cuts off {what}")
KEEPS_CUT_OFF = gain("keeps {what} cut off")
IS_CUT_OFF = risk("having {what} cut off")
RELIEVES = gain("restores supply to {what}")
MEETS_MANSTEIN = gain("completes the {what}")
ALLOWS_MANSTEIN = risk("letting the {where} complete the {what}")
MEETS_COMPLETE = gain("meets the terms of a Complete Victory")
ALLOWS_COMPLETE = risk("a Complete {what} Victory")
WINS = gain("wins the game")
LOSES_GAME = risk("losing the game")
DRIVES_TO_PORT = gain("pins {what} at the port, to be evacuated and lost")
IS_AT_PORT = risk("leaving {what} at the port of evacuation")
MAY_ATTACK = Wording(
    "raises the odds of an arrow on {what} from {other} to {this}", "allows an arrow on {what} at {this}"
)
MAY_BE_ATTACKED = Wording(
    "cuts the odds of a counter-attack on {what} from {other} to {this}",
    "prevents a counter-attack on {what} at {other}",
)
REACHES = gain("opens the way to {what}")
IS_REACHED = risk("opening the way to {what}")
MAY_MARCH = gain("keeps {what} free to march")
ADVANCES = gain("gets {what} forward into {where}")
HOLDS_FRONT = gain("keeps {what} at the front")
HAS_TROOP_IN = gain("keeps {what} guarded")


class _Happening(NamedTuple):
    wording: Wording
    subject: str
    worth: float
    place: str = ""


def prospects(index: Index, before: State, planned: State) -> Iterator[Prospect]:
    """The prospects of the side that moves in `before`, once its plan has led to `planned`."""
    side = before.mover
    assert side is not None
    planned = forecast.with_certain_arrival(index, planned)
    battles = forecast.battles(index, planned)
    yield from _area_prospects(index, side, battles)
    if planned.turn == 0:
        return  # its troops all leave, so only the areas matter
    if planned.step in ("arrows", "arrival") and (side == GERMAN or before.step == "arrival"):
        yield from _allied_arrow_prospects(index, side, planned)

    chances: dict[_Happening, float] = defaultdict(float)
    ways: dict[_Happening, list[int]] = defaultdict(list)
    aftermaths, is_estimate = troop_risks.aftermaths(index, planned)
    for number, (chance, after) in enumerate(aftermaths):
        for happening in _happenings(index, side, before, after):
            chances[happening] += chance
            ways[happening].append(number)
    for happening, chance in chances.items():
        wording, subject, value, place = happening
        figure = f"about {percent(chance)}" if is_estimate else ""
        yield Prospect(wording, subject, chance, value, tuple(ways[happening]), figure, place)


def _allied_arrow_prospects(index: Index, side: Side, planned: State) -> Iterator[Prospect]:
    """What the Allies could still attack this turn."""
    for odds in best_by_area(forecast.open_attacks(index, planned, ALLIED)):
        value = worth.THIS_TURN * worth.of_area(index, odds.area)
        name = short_area_name(index, odds.area)
        happening = _for_or_against(side == ALLIED, (MAY_ATTACK, MAY_BE_ATTACKED), name, value)
        yield Prospect(happening.wording, name, odds.chance, happening.worth, odds.area)


def _area_prospects(index: Index, side: Side, battles: list[forecast.Odds]) -> Iterator[Prospect]:
    for odds in battles:
        if odds.breach_only:
            wordings, value = (BREACHES, IS_BREACHED), worth.BREACH
        else:
            wordings, value = (TAKES, LOSES_AREA), worth.of_area(index, odds.area)
        happening = _for_or_against(odds.attack.side == side, wordings, short_area_name(index, odds.area), value)
        line = index.words.maginot if odds.breach_only else ""
        yield Prospect(happening.wording, happening.subject, odds.chance, happening.worth, odds.area, place=line)


def _for_or_against(is_for: bool, wordings: tuple[Wording, Wording], subject: str, value: float) -> _Happening:
    hoped, feared = wordings
    return _Happening(hoped, subject, value) if is_for else _Happening(feared, subject, -value)


def _happenings(index: Index, side: Side, before: State, after: State) -> Iterator[_Happening]:
    """What has come about, in one way that the battles can go."""
    for troop in index.troops:
        if troop in after.captured and troop not in before.captured:
            value = worth.of_capture(index, before, troop)
            yield _for_or_against(index.side_of[troop] != side, (CAPTURES, IS_CAPTURED), troop, value)
    yield from _victory_happenings(index, side, before, after)
    if not index.is_last_turn(before):
        yield from _supply_happenings(index, side, before, after)
        yield from _campaign_happenings(index, side, before, after)
        yield from _placings(index, side, before, after)


def _victory_happenings(index: Index, side: Side, before: State, after: State) -> Iterator[_Happening]:
    is_last_turn = index.is_last_turn(before)
    if victory.is_complete_victory(index, after):
        wordings = (MEETS_COMPLETE, ALLOWS_COMPLETE)
        yield _for_or_against(side == GERMAN, wordings, index.words.german, worth.COMPLETE_VICTORY)
    # Before the Schwerpunkt is placed, or while a march may yet decide an evacuation, the figure would mislead.
    is_settled = before.step in ("schwerpunkt", "commit") and not before.dunkirk_turns
    if is_last_turn and is_settled:
        winner = victory.current_result(index, after).winner
        if winner is not None:
            yield _for_or_against(winner == side, (WINS, LOSES_GAME), "", worth.WIN)


def _supply_happenings(index: Index, side: Side, before: State, after: State) -> Iterator[_Happening]:
    cut_off = strategic.cut_off_troops(index, after)
    for troop in index.troops:
        if troop not in after.at:
            continue
        value = worth.of_cutting_off(index, troop)
        is_enemy = index.side_of[troop] != side
        if troop not in before.out_of_supply:
            if troop in cut_off:
                yield _for_or_against(is_enemy, (CUTS_OFF, IS_CUT_OFF), troop, value)
        elif is_enemy and troop in cut_off:
            yield _Happening(KEEPS_CUT_OFF, troop, value)
        elif not is_enemy and troop not in cut_off:
            yield _Happening(RELIEVES, troop, value)


def _campaign_happenings(index: Index, side: Side, before: State, after: State) -> Iterator[_Happening]:
    """The Manstein Plan, Dunkirk, and the areas that have come within either side's reach."""
    after = strategic.lift_manstein(index, after, None)
    if after.manstein_lifted and not before.manstein_lifted:
        met = _for_or_against(side == GERMAN, (MEETS_MANSTEIN, ALLOWS_MANSTEIN), index.words.manstein, worth.MANSTEIN)
        yield met._replace(place=index.words.germans)
    dunkirk = index.scenario.dunkirk
    if dunkirk and after.at.get(dunkirk.troop) == dunkirk.area and dunkirk.troop in after.spent:
        value = worth.of_cutting_off(index, dunkirk.troop)
        yield _for_or_against(side == GERMAN, (DRIVES_TO_PORT, IS_AT_PORT), dunkirk.troop, value)

    next_turn = replace(after, turn=after.turn + 1)
    for attacker in (side, ENEMY[side]):
        if not planning.has_arrows(index, attacker, next_turn.turn):
            continue
        targets = dict.fromkeys(move.split()[-1] for move in planning.attacks(index, next_turn, attacker))
        for area in targets:
            if _was_out_of_reach(index, before, area, attacker):
                value = worth.REACH * worth.of_area(index, area)
                yield _for_or_against(attacker == side, (REACHES, IS_REACHED), short_area_name(index, area), value)


def _was_out_of_reach(index: Index, state: State, area: str, attacker: Side) -> bool:
    return all(controller(state, near) != attacker for near in (area, *index.borders[area]))


def _placings(index: Index, side: Side, before: State, after: State) -> Iterator[_Happening]:
    """Where a side's own troops have ended up, and what they can still do."""
    held_at_front = {}
    for troop in index.army[side]:
        area = after.at.get(troop)
        if area is None:
            continue
        value = worth.PLACING * worth.strength(index, troop)
        if troop not in after.spent and troop not in after.fortified:
            yield _Happening(MAY_MARCH, troop, value)
        if controller(before, area) != side:
            yield _Happening(ADVANCES, troop, value, short_area_name(index, area))
        if any(controller(after, near) != side for near in index.borders[area]):
            yield _Happening(HOLDS_FRONT, troop, value / 2)
            if controller(before, area) == side:
                held_at_front[area] = worth.PLACING * worth.of_area(index, area)
    for area, value in held_at_front.items():
        yield _Happening(HAS_TROOP_IN, short_area_name(index, area), value)
