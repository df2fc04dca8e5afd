"""A reader's place in a match that is being reviewed."""

from bisect import bisect_left
from operator import attrgetter

from maproom.core.analysis.review import Review
from maproom.core.analysis.review_steps import steps
from maproom.core.engine.game import Side
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.read_only import ReadOnlySession


class Replay(ReadOnlySession):
    """Shows one step of the match at a time, as its `report`."""

    def __init__(self, review: Review) -> None:
        self.review = review
        super().__init__(review.match)
        self.steps = steps(review, self.journal)
        self._turn_starts = sorted({self._step_at(milestone.plies) for milestone in review.milestones})
        self.step_number = 0
        self.go_to(0)

    @property
    def humans(self) -> list[Side]:
        return list(self.review.mine)

    @property
    def viewer(self) -> Side | None:
        return self.review.viewer

    @property
    def plies(self) -> int:
        """How many plies of the match lead to the position shown."""
        return self.steps[self.step_number].plies

    @property
    def is_at_end(self) -> bool:
        return self.step_number == len(self.steps) - 1

    def go_to(self, step_number: int) -> None:
        """Goes to a step or, if there is none of that number, to the nearest."""
        self.step_number = max(0, min(step_number, len(self.steps) - 1))
        self.report = self.steps[self.step_number]

    def go_to_next_turn(self) -> None:
        later = [start for start in self._turn_starts if start > self.step_number]
        self.go_to(later[0] if later else self._turn_starts[-1])

    def go_back_a_turn(self) -> None:
        """Goes to the start of this turn or, from there, to the start of the one before."""
        earlier = [start for start in self._turn_starts if start < self.step_number]
        self.go_to(earlier[-1] if earlier else self._turn_starts[0])

    def go_to_position(self, plies: int) -> None:
        self.go_to(self._step_at(plies))

    def _step_at(self, plies: int) -> int:
        """The number of the first step that has reached that many plies."""
        return bisect_left(self.steps, plies, key=attrgetter("plies"))


class ReplaySelection(Selection):
    """Says which step is shown."""

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self._replay = replay

    def prompt(self) -> Prompt:
        replay = self._replay
        step = f"step {replay.step_number + 1} of {len(replay.steps)}."
        if not replay.is_at_end:
            return Prompt("Review", step)
        if self.match.result:
            return Prompt("Review", f"{step} {replay.presenter.verdict(self.view).title}.")
        return Prompt("Review", f"{step} The game stands here.")
