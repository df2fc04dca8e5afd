"""Checks the puzzles against today's valuation, and against whole games that the computer plays on from both plans."""

from math import sqrt
from statistics import fmean, stdev

from maproom.core.computer import choose_move
from maproom.core.engine.match import Match, Origin
from maproom.core.puzzles.judging import judge_for
from maproom.scenarios import loader, puzzle_sets
from mining.candidates import is_explained, obvious_plans, score

LEVEL = "colonel"


def played_out(judge, plan, seed):
    match = Match.begin(judge.game, seed=seed, origin=Origin(judge.state))
    for move in plan:
        match = match.play(move)
    while match.result is None:
        match = match.play(choose_move(match, LEVEL))
    return score(match.result, judge.side)


def audit(games=4):
    """Returns whether every obvious plan fails, and every answer has a reason. `games` are played from each plan."""
    spoilt = []
    unexplained = []
    promised = []
    gains = []
    for puzzle_set in puzzle_sets.builtin_sets():
        scenario = loader.from_data(puzzle_set.scenario, "a set of puzzles")
        for puzzle in puzzle_set.puzzles:
            judge = judge_for(puzzle, scenario)
            obvious = [puzzle.tempting, *(plan.moves for plan in obvious_plans(judge.game, judge.state))]
            if any(judge.verdict(plan, puzzle.best).is_pass for plan in obvious):
                spoilt.append(puzzle.id)
            if not is_explained(judge, puzzle.best, puzzle.tempting):
                unexplained.append(puzzle.id)
            promised.append(judge.verdict(puzzle.tempting, puzzle.best).cost)
            for _ in range(games):
                seed = len(gains)
                gains.append(100 * (played_out(judge, puzzle.best, seed) - played_out(judge, puzzle.tempting, seed)))

    print(f"{len(promised)} puzzles. An obvious plan passes in: {', '.join(spoilt) or 'none'}")
    print(f"The answer gives no reason in: {', '.join(unexplained) or 'none'}")
    print(f"By the valuation, the best plan gains {fmean(promised):.1f}% on average, and at least {min(promised)}%")
    if gains:
        error = stdev(gains) / sqrt(len(gains))
        print(f"In {len(gains)} pairs of games between {LEVEL}s, it gains {fmean(gains):.1f}% ± {error:.1f}")
    return not spoilt and not unexplained
