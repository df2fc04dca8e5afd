"""A staff estimate: one plan tried over and over, and several set side by side."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.ai.advisor import RunningTrial
from maproom.core.analysis.statistics import Proportion, ResultCounts
from maproom.core.computer import advisor_for
from maproom.core.display.scene import Block, Figure, Heading, Note, Tone
from maproom.core.engine.english import percent
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import presenter_for

_WORTH_A_ROW = 0.005


class Estimate:
    def __init__(self, match: Match, viewer: Side | None, more: Sequence[Move] = ()) -> None:
        """Of the moves that the mover has made in this step, and of `more`. It knows only what the viewer does."""
        self._game, self._view, self._more = match.game, match.view(viewer), [m for m in more if m != FINISH]
        self._planning = viewer == match.to_move and FINISH in match.moves
        self._advisor, self._random = advisor_for(match.game), Random(0)  # the same dice for every plan
        self._trying: RunningTrial | None = None
        self.plan = [*_made_so_far(match, viewer), *self._more]
        scene = presenter_for(match.game).scene(self._view)
        self.moment = scene.progress.turn, scene.phase
        """Only plans for the same moment can be compared."""
        self.counts = ResultCounts(match.game.scenario)
        self.facts: Counter[tuple[str, str]] = Counter()

    @property
    def done(self) -> bool:
        return self.counts.games >= self._advisor.trials

    def refine(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.done and time.monotonic() < deadline:
            self._trying = self._trying or self._new_trial()
            try:
                next(self._trying)
            except StopIteration as end:
                self._trying = None
                self.counts.add(end.value.result)
                self.facts.update(end.value.facts)

    def _new_trial(self) -> RunningTrial:
        game, state = self._game, self._game.resample(self._view, self._random)
        mover = game.to_move(state)
        for move in self._more:
            state = game.apply(state, move) if move in game.moves(state) else state
        return self._advisor.trial(state, self._random, as_planned=self._planning and game.to_move(state) == mover)


def _made_so_far(match: Match, viewer: Side | None) -> list[Move]:
    made: list[Move] = []
    for ply in reversed(match.plies):
        if ply.mover != viewer or ply.move == FINISH:
            break
        made.insert(0, ply.move)
    return made


def compared(estimates: dict[str, Estimate], scenario: Scenario) -> Iterator[Block]:
    """A column for each estimate."""
    every = list(estimates.values())

    def row(label: str, shares: Sequence[Proportion], tone: Tone = "plain", side: Side | None = None) -> Figure:
        cells = (f"{percent(s.chance):>4} ±{max(1, round(100 * s.error)):<2}" if s.games else "…" for s in shares)
        return Figure(label, tuple(cell.rjust(10) for cell in cells), tone, side)

    for name, estimate in estimates.items():
        yield Note(f"{name}: {', '.join(estimate.plan) or 'no move as yet'}.", "quiet")
    yield Figure("", tuple(name.rjust(10) for name in estimates), "strong")
    yield Figure("Trials", tuple(str(each.counts.games).rjust(10) for each in every), "quiet")
    for side in scenario.sides:
        yield row(f"{side.name} victory", [each.counts.wins(side.id) for each in every], "strong", side.id)
    shares = {
        fact: [Proportion(each.facts[fact], each.counts.games) for each in every] for e in every for fact in e.facts
    }
    shown = sorted(fact for fact in shares if max(share.chance for share in shares[fact]) >= _WORTH_A_ROW)
    yield from [Heading("This turn")] * bool(shown)
    for heading in sorted({heading for heading, _ in shown}, key=lambda each: "take" not in each):
        yield from (row(f"{heading} {what}", shares[heading, what]) for each, what in shown if each == heading)
    yield Heading("The outcome")
    first, *others = (each.counts for each in every)
    for outcome in first.outcomes(*others):
        yield row(first.label(*outcome), [each.counts.share(*outcome) for each in every], side=outcome[0])
