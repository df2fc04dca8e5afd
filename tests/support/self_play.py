"""Whole games between computer players, for the benchmarks and the tuning of the long games."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from maproom.core.computer import ask, bot_for, bot_random
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.session.thinking import search_deadline

NO_RETREAT_SETUPS = (
    "dunkirk", "warsaw", "france", "france-historical", "france-1939", "poland", "poland-historical", "comintern",
)  # fmt: skip
LONG_GAMES = {
    "no-retreat": tuple(f"no-retreat-{setup}" for setup in NO_RETREAT_SETUPS),
    "red-storm": ("red-storm",),
    "cataclysm": ("cataclysm",),
}
"""Each one's scenarios."""


@cache
def game_of(scenario):
    return game_for(loader.load_builtin(scenario))


def scenarios_named(scenarios, name):
    """The one whose id ends in the name or, if there is none, all that contain it."""
    exact = [scenario for scenario in scenarios if name and scenario.endswith(name)]
    found = exact or [scenario for scenario in scenarios if name in scenario]
    if not found:
        raise SystemExit(f"there is no scenario {name}: choose from {', '.join(scenarios)}")
    return found


def play_timed(scenario, players, seed, seconds=None):
    """Plays a match in which each side is a level or a bot, with `seconds` for a move or else no limit.

    Returns it, and the CPU seconds that each choice took, by the index of its ply.
    """
    game = game_of(scenario)
    bots = {side: _bot(game, player) for side, player in players.items()}
    match = Match.begin(game, seed=seed)
    spent = {}
    while match.to_move:
        started = time.process_time()
        is_time_up = search_deadline(seconds) if seconds else None
        random = bot_random(seed, match.length)
        move = ask(bots[match.to_move], game, match.states_backwards(), match.lot, match.moves, random, is_time_up)
        ply = match.length
        match = match.play(move)
        spent[ply] = time.process_time() - started
    return match, spent


def shared_out(work, items, jobs):
    """As `map`, in that many processes. With one, it is in this process."""
    if jobs == 1:
        yield from map(work, items)
        return
    with ProcessPoolExecutor(jobs) as pool:
        yield from pool.map(work, items)


def _bot(game, player):
    return bot_for(game.scenario.game, player) if isinstance(player, str) else player
