"""Rules that run as a list of steps, each of which is routine or waits for a move. For games with long turns.

Saves hold the ids of the steps that are waiting, so an id never changes, whatever its class or function is called.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from maproom.core.engine.dice import rolls
from maproom.core.engine.game import CHANCE, FINISH, Event, Game, Move, Side, Tell, ViewT


class Step(Struct, frozen=True, omit_defaults=True):
    """Something still to be done. It holds no secret."""

    name: str
    side: Side = ""
    count: int = 1
    subject: tuple[str, ...] = ()


class Happened(Event, frozen=True):
    """`what` names one of the game's sentences, which the rest fill in."""

    what: str
    side: Side | None = None
    subject: str = ""
    place: str = ""
    number: int = 0


class Position(Struct, kw_only=True):
    """The rules change a copy of one in place, and freeze it as a state."""

    agenda: tuple[Step, ...] = ()
    """The next first. The game is over when there is none."""


IndexT = TypeVar("IndexT")
"""A game's scenario, indexed for its rules."""
PositionT = TypeVar("PositionT", bound=Position)


class Play(Generic[IndexT, PositionT]):
    """One move being made, on a copy of the state."""

    def __init__(self, procedure: "Procedure[IndexT, PositionT]", index: IndexT, state: PositionT, tell: Tell) -> None:
        self._procedure, self.index, self._tell, self._before = procedure, index, tell, asdict(state)
        copied: dict[str, Any] = {
            name: each.copy() if type(each) is dict else each for name, each in self._before.items()
        }
        self.position = procedure.position_type(**copied)

    def then(self, *steps: Step) -> None:
        """These come before all that was waiting, including any that an earlier call put there."""
        self.position.agenda = (*steps, *self.position.agenda)

    def again(self, step: Step, less: int = 0) -> None:
        if step.count > less or not less:
            self.then(replace(step, count=step.count - less))

    def tell(
        self, what: str | Event, side: Side | None = None, subject: str = "", place: str = "", number: int = 0
    ) -> None:
        if self._tell:
            self._tell(Happened(what, side, subject, place, number) if isinstance(what, str) else what)

    def settled(self) -> Any:
        """The frozen state after every step that needs nobody."""
        position, procedure = self.position, self._procedure
        while position.agenda:
            step = position.agenda[0]
            decision = procedure.decisions.get(step.name)
            if decision and decision.waits(self.index, position, step):
                break
            position.agenda = position.agenda[1:]
            if decision is None:
                procedure.routines[step.name](self, step)
        # A long game keeps thousands of states, so they share whatever has not changed.
        fields = {
            name: old if (old := self._before[name]) == value else value for name, value in asdict(position).items()
        }
        return procedure.state_type(**fields)


Routine = Callable[[Play[IndexT, PositionT], Step], None]


class Procedure(Generic[IndexT, PositionT]):
    """All of one game's steps."""

    def __init__(self, position_type: type[PositionT], state_type: type[PositionT]) -> None:
        self.position_type, self.state_type = position_type, state_type
        self.routines: dict[str, Routine[IndexT, PositionT]] = {}
        self.decisions: dict[str, Decision[IndexT, PositionT]] = {}

    def routine(self, id: str) -> Callable[[Routine[IndexT, PositionT]], Routine[IndexT, PositionT]]:
        """A decorator that makes a function the step with this id."""

        def register(function: Routine[IndexT, PositionT]) -> Routine[IndexT, PositionT]:
            self._check_unused(id)
            self.routines[id] = function
            return function

        return register

    def add_decision(self, id: str, decision: "Decision[IndexT, PositionT]") -> None:
        self._check_unused(id)
        self.decisions[id] = decision

    def _check_unused(self, id: str) -> None:
        if id in self.routines or id in self.decisions:
            raise ValueError(f"two steps have the id {id}")

    def play(self, index: IndexT, state: PositionT, tell: Tell = None) -> Play[IndexT, PositionT]:
        return Play(self, index, state, tell)

    def faults(self, position: PositionT) -> Iterator[str]:
        for index, step in enumerate(position.agenda):
            if step.name not in self.decisions and (index == 0 or step.name not in self.routines):
                yield f"there is no step {step.name}" + " to wait at" * (index == 0)


