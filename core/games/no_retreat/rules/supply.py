"""Supply paths, and where they lead."""

from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.board import Hexes
from maproom.core.games.no_retreat.rules.steps import Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, Nation
from maproom.core.games.no_retreat.state import Position


class Lines(NamedTuple):
    """The hexes from which a nation can trace supply."""

    full: Hexes
    any: Hexes


def sources(box: Box, now: Position, nation: Nation) -> Lines:
    board = box.board
    if nation.role == "soviet" or nation.side == GERMAN:
        home = box.ussr if nation.role == "soviet" else box.germany
        return Lines(home, home)
    held = board.mask(place for place, side in now.cities.items() if side == ALLIED)
    full = box.full_edges | (held & board.lands(nation.lands) if nation.role == "minor" else 0)
    return Lines(full, full | box.limited_edges | held & units.depots(box))


def open_ground(box: Box, now: Position, side: str) -> Hexes:
    """Where a path may run: a friendly unit cancels an enemy zone of control."""
    blocked = units.occupied(box, now, ENEMY[side]) | units.zoc(box, now, ENEMY[side]) & ~units.occupied(box, now, side)
    return box.board.everywhere & ~blocked


def lines(box: Box, now: Position, nation: Nation, ground: Hexes | None = None) -> Lines:
    ground = open_ground(box, now, nation.side) if ground is None else ground
    ground &= ~sum(box.board.lands(box.nations[each].lands) for each in now.neutrals if each != nation.id)
    if nation.role != "soviet" and not (box.special.comintern and nation.side == GERMAN):
        ground &= ~box.ussr
    full, every = sources(box, now, nation)
    reached = box.board.flood(full, ground)
    return Lines(reached, reached | box.board.flood(every & ~reached, ground))


def traced(box: Box, now: Position) -> tuple[frozenset[str], frozenset[str]]:
    """The units that have no supply, and those that have only limited supply."""
    ground = {side: open_ground(box, now, side) for side in ENEMY}
    found = {nation.id: lines(box, now, nation, ground[nation.side]) for nation in box.nations.values()}
    bits = {unit: (box.board.bit[place], found[box.units[unit].nation]) for unit, place in now.at.items()}
    unsupplied = frozenset(unit for unit, (bit, line) in bits.items() if not bit & line.any)
    return unsupplied, frozenset(unit for unit, (bit, line) in bits.items() if not bit & line.full) - unsupplied


@routine("check-supply")
def check_supply(play: Play, step: Step) -> None:
    now, before = play.now, play.now.unsupplied
    now.unsupplied, now.limited = traced(play.box, now)
    for side in ENEMY:
        for what, changed in (("cut-off", now.unsupplied - before), ("resupplied", before - now.unsupplied)):
            if named := [unit for unit in play.box.army[side] if unit in changed]:
                play.tell(what, side, " ".join(named), now.at[named[0]])
