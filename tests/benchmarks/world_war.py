"""Cataclysm under self-play: who wins, whether there is a world war, and how the cadet fares against chance."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from maproom.core.computer import suggest
from maproom.core.engine.match import Match
from maproom.core.games.cataclysm.rules.events import Fought
from maproom.core.registry import game_for
from maproom.scenarios import loader

GAMES, AGAINST_RANDOM = 120, 40
TURN_OF_1943 = 6
GAME = game_for(loader.load_builtin("cataclysm"))


class Played(NamedTuple):
    winner: str | None
    war_by_1943: bool
    in_both_theatres: bool
    longest_counter: float


def rows(folder):
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(_play, GAME.sides), range(GAMES)))
        wins = Counter(game.winner for game in games)
        figure = ", ".join(f"{side or 'shared'} {wins[side]}" for side in (*GAME.sides, None))
        yield f"cataclysm: {GAMES} games", figure, min(wins[side] for side in GAME.sides) >= 0.15 * GAMES
        wars = sum(game.war_by_1943 and game.in_both_theatres for game in games)
        yield "cataclysm: a war by 1943-44, fought in both theatres", str(wars), wars > GAMES / 2
        longest = max(game.longest_counter for game in games)
        yield "cataclysm: longest counter", f"{longest:.2f} s", longest < 1
        for side in GAME.sides:
            won = sum(game.winner == side for game in pool.map(partial(_play, [side]), range(AGAINST_RANDOM)))
            yield f"cataclysm: {side} v random, of {AGAINST_RANDOM}", str(won), won >= 0.9 * AGAINST_RANDOM


def _play(cadets, seed):
    match, spent, counter = Match.begin(GAME, seed=seed), Counter(), 0
    while side := match.to_move:
        counter += match.state.agenda[0].name in ("drawn", "played")
        started = time.process_time()
        match = match.play(suggest(match, "cadet" if side in cadets else "random"))
        spent[side, counter] += time.process_time() - started
    battles = [
        (ply.state.turn, event.target)
        for ply in match.plies
        for event in ply.events
        if isinstance(event, Fought) and all(event.powers)
    ]
    theatres = ({area.id for area in part.areas} for part in GAME.scenario.map.parts().values())
    return Played(
        match.result.winner,
        any(turn <= TURN_OF_1943 for turn, _ in battles),
        all(any(target in theatre for _, target in battles) for theatre in theatres),
        max(spent.values()),
    )
