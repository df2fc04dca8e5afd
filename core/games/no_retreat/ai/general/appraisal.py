"""What a layout of one side's whole army is worth, in VP: its gains this turn, less what it leaves open."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

from maproom.core.ai.strategy import Aim
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general import ground
from maproom.core.games.no_retreat.ai.general.attacks import Attacks
from maproom.core.games.no_retreat.ai.general.bearings import Bearings
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.ai.general.stakes import Stakes
from maproom.core.games.no_retreat.ai.general.supply_lines import SupplyLines
from maproom.core.games.no_retreat.ai.general.threats import Reach, Threats
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import targets, units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position

# Each is by the side that is appraised. These are shares of what is at stake.
_CITY_IN_REACH = {GERMAN: 0.65, ALLIED: 0.85}
_CITY_IN_LATER_REACH = {GERMAN: 0.08, ALLIED: 0.3}
_CITY_APPROACHED = {GERMAN: 0.06, ALLIED: 0.015}  # for each of the rings round the army that it is within
_ENEMY_CUT_OFF = {GERMAN: 0.35, ALLIED: 0.11}
_CUT_OFF = {GERMAN: 0.25, ALLIED: 0.3}
# A line that the enemy could cut by a short move is cut far more often than one that takes a long move. These add up.
_CUT_BY_ANY_MOVE = {GERMAN: 0.01, ALLIED: 0.05}
_CUT_AT_AN_OPEN_HEX = {GERMAN: 0.03, ALLIED: 0.005}  # for each on the line that a move of two hexes could close
_CUT_BY_ONE_HEX = {GERMAN: 0.09, ALLIED: 0.03}
_MAY_BE_TRAPPED = {GERMAN: 0.55, ALLIED: 0.65}
_DANGER = {GERMAN: 0.9, ALLIED: 0.8}
_CAPITAL_UNGUARDED = 0.3  # even behind a line
_NEXT_DANGER = 0.8  # each danger against the last, as the enemy can't attack everywhere

# In VP
_TARGET_COST = {GERMAN: 0.03, ALLIED: 0.1}
_HEX_IN_REACH = {GERMAN: 0.002, ALLIED: 0.017}
_ENEMY_ON_LIMITED_SUPPLY = 0.15

_APPROACH_RINGS = 5
_LATER_REACH = 4  # in hexes


class Temper(NamedTuple):
    """How much a plan makes of attacks, of dangers and of its aim, against the usual."""

    attack: float = 1
    caution: float = 1
    haste: float = 1


USUAL = Temper()


class SupplyPosts(NamedTuple):
    """The hexes in which a unit would do well for supply."""

    safe: Hexes
    """The enemy could not easily cut it off there."""
    corridor: Hexes
    """It would hold open the line of others."""
    relief: Hexes
    """It would restore the supply of others."""


class Appraisal:
    """Values layouts of one side's army against the enemy as he stands in a position."""

    def __init__(self, index: Index, position: Position, side: Side, aim: Aim | None, temper: Temper = USUAL) -> None:
        self.index = index
        self.position = position
        self.side = side
        self.aim = aim
        self.temper = temper
        self.stakes = Stakes(index, position, side)
        self.attacks = Attacks(index, position, side, self.stakes)
        self.bearings = Bearings(index, position, side, aim, self.stakes)
        self.enemies = units.occupied(index, position, ENEMY[side])
        self.held = units.cities_held(index, position, side)
        self.has_reply = side == GERMAN or self.stakes.turns_left > 0
        """Whether the enemy has another turn."""

        board = index.board
        self._board = board
        self._cities = board.mask(position.cities)
        self._targets = targets.markers_left(index, position, side) + len(position.targets)
        self._enemy_zoc = units.zoc(index, position, ENEMY[side])
        self._open = board.everywhere & ~units.lands_of(index, position.neutrals)
        self._without_zoc = index.weak_zoc | position.unsupplied
        self._enemy_stacks = units.stacks(position, units.on_map(index, position, ENEMY[side]))
        self._enemy_losses: dict[Hexes, float] = {}

    # Many decisions need none of these three.

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.index, self.position, self.side, self.stakes)

    @cached_property
    def _own_lines(self) -> SupplyLines:
        return SupplyLines(self.index, self.position, self.side)

    @cached_property
    def _enemy_lines(self) -> SupplyLines:
        return SupplyLines(self.index, self.position, ENEMY[self.side])

    def with_temper(self, temper: Temper) -> "Appraisal":
        """The same, with other weights. The two share what they have worked out."""
        twin = copy(self)
        twin.temper = temper
        return twin

    def layout(self) -> Layout:
        """The side's units as they stand."""
        position = self.position
        layout = Layout({unit: position.at[unit] for unit in units.on_map(self.index, position, self.side)})
        layout.halted = set(position.no_actions.intersection(layout.at))
        return layout

    def value(self, layout: Layout) -> float:
        friends, zoc = self.footprint(layout)
        enemy_passable = self.enemy_passable(friends, zoc)
        value = self.temper.haste * self.progress(layout)
        value += self.city_points(friends & ~self.held)
        best_attacks = sorted(self._attack_values(layout, enemy_passable).values(), reverse=True)[: self._targets]
        value += self.temper.attack * sum(best_attacks)
        if self.stakes.turns_left:
            value += self._approach_value(friends) + self._enemy_supply_value(enemy_passable)
        if self.has_reply:
            value -= self.temper.caution * self._exposure(layout, friends, zoc)
        return value

    def progress(self, layout: Layout) -> float:
        """The part of the value that is the aim's pull."""
        bearing = self.bearings.of
        return sum([bearing(unit, place) for unit, place in layout.at.items()])

    def exposure(self, layout: Layout) -> float:
        """What the enemy's next turn may cost a layout."""
        return self._exposure(layout, *self.footprint(layout))

    def footprint(self, layout: Layout) -> tuple[Hexes, Hexes]:
        """The hexes that a layout occupies, and its zones of control."""
        bits = self._board.bit
        friends = exerting = 0
        for place, stack in layout.stacks.items():
            friends |= bits[place]
            if not self._without_zoc.issuperset(stack):
                exerting |= bits[place]
        return friends, self._board.beside(exerting)

    def enemy_passable(self, friends: Hexes, zoc: Hexes) -> Hexes:
        """Where the enemy could retreat or trace supply."""
        return self._open & ~friends & (~zoc | self.enemies)

    def is_trapped(self, target: str, enemy_passable: Hexes) -> bool:
        return not ground.has_way_out(self._board, target, enemy_passable)

    def trapped_enemies(self, layout: Layout) -> Hexes:
        passable = self.enemy_passable(*self.footprint(layout))
        return self._board.mask(place for place in self._enemy_stacks if self.is_trapped(place, passable))

    def enemies_cut_off(self, layout: Layout) -> Hexes:
        return self._enemy_lines.cut_off(self.position.at, self.enemy_passable(*self.footprint(layout)))

    def own_cut_off(self, layout: Layout) -> Hexes:
        return self._own_lines.cut_off(layout.at, self._own_passable(self._board.mask(layout.stacks)))

    def own_at_risk(self, layout: Layout) -> Hexes:
        """The side's hexes that the enemy could cut off by moves of one hex."""
        friends, zoc = self.footprint(layout)
        entered = self.threats.reach(friends, zoc).anywhere & self.threats.one_hex_on
        return self._own_lines.cut_off(layout.at, self._secure(friends, entered))

    def supply_posts(self, rest: Layout, unit: str, reach: Reach) -> SupplyPosts:
        """What each hex would do for supply, if a unit joined the rest of a layout there."""
        friends = self._board.mask(rest.stacks)
        secure = self._secure(friends, reach.anywhere & self.threats.one_hex_on)
        lines = self._own_lines
        corridor = lines.links(rest.at, self._secure(friends, reach.anywhere & self.threats.two_hexes_on))
        relief = lines.links(rest.at, self._own_passable(friends))
        return SupplyPosts(lines.network(unit, secure), corridor, relief)

    def cities_in_reach(self, layout: Layout) -> Hexes:
        """The side's cities that the enemy could walk into."""
        return self.held & self.threats.reach(*self.footprint(layout)).anywhere

    def _own_passable(self, friends: Hexes) -> Hexes:
        return self._open & ~self.enemies & (~self._enemy_zoc | friends)

    def _secure(self, friends: Hexes, entered: Hexes) -> Hexes:
        """The hexes that would stay passable, were the enemy in all of some hexes."""
        return self._own_passable(friends) & (~self._board.in_or_beside(entered) | friends)

    def city_points(self, hexes: Hexes) -> float:
        """The worth of the cities among some hexes."""
        cities = hexes & self._cities
        return sum(map(self.stakes.cities.__getitem__, self._board.hexes(cities))) if cities else 0

    def attack_values(self, layout: Layout) -> dict[str, float]:
        """What each of a layout's attacks may be expected to gain."""
        return self._attack_values(layout, self.enemy_passable(*self.footprint(layout)))

    def _attack_values(self, layout: Layout, enemy_passable: Hexes) -> dict[str, float]:
        values = {}
        for target, attackers in layout.attacks().items():
            attack = self.attacks.best(target, attackers, self.is_trapped(target, enemy_passable))
            values[target] = max(0, attack.value - _TARGET_COST[self.side])
        return values

    def _approach_value(self, friends: Hexes) -> float:
        """For being near the enemy's cities. It takes only one unit to threaten each."""
        wanted = self._cities & ~self.held
        near = friends
        cities_near = 0
        for _ in range(_APPROACH_RINGS):
            near |= self._board.beside(near & ~self._enemy_zoc | friends)
            cities_near += (near & wanted).bit_count()
        return _CITY_APPROACHED[self.side] * cities_near

    def _enemy_supply_value(self, passable: Hexes) -> float:
        if passable not in self._enemy_losses:
            self._enemy_losses[passable] = self._supply_denied(passable)
        return self._enemy_losses[passable]

    def _supply_denied(self, passable: Hexes) -> float:
        short = self._enemy_lines.short(self.position.at, passable)
        if not short:
            return 0
        cut_off = self._enemy_lines.cut_off(self.position.at, passable)
        value = _ENEMY_ON_LIMITED_SUPPLY * (short & ~cut_off).bit_count()
        for place in self._board.hexes(cut_off):
            value += _ENEMY_CUT_OFF[self.side] * self.stakes.of_stack(tuple(self._enemy_stacks[place])).surrendered
        return value

    def _exposure(self, layout: Layout, friends: Hexes, zoc: Hexes) -> float:
        board = self._board
        passable = self._own_passable(friends)
        cut_off = self._own_lines.cut_off(layout.at, passable)
        if cut_off:  # those units will have lost their zones by the time that he moves
            zoc &= board.beside(friends & ~cut_off)
        reach = self.threats.reach(friends, zoc)
        secure = self._secure(friends, reach.anywhere)
        cost = self._ground_at_risk(friends, zoc, reach) + self._danger(layout, reach, passable, secure, cut_off)
        if self.stakes.turns_left:
            cost += _CUT_OFF[self.side] * self._at_stake(layout, cut_off)
            cost += self._supply_at_risk(layout, friends, reach, secure)
        return cost

    def _supply_at_risk(self, layout: Layout, friends: Hexes, reach: Reach, secure: Hexes) -> float:
        """The expected cost of the lines that the enemy could cut. By `secure` hexes, he could cut none."""
        lines = self._own_lines
        at_risk = lines.cut_off(layout.at, secure)
        if not at_risk:
            return 0
        cost = _CUT_BY_ANY_MOVE[self.side] * self._at_stake(layout, at_risk)
        from_two_hexes = self._secure(friends, reach.anywhere & self.threats.two_hexes_on)
        gaps = lines.beyond_gaps(layout.at, from_two_hexes, self._own_passable(friends))
        if not gaps:
            return cost
        cost += _CUT_AT_AN_OPEN_HEX[self.side] * sum([self._at_stake(layout, hexes) for hexes in gaps])
        from_one_hex = self._secure(friends, reach.anywhere & self.threats.one_hex_on)
        return cost + _CUT_BY_ONE_HEX[self.side] * self._at_stake(layout, lines.cut_off(layout.at, from_one_hex))

    def _at_stake(self, layout: Layout, hexes: Hexes) -> float:
        return sum([self.stakes.of_stack(layout.stacks[place]).surrendered for place in self._board.hexes(hexes)])

    def _ground_at_risk(self, friends: Hexes, zoc: Hexes, reach: Reach) -> float:
        side = self.side
        empty_cities = self.held & ~friends
        in_reach = self.city_points(empty_cities & reach.anywhere)
        is_last_chance = self.stakes.turns_left == (0 if side == GERMAN else 1)
        unguarded_capital = empty_cities & self._board.capital & self.threats.beyond_the_line
        cost = _CAPITAL_UNGUARDED * self.city_points(unguarded_capital) if side == ALLIED else 0
        if is_last_chance:
            return cost + in_reach
        later = reach.anywhere
        for _ in range(_LATER_REACH):
            later |= self._board.beside(later & ~zoc)
        in_later_reach = self.city_points(empty_cities & later & ~reach.anywhere)
        cost += _CITY_IN_REACH[side] * in_reach + _CITY_IN_LATER_REACH[side] * in_later_reach
        return cost + _HEX_IN_REACH[side] * reach.anywhere.bit_count()

    def _danger(self, layout: Layout, reach: Reach, passable: Hexes, secure: Hexes, cut_off: Hexes) -> float:
        """The expected cost of the enemy's attacks. A retreat by `secure` hexes is one that he can't close."""
        board = self._board
        loss = self.threats.loss
        losses = []
        for place, stack in layout.stacks.items():
            hexsides = (board.adjacent[place] & reach.attacking).bit_count()
            if not hexsides:
                continue
            is_cut_off = bool(board.bit[place] & cut_off)
            expected = loss(place, stack, hexsides, False, is_cut_off)
            if not ground.has_way_out(board, place, secure):
                chance = _MAY_BE_TRAPPED[self.side] if ground.has_way_out(board, place, passable) else 1
                expected += chance * (loss(place, stack, hexsides, True, is_cut_off) - expected)
            losses.append(expected)
        total = 0.0
        for expected in sorted(losses):
            total = total * _NEXT_DANGER + expected
        return _DANGER[self.side] * total
