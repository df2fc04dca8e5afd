"""Organization, Deployment and the Reserve Phase: units that leave the map, and come onto it."""

from collections.abc import Iterable, Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import hands, supply, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, Several, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY
from maproom.core.games.no_retreat.state import Position


def in_box(box: Box, now: Position, side: Side, place: str) -> list[str]:
    return [unit for unit in box.army[side] if now.boxes.get(unit) == place]


def has_room(box: Box, now: Position, side: Side) -> bool:
    return len(in_box(box, now, side, "reserve")) < box.limits.reserve


def bring_on(play: Play, arrivals: Iterable[str]) -> None:
    for unit in arrivals:
        if unit not in play.now.at and unit not in play.now.boxes:
            play.now.boxes[unit] = "reserve"
            play.tell("arrives", play.box.side[unit], unit)


@routine("reinforce")
def reinforce(play: Play, step: Step) -> None:
    bring_on(play, (unit for unit in play.box.army[step.side] if play.box.units[unit].turn == play.now.turn))


def improve(play: Play, unit: str) -> None:
    play.now.reduced -= {unit}
    play.tell("improves", play.box.side[unit], unit, play.now.at[unit])


def cost_to_improve(box: Box, unit: str) -> int:
    return 2 if unit in box.panzers else 1


def _fully_supplied(now: Position, unit: str) -> bool:
    return unit not in now.unsupplied and unit not in now.limited


class Organize(Decision, id="organize"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        side = step.side
        if now.turn == box.special.no_organization_on or not hands.can_discard(box, now, side, 1):
            return []
        worn = (unit for unit in units.on_map(box, now, side) if unit in now.reduced and _fully_supplied(now, unit))
        lost = in_box(box, now, side, "destroyed") if has_room(box, now, side) else []
        return [
            *(
                f"improve {u}"
                for u in worn
                if not box.special.one_step and hands.can_discard(box, now, side, cost_to_improve(box, u))
            ),
            *(f"rebuild {unit}" for unit in lost if unit not in box.forts),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        hands.charge(play, step.side, cost_to_improve(play.box, unit) if verb == "improve" else 1)
        if verb == "improve":
            improve(play, unit)
        else:
            play.now.boxes[unit] = "reserve"
            play.now.reduced |= {unit} & play.box.two_step
            play.tell("rebuilds", step.side, unit)


def _beaches(box: Box, ports: Hexes) -> Hexes:
    return ports | box.board.beside(ports) & box.board.coast


def evacuation_zone(box: Box) -> Hexes:
    return box.exits | _beaches(box, box.board.ports)


def may_evacuate(box: Box, now: Position, unit: str) -> bool:
    role = box.nation[unit].role
    stays = role == "soviet" or unit in box.forts or "dynamo" in box.units[unit].traits
    return not stays and (role != "british" or units.stance_has(box, now, "british-control"))


def evacuees(box: Box, now: Position) -> list[str]:
    zone = evacuation_zone(box)
    return [u for u in units.at_war(box, now, ALLIED) if box.board.bit[now.at[u]] & zone and may_evacuate(box, now, u)]


def is_free_to_leave(box: Box, now: Position, unit: str) -> bool:
    ports = box.board.mask(now.at.get(each, "") for each in box.having("dynamo")) & box.board.ports
    return bool(box.board.bit[now.at[unit]] & _beaches(box, ports))


def evacuate(play: Play, unit: str) -> None:
    play.tell("evacuates", ALLIED, unit, play.now.at[unit])
    units.take_off(play, unit, "evacuated")


class Withdraw(Decision, id="withdraw"):
    """The Deployment Phase."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, units.zoc(box, now, ENEMY[step.side])
        can_pay = hands.can_discard(box, now, side, 1)
        rested = (
            u for u in units.at_war(box, now, side) if _fully_supplied(now, u) and not box.board.bit[now.at[u]] & front
        )
        leaving = (unit for unit in evacuees(box, now) if unit not in now.acted) if side == ALLIED else ()
        return [
            *(
                f"withdraw {u}"
                for u in rested
                if can_pay and has_room(box, now, side) and box.nation[u].role == "main" and u not in box.forts
            ),
            *(f"evacuate {unit}" for unit in leaving if can_pay or is_free_to_leave(box, now, unit)),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        if verb == "withdraw":
            play.tell("withdraws", step.side, unit, play.now.at[unit])
            units.take_off(play, unit, "reserve")
        elif is_free_to_leave(play.box, play.now, unit):
            evacuate(play, unit)
            return
        else:
            play.then(Step("embark", step.side, subject=nouns))
        hands.charge(play, step.side, 1)


class Embark(Roll, id="embark"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        (unit,) = step.subject
        if die >= play.box.limits.evacuation:
            evacuate(play, unit)
        else:
            units.stop(play.now, play.now.at[unit])
            play.now.acted |= {unit}
            play.tell("stranded", step.side, unit, play.now.at[unit], die)


class Rescue(Several, id="rescue"):
    """By a card, with no roll."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"evacuate {unit}" for unit in evacuees(box, now)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        evacuate(play, nouns[0])
        play.again(step, less=1)


def landing_places(box: Box, now: Position, side: Side) -> Iterator[tuple[str, Hexes]]:
    """For each unit in the Reserve."""
    if not (waiting := in_box(box, now, side, "reserve")):
        return
    board, ground = box.board, supply.open_ground(box, now, side)
    cities = board.mask(place for place, holder in now.cities.items() if holder == side)
    clear = ~units.zoc(box, now, ENEMY[side])
    for unit in waiting:
        near = board.within(cities & board.bit[now.lost_at[unit]] if unit in now.lost_at else cities, 1)
        near = cities & board.ports if "dynamo" in box.units[unit].traits else near
        barred = units.out_of_bounds(box, now, unit) | units.no_room(box, now, unit)
        yield unit, near & clear & ~barred & supply.lines(box, now, box.nation[unit], ground).any
