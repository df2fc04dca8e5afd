"""Why a move is not legal, in the rulebook's terms. It looks only at the mover's own secrets."""

from collections.abc import Sequence

from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.notation import alternatives, either
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, cards, targets, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.state import Position


def refusal(index: Index, position: Position, move: Move, legal: Sequence[Move]) -> str:
    """Why a well-formed move, or its first words, is not among the legal ones."""
    verb, *nouns = move.split()
    step = position.agenda[0]
    legal_verbs = list(dict.fromkeys(legal_move.split()[0] for legal_move in legal))
    if verb == FINISH and legal_verbs != ["roll"]:
        if step.name == "battles":
            return "every Counterblow must be attacked first"
        return f"you must {either(legal_verbs)} first"
    if verb == "play" and nouns:
        return _why_not_play(index, position, step.side, nouns[0])
    if verb == "move" and step.name == "movement" and nouns:
        return _why_not_move(index, position, step.side, *nouns)
    if verb == "target" and step.name == "targets" and nouns:
        return _why_not_target(index, position, step.side, nouns[0])
    return alternatives(legal, move)


def _why_not_play(index: Index, position: Position, side: Side, card: str) -> str:
    half = index.halves[side][card]
    if card not in position.hands[side]:
        return f"card {card} is not in your hand"
    if not cards.is_event(index, card):
        return f"card {card} is an Alternate Event, which serves only as a discard in this setup"
    if half.air and position.bad_weather:
        return "air cards can't be played in bad weather"
    if len(position.markers[side]) < half.cost:
        return f"{half.name} costs {counted(half.cost, 'Initiative Marker')}"
    return f"{half.name} can't be played now, or would do nothing"


def _why_not_move(index: Index, position: Position, side: Side, unit: str, place: str | None = None) -> str:
    name = index.units[unit].name
    if index.side_of[unit] != side or unit not in position.at:
        return f"{name} is not one of your units on the map"
    if unit in position.acted:
        return f"{name} has moved already"
    own = Mobility(index, position, side)
    if unit not in own.movers():
        return f"{name} can't move"
    if place is None:
        return f"{name} has nowhere to go"
    if place == position.at[unit]:
        return f"{name} is in {place} already"

    bit = index.board.bit[place]
    if bit & own.enemies:
        return f"the enemy holds {place}"
    if bit & own.obstacles(unit).closed:
        return f"{name} may not enter that country"
    if bit & own.obstacles(unit).full and not own.may_have_room(unit, place):
        return f"{name} can't stack with the units in {place}"
    if bit & index.board.adjacent[position.at[unit]]:
        return f"{name} can't go from one enemy zone of control straight to another"
    if unit in position.no_actions:
        return f"{name} has No Actions, so it moves one hex at most"
    return f"{place} is beyond the reach of {name}, counting terrain and zones of control"


def _why_not_target(index: Index, position: Position, side: Side, place: str) -> str:
    if place in position.targets:
        return f"{place} has a marker already"
    if place not in units.enemy_hexes(index, position, side):
        return f"there is no enemy to attack in {place}"
    if not battles.attackers(index, position, side, place):
        return f"no unit of yours that can attack is beside {place}"
    if targets.markers_left(index, position, side) <= 0:
        return "you have no Target marker left"
    return "units under a Blitzkrieg marker can be attacked only on the Mobile table"
