"""The panels and warnings beside the map."""

from collections import Counter

from maproom.core.display.as_it_stands import as_it_stands
from maproom.core.display.scene import Card, Figure, Note
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.display.names import area_names, face_name, side_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import air, chemicals, nuclear, reinforcements, retreats, units, victory
from maproom.core.games.red_storm.scenario import SIDES
from maproom.core.games.red_storm.state import Position

_ARRIVAL_ROWS = 3  # the most that the panel of reinforcements shows


def standing(index: Index, position: Position) -> Card:
    winner = victory.result(index, position).winner
    return as_it_stands(f"{side_name(index, winner)} win" if winner else "A draw", winner)


def forces(index: Index, position: Position) -> Card:
    """Both sides' tracks, in two columns. Some rows appear only once they matter."""
    rows = [
        Figure("", tuple(side_name(index, side) for side in SIDES), "quiet"),
        Figure("Support", tuple(str(position.support[side]) for side in SIDES)),
        Figure("Air units", tuple(str(position.air[side]) for side in SIDES)),
    ]
    if position.declarer:
        rows.append(Figure("Nuclear left", tuple(str(nuclear.points_left(position, side)) for side in SIDES)))
    if position.fighters:
        rows.append(Figure("Strikers", tuple(str(air.strikes_allowed(position, side)) for side in SIDES)))
    if position.chemical:
        rows.append(Figure("Chemicals", tuple(_chemicals(position, side) for side in SIDES)))
    return Card("Forces", tuple(rows))


def _chemicals(position: Position, side: Side) -> str:
    if side not in position.chemical:
        return "no"
    if side not in position.chemicals_until:
        return "yes"
    return f"to {position.chemicals_until[side]}" if chemicals.are_in_use(position, side) else "used"


def private_panels(index: Index, position: Position, side: Side) -> tuple[Card, ...]:
    """What only a side itself may know: its stock of assets, and its next reinforcements."""
    return _assets(position, side), _arrivals(index, position, side)


def _assets(position: Position, side: Side) -> Card:
    counts = Counter(position.stock[side])
    return Card("Assets to attach", tuple(Figure(asset.capitalize(), (str(count),)) for asset, count in counts.items()))


def _arrivals(index: Index, position: Position, side: Side) -> Card:
    units_by_time: dict[str, list[str]] = {}
    for unit in units.surviving(index, position, side):
        time = _arrival_time(index, position, unit)
        if time:
            units_by_time.setdefault(time, []).append(face_name(position.faces[unit]))
    rows = [Note(f"{time}: {', '.join(arriving)}.") for time, arriving in units_by_time.items()]
    return Card("To come", tuple(rows[:_ARRIVAL_ROWS]))


def _arrival_time(index: Index, position: Position, unit: str) -> str | None:
    """When a unit will arrive, as "Turn 4" or "Waiting". None if it is not still to come."""
    if unit in position.waiting:
        return "Waiting"
    turn = reinforcements.turn_due(index, unit)
    if turn is not None and turn >= position.turn and not units.is_on_map(position, unit):
        return f"Turn {turn}"
    return None


def warnings(index: Index, position: Position, side: Side) -> tuple[Note, ...]:
    """While a side is moving, the dangers that it could still put right."""
    if position.phase != "Movement" or position.active != side:
        return ()
    beside_enemy = units.areas_beside_enemy(index, position, side)
    notes = []

    front_line = [area for area in units.stacks_of(index, position, side) if area in beside_enemy]
    trapped = [area for area in front_line if _is_trapped(index, position, area)]
    if trapped:
        notes.append(Note(f"No retreat from {area_names(index, trapped)}.", "warning"))

    own_cities = [city for city in index.scenario.cities if position.control[city] == side]
    undefended = [city for city in own_cities if city in beside_enemy and city not in position.stacks]
    if undefended:
        notes.append(Note(f"Empty, beside the enemy: {area_names(index, undefended)}.", "warning"))
    return tuple(notes)


def _is_trapped(index: Index, position: Position, area: str) -> bool:
    """Whether an area's front unit would be destroyed if combat made it retreat."""
    if retreats.stands_fast(index, area):
        return False
    return not retreats.retreat_paths(index, position, units.front_unit(position, area), ignoring_rivers=True)
