"""Turns the costliest decisions of a player's game into puzzles."""

from maproom.core.analysis.performance import Performance
from maproom.core.engine import position_table
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match
from maproom.core.puzzles.judging import CLEAR_GAP, PlanJudge
from maproom.core.puzzles.puzzle import OWN_PREFIX, Puzzle, difficulty_of

_MOST_FROM_A_GAME = 2
_TITLE = "Your own mistake"


def puzzles_from(match: Match, performance: Performance, side: Side, played_on: str) -> list[Puzzle]:
    """The side's costliest plans, if they also fail clearly as a puzzle is judged. `with_own` gives them their ids."""
    puzzles = []
    for mistake in performance.mistakes(side)[:_MOST_FROM_A_GAME]:
        cost = PlanJudge(match.game, mistake.state).verdict(mistake.played, mistake.better).cost
        if cost < CLEAR_GAP:
            continue
        puzzle = Puzzle(
            id=OWN_PREFIX,
            title=_TITLE,
            goal=f"In your game of {played_on}, your plan here gave up {cost}%. Find a better one.",
            people=match.game.scenario.side(side).people,
            difficulty=difficulty_of(mistake.better, mistake.played, needs_long_search=False),
            options=dict(match.game.options),
            position=position_table.to_table(mistake.state),
            best=mistake.better,
            tempting=mistake.played,
        )
        puzzles.append(puzzle)
    return puzzles
