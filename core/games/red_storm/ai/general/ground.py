"""What it is worth to attack each enemy stack, and to stand in each area, while the enemy stays where it is."""

from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general.doctrine import Doctrine
from maproom.core.games.red_storm.ai.general.forces import Force, force_of, hit_chance
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import retreats
from maproom.core.games.red_storm.rules.combat import NO_AID, Aid
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT, WarAim
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import distances

CITY = 1.0
"""The VP for taking a city, which is the measure of every other worth."""
ONE_MOVE = 2
"""The most areas that a unit covers near its enemy."""

NEAR = ONE_MOVE + 1
"""An enemy this many areas away can be beside a unit after one move."""

_OUT_OF_REACH = 9
_DANGER_BY_DISTANCE = {1: 1.0, 2: 0.85, 3: 0.45, 4: 0.15}  # from the enemy, over the next few turns
_LONG_RAID = 0.3  # the chance of a raid from three areas away, as a share of that from two
_RETAKEN = 0.7  # the share of a city's worth that is lost if it is taken and then left to the enemy
_LATE_CAPTURE = 10.0  # near the end, taking a city comes before any attack
_AIR_HITS = 0.4  # expected on a city that the enemy's strikers can reach
_FULL_WORTH_TURNS = 3  # what pays only in later turns is worth less when fewer than this are left
_FALLOUT_COST = 0.2
_KEY_CITY = 4  # times its usual worth
_WIDE_OF_AIM = 2  # areas; a target that is further off is worth no less
_CACHED_GROUNDS = 64

Stack = tuple[Force, ...]


class Command(NamedTuple):
    """A side, and how it means to fight."""

    side: Side
    doctrine: Doctrine
    aim: WarAim | None
    key_city: str | None = None
    """One that matters more than the others in this turn, to keep or to take."""


class _Facts(NamedTuple):
    """All of a position that the worth of ground depends on."""

    turn: int
    is_before_attacks: bool
    enemy_stacks: tuple[tuple[str, Stack], ...]
    lost_cities: frozenset[str]
    """Those that the enemy controls."""
    objective: str | None
    """The aim's next area."""
    marked: frozenset[str]


class _Site(NamedTuple):
    """What is the same about an area for any units that stand in it."""

    targets: tuple[str, ...]
    holding: float
    """The worth of having any unit there."""
    trap: float
    """The cost for each hit that the units have left."""
    remoteness: float
    """The cost for each point of their ratings."""
    garrison: float
    expected_hits: float


def ground_for(index: Index, position: Position, command: Command) -> "Ground":
    """The position is the side's own view."""
    side = command.side
    enemy_units = index.units_of[ENEMY[side]]
    enemy_stacks = []
    for area in index.areas:
        stack = position.stacks.get(area)
        if stack and stack[0] in enemy_units:
            enemy_stacks.append((area, tuple([force_of(index, position, unit) for unit in stack])))
    to_take = command.aim.take if command.aim else ()
    facts = _Facts(
        turn=position.turn,
        is_before_attacks=position.active == side and position.moving_first and position.phase == "Movement",
        enemy_stacks=tuple(enemy_stacks),
        lost_cities=frozenset([city for city in index.cities if position.control[city] != side]),
        objective=next((area for area in to_take if position.control[area] != side), None),
        marked=position.marked,
    )
    return _ground(index, command, facts)


@lru_cache(_CACHED_GROUNDS)
def _ground(index: Index, command: Command, facts: _Facts) -> "Ground":
    return Ground(index, command, facts)


