"""A reader's place in a match that is being reviewed."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from msgspec.structs import replace

from maproom.core.analysis.game_analysis import Mistake
from maproom.core.analysis.review import Review
from maproom.core.analysis.review_steps import steps
from maproom.core.display.scene import Card, Note
from maproom.core.engine.game import Side
from maproom.tui.maps.highlights import Highlights
from maproom.tui.screens.game.selection import Selection
from maproom.tui.screens.review.findings import points
from maproom.tui.session.read_only import ReadOnlySession

_PLIES = attrgetter("plies")


class Replay(ReadOnlySession):
    def __init__(self, review: Review) -> None:
        self.review = review
        super().__init__(review.match)
        self.steps = steps(review, self.journal)
        self._turns = sorted({self._step_at(milestone.plies) for milestone in review.milestones})
        self.go_to(0)

    @property
    def humans(self) -> list[Side]:
        return list(self.review.mine)

    @property
    def viewer(self) -> Side | None:
        return self.review.viewer

    @property
    def plies(self) -> int:
        return self.steps[self.at].plies

    def go_to(self, step: int) -> None:
        self.at = max(0, min(step, len(self.steps) - 1))
        self.report = self.steps[self.at]
        self.mistake: Mistake | None = None

    def turn(self, by: int) -> None:
        """To the start of the next turn; or back to the start of this one, and then of the one before."""
        place = bisect_right(self._turns, self.at) if by > 0 else bisect_left(self._turns, self.at) - 1
        self.go_to(self._turns[max(0, min(place, len(self._turns) - 1))])

    def go_before(self, mistake: Mistake) -> None:
        self.go_to(self._step_at(mistake.ply))
        notes = (
            Note(f"Played: {mistake.played}", side=mistake.side),
            Note(f"Better: {mistake.better}", "strong", mistake.side),
            Note(f"It cost about {points(mistake.cost)} of winning chance. Press w to play on from here."),
        )
        self.report, self.mistake = replace(self.steps[self.at], card=Card("A costly decision", notes)), mistake

    def _step_at(self, plies: int) -> int:
        return bisect_left(self.steps, plies, key=_PLIES)


class Hindsight(Selection):
    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self._replay = replay

    def prompt(self) -> tuple[str, str]:
        replay = self._replay
        place = f"step {replay.at + 1} of {len(replay.steps)}."
        if replay.at + 1 < len(replay.steps):
            return "Review", place
        ending = f"{replay.presenter.verdict(self.view).title}." if self.match.result else "The game stands here."
        return "Review", f"{place} {ending}"

    def highlights(self) -> Highlights:
        mistake = self._replay.mistake
        return self._aimed(mistake.better.split(), [], frozenset()) if mistake else super().highlights()
