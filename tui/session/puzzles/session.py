"""One puzzle being solved. Its match is never saved, and stops short of the plan's last move, so no die is rolled."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from maproom.core.display.journal import Report
from maproom.core.display.scene import Card, Note
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import Match, Origin
from maproom.core.puzzles.progress import PuzzleProgress
from maproom.scenarios.puzzle_sets import today
from maproom.tui.session.puzzles.cards import PuzzleCards
from maproom.tui.session.puzzles.collection import Collection, OpenPuzzle
from maproom.tui.session.puzzles.listing import streak_sentence
from maproom.tui.session.thinking import think
from maproom.tui.session.unsaved import UnsavedSession

Stage = Literal["goal", "planning", "planned", "passed", "failed", "answer"]
"""A plan that is "planned" is whole, and has yet to be judged."""


class PuzzleSession(UnsavedSession):
    """At every stage but planning, `report` has a card to read beside the puzzle's own position."""

    has_shortcuts = False

    def __init__(self, collection: Collection, opened: OpenPuzzle) -> None:
        self.collection = collection
        self.puzzle = opened.puzzle
        self.cards = PuzzleCards(opened)
        self._opened = opened
        self._judge = opened.judge
        self._start = Match.begin(opened.judge.game, seed=0, origin=Origin(opened.judge.state))
        self._has_passed = False
        self._whole_plan: tuple[Move, ...] = ()
        self.drawn_plan: tuple[Move, ...] = ()
        """The plan that goes with the card."""
        self.stage: Stage = "goal"
        self._card: Card | None = self.cards.goal()
        super().__init__(self._start)

    @property
    def humans(self) -> list[Side]:
        return [self._judge.side]

    @property
    def advice_refusal(self) -> str:
        return "a puzzle has no hints or estimates"

    @property
    def is_judged(self) -> bool:
        return self.stage in ("passed", "failed", "answer")

    # Making the plan

    def check(self, text: str) -> Move:
        if self.stage == "answer":
            raise IllegalMove("the answer is showing: try again, to make a plan")
        if self.stage not in ("goal", "planning"):
            raise IllegalMove("your plan is complete: undo a move, or try again")
        return super().check(text)

    def _store_move(self, move: Move) -> None:
        plan = (*(ply.move for ply in self.match.plies if ply.decision), move)
        if self._judge.is_whole(plan):
            self._whole_plan = plan
            self._go_to("planned", self.cards.planned(plan), plan)
        else:
            super()._store_move(move)

    @property
    def is_finished_by_choice(self) -> bool:
        """Whether the player has said that the plan is done, so that it can be judged without asking."""
        return self.stage == "planned" and self._whole_plan[-1] == FINISH

    def would_be_final(self, move: Move) -> bool:
        return False

    def finish_needless_steps(self) -> None:
        """The one step is never needless."""

    @property
    def can_undo(self) -> bool:
        return bool(self._whole_plan) or super().can_undo

    def undo(self) -> Move:
        if self._whole_plan:
            last_move = self._whole_plan[-1]
            self._whole_plan = ()
        else:
            last_move = super().undo()
        self._go_to("planning")
        return last_move

    def try_again(self) -> None:
        """Goes back to the start, and to the goal."""
        self._whole_plan = ()
        self._adopt(self._start)
        self._go_to("goal", self.cards.goal())

    # Judging. Both take a moment, so a screen calls them in a thread.

    def judge(self) -> None:
        """Judges the plan, which must be "planned"."""
        plan = self._whole_plan
        verdict = think(partial(self._judge.verdict, plan, self.puzzle.best))
        if not verdict.is_pass:
            card = think(partial(self.cards.failed, plan))
            notes = self._note(partial(PuzzleProgress.after_miss, puzzle_id=self.puzzle.id, day=today()))
            self._go_to("failed", _with_notes(card, notes), plan)
            return
        card = think(partial(self.cards.passed, plan))
        # Midnight may have passed since it was opened, and it still counts for the day that it was set for.
        day = today() if self._opened.daily_of is None else self._opened.daily_of
        is_daily = self._opened.daily_of is not None
        notes = self._note(partial(PuzzleProgress.after_pass, puzzle_id=self.puzzle.id, day=day, is_daily=is_daily))
        self._has_passed = True
        progress = self.collection.progress
        if not notes and self.puzzle.id in progress.histories and progress.histories[self.puzzle.id].shown == day:
            notes.append(Note("You saw the answer today, so it counts tomorrow.", "quiet"))
        elif not notes and is_daily:
            notes.append(Note(streak_sentence(progress, day), "quiet"))
        self._go_to("passed", _with_notes(card, notes), plan)

    def show_answer(self) -> None:
        """Before the puzzle is solved, this is to give it up."""
        card = think(partial(self.cards.answer, self._whole_plan))
        notes = self._note(partial(PuzzleProgress.after_giving_up, puzzle_id=self.puzzle.id, day=today()))
        self._go_to("answer", _with_notes(card, notes), self.puzzle.best)

    def _note(self, change: Callable[[PuzzleProgress], PuzzleProgress]) -> list[Note]:
        """Stores a result, and returns a warning if it can't. Once it is solved, the player may experiment freely."""
        try:
            if not self._has_passed:
                self.collection.change(change)
        except MaproomError as error:
            return [Note(f"This result is not stored: {error}.", "warning")]
        return []

    # Reading

    def finish_report(self) -> None:
        """Only the goal gives way to play."""
        if self.stage == "goal":
            self._go_to("planning")

    def skip_reports(self) -> None:
        self.finish_report()

    def _go_to(self, stage: Stage, card: Card | None = None, drawn_plan: tuple[Move, ...] = ()) -> None:
        self.stage = stage
        self._card = card
        self.drawn_plan = drawn_plan
        self._find_report()

    def _find_report(self) -> None:
        self.report = Report((), self._card, plies=0, end=(0, 0)) if self._card else None


def _with_notes(card: Card, notes: list[Note]) -> Card:
    return Card(card.title, (*card.blocks, *notes))
