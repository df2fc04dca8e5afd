"""What each of Red Storm Rising's house rules does to the balance: the cadet against itself, with that rule off."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from maproom.core.computer import suggest
from maproom.core.engine.match import Match
from maproom.core.games.red_storm.rules import victory
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from support.central_front import game_with

GAMES = 100


def rows(folder):
    settings = {"All on": HOUSE_RULES, "All off": ()}
    settings |= {f"Only {rule} off": tuple(each for each in HOUSE_RULES if each != rule) for rule in HOUSE_RULES}
    with ProcessPoolExecutor() as pool:
        for name, rules in settings.items():
            winners, leads = zip(*pool.map(partial(_play, rules), range(GAMES)), strict=True)
            lead = f"{statistics.mean(leads):.1f} ± {statistics.stdev(leads) / GAMES**0.5:.1f}"
            yield name, f"Pact {winners.count('pact')}, NATO {winners.count('nato')}; lead {lead}", None


def _play(rules, seed):
    match = Match.begin(game_with(*rules), seed=seed)
    while match.to_move:
        match = match.play(suggest(match, "cadet"))
    return match.result.winner, victory.lead(match.game.index, match.state)
