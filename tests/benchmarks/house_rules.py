"""What each of Red Storm Rising's house rules does to the balance: the cadet against itself, with that rule off."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from typing import NamedTuple

from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.red_storm.rules import victory
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from support.central_front import game_with

GAMES = 100  # for each row


class Ending(NamedTuple):
    winner: str | None
    pact_lead: int


def rows(folder):
    """A row for each set of house rules: its name, its results, and no target."""
    with ProcessPoolExecutor() as pool:
        for name, rules in _rule_sets().items():
            endings = list(pool.map(partial(_play, rules), range(GAMES)))
            yield name, _summary(endings), None


def _rule_sets():
    rule_sets = {"All on": HOUSE_RULES, "All off": ()}
    for left_out in HOUSE_RULES:
        rule_sets[f"Only {left_out} off"] = tuple(rule for rule in HOUSE_RULES if rule != left_out)
    return rule_sets


def _play(rules, seed):
    match = Match.begin(game_with(*rules), seed=seed)
    while match.to_move:
        match = match.play(choose_move(match, "cadet"))
    return Ending(match.result.winner, victory.pact_lead(match.game.index, match.state))


def _summary(endings):
    """Each side's wins, and the Pact's mean lead with its standard error."""
    winners = [ending.winner for ending in endings]
    leads = [ending.pact_lead for ending in endings]
    standard_error = statistics.stdev(leads) / sqrt(len(leads))
    wins = f"Pact {winners.count('pact')}, NATO {winners.count('nato')}"
    return f"{wins}; lead {statistics.mean(leads):.1f} ± {standard_error:.1f}"
