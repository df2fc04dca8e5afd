"""The analysis of the long games: how quick it is, and how true its chances are between colonels.

`long_reviews:red-storm:40` measures one scenario, on that many games.
"""

import time
from statistics import fmean

from maproom.core.analysis.course import Course
from maproom.core.analysis.estimates import estimate_of
from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.review import Review, strategy_of
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.screens.review.report import battle_report

SCENARIOS = ("no-retreat-dunkirk", "no-retreat-france-historical", "red-storm", "cataclysm")
FIRST_SEED = 71_000  # none that the values were fitted on
BANDS = ((0, 0.2), (0.2, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01))
REPORT_SECONDS = 60
ESTIMATE_SECONDS = 2
FEWEST_TRIALS = 5


def rows(folder, scenario=None, games=20):
    for name in [scenario] if scenario else SCENARIOS:
        game = game_for(loader.load_builtin(name))
        matches = [played(game, FIRST_SEED + number) for number in range(int(games))]
        yield from calibration(name, matches)
        yield report_time(name, max(matches, key=lambda match: match.length))
        yield estimate_trials(name, matches[0])


def played(game, seed):
    match = Match.begin(game, seed=seed, seats=dict.fromkeys(game.sides, "colonel"))
    while not match.result:
        match = match.play(choose_move(match, "colonel"))
    return match


def forecasts(match):
    """Each side's chance at the start of each turn, with its share of the result."""
    review = Review.of_save(match)
    course = Course(review, strategy_of(match.game), review.milestones)
    for side in match.game.sides:
        *chances, result = course.of(side)
        yield from ((chance, result) for chance in chances)


def calibration(name, matches):
    pairs = [pair for match in matches for pair in forecasts(match)]
    bands = []
    for low, high in BANDS:
        band = [pair for pair in pairs if low <= pair[0] < high]
        if band:
            said, won = (fmean(column) for column in zip(*band, strict=True))
            bands.append(f"{said:.0%} won {won:.0%} ({len(band)})")
    yield f"{name}: chances at each turn of {len(matches)} games", ", ".join(bands), None

    even = 1 / len(matches[0].game.sides)
    error = fmean((chance - result) ** 2 for chance, result in pairs)
    even_error = fmean((even - result) ** 2 for _, result in pairs)
    yield f"{name}: Brier score, against even chances", f"{error:.3f}, {even_error:.3f}", error < even_error


def report_time(name, match):
    start = time.process_time()
    analysis = analysis_of(Review.of_save(match))
    for _ in analysis.work(lambda: None):
        pass
    battle_report(analysis)
    seconds = time.process_time() - start
    return f"{name}: a report on {match.length:,} moves", f"{seconds:.0f} s", seconds < REPORT_SECONDS


def estimate_trials(name, match):
    """From the start of a turn in the middle of the game, so that each trial is a whole turn."""
    milestones = Review.of_save(match).milestones
    middle = Match.begin(match.game, seed=match.seed)
    middle = middle.continued(match.record[middle.length : milestones[len(milestones) // 2].plies])
    deadline = time.process_time() + ESTIMATE_SECONDS
    estimate = estimate_of(middle, middle.to_move)
    estimate.refine(lambda: time.process_time() > deadline)
    return f"{name}: an estimate's trials in 2 s", str(estimate.trials), estimate.trials >= FEWEST_TRIALS
