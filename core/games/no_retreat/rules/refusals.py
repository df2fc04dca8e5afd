"""Why a move is not legal, in the rulebook's terms. It looks only at the mover's own secrets."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.english import counted, first_that_holds
from maproom.core.engine.game import Move
from maproom.core.engine.notation import alternatives, either
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, declaring, movement, units
from maproom.core.games.no_retreat.state import Position


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    (verb, *nouns), step = move.split(), position.agenda[0]
    verbs = list(dict.fromkeys(each.split()[0] for each in legal))
    if verb == "done" and verbs != ["roll"]:
        return (
            "every Counterblow must be attacked first" if step.name == "battles" else f"you must {either(verbs)} first"
        )
    reason = None
    if verb == "play" and nouns:
        reason = _card(index, position, step, nouns[0])
    elif verb == "move" and step.name == "movement" and nouns:
        reason = _move(index, position, step, *nouns)
    elif verb == "target" and step.name == "targets" and nouns:
        reason = _target(index, position, step, nouns[0])
    return reason or alternatives(legal, move)


def _card(index: Index, position: Position, step: Step, card: str) -> str:
    half = index.halves[step.side][card]
    if card not in position.hands[step.side]:
        return f"card {card} is not in your hand"
    if not cards.is_event(index, card):
        return f"card {card} is an Alternate Event, which serves only as a discard in this setup"
    if half.air and position.bad_weather:
        return "air cards can't be played in bad weather"
    if len(position.markers[step.side]) < half.cost:
        return f"{half.name} costs {counted(half.cost, 'Initiative Marker')}"
    return f"{half.name} can't be played now, or would do nothing"


def _move(index: Index, position: Position, step: Step, unit: str, place: str | None = None) -> str:
    ways = movement.Ways(index, position, step.side)
    if index.side[unit] != step.side or unit not in position.at:
        return f"{unit} is not one of your units on the map"
    if unit not in ways.movers():
        return f"{unit} has moved already" if unit in position.acted else f"{unit} can't move"
    if place is None:
        return f"{unit} has nowhere to go"
    bit, (closed, full) = index.board.bit[place], ways.limits(unit)
    reasons = {
        f"{unit} is in {place} already": place == position.at[unit],
        f"the enemy holds {place}": bit & ways.enemy,
        f"{unit} may not enter that country": bit & closed,
        f"{unit} can't stack with the units in {place}": bit & full,
        f"{unit} has No Actions, so it moves one hex at most": unit in position.no_actions
        and not bit & index.board.ring[position.at[unit]],
        f"{unit} can't go from one enemy zone of control straight to another": bit
        & index.board.ring[position.at[unit]],
    }
    return first_that_holds(reasons) or f"{place} is beyond the reach of {unit}, counting terrain and zones of control"


def _target(index: Index, position: Position, step: Step, place: str) -> str:
    if place in position.targets:
        return f"{place} has a marker already"
    if place not in units.enemy_hexes(index, position, step.side):
        return f"there is no enemy to attack in {place}"
    if not declaring.attackers(index, position, step.side, place):
        return f"no unit of yours that can attack is beside {place}"
    return (
        "you have no Target marker left"
        if declaring.markers_left(index, position, step.side) <= 0
        else "units under a Blitzkrieg marker can be attacked only on the Mobile table"
    )
