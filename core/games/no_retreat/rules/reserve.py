"""Organization, Deployment and the Reserve Phase: units that leave the map, and come onto it."""

from collections.abc import Iterable, Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, supply, units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.steps import Decision, Play, Roll, Several, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY
from maproom.core.games.no_retreat.state import Position


def in_box(index: Index, position: Position, side: Side, place: str) -> list[str]:
    return [unit for unit in index.army[side] if position.boxes.get(unit) == place]


def has_room(index: Index, position: Position, side: Side) -> bool:
    return len(in_box(index, position, side, "reserve")) < index.limits.reserve


def bring_on(play: Play, arrivals: Iterable[str]) -> None:
    for unit in arrivals:
        if unit not in play.position.at and unit not in play.position.boxes:
            play.position.boxes[unit] = "reserve"
            play.tell("arrives", play.index.side[unit], unit)


@routine("reinforce")
def reinforce(play: Play, step: Step) -> None:
    bring_on(play, (unit for unit in play.index.army[step.side] if play.index.units[unit].turn == play.position.turn))


def improve(play: Play, unit: str) -> None:
    play.position.reduced -= {unit}
    play.tell("improves", play.index.side[unit], unit, play.position.at[unit])


def cost_to_improve(index: Index, unit: str) -> int:
    return 2 if unit in index.panzers else 1


def _fully_supplied(position: Position, unit: str) -> bool:
    return unit not in position.unsupplied and unit not in position.limited


class Organize(Decision, id="organize"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side = step.side
        if position.turn == index.special.no_organization_on or not hands.can_discard(index, position, side, 1):
            return []
        worn = (
            unit
            for unit in units.on_map(index, position, side)
            if unit in position.reduced and _fully_supplied(position, unit)
        )
        lost = in_box(index, position, side, "destroyed") if has_room(index, position, side) else []
        return [
            *(
                f"improve {u}"
                for u in worn
                if not index.special.one_step and hands.can_discard(index, position, side, cost_to_improve(index, u))
            ),
            *(f"rebuild {unit}" for unit in lost if unit not in index.forts),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        hands.charge(play, step.side, cost_to_improve(play.index, unit) if verb == "improve" else 1)
        if verb == "improve":
            improve(play, unit)
        else:
            play.position.boxes[unit] = "reserve"
            play.position.reduced |= {unit} & play.index.two_step
            play.tell("rebuilds", step.side, unit)


def _beaches(index: Index, ports: Hexes) -> Hexes:
    return ports | index.board.beside(ports) & index.board.coast


def evacuation_zone(index: Index) -> Hexes:
    return index.exits | _beaches(index, index.board.ports)


def may_evacuate(index: Index, position: Position, unit: str) -> bool:
    role = index.nation[unit].role
    stays = role == "soviet" or unit in index.forts or "dynamo" in index.units[unit].traits
    return not stays and (role != "british" or units.stance_has(index, position, "british-control"))


def evacuees(index: Index, position: Position) -> list[str]:
    zone = evacuation_zone(index)
    return [
        u
        for u in units.at_war(index, position, ALLIED)
        if index.board.bit[position.at[u]] & zone and may_evacuate(index, position, u)
    ]


def is_free_to_leave(index: Index, position: Position, unit: str) -> bool:
    ports = index.board.mask(position.at.get(each, "") for each in index.having("dynamo")) & index.board.ports
    return bool(index.board.bit[position.at[unit]] & _beaches(index, ports))


def evacuate(play: Play, unit: str) -> None:
    play.tell("evacuates", ALLIED, unit, play.position.at[unit])
    units.take_off(play, unit, "evacuated")


class Withdraw(Decision, id="withdraw"):
    """The Deployment Phase."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, units.zoc(index, position, ENEMY[step.side])
        can_pay = hands.can_discard(index, position, side, 1)
        rested = (
            u
            for u in units.at_war(index, position, side)
            if _fully_supplied(position, u) and not index.board.bit[position.at[u]] & front
        )
        leaving = (unit for unit in evacuees(index, position) if unit not in position.acted) if side == ALLIED else ()
        return [
            *(
                f"withdraw {u}"
                for u in rested
                if can_pay
                and has_room(index, position, side)
                and index.nation[u].role == "main"
                and u not in index.forts
            ),
            *(f"evacuate {unit}" for unit in leaving if can_pay or is_free_to_leave(index, position, unit)),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.again(step)
        if verb == "withdraw":
            play.tell("withdraws", step.side, unit, play.position.at[unit])
            units.take_off(play, unit, "reserve")
        elif is_free_to_leave(play.index, play.position, unit):
            evacuate(play, unit)
            return
        else:
            play.then(Step("embark", step.side, subject=nouns))
        hands.charge(play, step.side, 1)


class Embark(Roll, id="embark"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        (unit,) = step.subject
        if die >= play.index.limits.evacuation:
            evacuate(play, unit)
        else:
            units.stop(play.position, play.position.at[unit])
            play.position.acted |= {unit}
            play.tell("stranded", step.side, unit, play.position.at[unit], die)


class Rescue(Several, id="rescue"):
    """By a card, with no roll."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"evacuate {unit}" for unit in evacuees(index, position)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        evacuate(play, nouns[0])
        play.again(step, less=1)


def landing_places(index: Index, position: Position, side: Side) -> Iterator[tuple[str, Hexes]]:
    """For each unit in the Reserve."""
    if not (waiting := in_box(index, position, side, "reserve")):
        return
    board, ground = index.board, supply.open_ground(index, position, side)
    cities = board.mask(place for place, holder in position.cities.items() if holder == side)
    clear = ~units.zoc(index, position, ENEMY[side])
    for unit in waiting:
        near = board.within(cities & board.bit[position.lost_at[unit]] if unit in position.lost_at else cities, 1)
        near = cities & board.ports if "dynamo" in index.units[unit].traits else near
        barred = units.out_of_bounds(index, position, unit) | units.no_room(index, position, unit)
        yield unit, near & clear & ~barred & supply.lines(index, position, index.nation[unit], ground).any
