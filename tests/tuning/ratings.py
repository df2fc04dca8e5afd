"""Measures what Blitzkrieg France's levels, sides and options are worth in Elo points, and writes ratings.toml.

Each level is rated against the one above it at the even grade, on both sides. Sides and options are rated by games
between marshals.
"""

import math
from itertools import pairwise
from statistics import mean

from benchmarks.contests import GAMES_A_GRADE, GRADES, LOW_LUCK_PAIRS, LOW_LUCK_RIVALS, better_players_shares
from benchmarks.pairings import ANY, SCENARIO, Pairing, play_all

from maproom.core.analysis.ratings import POINTS_FOR_TENFOLD_ODDS
from maproom.scenarios.parts import DATA

BEST_LEVEL, BEST_RATING = "marshal", 1600
RATED_AGAINST = {"colonel": "marshal", "cadet": "marshal", "scout": "cadet", "random": "scout"}
LEVEL_PAIRS = {"colonel": 32, "cadet": LOW_LUCK_PAIRS, "scout": 12, "random": 12}  # the scout is slow

TEMPLATE = """\
# Written by `make tune ARGS=ratings`.

[ratings]
measured_on = "{scenario}"
levels = {{ {levels} }}
advantage = {advantage}
shifts = {{ handicap = [{handicap}], grade = {grades}, deployment = [{deployment}] }}
stretches = {{ low-luck = {low_luck:.2f} }}
"""


def main():
    printed_leads = [_german_lead(Pairing(grade=grade)) for grade in GRADES]
    deployed_leads = [_german_lead(Pairing(grade=grade, deployment=ANY)) for grade in GRADES]
    pairs = list(zip(printed_leads, deployed_leads, strict=True))
    deployment = mean(deployed - printed for printed, deployed in pairs)
    leads = [(printed + deployed - deployment) / 2 for printed, deployed in pairs]
    assert all(lower > higher for lower, higher in pairwise(leads)), leads
    text = TEMPLATE.format(
        scenario=SCENARIO,
        levels=", ".join(f"{level} = {round(rating)}" for level, rating in reversed(_level_ratings().items())),
        advantage=round(leads[0]),
        handicap=round(_german_lead(Pairing(handicap=True)) - leads[0]),
        grades=[round(lead - leads[0]) for lead in leads[1:]],
        deployment=round(deployment),
        low_luck=_low_luck_stretch(),
    )
    (DATA / "blitzkrieg" / "ratings.toml").write_text(text, "utf-8")
    print(text)


def _lead(shares):
    """The lead in Elo points that would give the mean of these shares."""
    share = mean(shares)
    return POINTS_FOR_TENFOLD_ODDS * math.log10(share / (1 - share))


def _german_lead(pairing):
    return _lead(score.luckless for score in play_all([(pairing, GAMES_A_GRADE)])[pairing])


def _level_ratings():
    ratings = {BEST_LEVEL: BEST_RATING}
    for level, better in RATED_AGAINST.items():
        ratings[level] = ratings[better] - _lead(better_players_shares(better, level, LEVEL_PAIRS[level]))
    return ratings


def _low_luck_stretch():
    with_dice = with_low_luck = 0
    for better, worse in LOW_LUCK_RIVALS:
        with_dice += _lead(better_players_shares(better, worse, LOW_LUCK_PAIRS))
        with_low_luck += _lead(better_players_shares(better, worse, LOW_LUCK_PAIRS, low_luck=True))
    return with_low_luck / with_dice