class Decision(Generic[IndexT, PositionT]):
    """A step that waits for a move. It is passed over if it has none."""

    _procedure: ClassVar[Procedure[Any, Any] | None] = None

    optional: ClassVar[bool] = False
    """Whether `done` is a move. One whose moves depend on a secret must be, or passing it over would tell."""
    by_chance: ClassVar[bool] = False
    unseen: ClassVar[bool] = False
    """Whether only its own side may know which move was made."""
    least: ClassVar[int] = 1
    """It is passed over with a count below this."""

    def __init_subclass__(cls, procedure: Procedure[Any, Any] | None = None, id: str | None = None) -> None:
        """A game's base classes name its `procedure`. A subclass with an `id` is one of that procedure's steps."""
        if procedure is not None:
            cls._procedure = procedure
        if id is not None:
            assert cls._procedure is not None, "a step derives from one of its game's base classes"
            cls._procedure.add_decision(id, cls())

    def waits(self, index: IndexT, position: PositionT, step: Step) -> bool:
        return step.count >= self.least and bool(self.optional or self.moves(index, position, step))

    def moves(self, index: IndexT, position: PositionT, step: Step) -> Sequence[Move]:
        raise NotImplementedError

    def takes_all(self, index: IndexT, position: PositionT, step: Step) -> bool:
        """Whether every move must be made in the end, so that their order is no choice."""
        return False

    def weights(self, index: IndexT, position: PositionT, step: Step) -> Sequence[int]:
        return [1] * len(self.moves(index, position, step))

    def can_finish(self, index: IndexT, position: PositionT, step: Step) -> bool:
        return self.optional

    def make(self, play: Play[IndexT, PositionT], step: Step, verb: str, *nouns: str) -> None:
        """The step has been taken off the agenda, and must put itself back to go on."""
        raise NotImplementedError

    def finish(self, play: Play[IndexT, PositionT], step: Step) -> None:
        pass


class Roll(Decision[IndexT, PositionT]):
    by_chance = True
    faces: ClassVar[int] = 6

    def moves(self, index: IndexT, position: PositionT, step: Step) -> Sequence[Move]:
        return rolls(self.faces)

    def make(self, play: Play[IndexT, PositionT], step: Step, verb: str, *nouns: str) -> None:
        self.rolled(play, step, int(nouns[0]))

    def rolled(self, play: Play[IndexT, PositionT], step: Step, die: int) -> None:
        raise NotImplementedError


class AgendaGame(Game[PositionT, ViewT], Generic[IndexT, PositionT, ViewT]):
    """The part of the contract that follows from the steps."""

    procedure: Procedure[IndexT, PositionT]
    index: IndexT

    def to_move(self, state: PositionT) -> Side | None:
        for step in state.agenda[:1]:
            return CHANCE if self.procedure.decisions[step.name].by_chance else self.chooser(step)
        return None

    def chooser(self, step: Step) -> Side:
        """For a game in which a side plays several parts."""
        return step.side

    def moves(self, state: PositionT) -> Sequence[Move]:
        for step in state.agenda[:1]:
            decision = self.procedure.decisions[step.name]
            moves = decision.moves(self.index, state, step)
            if decision.takes_all(self.index, state, step):
                return moves[:1]
            return [*moves, *[FINISH] * decision.can_finish(self.index, state, step)]
        return []

    def weights(self, state: PositionT) -> Sequence[int]:
        return self.procedure.decisions[state.agenda[0].name].weights(self.index, state, state.agenda[0])

    def drawn_unseen(self, state: PositionT) -> bool:
        return not isinstance(self.procedure.decisions[state.agenda[0].name], Roll)

    def apply(self, state: PositionT, move: Move, tell: Tell = None) -> PositionT:
        play, step = self.procedure.play(self.index, state, tell), state.agenda[0]
        play.position.agenda, decision = state.agenda[1:], self.procedure.decisions[step.name]
        if move == FINISH:
            decision.finish(play, step)
        else:
            decision.make(play, step, *move.split())
        after: PositionT = play.settled()
        return after

    def shown(self, state: PositionT, move: Move, viewer: Side | None) -> Move:
        step = state.agenda[0]
        return move.split()[0] if self.procedure.decisions[step.name].unseen and viewer != step.side else move
