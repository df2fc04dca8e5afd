"""What a battle on the map comes to: the tables that it may use, and its shifts."""

from collections.abc import Iterator

from maproom.core.games.no_retreat.index import ARMOUR, Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.movement import open_forest
from maproom.core.games.no_retreat.rules.odds import Odds, reckon
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, TableName, Terrain
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position


def terrain_of(index: Index, position: Position, battle: Battle, place: str) -> list[Terrain]:
    """The hex's own, and that of its sides if every attacker crosses one."""
    board, ground = index.board, index.board.terrain[place]
    found = [board.kinds["clear"] if ground.id == "forest" and open_forest(position, battle.side) else ground]
    sides = [frozenset((position.at[unit], place)) for unit in battle.units if unit in position.at]
    if sides and all(side in board.rivers for side in sides):
        found.append(max((board.rivers[side] for side in sides), key=lambda river: river.shift))
    if sides and board.fortified.issuperset(sides):
        found.append(board.kinds["fortified"])
    return found


def tables_for(index: Index, position: Position, battle: Battle) -> list[TableName]:
    """None, if these units can't make this attack."""
    defenders, roles = units.units_in(position, *battle.hexes), {index.nation[unit].role for unit in battle.units}
    if {"main", "british"} <= roles and units.stance_has(index, position, "british-control"):
        return []
    if not index.forts.isdisjoint(defenders):
        return [] if battle.kind == "blitzkrieg" else ["fortress"]
    if battle.kind == "blitzkrieg":
        return ["blitzkrieg"]
    slow = sum(unit not in index.mobile for unit in battle.units)
    obsolete = (
        "obsolete" in units.leader(index, position, battle.side).abilities and "tank-doctrine" not in position.perks
    )
    forbidden = obsolete or (battle.side == GERMAN and "prepared" in position.effects)
    open_ground = all(each.mobile for place in battle.hexes for each in terrain_of(index, position, battle, place))
    mobile: list[TableName] = (
        ["mobile"] if slow <= 1 and slow < len(battle.units) and open_ground and not forbidden else []
    )
    return mobile if _shielded(position, battle) and not unblocked(position, battle) else [*mobile, "prepared"]


def _shielded(position: Position, battle: Battle) -> bool:
    return any(position.at[unit] in battle.hexes for unit in position.blitzing)


def unblocked(position: Position, battle: Battle) -> bool:
    """Whether a card lets this attack strike units under a Blitzkrieg marker."""
    return battle.side == ALLIED and "unblock" in position.effects and _shielded(position, battle)


def odds_of(index: Index, position: Position, battle: Battle, table: TableName) -> Odds:
    defenders = units.units_in(position, *battle.hexes)
    attack = sum(units.strength(index, position, unit, attacking=True) for unit in battle.units)
    defence = sum(units.strength(index, position, unit) for unit in defenders) * (1 + ("double" in battle.used))
    shifts = [*_shifts(index, position, battle, table, defenders), *battle.shifts]
    return reckon(index.tables[table], battle.side, attack, defence, shifts)


def _shifts(
    index: Index, position: Position, battle: Battle, table: TableName, defenders: list[str]
) -> Iterator[tuple[str, int]]:
    terrain = {place: terrain_of(index, position, battle, place) for place in battle.hexes}
    marks = {place: position.targets.get(place) for place in battle.hexes if battle.kind == "attack"}
    if battle.kind != "counterattack" and "ignore-terrain" not in battle.used:
        sheltered = [terrain[place] for place in battle.hexes if marks.get(place) not in COUNTERBLOWS]
        best = min(sheltered, key=lambda each: sum(kind.shift for kind in each), default=[])
        yield from ((kind.name, kind.shift) for kind in best)
    earners = {"mobile": ("panzer", "tank"), "blitzkrieg": ("panzer", "tank"), "prepared": ("tank",)}.get(table, ())
    on_foot = all(index.units[unit].kind not in ARMOUR for unit in defenders)
    good_going = all(kind.armour for kinds in terrain.values() for kind in kinds)
    yield "Armour", on_foot and good_going and any(index.units[unit].kind in earners for unit in battle.units)
    yield "No supply", index.limits.unsupplied_shift * position.unsupplied.issuperset(defenders)
    yield "Shock", "shock" in marks.values()
    yield "Shock Counterblow", -("shock-counterblow" in marks.values())
    yield "Blitzkrieg", battle.kind == "blitzkrieg"
    yield "Rundstedt", (battle.side, table) == (GERMAN, "prepared") and "prepared" in position.effects
