"""A staff estimate: one plan tried over and over."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from maproom.core.ai.advisor import RunningTrials, Trial
from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.statistics import Proportion, Results
from maproom.core.computer import advisor_for
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import Match
from maproom.core.registry import presenter_for

Fact = tuple[str, str]
"""Something that came of the plan in a trial, under a heading: ("Taken", "F3 Arras")."""


class Estimate:
    def __init__(self, match: Match, viewer: Side | None, next_moves: Sequence[Move] = ()) -> None:
        """The plan is the viewer's moves so far in this step, then `next_moves`. Trials know only what they do."""
        self._game = match.game
        self._view = match.view(viewer)
        self._next_moves = [move for move in next_moves if move != FINISH]
        self._is_planning = viewer == match.to_move and FINISH in match.moves
        self._advisor = advisor_for(match.game)
        self._random = Random(0)  # the same dice for every plan, so that they compare fairly
        self._running: RunningTrials | None = None
        self._facts: Counter[Fact] = Counter()

        self.plan = [*_moves_in_this_step(match, viewer), *self._next_moves]
        self.moment = _moment(match, viewer)
        """Only plans for the same moment can be compared."""
        self.results = Results(match.game.scenario)

    @property
    def trials(self) -> int:
        return self.results.games

    @property
    def done(self) -> bool:
        return self.results.games >= self._advisor.trials

    @property
    def facts(self) -> list[Fact]:
        """Each that has come up in any trial."""
        return list(self._facts)

    def frequency(self, fact: Fact) -> Proportion:
        return Proportion(self._facts[fact], self.results.games)

    def refine(self, is_time_up: IsTimeUp) -> None:
        """Runs trials until there are enough, or the time is up. The next call goes on with those in hand."""
        while not self.done and not is_time_up():
            if self._running is None:
                self._running = self._start_trials()
            try:
                next(self._running)
            except StopIteration as end:
                self._running = None
                for trial in end.value:
                    self._record(trial)

    def _record(self, trial: Trial) -> None:
        self.results.add(trial.result)
        self._facts.update(trial.facts)

    def _start_trials(self) -> RunningTrials:
        game = self._game
        state = game.resample(self._view, self._random)
        planner = game.to_move(state)
        for move in self._next_moves:
            if move in game.moves(state):
                state = game.apply(state, move)
        as_planned = self._is_planning and game.to_move(state) == planner
        still_wanted = self._advisor.trials - self.results.games
        return self._advisor.trial_batch(state, self._random, still_wanted, as_planned=as_planned)


def before_plan(match: Match, side: Side | None) -> Match:
    """The match without the side's plan so far, as far as that can be undone. A rival plan starts from there."""
    if FINISH not in match.moves:
        return match
    moment = _moment(match, side)
    while _moves_in_this_step(match, side) and match.undo_refusal(side) is None:
        earlier = match.undo(side)
        if FINISH not in earlier.moves or _moment(earlier, side) != moment:
            break
        match = earlier
    return match


def _moment(match: Match, viewer: Side | None) -> tuple[int, str]:
    scene = presenter_for(match.game).scene(match.view(viewer))
    return scene.progress.turn, scene.phase


def _moves_in_this_step(match: Match, side: Side | None) -> list[Move]:
    moves = []
    for ply in reversed(match.plies):
        if ply.mover != side or ply.move == FINISH:
            break
        moves.append(ply.move)
    return moves[::-1]
