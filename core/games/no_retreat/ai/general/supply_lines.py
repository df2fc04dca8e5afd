"""Which of a side's units could trace supply, wherever they might stand and whatever might be in the way."""

from collections import defaultdict
from collections.abc import Mapping

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general.ground import beyond_gaps, midway, severed
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import supply
from maproom.core.games.no_retreat.state import Position


class SupplyLines:
    """Units whose nations have the same sources are traced together."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._board = index.board
        self._groups: dict[supply.SupplyHexes, list[str]] = defaultdict(list)
        for nation in index.nations.values():
            if nation.side == side and nation.id not in position.neutrals:
                members = [unit for unit in index.army[side] if index.units[unit].nation == nation.id]
                self._groups[supply.sources(index, position, nation)] += members

    def cut_off(self, at: Mapping[str, str], passable: Hexes) -> Hexes:
        """The hexes of the units that would have no supply."""
        found = 0
        for sources, members in self._groups.items():
            found |= severed(self._board, self._hexes(at, members), sources.any, passable)
        return found

    def short(self, at: Mapping[str, str], passable: Hexes) -> Hexes:
        """The hexes of those that would have none, or only limited supply."""
        found = 0
        for sources, members in self._groups.items():
            found |= severed(self._board, self._hexes(at, members), sources.full, passable)
        return found

    def network(self, unit: str, passable: Hexes) -> Hexes:
        """The hexes in which a unit would have supply, counting those that it would itself make passable."""
        sources = next((sources.any for sources, members in self._groups.items() if unit in members), 0)
        return self._board.in_or_beside(self._board.reach(sources, passable))

    def links(self, at: Mapping[str, str], passable: Hexes) -> Hexes:
        """The hexes midway between the pockets and their supply, where one more unit does most to join them."""
        board = self._board
        found = 0
        for sources, members in self._groups.items():
            cut_off = severed(board, self._hexes(at, members), sources.any, passable)
            if cut_off:
                found |= midway(board, board.reach(cut_off, passable), board.reach(sources.any, passable))
        return found

    def beyond_gaps(self, at: Mapping[str, str], secure: Hexes, passable: Hexes) -> list[Hexes]:
        """The hexes of the units whose line has a hex that is not secure; then of those with two; and so on."""
        found = []
        for sources, members in self._groups.items():
            found += beyond_gaps(self._board, self._hexes(at, members), sources.any, secure, passable)
        return found

    def _hexes(self, at: Mapping[str, str], members: list[str]) -> Hexes:
        bits = self._board.bit
        hexes = 0
        for unit in members:
            if unit in at:
                hexes |= bits[at[unit]]
        return hexes
