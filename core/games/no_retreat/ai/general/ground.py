"""Quick estimates over sets of hexes: how far a place is, where an army could get to, and who has a way out."""

from collections.abc import Mapping
from functools import lru_cache

from maproom.core.games.no_retreat.board import Board, Hexes

FAR = 30
"""The distance that stands for no path at all."""
_LONGEST_GAP = 7  # in hexes; a longer one counts as this


class Distances:
    """How far each hex is from the nearest of some sources. A slow hex counts as two."""

    def __init__(self, board: Board, sources: Mapping[int, Hexes], closed: Hexes = 0, slow: Hexes = 0) -> None:
        """`sources` are by the distance that each counts as having already, so that some draw from further off."""
        self._bit = board.bit
        self._rings: list[Hexes] = []
        self._known: dict[str, int] = {}
        found = ring = delayed = 0
        for distance in range(FAR):
            entered = (board.beside(ring & ~slow | delayed) & ~closed) | sources.get(distance, 0)
            delayed = ring & slow
            ring = entered & ~found
            found |= ring
            self._rings.append(ring)

    def of(self, place: str) -> int:
        if place not in self._known:
            bit = self._bit[place]
            self._known[place] = next((distance for distance, ring in enumerate(self._rings) if ring & bit), FAR)
        return self._known[place]


@lru_cache(16)
def rough_hexes(board: Board, mobile: bool, forest_is_clear: bool) -> Hexes:
    """Those that cost a mobile unit, or any other, more than 1 MP."""
    terrain = {place: board.terrain_in(place, forest_is_clear=forest_is_clear) for place in board.bit}
    return board.mask(place for place in terrain if terrain[place].mp[0 if mobile else 1] > 1)


def spread(board: Board, starts: Hexes, points: int, open_hexes: Hexes, zoc: Hexes, rough: Hexes) -> Hexes:
    """About where units could move from some hexes: rough ground and a zone of control cost 2 MP, and rivers none."""
    slow = rough | zoc
    reached = starts
    entered = board.beside(starts & ~zoc) | (board.beside(starts & zoc) & ~zoc)
    delayed = 0
    for _ in range(points - 1):
        entered &= open_hexes & ~reached
        reached |= entered
        frontier = entered & ~slow | delayed
        delayed = entered & rough & ~zoc
        entered = board.beside(frontier)
    return reached | (entered & open_hexes & ~slow)


@lru_cache(16)
def _second_rings(board: Board) -> dict[str, Hexes]:
    return {place: board.beside(near) & ~near & ~board.bit[place] for place, near in board.adjacent.items()}


def has_way_out(board: Board, place: str, passable: Hexes) -> bool:
    """Whether two passable hexes lead away from a hex, as the shortest retreat needs."""
    first_hexes = board.adjacent[place] & passable
    return bool(first_hexes and board.beside(first_hexes) & _second_rings(board)[place] & passable)


def severed(board: Board, wanted: Hexes, sources: Hexes, passable: Hexes) -> Hexes:
    """Those of the wanted hexes that no passable path joins to a source. It stops as soon as it has found them all."""
    ring = sources & passable
    unseen = passable ^ ring
    wanted &= ~ring
    while ring and wanted:
        ring = board.beside(ring) & unseen
        unseen ^= ring
        wanted &= ~ring
    return wanted


def beyond_gaps(board: Board, wanted: Hexes, sources: Hexes, secure: Hexes, passable: Hexes) -> list[Hexes]:
    """Those of the wanted hexes whose best path to a source has a hex that is not secure; then two; and so on."""
    found = []
    ring = sources & secure
    reached = ring
    for _ in range(_LONGEST_GAP):
        while ring and wanted & ~reached:
            ring = board.beside(ring) & secure & ~reached
            reached |= ring
        if not wanted & ~reached:
            break
        found.append(wanted & ~reached)
        ring = (board.beside(reached) | sources) & passable & ~secure & ~reached
        reached |= ring
    return found


def midway(board: Board, first: Hexes, second: Hexes) -> Hexes:
    """The hexes at which two regions would meet if both grew, or none if they are far apart."""
    for _ in range(_LONGEST_GAP):
        first = board.in_or_beside(first)
        second = board.in_or_beside(second)
        if first & second:
            break
    return first & second
