"""What a battle on the map comes to: who can take part, the tables that it may use, and its odds."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import CardHalf, TableName, Terrain
from maproom.core.games.no_retreat.index import ARMOUR, Index
from maproom.core.games.no_retreat.rules import forces, mobility, stacking, stance, units
from maproom.core.games.no_retreat.rules.odds import ColumnShift, Odds, compute_odds
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

_EARN_ARMOUR_BONUS = {"mobile": ("panzer", "tank"), "blitzkrieg": ("panzer", "tank"), "prepared": ("tank",)}
"""For each table that has the bonus, the kinds of unit that earn it."""
_MOST_SLOW_UNITS_ON_MOBILE = 1


def current(position: Position) -> Battle:
    """The battle in progress, for a step that is reached only during one."""
    assert position.battle is not None
    return position.battle


def attackers(index: Index, position: Position, side: Side, place: str) -> tuple[str, ...]:
    """A side's units beside a hex that are still free to attack it."""
    return _free_attackers(index, position, forces.forces_of(index, position, side), place)


def attackers_by_hex(index: Index, position: Position, side: Side, places: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The `attackers` of each of these hexes."""
    own = forces.forces_of(index, position, side)
    return {place: _free_attackers(index, position, own, place) for place in places}


def _free_attackers(index: Index, position: Position, own: forces.Forces, place: str) -> tuple[str, ...]:
    beside = own.fighters_beside(place)
    free = [unit for unit in beside if unit not in position.acted and unit not in position.no_actions]
    if position.targets.get(place) == "brown":
        return tuple(unit for unit in free if not units.is_main(index, unit))
    return tuple(free)


def lone_attackers(index: Index, position: Position, side: Side, place: str) -> list[str]:
    """Those of `attackers` that would have a table to attack on by themselves."""
    return lone_attackers_by_hex(index, position, side, [place]).get(place, [])


def lone_attackers_by_hex(index: Index, position: Position, side: Side, places: Iterable[str]) -> dict[str, list[str]]:
    """The `lone_attackers` of each of these hexes that has any."""
    by_hex = {}
    for place, all_free in attackers_by_hex(index, position, side, places).items():
        free = list(all_free)
        if not is_open_to_any_unit(position, (place,)):
            free = [unit for unit in free if tables_for(index, position, Battle(side, (place,), (unit,)))]
        if free:
            by_hex[place] = free
    return by_hex


def is_open_to_any_unit(position: Position, hexes: tuple[str, ...]) -> bool:
    """Whether every unit alone has a table for an ordinary attack here. Only a Blitzkrieg marker can deny it one."""
    return not _is_any_in(position, position.blitzing, hexes)


def full_attack(index: Index, position: Position, side: Side, place: str) -> Battle:
    """The attack on a hex by every unit that is free to take part."""
    return Battle(side, (place,), attackers(index, position, side, place))


def without_unit(battle: Battle, unit: str) -> Battle:
    return replace(battle, units=tuple(attacker for attacker in battle.units if attacker != unit))


def with_hex(index: Index, position: Position, battle: Battle, place: str) -> Battle:
    """The battle extended to another hex, less the units that can't attack that one too."""
    able = attackers(index, position, battle.side, place)
    return replace(battle, hexes=(*battle.hexes, place), units=tuple(unit for unit in battle.units if unit in able))


def with_shift(battle: Battle, side: Side, reason: str, columns: int) -> Battle:
    """The battle with its odds shifted in a side's favour."""
    if side != battle.side:
        columns = -columns
    if not columns:
        return battle
    return replace(battle, shifts=(*battle.shifts, (reason, columns)))


def with_card(battle: Battle, side: Side, half: CardHalf) -> Battle:
    """The battle once a side's card has taken effect in it."""
    if half.effect in ("double", "ignore-terrain"):
        return replace(battle, used=battle.used | {half.effect})
    return with_shift(battle, side, half.name, half.amount)


def with_marker(battle: Battle, side: Side, kind: str) -> Battle:
    """The battle once a side has committed a marker to it, for a shift of one column."""
    shifted = with_shift(battle, side, kind.capitalize(), 1)
    return replace(shifted, used=battle.used | {kind})


def attacking_hexes(position: Position, battle: Battle) -> list[str]:
    """The hexes of the attackers that are still on the map, sorted."""
    return sorted({position.at[unit] for unit in battle.units if unit in position.at})


def terrain_of(index: Index, position: Position, battle: Battle, place: str) -> list[Terrain]:
    """The terrain that protects one of a battle's hexes: its own, and any that every attacker must cross."""
    board = index.board
    terrain = [board.terrain_in(place, forest_is_clear=mobility.treats_forest_as_clear(position, battle.side))]
    if not board.bit[place] & board.by_river_or_fortification:
        return terrain
    hexsides = [frozenset((position.at[unit], place)) for unit in battle.units if unit in position.at]
    if not hexsides:
        return terrain
    if all(hexside in board.rivers for hexside in hexsides):
        rivers = [board.rivers[hexside] for hexside in hexsides]
        terrain.append(max(rivers, key=lambda river: river.shift))  # the easiest crossing
    if board.fortified.issuperset(hexsides):
        terrain.append(board.terrain_chart["fortified"])
    return terrain


def _all_terrain(index: Index, position: Position, battle: Battle) -> Iterator[Terrain]:
    for place in battle.hexes:
        yield from terrain_of(index, position, battle, place)


def tables_for(index: Index, position: Position, battle: Battle) -> list[TableName]:
    """The tables on which a battle may be fought: none, if these units can't make this attack."""
    if stacking.mixes_british_and_french(index, battle.units) and stance.has_brought(
        index, position, "british-control"
    ):
        return []
    against_fort = _is_any_in(position, index.forts, battle.hexes)
    if battle.kind == "blitzkrieg":
        return [] if against_fort else ["blitzkrieg"]
    if against_fort:
        return ["fortress"]
    tables: list[TableName] = []
    if _may_use_mobile_table(index, position, battle):
        tables.append("mobile")
    if not _is_against_blitzkrieg_marker(position, battle) or is_unblocked(position, battle):
        tables.append("prepared")
    return tables


def possible_tables(index: Index, position: Position, battle: Battle) -> list[TableName]:
    """The table that has been chosen or, until one is, all that could be."""
    return [battle.table] if battle.table else tables_for(index, position, battle)


def _may_use_mobile_table(index: Index, position: Position, battle: Battle) -> bool:
    if index.conservative:
        return False
    slow_units = len([unit for unit in battle.units if unit not in index.mobile])
    if slow_units > _MOST_SLOW_UNITS_ON_MOBILE or slow_units == len(battle.units):
        return False
    if "obsolete" in units.leader(index, position, battle.side).abilities and "tank-doctrine" not in position.perks:
        return False
    if battle.side == GERMAN and "prepared" in position.effects:
        return False
    return all(terrain.mobile for terrain in _all_terrain(index, position, battle))


def _is_against_blitzkrieg_marker(position: Position, battle: Battle) -> bool:
    return _is_any_in(position, position.blitzing, battle.hexes)


def _is_any_in(position: Position, some_units: frozenset[str], hexes: tuple[str, ...]) -> bool:
    return bool(some_units) and not set(hexes).isdisjoint(map(position.at.get, some_units))


def is_unblocked(position: Position, battle: Battle) -> bool:
    """Whether a card lets this attack strike units under a Blitzkrieg marker."""
    return battle.side == ALLIED and "unblock" in position.effects and _is_against_blitzkrieg_marker(position, battle)


def odds_of(index: Index, position: Position, battle: Battle, table: TableName) -> Odds:
    """The odds of a battle on a table, with every shift."""
    defenders = units.units_in(position, *battle.hexes)
    attack = units.total_strength(index, position, battle.units, attacking=True)
    defence = units.total_strength(index, position, defenders)
    if "double" in battle.used:
        defence *= 2
    shifts = [*_shifts(index, position, battle, table, defenders), *battle.shifts]
    return compute_odds(index.tables[table], battle.side, attack, defence, shifts)


def _shifts(
    index: Index, position: Position, battle: Battle, table: TableName, defenders: list[str]
) -> Iterator[ColumnShift]:
    """Every shift but those of the cards and markers that have been committed."""
    for terrain in _best_defensive_terrain(index, position, battle):
        yield terrain.name, terrain.shift
    if _has_armour_bonus(index, position, battle, table, defenders):
        yield "Armour", 1
    if position.unsupplied.issuperset(defenders):
        yield "No supply", index.limits.unsupplied_shift
    if battle.kind == "attack":
        markers = [position.targets.get(place) for place in battle.hexes]
        if "shock" in markers:
            yield "Shock", 1
        if "shock-counterblow" in markers:
            yield "Shock Counterblow", -1
    if battle.kind == "blitzkrieg":
        yield "Blitzkrieg", 1
    if battle.side == GERMAN and table == "prepared" and "prepared" in position.effects:
        yield "Rundstedt", 1


def _best_defensive_terrain(index: Index, position: Position, battle: Battle) -> list[Terrain]:
    """The terrain of whichever hex shifts the odds furthest for the defender. A Counterblow's hex has none."""
    if battle.kind == "counterattack" or "ignore-terrain" in battle.used:
        return []
    hexes: Sequence[str] = battle.hexes
    if battle.kind == "attack":
        hexes = [place for place in hexes if position.targets.get(place) not in COUNTERBLOWS]
    options = [terrain_of(index, position, battle, place) for place in hexes]
    if len(options) == 1:
        return options[0]
    return min(options, key=lambda option: sum(terrain.shift for terrain in option), default=[])


def _has_armour_bonus(index: Index, position: Position, battle: Battle, table: TableName, defenders: list[str]) -> bool:
    if index.of_kind(*_EARN_ARMOUR_BONUS.get(table, ())).isdisjoint(battle.units):
        return False
    if not index.of_kind(*ARMOUR).isdisjoint(defenders):
        return False
    return all(terrain.armour for terrain in _all_terrain(index, position, battle))
