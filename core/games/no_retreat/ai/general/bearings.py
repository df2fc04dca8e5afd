"""The pull of a side's aim on each of its units, wherever the others are."""

from collections import defaultdict
from functools import cached_property

from maproom.core.ai.strategy import Aim
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general import aims
from maproom.core.games.no_retreat.ai.general.ground import Distances, rough_hexes
from maproom.core.games.no_retreat.ai.general.stakes import Stakes
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, mobility, units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position
from maproom.core.maps.hex_map import distance

# Germany. In hexes, how much further off a city seems if it is not one of the aim's.
_MOBILE_DETOUR = 10
_SICKLE_DETOUR = 18
_FOOT_DETOUR = 3
_MINOR_CITY_DETOUR = 2
_FORTIFIED_DETOUR = 6
_UNDEFENDED_DETOUR = 2  # one unit is enough to take it
_ENEMY_DETOUR = 6  # likewise for an enemy stack, which the infantry is to pin and wear down
_MOBILE_PACE = 0.12  # in VP a hex, as are the rest
_FOOT_PACE = 0.09

# The Allies
_BEST_DISTANCE = 2  # from the enemy: out of contact, but in the way
_PULL_TO_FRONT = 0.04
_PULL_TO_AIM = 0.03
_PULL_TO_EXIT = 0.08
_FURTHEST_USEFUL_EXIT = 8
_ROLL_SHARE = 0.55  # of an evacuation's worth, since it takes a card and may fail
_EAGER_SERVICE_SHARE = 0.7  # of a unit's worth in the field, to a side whose aim is to save it
_DOOMED_SERVICE_SHARE = 0.3  # likewise, if it has lost full supply


