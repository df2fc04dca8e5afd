"""What a puzzle says at each stage, for the screen and line mode alike."""

from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import capitalised
from maproom.core.engine.game import FINISH, Move
from maproom.core.puzzles.judging import TOLERANCE
from maproom.core.puzzles.puzzle import DIFFICULTIES
from maproom.core.registry import presenter_for
from maproom.tui.session.performance_text import plan_text
from maproom.tui.session.puzzles.collection import OpenPuzzle

_Plan = Sequence[Move]

_MOST_REASONS = 2


class PuzzleCards:
    def __init__(self, opened: OpenPuzzle) -> None:
        self._puzzle = opened.puzzle
        self._judge = opened.judge
        self._is_daily = opened.daily_of is not None
        self._presenter = presenter_for(opened.judge.game)
        self._view = opened.judge.game.view(opened.judge.state, opened.judge.side)

    def goal(self) -> Card:
        puzzle = self._puzzle
        side = self._judge.game.scenario.side(self._judge.side)
        kind = "Daily puzzle" if self._is_daily else "Puzzle"
        blocks = (
            Note(f"{kind} {puzzle.id}, {DIFFICULTIES[puzzle.difficulty]}", "quiet"),
            Note(f"You lead the {side.people}.", "strong", side.id),
            Note(puzzle.goal),
            Note(
                f"No dice are rolled. A plan passes if its winning chances are within {TOLERANCE}% of the best.",
                "quiet",
            ),
            *self._options(),
        )
        return Card(puzzle.title, blocks)

    def planned(self, plan: _Plan) -> Card:
        return Card("Your plan", (_plan_note(plan),))

    def passed(self, plan: _Plan) -> Card:
        puzzle = self._puzzle
        cost = self._judge.verdict(plan, puzzle.best).cost
        if set(plan) == set(puzzle.best):
            praise = "That is the best plan."
        elif cost < 0:
            praise = "That beats the staff's own plan."
        else:
            praise = "That is about as good as the best plan."
        figures = self._chances({"Your plan": plan, "Best known": puzzle.best, self._tempting_label: puzzle.tempting})
        reasons = self._why_better(plan, puzzle.tempting)
        return Card("Solved", (Note(praise, "strong"), *reasons, *figures, self._tempting_note()))

    def failed(self, plan: _Plan) -> Card:
        """It keeps the answer back."""
        cost = self._judge.verdict(plan, self._puzzle.best).cost
        figures = self._chances({"Your plan": plan, "Best known": self._puzzle.best})
        return Card("There is better", (Note(f"That gives up {cost}%.", "warning"), *figures, _plan_note(plan)))

    def answer(self, plan: _Plan) -> Card:
        """Sets the best plan against the player's, if they have made one that fails, or else the tempting one."""
        best = self._puzzle.best
        label, worse, worse_note = self._tempting_label, self._puzzle.tempting, self._tempting_note()
        if plan and not self._judge.verdict(plan, best).is_pass:
            label, worse, worse_note = "Your plan", tuple(plan), _compared_note("Yours", plan)
        figures = self._chances({"Best known": best, label: worse})
        return Card("The answer", (_plan_note(best), *self._why_better(best, worse), *figures, worse_note))

    @property
    def _tempting_label(self) -> str:
        return "In your game" if self._puzzle.is_own else "Obvious plan"

    def _tempting_note(self) -> Note:
        return _compared_note("Played" if self._puzzle.is_own else "Obvious", self._puzzle.tempting)

    def _why_better(self, plan: _Plan, worse: _Plan) -> Iterator[Note]:
        for advantage in self._presenter.advantages(self._view, plan, worse)[:_MOST_REASONS]:
            yield Note(advantage)

    def _chances(self, plans: dict[str, _Plan]) -> Iterator[Block]:
        yield Note("Winning chances", "quiet")
        for label, plan in plans.items():
            yield Figure(label, (f"{self._judge.chance(plan)}%",))

    def _options(self) -> Iterator[Note]:
        game = self._judge.game
        changed = []
        for option in game.scenario.options:
            value = game.options[option.id]
            if value != option.default:
                changed.append(option.name.lower() if option.is_switch else f"{option.name.lower()} {value}")
        if changed:
            yield Note(f"Our own options: {', '.join(changed)}.", "quiet")


def _plan_note(plan: _Plan) -> Note:
    return Note(f"{capitalised(_orders(plan))}.", "strong")


def _compared_note(label: str, plan: _Plan) -> Note:
    """Names the plan that the reasons are measured against."""
    return Note(f"{label}: {_orders(plan)}.", "quiet")


def _orders(plan: _Plan) -> str:
    return "do nothing" if set(plan) == {FINISH} else plan_text(plan)
