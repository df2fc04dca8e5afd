"""The history table and the bad players of No Retreat!"""

from benchmarks.histories import Fact, game_turns
from maproom.core.engine.game import FINISH
from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.maps.hex_map import distance

CHANNEL_TURN = 7
MOST = 0.51


def _reaches_the_channel(match):
    """Whether a German unit stands on the French coast by the end of that turn."""
    index = match.game.index
    channel = index.board.coast & index.board.lands(index.main_nation[ALLIED].lands)
    states = [ply.state for ply in match.plies if ply.state.turn <= CHANNEL_TURN]
    return any(units.occupied(index, state, GERMAN) & channel for state in states)


def _enters_the_capital(match):
    index = match.game.index
    return any(units.cities_held(index, ply.state, GERMAN) & index.board.capital for ply in match.plies)


def _ends_with_allies_in_germany(match):
    index = match.game.index
    return bool(units.cities_held(index, match.state, ALLIED) & index.germany)


def _rush(game, view, moves, random, is_time_up):
    """Sends each unit at the nearest enemy, and attacks all that it can. The cadet makes its other choices."""
    position = view.seen
    step = position.agenda[0]
    if step.name == "movement":
        return _charge(game.index, position, step.side, moves)
    if step.name in ("targets", "battles"):
        return next((move for move in moves if move.startswith(("target", "attack"))), FINISH)
    return cadet.choose(game, view, moves, random, is_time_up)


def _charge(index, position, side, moves):
    enemies = list(index.board.hexes(units.occupied(index, position, ENEMY[side])))

    def to_enemy(place):
        return min((distance(place, enemy) for enemy in enemies), default=0)

    hexes_by_unit = {}
    for move in moves:
        if move.startswith("move"):
            _, unit, place = move.split()
            if not units.full_hexes(index, position, unit) & index.board.bit[place]:
                hexes_by_unit.setdefault(unit, []).append(place)
    for unit, places in hexes_by_unit.items():
        nearest = min(places, key=to_enemy)
        if to_enemy(nearest) < to_enemy(position.at[unit]):
            return f"move {unit} {nearest}"
    return FINISH


FACTS = (
    Fact("the Germans reach the Channel by turn 7", _reaches_the_channel, least=MOST, scenarios="france-historical"),
    Fact("the Germans enter Paris", _enters_the_capital, least=MOST, scenarios="france-historical"),
    Fact("Warsaw falls", _enters_the_capital, least=MOST, scenarios="poland"),
    Fact("the Allies end with a German city", _ends_with_allies_in_germany, most=1 - MOST),
)
BAD_PLAYERS = {"rush": _rush}
SECONDS_A_TURN = 5
turns = game_turns
