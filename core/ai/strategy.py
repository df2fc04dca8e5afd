"""What a game with long turns tells the shared search: its aims, its plans, and what a position is worth."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import inf
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from msgspec import msgpack

from maproom.core.ai.position_value import Features, Weights, chances_from, chances_of_result
from maproom.core.engine.game import Game, Move, Side, StateT, ViewT


class Aim(NamedTuple):
    """What a side sets out to do in a whole campaign."""

    id: str
    name: str
    """For hints: "a sickle cut to the Channel"."""
    share: float = 1
    """How often it is chosen, against the side's other aims. With 0, only when none of those works."""


class Choice(NamedTuple):
    move: Move
    reason: str = ""
    """In the terms of the plan, for hints: "closes the ring round Lille"."""


class Situation(Generic[ViewT]):
    """What a side knows when it has a move to choose."""

    def __init__(self, view: ViewT, list_moves: Callable[[], Sequence[Move]], aim: Aim | None, random: Random) -> None:
        self.view = view
        self.aim = aim
        """None for a side that has no aims, and for one whose replies another side is guessing at."""
        self.random = random
        self._list_moves = list_moves
        self._moves: Sequence[Move] | None = None

    @property
    def moves(self) -> Sequence[Move]:
        """The legal moves, of which there may be only one. They are listed when first asked for, which is slow."""
        if self._moves is None:
            self._moves = self._list_moves()
        return self._moves


class Plan(NamedTuple):
    """A way of choosing a side's moves for a whole phase."""

    name: str
    choose: Callable[[Situation[Any]], Choice | None]
    """A legal move, or None to leave this one to the quick policy.

    It is asked in many playouts, and in a phase that another plan began. So it goes by the view, and keeps no count.
    """
    bonus: float = 0
    """Added to the chance of winning that the search finds for it, so that a rival must be better by that much."""


class Effort(NamedTuple):
    """The fixed work that a level gives to one phase."""

    plans: int
    """How many of the candidates it tries."""
    playouts: int
    """Shared among them. Each is played out at least once."""
    moves: float = inf
    """It stops once its playouts have made this many, which bounds the longest phases."""


class Strategy(ABC, Generic[StateT, ViewT]):
    """One game's knowledge of good play. Threads and sides share it, so it remembers nothing of any match."""

    efforts: ClassVar[Mapping[str, Effort]] = {"colonel": Effort(3, 6), "marshal": Effort(8, 32)}
    weights: Weights
    """Of the features. `make tune` fits them by self-play."""

    def __init__(self, game: Game[StateT, ViewT]) -> None:
        self.game = game

    # The value of a position

    @abstractmethod
    def features(self, state: StateT) -> Features:
        """Named numbers that bear on who will win a game that is not over."""

    def chances(self, state: StateT) -> dict[Side, float]:
        """Each side's chance of winning, in any state. They add up to 1."""
        result = self.game.result(state)
        if result:
            return chances_of_result(self.game.sides, result)
        return chances_from(self.game.sides, self.weights, self.features(state))

    def worth(self, state: StateT, side: Side, aim: Aim | None) -> float:
        """What the search plays for. A game may add a little for progress towards the aim."""
        return self.chances(state)[side]

    # Aims

    def aims(self, side: Side) -> Sequence[Aim]:
        """All that the side might have in this scenario."""
        return ()

    def works(self, view: ViewT, aim: Aim) -> bool:
        """Whether an aim is still worth keeping. One that has failed should stay failed, or the side will dither."""
        return True

    def suitability(self, view: ViewT, aim: Aim) -> float:
        """How well an aim fits what a player has done so far. Hints follow the one that fits best."""
        return aim.share

    # Plans

    @abstractmethod
    def phase(self, state: StateT) -> Hashable:
        """Names the phase, by public facts alone. A plan lasts until the name changes. It is asked at every move."""

    @abstractmethod
    def plans(self, situation: Situation[ViewT]) -> Iterable[Plan | None]:
        """The candidates for the rest of the phase, the likeliest first. With none, the quick policy plays it.

        A generator is best, as a level takes only as many as it will try. One that is slow to make a plan yields
        None every few milliseconds, where a search whose time is up may pause.
        """

    @abstractmethod
    def quick(self, situation: Situation[ViewT]) -> Choice:
        """A legal move by rules of thumb, for any side at any step."""

    def is_horizon(self, start: StateT, state: StateT) -> bool:
        """Whether a playout from `start` has gone far enough to be valued. By default, at the end of the phase."""
        return self.phase(state) != self.phase(start)

    def effort(self, view: ViewT, level: str) -> Effort:
        """A game may give more to the phases that matter most."""
        return self.efforts[level]

    def dice_name(self, state: StateT) -> str:
        """What chance's move is for, such as a battle's place. Rival plans get the same dice under the same name."""
        return ""

    def key(self, view: ViewT) -> bytes:
        """Equal for equal views, and for no others, in every process."""
        return msgpack.encode(view, order="deterministic")


AnyStrategy = Strategy[Any, Any]
