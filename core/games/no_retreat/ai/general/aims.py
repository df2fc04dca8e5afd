"""What each side may set out to do in a campaign. The cities that an aim means are read from the map."""

from collections.abc import Iterator

from maproom.core.ai.strategy import Aim
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general.ground import Distances
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation, units
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import Position

SICKLE_CUT = "sickle-cut"
BORDERLANDS = "borderlands"
CAPITAL = "capital"
FORWARD_LINE = "forward-line"
HOLD_BACK = "hold-back"
SAVE_THE_ARMY = "save-the-army"

_LIKELY = 3  # the share of an aim that history chose
_LEAST_PORTS_FOR_A_COAST = 2
_TURNS_TO_TAKE_THE_CAPITAL = 4
_TURNS_FOR_A_PUSH = 4
_TURNS_TO_EVACUATE = 5  # with more to come, it is too soon to give up
_NEAR = 3  # in hexes
_WEIGHT_OF_SHARE = 0.2


def aims_of(index: Index, side: Side) -> list[Aim]:
    """Those that the map allows. The last of them always works."""
    return list(_german_aims(index) if side == GERMAN else _allied_aims(index))


def _german_aims(index: Index) -> Iterator[Aim]:
    has_coast = index.board.ports.bit_count() >= _LEAST_PORTS_FOR_A_COAST
    if has_coast:
        yield Aim(SICKLE_CUT, "a sickle cut to the sea", _LIKELY)
    if _borderland_cities(index):
        yield Aim(BORDERLANDS, f"a push through {_borderland_name(index)}")
    yield Aim(CAPITAL, f"a drive on {_capital_name(index)}", 1 if has_coast else _LIKELY)


def _allied_aims(index: Index) -> Iterator[Aim]:
    if _borderland_cities(index):
        yield Aim(FORWARD_LINE, f"a forward line in {_borderland_name(index)}", _LIKELY)
    if evacuation.exit_hexes(index):
        yield Aim(SAVE_THE_ARMY, "saving the army")
    yield Aim(HOLD_BACK, f"holding back to guard {_capital_name(index)}")


def works(index: Index, position: Position, aim: Aim) -> bool:
    """Whether an aim has anything left to take or to hold, and whether it is the time for it."""
    allied = units.cities_held(index, position, ALLIED)
    turns_left = index.scenario.calendar.last - position.turn
    has_time = turns_left >= _TURNS_TO_TAKE_THE_CAPITAL
    if aim.id == SAVE_THE_ARMY:
        return turns_left <= _TURNS_TO_EVACUATE
    if aim.id == SICKLE_CUT:
        return has_time and allied & index.board.ports == index.board.ports
    if aim.id == BORDERLANDS:
        has_stalled = position.turn - index.scenario.calendar.first >= _TURNS_FOR_A_PUSH
        return has_time and not has_stalled and bool(allied & _borderland_cities(index))
    if aim.id == FORWARD_LINE:
        return bool(allied & _borderland_cities(index))
    return True


def objectives(index: Index, aim: Aim | None) -> Hexes:
    """The cities that an aim is to take or to hold."""
    aim_id = aim.id if aim else CAPITAL
    if aim_id == SICKLE_CUT:
        return _port_nearest_capital(index)
    if aim_id == SAVE_THE_ARMY:
        return index.board.ports or index.board.capital
    if aim_id in (BORDERLANDS, FORWARD_LINE):
        return _borderland_cities(index)
    return index.board.capital


def suitability(index: Index, position: Position, side: Side, aim: Aim) -> float:
    """The share of a side's units that are near an aim's cities. Until any are, the likeliest aim suits best."""
    army = units.occupied(index, position, side)
    near = army & index.board.within(objectives(index, aim), _NEAR)
    return near.bit_count() / max(1, army.bit_count()) + aim.share * _WEIGHT_OF_SHARE


def distance_of_goals(index: Index, plan: str, aim: Aim | None) -> int:
    """How far a secret plan's goals lie from an aim's cities, in all."""
    distances = Distances(index.board, {0: objectives(index, aim)})
    goals = index.plans[plan].goals
    return sum(distances.of(city.hexes[0]) for city in index.board.cities if city.id in goals)


def _port_nearest_capital(index: Index) -> Hexes:
    """A cut to this port leaves the others, and the armies that stand before them, on its far side."""
    board = index.board
    return board.bit[min(board.hexes(board.ports), key=Distances(board, {0: board.capital}).of)]


def _borderland_cities(index: Index) -> Hexes:
    """The major cities of the minor allies who fight abroad too; with no such ally, all but the capital."""
    board = index.board
    major = board.mask(place for place, city in board.city_at.items() if city.size == "major")
    major &= ~board.capital & ~index.germany
    allies = [nation.id for nation in index.nations.values() if nation.role == "minor" and not nation.stays_home]
    if allies:
        return major & units.lands_of(index, allies)
    to_germany = Distances(board, {0: index.germany})
    capital_distance = min(map(to_germany.of, board.hexes(board.capital)), default=0)
    return board.mask(place for place in board.hexes(major) if to_germany.of(place) <= capital_distance)


def _borderland_name(index: Index) -> str:
    land = index.board.land_of[next(index.board.hexes(_borderland_cities(index)))]
    if land in index.main_nation[ALLIED].lands:
        return "the border cities"
    return next(each.name for each in index.scenario.map.lands if each.id == land)


def _capital_name(index: Index) -> str:
    return next((city.name for city in index.board.cities if city.capital), "the heartland")
