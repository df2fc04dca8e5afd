"""Where a unit can go, and the steps in which units move."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import cards, units
from maproom.core.games.no_retreat.rules.board import Board, Hexes
from maproom.core.games.no_retreat.rules.steps import Decision, Play
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

_SURPRISE_TURNS = 2
_FEINT_HEXES = 2


def open_forest(now: Position, side: Side) -> bool:
    return side == GERMAN and "ardennes" in now.perks and now.turn <= _SURPRISE_TURNS


class Ways:
    """What bears on the movement of all of a side's units."""

    def __init__(self, box: Box, now: Position, side: Side) -> None:
        self._box, self._now, self._side = box, now, side
        self.friends = units.stacks(now, units.on_map(box, now, side))
        self.held, self.enemy = box.board.mask(self.friends), units.occupied(box, now, ENEMY[side])
        self.zoc, self._weak = units.zoc(box, now, ENEMY[side]), units.zoc(box, now, ENEMY[side], weak=True)
        self._limits: dict[object, tuple[Hexes, Hexes]] = {}

    def movers(self) -> list[str]:
        box, now = self._box, self._now
        able = {*units.at_war(box, now, self._side), *(u for u in now.at if box.units[u].nation in now.neutrals)}
        return [
            u
            for u in box.army[self._side]
            if u in able and box.units[u].mp and u not in now.acted and u not in box.forts
        ]

    def limits(self, unit: str) -> tuple[Hexes, Hexes]:
        """The hexes that a unit can't enter, and those in which it can't stop."""
        box, info = self._box, self._box.units[unit]
        alike = info.nation, info.kind == "infantry", unit in box.forts, unit in box.free_stacking
        if alike not in self._limits:
            full = box.board.mask(place for place, stack in self.friends.items() if not units.fits(box, unit, stack))
            self._limits[alike] = self.enemy | units.out_of_bounds(box, self._now, unit), full
        return self._limits[alike]

    def one_step(self, unit: str) -> Hexes:
        """It is always affordable. Only a mobile unit goes from zone to zone, and only to join a friend."""
        board, here = self._box.board, self._now.at[unit]
        sticky = self.zoc & ~(self.held if unit in self._box.mobile else 0) if board.bit[here] & self.zoc else 0
        return board.ring[here] & ~self.limits(unit)[0] & ~sticky

    def reach(self, unit: str) -> Hexes:
        box, now = self._box, self._now
        closed, full = self.limits(unit)
        points = min(box.units[unit].mp, box.limits.unsupplied_mp) if unit in now.unsupplied else box.units[unit].mp
        manner = unit in box.mobile, open_forest(now, self._side)
        points *= unit not in now.no_actions
        return (
            _reach(box.board, now.at[unit], points, manner, self.one_step(unit), closed, self.zoc, self._weak) & ~full
        )

    def earns_no_actions(self, unit: str, place: str) -> bool:
        bit = self._box.board.bit[place]
        return unit not in self._box.mobile and bool(bit & self.zoc & ~self.one_step(unit))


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


def written(box: Box, verb: str, places: Iterator[tuple[str, Hexes]]) -> list[Move]:
    return [move for unit, hexes in places for move in _written(box.board, verb, unit, hexes)]


def go(play: Play, what: str, unit: str, place: str) -> None:
    play.tell(what, play.box.side[unit], unit, place)
    units.put(play, unit, place)
    play.now.acted |= {unit}


def _march(play: Play, unit: str, place: str) -> None:
    if Ways(play.box, play.now, play.box.side[unit]).earns_no_actions(unit, place):
        play.now.no_actions |= {unit}
    go(play, "moves", unit, place)


class Movement(Decision, id="movement"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        ways = Ways(box, now, step.side)
        return written(box, "move", ((unit, ways.reach(unit)) for unit in ways.movers())) + cards.plays(box, now, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        _march(play, *nouns)


def aufrollen_steps(box: Box, now: Position) -> list[Move]:
    ways, board = Ways(box, now, GERMAN), box.board
    panzers = (unit for unit in ways.movers() if unit in box.panzers and board.bit[now.at[unit]] & ways.zoc)
    return written(
        box, "move", ((u, board.ring[now.at[u]] & ways.zoc & ~ways.held & ~ways.limits(u)[0]) for u in panzers)
    )


class Aufrollen(Decision, id="aufrollen"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return aufrollen_steps(box, now)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        go(play, "moves", *nouns)


class Feint(Decision, id="feint"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        ways, bit = Ways(box, now, step.side), box.board.bit
        free = (unit for unit in ways.movers() if not bit[now.at[unit]] & ways.zoc)
        return written(box, "move", ((u, ways.reach(u) & box.board.within(bit[now.at[u]], _FEINT_HEXES)) for u in free))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        _march(play, *nouns)
        play.again(step, less=1)