class Ground:
    """The map as one side values it. It works out only what it is asked, and remembers that."""

    def __init__(self, index: Index, command: Command, facts: _Facts) -> None:
        self._index = index
        self._facts = facts
        self._doctrine = command.doctrine
        self._side = command.side
        self._key_city = command.key_city
        self._to_take = command.aim.take if command.aim else ()
        self.to_hold = command.aim.hold if command.aim else ()
        self.enemy_stacks = dict(facts.enemy_stacks)
        self.lost_cities = facts.lost_cities
        self.objective = facts.objective
        self.is_before_attacks = facts.is_before_attacks

        turns_left = index.scenario.turns - facts.turn
        self.later = min(turns_left / _FULL_WORTH_TURNS, 1)
        """The share of its full worth that is left to whatever pays only in later turns."""
        self._has_another_turn = turns_left > 0
        self.enemy_replies = turns_left > 0 or command.side == PACT
        self._sites: dict[str, _Site] = {}
        self._target_worths: dict[str, float] = {}
        self._attack_worths: dict[tuple[str, Force], float] = {}
        self._stack_worths: dict[tuple[str, Stack], float] = {}

    # Attacking

    def hits_left_in(self, target: str) -> int:
        return sum(force.hits_left for force in self.enemy_stacks[target])

    def target_worth(self, target: str) -> float:
        """The worth of one hit on an enemy stack."""
        if target not in self._target_worths:
            doctrine = self._doctrine
            stack = self.enemy_stacks[target]
            worth = doctrine.hit * (1 + self.later) / 2
            if target in self._index.cities:
                hits_needed = self.hits_left_in(target) if retreats.stands_fast(self._index, target) else len(stack)
                worth += doctrine.city_hit / hits_needed
            elif len(stack) == 1:
                worth += doctrine.push
            if target in self._to_take:
                worth += doctrine.aim_target * self.later
            worth *= (1 - doctrine.off_aim) ** min(self._distances_to_aim.get(target, 0), _WIDE_OF_AIM)
            worth *= self._emphasis(target)
            self._target_worths[target] = worth
        return self._target_worths[target]

    def targets(self, area: str) -> list[str]:
        return [neighbour for neighbour in self._index.borders[area] if neighbour in self.enemy_stacks]

    def attack_worth(self, force: Force, area: str, target: str, aid: Aid = NO_AID) -> float:
        return hit_chance(self._index, force.attacker, area, target, aid) * self.target_worth(target)

    def best_attack_worth(self, force: Force, area: str) -> float:
        key = (area, force)
        if key not in self._attack_worths:
            worths = [self.attack_worth(force, area, target) for target in self.targets(area)]
            self._attack_worths[key] = max(worths, default=0)
        return self._attack_worths[key]

    # Standing

    def stack_worth(self, area: str, stack: Stack) -> float:
        """The worth of having these units in an area rather than none, with the better one in front."""
        if not stack:
            return 0
        worth = self._stack_worths.get((area, stack))
        if worth is None:
            worth = self._stack_worths[area, stack] = self._work_out_stack_worth(area, stack)
        return worth

    def front_worth(self, force: Force, area: str) -> float:
        """What a unit's attacks from an area are worth, in this turn and the next."""
        share = self._doctrine.attack_later if self._has_another_turn else 0
        if self.is_before_attacks and not force.is_hurried:
            share += self._doctrine.attack_now
        return share * self.best_attack_worth(force, area)

    def capture_worth(self, area: str) -> float:
        """The worth of taking an area, even if no unit stays in it."""
        if area in self._index.cities:
            worth = self._doctrine.capture if self.later == 1 else _LATE_CAPTURE
            return worth * (1 - _RETAKEN * self.chance_of_raid(area))
        return self._doctrine.ground * self.later

    def chance_of_raid(self, city: str) -> float:
        """The chance that the enemy's next turn would take a city that was left empty."""
        if not self.enemy_replies:
            return 0
        raid = min(self._doctrine.raid, 1)
        return {1: 1, 2: raid, 3: raid * _LONG_RAID}.get(self.distance_to_enemy(city), 0)

    def distance_to_enemy(self, area: str) -> int:
        return self._distances_to_enemy.get(area, _OUT_OF_REACH)

    def hits_from_neighbours(self, area: str) -> float:
        """The hits that the enemy could expect to give in an area, without moving."""
        index = self._index
        return sum(hit_chance(index, self.enemy_stacks[near][0].attacker, near, area) for near in self.targets(area))

    def cities_behind(self, area: str) -> list[str]:
        """The friendly cities beside an area that are no nearer the enemy than it is."""
        cities = [city for city in self._index.borders[area] if city in self._index.cities]
        distance = self.distance_to_enemy(area)
        return [city for city in cities if city not in self.lost_cities and self.distance_to_enemy(city) >= distance]

    def _work_out_stack_worth(self, area: str, stack: Stack) -> float:
        site = self._sites.get(area) or self._survey(area)
        hits_left = 0
        ratings = 0
        for force in stack:
            hits_left += force.hits_left
            ratings += force.rating
        worth = site.holding - site.trap * hits_left - site.remoteness * ratings
        if site.targets:
            attacks = [self.front_worth(force, area) for force in stack]
            best = max(attacks)
            worth += best + self._doctrine.second_rank * (sum(attacks) - best)
        if area in self._index.cities and self.enemy_replies:
            hits_to_clear = hits_left if retreats.stands_fast(self._index, area) else len(stack)
            chance_of_storm = _chance_of_at_least(hits_to_clear, site.expected_hits)
            worth += self._doctrine.city * self._emphasis(area) * self.chance_of_raid(area) * (1 - chance_of_storm)
            worth += site.garrison * sqrt(hits_left)
        return worth

    def _survey(self, area: str) -> _Site:
        doctrine = self._doctrine
        targets = tuple(self.targets(area))
        danger = _DANGER_BY_DISTANCE.get(self.distance_to_enemy(area), 0) if self.enemy_replies else 0
        approaches = [near for near in self._index.borders[area] if self.distance_to_enemy(near) == 1]
        expected_hits = self.hits_from_neighbours(area) + doctrine.approach * len(approaches)

        screened = sum(self._emphasis(city) for city in self.cities_behind(area))
        holding = danger * (doctrine.line + doctrine.screen * screened)
        holding -= doctrine.exposure * expected_hits * self.later
        if area in self.to_hold:
            holding += doctrine.aim_line * danger * self.later
        if area in self._facts.marked:
            holding -= _FALLOUT_COST
        trap = doctrine.trap * expected_hits * self.later if targets and self._is_trap(area) else 0
        if targets:
            expected_hits += _AIR_HITS
        garrison = doctrine.garrison * danger * self.later
        site = self._sites[area] = _Site(targets, holding, trap, self._remoteness(area), garrison, expected_hits)
        return site

    def _emphasis(self, area: str) -> float:
        return _KEY_CITY if area == self._key_city else 1

    def _is_trap(self, area: str) -> bool:
        """Whether a unit that was driven out would have no way back."""
        index = self._index
        if retreats.stands_fast(index, area):
            return False
        depth = index.depth[self._side]
        ways_back = [near for near in index.borders[area] if depth[near] >= depth[area]]
        return all(near in self.enemy_stacks or index.has_major_river(area, near) for near in ways_back)

    def _remoteness(self, area: str) -> float:
        if not self._has_another_turn:
            return 0
        doctrine = self._doctrine
        cost = doctrine.from_enemy * (self.distance_to_enemy(area) - 1)
        cost += doctrine.from_city * self._distances_to_city.get(area, 0)
        if self.objective:
            cost += doctrine.from_aim * self._index.distances[self.objective].get(area, 0) * self.later
        return cost

    @cached_property
    def _distances_to_enemy(self) -> dict[str, int]:
        return _distances_to(self._index, frozenset(self.enemy_stacks))

    @cached_property
    def _distances_to_aim(self) -> dict[str, int]:
        return _distances_to(self._index, frozenset(self._to_take))

    @cached_property
    def _distances_to_city(self) -> dict[str, int]:
        """To the nearest of NATO's own cities that the enemy controls, since the war is fought for those."""
        wanted = [city for city in self.lost_cities if self._index.territory[city] == NATO]
        return _distances_to(self._index, frozenset(wanted))


@lru_cache(_CACHED_GROUNDS)
def _distances_to(index: Index, areas: frozenset[str]) -> dict[str, int]:
    return distances(index.borders, areas)


def _chance_of_at_least(hits: int, expected: float) -> float:
    """A smooth guess, which is a half when as many hits are expected as are needed, less a half."""
    ratio = expected / (hits - 0.5)
    odds = ratio * ratio * ratio
    return odds / (1 + odds)
