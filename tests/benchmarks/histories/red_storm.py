"""The history table and the bad players of Red Storm Rising."""

from functools import partial
from statistics import mean

from benchmarks.histories import Fact, game_turns
from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.computer import bot_for
from maproom.core.games.red_storm.ai import cadet
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import NATO, PACT, SIDES

SECONDS_A_TURN = 5
turns = game_turns

OPENING_TURNS = 4
KEY_CITIES = {"HAM": "Hamburg", "FRA": "Frankfurt", "MCH": "Munich", "RUH": "The Ruhr", "BRU": "Brussels"}


def _first_aim(side, match):
    strategy = bot_for("red-storm", "colonel").strategy(match.game)
    view = match.game.view(match.game.start(), side)
    return aim_for(strategy, PhaseStart(side, view, match.lot)).id


def _first_to_fall(match):
    """Of one city on each axis. An aim is only drawn by lot; this shows where the Pact really broke in."""
    for ply in match.plies:
        for city in ("HAN", "FRA", "NUR"):
            if ply.state.control[city] == PACT:
                return match.game.index.areas[city].name
    return "none"


def _is_aim_plain(match):
    """Whether the Pact is further along its first aim than any other, as a watcher would see after the opening."""
    control = next(ply.state.control for ply in match.plies if ply.state.turn > OPENING_TURNS)
    aims = [aim for aim in match.game.index.armies[PACT].aims if aim.share]
    progress = {aim.id: mean(control[area] == PACT for area in aim.take) for aim in aims}
    own = progress.pop(_first_aim(PACT, match))
    return own > max(progress.values())


def _has_bridge(match):
    return any(ply.move.startswith("bridge") for ply in match.plies)


def _gas(match):
    """When the Pact first used it."""
    turns_with_gas = [ply.state.turn for ply in match.plies if PACT in ply.state.chemical]
    if not turns_with_gas:
        return "never"
    return "on turn 1" if turns_with_gas[0] == 1 else "later"


def _is_ever_held(side, areas, match):
    return any(ply.state.control[area] == side for ply in match.plies for area in areas)


def _rhine_banks(match):
    """The western one and the eastern one."""
    [rhine] = [river for river in match.game.scenario.map.rivers if river.name == "Rhine"]
    return rhine.bank, rhine.other_bank


FACTS = (
    *(Fact(f"the first aim of {side}", partial(_first_aim, side)) for side in SIDES),
    Fact(f"the Pact is furthest along its own aim after turn {OPENING_TURNS}", _is_aim_plain, least=2 / 3),
    Fact("a bridge is built", _has_bridge),
    Fact("the first of three cities to fall", _first_to_fall, most=0.7),
    Fact("the Pact uses gas", _gas, most=0.9),
    Fact("nuclear war", lambda match: match.state.declarer is not None, most=0.5),
    Fact("the Pact reaches the Rhine", lambda match: _is_ever_held(PACT, _rhine_banks(match)[1], match)),
    Fact("the Pact crosses the Rhine", lambda match: _is_ever_held(PACT, _rhine_banks(match)[0], match)),
    *(Fact(f"{name} falls", partial(_is_ever_held, PACT, [city])) for city, name in KEY_CITIES.items()),
    Fact("NATO takes Leipzig or Berlin", partial(_is_ever_held, NATO, ["LEI", "BER"])),
)


def _rush(game, view, moves, random, is_time_up):
    """Moves first, and sends every unit as far as it can towards the enemy's edge. The cadet does the rest."""
    if "begin movement" in moves:
        return "begin movement"
    if view.seen.agenda[0].name != "movement":
        return cadet.choose(game, view, moves, random, is_time_up)
    depth = game.index.depth[view.side]

    def ground_gained(move):
        if not move.startswith("move"):
            return 0
        _, unit, area = move.split()
        return depth[units.area_of(view.seen, unit)] - depth[area]

    best = max(moves, key=ground_gained)
    return best if ground_gained(best) > 0 else "done"


def _escalate(game, view, moves, random, is_time_up):
    """The cadet, but it declares whatever war it may, and makes every launch that it has."""
    declarations = [move for move in moves if move.startswith("declare")]
    launches = [move for move in moves if move.startswith("launch")]
    return cadet.choose(game, view, declarations or launches or moves, random, is_time_up)


BAD_PLAYERS = {"rush": _rush, "escalate": _escalate}
