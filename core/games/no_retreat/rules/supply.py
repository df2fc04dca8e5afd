"""Supply paths, and where they lead."""

from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.steps import Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Nation
from maproom.core.games.no_retreat.state import Position


class Lines(NamedTuple):
    """The hexes from which a nation can trace supply."""

    full: Hexes
    any: Hexes


def sources(index: Index, position: Position, nation: Nation) -> Lines:
    board = index.board
    if nation.role == "soviet" or nation.side == GERMAN:
        home = index.ussr if nation.role == "soviet" else index.germany
        return Lines(home, home)
    held = board.mask(place for place, side in position.cities.items() if side == ALLIED)
    full = index.full_edges | (held & board.lands(nation.lands) if nation.role == "minor" else 0)
    return Lines(full, full | index.limited_edges | held & units.depots(index))


def open_ground(index: Index, position: Position, side: str) -> Hexes:
    """Where a path may run: a friendly unit cancels an enemy zone of control."""
    blocked = units.occupied(index, position, ENEMY[side]) | units.zoc(index, position, ENEMY[side]) & ~units.occupied(
        index, position, side
    )
    return index.board.everywhere & ~blocked


def lines(index: Index, position: Position, nation: Nation, ground: Hexes | None = None) -> Lines:
    ground = open_ground(index, position, nation.side) if ground is None else ground
    ground &= ~sum(index.board.lands(index.nations[each].lands) for each in position.neutrals if each != nation.id)
    if nation.role != "soviet" and not (index.special.comintern and nation.side == GERMAN):
        ground &= ~index.ussr
    full, every = sources(index, position, nation)
    reached = index.board.reach(full, ground)
    return Lines(reached, reached | index.board.reach(every & ~reached, ground))


def traced(index: Index, position: Position) -> tuple[frozenset[str], frozenset[str]]:
    """The units that have no supply, and those that have only limited supply."""
    ground = {side: open_ground(index, position, side) for side in ENEMY}
    found = {nation.id: lines(index, position, nation, ground[nation.side]) for nation in index.nations.values()}
    bits = {unit: (index.board.bit[place], found[index.units[unit].nation]) for unit, place in position.at.items()}
    unsupplied = frozenset(unit for unit, (bit, line) in bits.items() if not bit & line.any)
    return unsupplied, frozenset(unit for unit, (bit, line) in bits.items() if not bit & line.full) - unsupplied


@routine("check-supply")
def check_supply(play: Play, step: Step) -> None:
    position, before = play.position, play.position.unsupplied
    position.unsupplied, position.limited = traced(play.index, position)
    for side in ENEMY:
        for what, changed in (("cut-off", position.unsupplied - before), ("resupplied", before - position.unsupplied)):
            if named := [unit for unit in play.index.army[side] if unit in changed]:
                play.tell(what, side, " ".join(named), position.at[named[0]])
