"""The computer players against each other."""

import time
from collections import Counter

from maproom.core.bots import suggest
from maproom.core.match import Match
from support.games import france

GAMES = 200


def rows(folder):
    longest = 0
    for german, allied in [("cadet", "random"), ("random", "cadet"), ("random", "random"), ("cadet", "cadet")]:
        winners = Counter()
        for seed in range(GAMES):
            match = Match.begin(france(), seed=seed)
            while match.to_move:
                started = time.process_time()
                move = suggest(match, german if match.to_move == "german" else allied)
                longest = max(longest, time.process_time() - started)
                match = match.play(move)
            winners[match.result.winner] += 1
        figure = f"German {winners['german']}, Allied {winners['allied']}, drawn {winners[None]}"
        yield f"German {german} v Allied {allied}, {GAMES} games", figure, None
    yield "The longest think", f"{longest * 1000:.0f} ms", None
