"""What bears on seating a battle: its share of the tables, its bunkers, and whose troops are there."""

from maproom.core.extensions.campaign import Ground, Nearness
from maproom.core.games.blitzkrieg.extensions.miniatures.table import Table


def ground(table: Table) -> Ground:
    """A side's first nation does most of its fighting, so its armies go anywhere. The others follow their troops."""
    index = table.index
    nearness = {}
    for nation in index.nations.values():
        areas = {area for troop, area in table.state.at.items() if index.troops[troop].nation == nation.id}
        if areas and nation.id != index.first_nation[nation.side]:
            nearness[nation.side, nation.name] = _nearness(table, areas)
    return Ground(_weight(table), table.may_defend_maginot, nearness)


def _weight(table: Table) -> int:
    shares = table.rules.opening_shares
    if shares and table.state.turn == 1:
        return shares.get(table.area, 1)
    return table.index.areas[table.area].vp


def _nearness(table: Table, areas: set[str]) -> Nearness:
    """How near the battle is to troops that stand in these areas."""
    if table.area in areas:
        return Nearness.WITH_THEM
    if areas.intersection(table.index.borders[table.area]):
        return Nearness.BESIDE_THEM
    return Nearness.AWAY
