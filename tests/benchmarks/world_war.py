"""Cataclysm under self-play: who wins, whether there is a world war, and how the cadet fares against chance."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.registry import game_for
from maproom.scenarios import loader

GAME = game_for(loader.load_builtin("cataclysm"))
SELF_PLAY_GAMES = 120
GAMES_AGAINST_RANDOM = 40
TURN_OF_1943 = 6

# The targets
LEAST_SHARE_OF_WINS = 0.15
LEAST_SHARE_AGAINST_RANDOM = 0.9
MOST_SECONDS_PER_COUNTER = 1


class GameSummary(NamedTuple):
    """What is measured of one game."""

    winner: str | None
    war_by_1943: bool
    in_both_theatres: bool
    longest_counter: float
    """The most seconds that a side took, from the play of one counter to that of the next."""


def rows(folder):
    """Yields each measure's name, its figure, and whether it meets its target."""
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(_play, GAME.sides), range(SELF_PLAY_GAMES)))
        yield from _self_play_rows(games)
        for side in GAME.sides:
            games = pool.map(partial(_play, [side]), range(GAMES_AGAINST_RANDOM))
            wins = sum(game.winner == side for game in games)
            is_enough = wins >= LEAST_SHARE_AGAINST_RANDOM * GAMES_AGAINST_RANDOM
            yield f"cataclysm: {side} v random, of {GAMES_AGAINST_RANDOM}", str(wins), is_enough


def _self_play_rows(games):
    wins = Counter(game.winner for game in games)
    figure = ", ".join(f"{side or 'shared'} {wins[side]}" for side in (*GAME.sides, None))
    is_balanced = all(wins[side] >= LEAST_SHARE_OF_WINS * len(games) for side in GAME.sides)
    yield f"cataclysm: {len(games)} games", figure, is_balanced

    world_wars = sum(game.war_by_1943 and game.in_both_theatres for game in games)
    yield "cataclysm: a war by 1943-44, fought in both theatres", str(world_wars), world_wars > len(games) / 2

    longest = max(game.longest_counter for game in games)
    yield "cataclysm: longest counter", f"{longest:.2f} s", longest < MOST_SECONDS_PER_COUNTER


def _play(cadet_sides, seed):
    """Plays a game in which the cadet has some sides, and the rest move at random."""
    match = Match.begin(GAME, seed=seed)
    seconds = Counter()
    counters_played = 0
    while match.to_move:
        side = match.to_move
        if match.state.agenda[0].name in ("drawn", "played"):
            counters_played += 1
        started = time.process_time()
        match = match.play(choose_move(match, "cadet" if side in cadet_sides else "random"))
        seconds[side, counters_played] += time.process_time() - started

    first_battles = _first_battle_turns(match)
    theatres = GAME.scenario.map.parts().values()
    return GameSummary(
        winner=match.result.winner,
        war_by_1943=any(turn <= TURN_OF_1943 for turn in first_battles.values()),
        in_both_theatres=all(any(area.id in first_battles for area in theatre.areas) for theatre in theatres),
        longest_counter=max(seconds.values()),
    )


def _first_battle_turns(match):
    """For each area in which two powers fought, the turn in which they first did."""
    turns = {}
    for ply in match.plies:
        for event in ply.events:
            if isinstance(event, Fought) and all(event.powers):
                turns.setdefault(event.target, ply.state.turn)
    return turns
