"""What Alternate Events change: who is neutral, where the armies set up, and when reinforcements come."""

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import boxes, units
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.state import Position


def kept_neutral(index: Index, position: Position) -> frozenset[str]:
    """The nations that a card has kept out of the war. Nobody may declare war on them."""
    return position.neutrals.difference(index.scenario.setup.neutrals)


def keep_neutral(play: Play, side: Side, nation: str) -> None:
    """Keeps a nation out of the war. Any other nation's units that start in its lands set up at home instead."""
    index = play.index
    position = play.position
    position.neutrals |= {nation}
    play.tell("stays-neutral", side, nation)
    lands = units.lands_of(index, [nation])
    for unit, place in list(position.at.items()):
        if index.board.bit[place] & lands and index.units[unit].nation != nation:
            _send_home(play, unit)


def _send_home(play: Play, unit: str) -> None:
    """Moves a unit to the nearest hex of its home that is open to it and empty; failing that, to the Reserve."""
    index = play.index
    position = play.position
    taken = index.board.mask(position.at.values())
    allowed = index.home(unit) & ~taken & ~units.out_of_bounds(index, position, unit)
    for ring in index.board.rings(index.board.bit[position.at[unit]]):
        for place in index.board.hexes(ring & allowed):
            play.tell("deploys", index.side_of[unit], unit, place)
            units.put(play, unit, place)
            return
    boxes.withdraw(play, unit)


def units_to_come(index: Index, position: Position, side: Side) -> list[str]:
    """A side's reinforcements that have yet to arrive, the earliest first."""
    due = {unit: index.units[unit].turn or 0 for unit in index.army[side] if not boxes.has_arrived(position, unit)}
    return sorted((unit for unit in due if due[unit] >= position.turn), key=due.__getitem__)
