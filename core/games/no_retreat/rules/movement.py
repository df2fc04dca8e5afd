"""Where a unit can go, and the steps in which units move."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, units
from maproom.core.games.no_retreat.rules.board import Board, Hexes
from maproom.core.games.no_retreat.rules.steps import Decision, Play
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_SURPRISE_TURNS = 2
_FEINT_HEXES = 2


def open_forest(position: Position, side: Side) -> bool:
    return side == GERMAN and "ardennes" in position.perks and position.turn <= _SURPRISE_TURNS


class Ways:
    """What bears on the movement of all of a side's units."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index, self._position, self._side = index, position, side
        self.friends = units.stacks(position, units.on_map(index, position, side))
        self.held, self.enemy = index.board.mask(self.friends), units.occupied(index, position, ENEMY[side])
        self.zoc, self._weak = (
            units.zoc(index, position, ENEMY[side]),
            units.zoc(index, position, ENEMY[side], weak=True),
        )
        self._limits: dict[object, tuple[Hexes, Hexes]] = {}

    def movers(self) -> list[str]:
        index, position = self._index, self._position
        able = {
            *units.at_war(index, position, self._side),
            *(u for u in position.at if index.units[u].nation in position.neutrals),
        }
        return [
            u
            for u in index.army[self._side]
            if u in able and index.units[u].mp and u not in position.acted and u not in index.forts
        ]

    def limits(self, unit: str) -> tuple[Hexes, Hexes]:
        """The hexes that a unit can't enter, and those in which it can't stop."""
        index, info = self._index, self._index.units[unit]
        alike = info.nation, info.kind == "infantry", unit in index.forts, unit in index.free_stacking
        if alike not in self._limits:
            full = index.board.mask(
                place for place, stack in self.friends.items() if not units.fits(index, unit, stack)
            )
            self._limits[alike] = self.enemy | units.out_of_bounds(index, self._position, unit), full
        return self._limits[alike]

    def one_step(self, unit: str) -> Hexes:
        """It is always affordable. Only a mobile unit goes from zone to zone, and only to join a friend."""
        board, here = self._index.board, self._position.at[unit]
        sticky = self.zoc & ~(self.held if unit in self._index.mobile else 0) if board.bit[here] & self.zoc else 0
        return board.ring[here] & ~self.limits(unit)[0] & ~sticky

    def reach(self, unit: str) -> Hexes:
        index, position = self._index, self._position
        closed, full = self.limits(unit)
        points = (
            min(index.units[unit].mp, index.limits.unsupplied_mp)
            if unit in position.unsupplied
            else index.units[unit].mp
        )
        manner = unit in index.mobile, open_forest(position, self._side)
        points *= unit not in position.no_actions
        return (
            _reach(index.board, position.at[unit], points, manner, self.one_step(unit), closed, self.zoc, self._weak)
            & ~full
        )

    def earns_no_actions(self, unit: str, place: str) -> bool:
        bit = self._index.board.bit[place]
        return unit not in self._index.mobile and bool(bit & self.zoc & ~self.one_step(unit))


@lru_cache(1024)
def _reach(
    board: Board,
    start: str,
    points: int,
    manner: tuple[bool, bool],
    first: Hexes,
    closed: Hexes,
    zoc: Hexes,
    weak: Hexes,
) -> Hexes:
    steps, slowing = board.steps(*manner), zoc | weak
    spent, found, frontier = {start: 0}, first, [(0, start)]
    while frontier:
        so_far, here = heappop(frontier)
        if so_far > spent[here]:
            continue
        for there, bit, cost in steps[here]:
            total = so_far + cost + bool(bit & slowing)
            if (
                total <= points
                and total < spent.get(there, total + 1)
                and (bit & first if here == start else not bit & closed)
            ):
                spent[there], found = total, found | bit
                if not bit & zoc:
                    heappush(frontier, (total, there))
    return found


@lru_cache(1024)
def _written(board: Board, verb: str, unit: str, hexes: Hexes) -> list[Move]:
    return [f"{verb} {unit} {place}" for place in board.hexes(hexes)]


def written(index: Index, verb: str, places: Iterator[tuple[str, Hexes]]) -> list[Move]:
    return [move for unit, hexes in places for move in _written(index.board, verb, unit, hexes)]


def go(play: Play, what: str, unit: str, place: str) -> None:
    play.tell(what, play.index.side[unit], unit, place)
    units.put(play, unit, place)
    play.position.acted |= {unit}


def _march(play: Play, unit: str, place: str) -> None:
    if Ways(play.index, play.position, play.index.side[unit]).earns_no_actions(unit, place):
        play.position.no_actions |= {unit}
    go(play, "moves", unit, place)


class Movement(Decision, id="movement"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        ways = Ways(index, position, step.side)
        return written(index, "move", ((unit, ways.reach(unit)) for unit in ways.movers())) + cards.plays(
            index, position, step
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        _march(play, *nouns)


def aufrollen_steps(index: Index, position: Position) -> list[Move]:
    ways, board = Ways(index, position, GERMAN), index.board
    panzers = (unit for unit in ways.movers() if unit in index.panzers and board.bit[position.at[unit]] & ways.zoc)
    return written(
        index, "move", ((u, board.ring[position.at[u]] & ways.zoc & ~ways.held & ~ways.limits(u)[0]) for u in panzers)
    )


class Aufrollen(Decision, id="aufrollen"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return aufrollen_steps(index, position)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        go(play, "moves", *nouns)


class Feint(Decision, id="feint"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        ways, bit = Ways(index, position, step.side), index.board.bit
        free = (unit for unit in ways.movers() if not bit[position.at[unit]] & ways.zoc)
        return written(
            index, "move", ((u, ways.reach(u) & index.board.within(bit[position.at[u]], _FEINT_HEXES)) for u in free)
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        _march(play, *nouns)
        play.again(step, less=1)
