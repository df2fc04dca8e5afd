"""How fast the rules play random games, and the staff its trials."""

import time
from random import Random

from maproom.core.ai.advisor import finish_trial
from maproom.core.computer import advisor_for
from support.games import france

GAMES = 2000


def rows(folder):
    game, random = france(), Random(1)

    def random_game():
        state = game.start()
        while moves := game.moves(state):
            state = game.apply(state, random.choice(moves))

    played = _rate(random_game)
    yield "Random General's Wargames", f"{played:.0f} a second", None
    tried = _rate(lambda: finish_trial(advisor_for(game).trial(game.start(), random)))
    yield "Staff trials of a whole campaign", f"{tried:.0f} a second, {tried / played:.1f}× random games", None


def _rate(deed):
    started = time.process_time()
    for _ in range(GAMES):
        deed()
    return GAMES / (time.process_time() - started)
