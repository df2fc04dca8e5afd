"""The computer players that search, the colonel and the marshal, and the advisor that is built on the marshal."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from maproom.core.ai.advisor import Advisor, RunningTrial, RunningTrials
from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.ai.limits import COLONEL, MARSHAL, SearchLimits
from maproom.core.games.blitzkrieg.ai.signs import sign_of
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of

if TYPE_CHECKING:
    from maproom.core.games.blitzkrieg.ai.searcher import Searcher

_SEARCHERS_KEPT = 4
_TRIALS_AT_ONCE = 750


@lru_cache(_SEARCHERS_KEPT)
def _searcher(index: Index, limits: SearchLimits) -> "Searcher":
    """It remembers its searches, so it is kept from one decision to the next."""
    # numpy is slow to import, so that waits until the computer first thinks.
    from maproom.core.games.blitzkrieg.ai.searcher import Searcher

    return Searcher(index, limits)


def colonel(
    game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
) -> Move:
    """The first move of the plan that a short search finds."""
    return _searcher(game.index, COLONEL).decide(state_of(view), is_time_up).moves[0]


def marshal(
    game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
) -> Move:
    """The first move of the plan that a long search finds."""
    return _searcher(game.index, MARSHAL).decide(state_of(view), is_time_up).moves[0]


class BlitzkriegAdvisor(Advisor):
    """Takes plans, chances and the values of moves from the marshal's search, and plays trials on the fast model."""

    trials = 3000
    knows_chances = True
    game: GeneralsWargame

    @property
    def _marshal(self) -> "Searcher":
        return _searcher(self.game.index, MARSHAL)

    def plan(self, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Sequence[Move]:
        return self._marshal.decide(state_of(view), is_time_up).moves

    def winning_chance(self, state: State, side: Side, random: Random, is_time_up: IsTimeUp | None = None) -> float:
        return (1 + sign_of(side) * self._marshal.decide(state, is_time_up).value) / 2

    def move_values(self, view: View, moves: Sequence[Move], random: Random) -> list[float]:
        state = state_of(view)
        return [sign_of(state.mover) * self._marshal.decide(self.game.apply(state, move)).value for move in moves]

    def trial(self, state: State, random: Random, *, as_planned: bool = False) -> RunningTrial:
        [trial] = yield from self._marshal.play_out(state, random, 1, as_planned=as_planned)
        return trial

    def trial_batch(self, state: State, random: Random, most: int, *, as_planned: bool = False) -> RunningTrials:
        return self._marshal.play_out(state, random, min(most, _TRIALS_AT_ONCE), as_planned=as_planned)
