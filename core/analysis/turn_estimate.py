"""A staff estimate in a long game: one plan tried over and over, as far as the end of the turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import AnyStrategy
from maproom.core.analysis.course import chances_after
from maproom.core.analysis.review import Review
from maproom.core.analysis.turn_changes import Row, TurnChanges
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import Match
from maproom.core.registry import presenter_for

MOVES_AHEAD = 150
"""How far trials go, dice and all, in a game whose turn is so long that it would drown any one plan."""

_TRIALS = 100


class TurnEstimate:
    def __init__(self, match: Match, viewer: Side | None, strategy: AnyStrategy, next_moves: Sequence[Move]) -> None:
        """The plan is the viewer's moves so far in this step, then `next_moves`. Trials know only what they do."""
        game = match.game
        self._strategy = strategy
        self._presenter = presenter_for(game)
        self._viewer = viewer
        self._view = match.view(viewer)
        self._next_moves = next_moves
        self._side = viewer or game.sides[0]
        self._aim = aim_for(strategy, PhaseStart(viewer, self._view, None)) if viewer else None
        scene = self._presenter.scene(self._view)
        self._changes = TurnChanges(self._presenter, scene, game.scenario.sides)
        self._running: Iterator[None] | None = None

        self.plan = [*_moves_in_this_step(match, viewer, strategy), *next_moves]
        self._finishes_step = bool(self.plan) and viewer == match.to_move and FINISH not in next_moves
        self.moment = (scene.progress.turn, scene.phase)
        """Only plans for the same moment can be compared."""
        self.is_to_end_of_turn = self._presenter.has_player_turns
        """If not, trials go `MOVES_AHEAD`."""
        self.trials = 0
        self.facts: Counter[Row] = Counter()
        """In how many trials each came about."""
        self.amounts: dict[Row, list[float]] = defaultdict(list)
        self.chances: dict[Side, list[float]] = {side: [] for side in game.sides}
        """Where each trial ended."""
        review = Review(match, viewer, ())
        # A position's value sways as the sides move by turns, so the end of a turn is set against its start.
        since = _start_of_turn(review) if self.is_to_end_of_turn else len(match.plies)
        self.chances_before = chances_after(review, strategy, since)

    @property
    def done(self) -> bool:
        return self.trials >= _TRIALS

    def refine(self, is_time_up: IsTimeUp) -> None:
        """Runs trials until there are enough, or the time is up. The next call goes on with the one in hand."""
        while not self.done and not is_time_up():
            if self._running is None:
                self._running = self._trial()
            try:
                next(self._running)
            except StopIteration:
                self._running = None

    def _trial(self) -> Iterator[None]:
        """Pauses after each move."""
        game = self._strategy.game
        # The same dice for every plan, so that they compare fairly; and none mirrored, so that the errors are true.
        luck = Luck(f"estimate/{self.trials}", 0)
        playout = Playout(self._strategy, game.resample(self._view, luck.secrets), self._side, self._aim, None, luck)
        phase = self._strategy.phase(playout.state)
        for move in [*self._next_moves, FINISH] if self._finishes_step else self._next_moves:
            is_same_step = game.to_move(playout.state) == self._viewer and self._strategy.phase(playout.state) == phase
            if is_same_step and move in game.moves(playout.state):
                playout.make(move)
            yield
        yield from self._play_on(playout)
        self._record(playout.state)

    def _play_on(self, playout: Playout) -> Iterator[None]:
        """A trial ends only with a phase."""
        game = self._strategy.game
        phase = None
        moves_made = 0
        while game.to_move(playout.state) is not None:
            if self._strategy.phase(playout.state) != phase:
                phase = self._strategy.phase(playout.state)
                if self._is_far_enough(playout.state, moves_made):
                    return
            playout.make(playout.next_choice().move)
            moves_made += 1
            yield

    def _is_far_enough(self, state: Any, moves_made: int) -> bool:
        if not self.is_to_end_of_turn:
            return moves_made >= MOVES_AHEAD
        turn, _ = self.moment
        return self._presenter.progress(self._strategy.game.view(state, self._viewer)).turn != turn

    def _record(self, state: Any) -> None:
        changes = self._changes.until(self._presenter.scene(self._strategy.game.view(state, self._viewer)))
        self.facts.update(changes.facts)
        for row, amount in changes.amounts.items():
            self.amounts[row].append(amount)
        for side, chance in self._strategy.chances(state).items():
            self.chances[side].append(chance)
        self.trials += 1


def _start_of_turn(review: Review) -> int:
    """How many plies came before the present turn."""
    turn = review.progress(len(review.match.plies)).turn
    return next(milestone.plies for milestone in review.milestones if review.progress(milestone.plies).turn == turn)


def _moves_in_this_step(match: Match, side: Side | None, strategy: AnyStrategy) -> list[Move]:
    """Those that the side has made by hand in this phase, since any die or finished step."""
    phase = strategy.phase(match.state)
    states_before = match.states_backwards()
    next(states_before)
    moves = []
    for ply, before in zip(reversed(match.plies), states_before, strict=True):
        if ply.mover != side or ply.move == FINISH or strategy.phase(before) != phase:
            break
        if ply.by_hand:
            moves.append(ply.move)
    return moves[::-1]
