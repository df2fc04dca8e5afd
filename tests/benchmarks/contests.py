"""Whether Blitzkrieg France's grades, deployments and low luck give the contests that they promise."""

import statistics
from itertools import pairwise
from random import Random

from benchmarks.pairings import ANY, DEPLOYMENTS, Pairing, figure, mean_and_error, play_all

GRADES = range(11)
EVEN_GRADE = 5
GAMES_A_GRADE = 32
WANTED_SHARES = {EVEN_GRADE: 0.5, GRADES[-1]: 0.1}
TOLERANCE = 0.05
LONGEST_STEP = 0.16  # twice the mean step

DEPLOYMENTS_SAMPLED = 16
GAMES_A_DEPLOYMENT = 12
WIDEST_SPREAD = 0.05  # less than a grade's step

LOW_LUCK_RIVALS = (("marshal", "cadet"), ("colonel", "cadet"))
LOW_LUCK_PAIRS = 64


def rows(folder, only=""):
    if only in "grades":
        yield from _grade_rows("the printed opening", 0)
        yield from _grade_rows("deployments", ANY)
    if only in "fairness":
        yield _fairness_row()
    if only in "low luck":
        for better, worse in LOW_LUCK_RIVALS:
            yield _low_luck_row(better, worse)


def _grade_rows(name, deployment):
    results = play_all((Pairing(grade=grade, deployment=deployment), GAMES_A_GRADE) for grade in GRADES)
    means = []
    for pairing, scores in results.items():
        shares = [score.luckless for score in scores]
        means.append(statistics.mean(shares))
        wanted = WANTED_SHARES.get(pairing.grade)
        verdict = None if wanted is None else abs(means[-1] - wanted) <= TOLERANCE
        yield f"German share at grade {pairing.grade}, from {name}", figure(shares), verdict
    steps = [lower - higher for lower, higher in pairwise(means)]
    is_steady = min(steps) > 0 and max(steps) <= LONGEST_STEP
    yield f"A step between grades, from {name}", f"{min(steps):.0%} to {max(steps):.0%}", is_steady


def _fairness_row():
    """The spread of the deployments' true shares: that of their means, less what the sampling adds to it."""
    sample = Random(0).sample(DEPLOYMENTS, DEPLOYMENTS_SAMPLED)
    results = play_all((Pairing(grade=EVEN_GRADE, deployment=number), GAMES_A_DEPLOYMENT) for number in sample)
    measured = [mean_and_error([score.luckless for score in scores]) for scores in results.values()]
    means = [mean for mean, _ in measured]
    sampling_variance = statistics.mean(error**2 for _, error in measured)
    spread = max(statistics.variance(means) - sampling_variance, 0) ** 0.5
    text = f"{spread:.1%}; the means run from {min(means):.0%} to {max(means):.0%}"
    return f"Standard deviation between deployments, at grade {EVEN_GRADE}", text, spread <= WIDEST_SPREAD


def better_players_shares(better, worse, games, *, low_luck=False):
    """The better level's share of each pair of games at the even grade, one on each side, with the luck taken out."""
    as_german = Pairing(better, worse, EVEN_GRADE, ANY, low_luck)
    as_allied = Pairing(worse, better, EVEN_GRADE, ANY, low_luck)
    results = play_all([(as_german, games), (as_allied, games)])
    pairs = zip(results[as_german], results[as_allied], strict=True)
    return [(first.luckless + 1 - second.luckless) / 2 for first, second in pairs]


def _low_luck_row(better, worse):
    with_dice = better_players_shares(better, worse, LOW_LUCK_PAIRS)
    with_low_luck = better_players_shares(better, worse, LOW_LUCK_PAIRS, low_luck=True)
    text = f"{figure(with_low_luck)}; with plain dice, {figure(with_dice)}"
    return f"The {better}'s share against the {worse}, with low luck", text, None
