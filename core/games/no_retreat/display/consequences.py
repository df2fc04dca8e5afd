"""What putting a unit in a hex would do besides: No Actions, supply, and cities."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import supply, units, victory
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.state import Position


class Consequences(NamedTuple):
    """The changes that one unit's arrival makes. Supply is as it would be traced if nothing else moved."""

    unit: str
    place: str
    after: Position
    frozen: list[str]
    """The units that gain No Actions."""
    cut_off: list[str]
    """The units of either side that lose their supply."""
    relieved: list[str]
    """Those that regain it."""
    is_still_cut_off: bool
    """Whether the unit itself has no supply either before or after."""
    crowd: list[str]
    """The other units in its hex, if it overstacks them."""
    points: int
    """The change in the VP total."""


def after_move(index: Index, position: Position, move: Move) -> Position:
    """The position just after a move that names something, before any step that follows from it is run."""
    step = position.agenda[0]
    play = PROCEDURE.play(index, position)
    play.position.agenda = position.agenda[1:]
    PROCEDURE.decisions[step.name].make(play, step, *move.split())
    return play.position


def of_arrival(index: Index, position: Position, move: Move) -> Consequences:
    """For a move of the form "VERB UNIT HEX"."""
    _, unit, place = move.split()
    after = after_move(index, position, move)
    cut_off_before = supply.find_shortages(index, position).unsupplied
    cut_off_after = supply.find_shortages(index, after).unsupplied
    stack = units.overstacked(index, after, index.side_of[unit]).get(place, [])
    return Consequences(
        unit,
        place,
        after,
        frozen=sorted(after.no_actions - position.no_actions - index.forts),
        cut_off=sorted(cut_off_after - cut_off_before),
        relieved=sorted(cut_off_before - cut_off_after),
        is_still_cut_off=unit in cut_off_before & cut_off_after,
        crowd=[other for other in stack if other != unit],
        points=victory.total(index, after) - victory.total(index, position),
    )


def friends_among(index: Index, unit: str, others: Iterable[str]) -> list[str]:
    return [other for other in others if index.side_of[other] == index.side_of[unit]]


def costs(index: Index, position: Position, found: Consequences) -> Iterator[str]:
    """A sentence for each harm that a player may not have meant: to supply, or to a friend that could still act."""
    friends = [unit for unit in found.frozen if unit != found.unit and _could_still_act(index, position, unit)]
    if friends:
        yield f"{names.short_unit_names(index, friends)} would get No Actions too."
    if found.crowd and found.unit in found.frozen:
        yield "Whoever stays in the hex would get No Actions too."
    joins_frozen_stack = not position.no_actions.isdisjoint(units.units_in(position, found.place))
    if joins_frozen_stack and found.unit in found.frozen and _could_still_act(index, found.after, found.unit):
        yield f"{names.short_unit_name(index, found.unit)} would get No Actions from the stack there."
    cut_off = friends_among(index, found.unit, found.cut_off)
    if cut_off:
        yield f"{names.short_unit_names(index, cut_off)} would have no supply."


def _could_still_act(index: Index, position: Position, unit: str) -> bool:
    """Whether No Actions would cost a unit anything: a move or an attack now, or the whole of its coming turn."""
    side = index.side_of[unit]
    if side != position.active:
        return True
    if position.phase == "Movement":
        return unit not in position.acted or bool(units.enemy_hexes_beside(index, position, side, position.at[unit]))
    return position.phase == "Combat" and (unit not in position.acted or unit in index.panzers)