class Bearings:
    """Germany makes for the cities that it lacks. The Allies stand in its way, or make for an exit."""

    def __init__(self, index: Index, position: Position, side: Side, aim: Aim | None, stakes: Stakes) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._aim = aim
        self._stakes = stakes
        self._objectives = aims.objectives(index, aim)
        is_sickle_cut = aim is not None and aim.id == aims.SICKLE_CUT
        self._mobile_detour = _SICKLE_DETOUR if is_sickle_cut else _MOBILE_DETOUR
        self._known: dict[tuple[str, str], float] = {}

    def of(self, unit: str, place: str) -> float:
        key = (unit, place)
        if key not in self._known:
            self._known[key] = self._advance(unit, place) if self._side == GERMAN else self._defence(unit, place)
        return self._known[key]

    def evacuation_gain(self, unit: str) -> float:
        """What the Allies would gain if a unit left now: its VP, less what it could still do."""
        position = self._position
        service = self._stakes.service(unit)
        if unit in position.limited or unit in position.unsupplied:
            service *= _DOOMED_SERVICE_SHARE
        elif self._aim and self._aim.id == aims.SAVE_THE_ARMY:
            service *= _EAGER_SERVICE_SHARE
        return -self._index.scenario.victory.evacuated - service

    def is_leaving(self, unit: str) -> bool:
        """Whether an Allied unit would evacuate at the next chance, if it were on an exit."""
        if not self._stakes.turns_left or not evacuation.is_allowed(self._index, self._position, unit):
            return False
        return self.evacuation_gain(unit) > 0

    def city_ahead(self, unit: str, place: str) -> str | None:
        """The city that draws a German unit in a hex most."""
        detours = self._detours(self._mobile_detour if unit in self._index.mobile else _FOOT_DETOUR)
        return min(detours, key=lambda city: detours[city] + distance(place, city), default=None)

    def _advance(self, unit: str, place: str) -> float:
        if not self._stakes.turns_left:
            return 0
        if unit in self._position.unsupplied:
            return -_MOBILE_PACE * self._to_supplied.of(place)
        if unit in self._index.mobile:
            return -_MOBILE_PACE * self._mobile_march.of(place)
        return -_FOOT_PACE * self._foot_march.of(place)

    def _defence(self, unit: str, place: str) -> float:
        if not self._stakes.turns_left:
            return 0
        value = -_PULL_TO_FRONT * max(0, self._to_enemy.of(place) - _BEST_DISTANCE)
        value -= _PULL_TO_AIM * self._to_posts.of(place)
        if not self.is_leaving(unit):
            return value
        gain = self.evacuation_gain(unit)
        to_exit = self._to_exits.of(place)
        if to_exit == 0:
            is_free = self._index.board.bit[place] & self._dynamo_beaches
            return value + gain * (1 if is_free else _ROLL_SHARE)
        if self._stakes.turns_left == 1:  # too late to get any nearer
            return value
        return value - gain * _PULL_TO_EXIT * min(to_exit, _FURTHEST_USEFUL_EXIT)

    @cached_property
    def _enemies(self) -> Hexes:
        return units.hexes_of(self._index, self._position, units.at_war(self._index, self._position, ENEMY[self._side]))

    @cached_property
    def _pockets(self) -> Hexes:
        """The hexes of the side's units that have no supply. The rest of the army makes for them."""
        cut_off = self._position.unsupplied.intersection(self._index.army[self._side])
        return units.hexes_of(self._index, self._position, cut_off)

    @cached_property
    def _to_supplied(self) -> Distances:
        """The way for a unit to break out."""
        supplied = units.occupied(self._index, self._position, self._side) & ~self._pockets
        return Distances(self._index.board, {0: supplied | self._index.germany}, self._enemies)

    @cached_property
    def _mobile_march(self) -> Distances:
        return self._march(self._mobile_detour, mobile=True)

    @cached_property
    def _foot_march(self) -> Distances:
        return self._march(_FOOT_DETOUR, mobile=False)

    def _march(self, detour: int, *, mobile: bool) -> Distances:
        """To Germany's pockets and the cities that it lacks, round the enemy where that is shorter than through him."""
        index = self._index
        board = index.board
        forts = units.hexes_of(index, self._position, index.forts) & ~board.capital
        neutral = units.lands_of(index, self._position.neutrals)
        sources: dict[int, Hexes] = defaultdict(int)
        for place, extra_hexes in self._detours(detour).items():
            sources[extra_hexes] |= board.bit[place]
        sources[0] |= self._pockets
        if not mobile:
            sources[_ENEMY_DETOUR] |= self._enemies & ~board.in_or_beside(forts)
        slow = rough_hexes(board, mobile, mobility.treats_forest_as_clear(self._position, GERMAN))
        slow |= board.in_or_beside(self._enemies)
        return Distances(board, sources, forts | neutral, slow)

    def _detours(self, detour: int) -> dict[str, int]:
        """How much further off than it is each city seems, of those that Germany could take."""
        index = self._index
        board = index.board
        fortified = board.in_or_beside(units.hexes_of(index, self._position, index.forts))
        wanted = units.cities_held(index, self._position, ALLIED) & ~units.lands_of(index, self._position.neutrals)
        defended = board.in_or_beside(self._enemies)
        detours = dict.fromkeys(board.hexes(wanted), 0)
        for place in board.hexes(wanted & ~self._objectives):
            detours[place] = detour
            if self._stakes.cities[place] <= 1:
                detours[place] += _MINOR_CITY_DETOUR
            if board.bit[place] & fortified:
                detours[place] += _FORTIFIED_DETOUR
            if not board.bit[place] & defended:
                detours[place] += _UNDEFENDED_DETOUR
        return detours

    @cached_property
    def _to_enemy(self) -> Distances:
        return Distances(self._index.board, {0: self._enemies})

    @cached_property
    def _to_posts(self) -> Distances:
        """To the capital, or to any of the aim's cities that is still held."""
        held = self._objectives & units.cities_held(self._index, self._position, ALLIED)
        return Distances(self._index.board, {0: held | self._index.board.capital})

    @cached_property
    def _to_exits(self) -> Distances:
        return Distances(self._index.board, {0: evacuation.exit_hexes(self._index) & ~self._enemies}, self._enemies)

    @cached_property
    def _dynamo_beaches(self) -> Hexes:
        index = self._index
        dynamo = units.hexes_of(index, self._position, index.with_trait("dynamo"))
        return index.board.in_or_beside(dynamo)
