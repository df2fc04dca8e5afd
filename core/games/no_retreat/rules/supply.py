"""Supply: its sources, the paths to them, and the check that each player turn starts with."""

from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.components import Nation
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.forces import Forces, forces_of
from maproom.core.games.no_retreat.rules.steps import Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.no_retreat.state import Position


class SupplyHexes(NamedTuple):
    """The hexes that give, or can trace, a nation's supply."""

    full: Hexes
    any: Hexes
    """Full or limited."""


class Shortages(NamedTuple):
    """The units that lack full supply."""

    unsupplied: frozenset[str]
    limited: frozenset[str]


def depots(index: Index) -> Hexes:
    """The cities that give the Allies limited supply."""
    if index.special.capital_supplies:
        return index.board.ports | index.board.capital
    return index.board.ports


def sources(index: Index, position: Position, nation: Nation) -> SupplyHexes:
    """The hexes to which a nation traces supply."""
    if nation.role == "soviet":
        return SupplyHexes(index.ussr, index.ussr)
    if nation.side == GERMAN:
        return SupplyHexes(index.germany, index.germany)
    cities = units.cities_held(index, position, ALLIED)
    full = index.full_edges
    if nation.role == "minor":
        full |= cities & index.board.lands(nation.lands)
    limited = index.limited_edges | (cities & depots(index))
    return SupplyHexes(full, full | limited)


def passable_hexes(index: Index, position: Position, side: Side) -> Hexes:
    """Where a side's supply paths and retreats may run. A friendly unit cancels an enemy zone of control."""
    return passable_for(index, forces_of(index, position, side), forces_of(index, position, ENEMY[side]))


def passable_for(index: Index, own: Forces, enemy: Forces) -> Hexes:
    """As `passable_hexes`, given both sides' forces."""
    uncancelled_zoc = enemy.zoc & ~own.hexes
    return index.board.everywhere & ~(enemy.hexes | uncancelled_zoc)


def supplied_hexes(index: Index, position: Position, nation: Nation, passable: Hexes | None = None) -> SupplyHexes:
    """The hexes from which a nation can trace supply. A caller that has its side's `passable_hexes` may pass them."""
    if passable is None:
        passable = passable_hexes(index, position, nation.side)
    passable &= ~units.lands_of(index, position.neutrals - {nation.id})
    if not units.may_enter_ussr(index, nation):
        passable &= ~index.ussr
    origins = sources(index, position, nation)
    full = index.board.reach(origins.full, passable)
    limited = index.board.reach(origins.any & ~full, passable)
    return SupplyHexes(full, full | limited)


def find_shortages(index: Index, position: Position) -> Shortages:
    """Traces supply for every unit on the map."""
    passable = {side: passable_hexes(index, position, side) for side in SIDES}
    nations = [index.nations[nation] for nation in {index.units[unit].nation for unit in position.at}]
    supplied = {nation.id: supplied_hexes(index, position, nation, passable[nation.side]) for nation in nations}
    unsupplied = set()
    limited = set()
    for unit, place in position.at.items():
        hexes = supplied[index.units[unit].nation]
        bit = index.board.bit[place]
        if bit & hexes.full:
            continue
        if bit & hexes.any:
            limited.add(unit)
        else:
            unsupplied.add(unit)
    return Shortages(frozenset(unsupplied), frozenset(limited))


def has_full_supply(position: Position, unit: str) -> bool:
    """Whether a unit had full supply at the last check."""
    return unit not in position.unsupplied and unit not in position.limited


@routine("check-supply")
def check_supply(play: Play, step: Step) -> None:
    """Marks both sides' units, and logs those that have been cut off or resupplied."""
    position = play.position
    unsupplied_before = position.unsupplied
    position.unsupplied, position.limited = find_shortages(play.index, position)
    for side in SIDES:
        _log_change(play, "cut-off", side, position.unsupplied - unsupplied_before)
        _log_change(play, "resupplied", side, unsupplied_before - position.unsupplied)


def _log_change(play: Play, what: str, side: Side, changed: frozenset[str]) -> None:
    own = [unit for unit in play.index.army[side] if unit in changed]
    if own:
        play.tell(what, side, " ".join(own), play.position.at[own[0]])
