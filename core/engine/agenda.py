"""Rules that run as a list of steps, each of which is routine or waits for a move. For games with long turns.

Saves hold the ids of the steps that are waiting, so an id never changes, whatever its class or function is called.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from maproom.core.engine.dice import rolls
from maproom.core.engine.game import CHANCE, FINISH, Event, Game, Move, SecretRead, Side, Tell, ViewT, verb_of


class Step(Struct, frozen=True, omit_defaults=True):
    """Something still to be done. It holds no secret."""

    name: str
    """The id of a routine or a decision."""
    side: Side = ""
    count: int = 1
    subject: tuple[str, ...] = ()


class Happened(Event, frozen=True):
    """An event that needs no type of its own. `what` names one of the game's sentences, which the rest fill in."""

    what: str
    side: Side | None = None
    subject: str = ""
    place: str = ""
    number: int = 0


class Position(Struct):
    """The fields of a state, not yet frozen: the rules change a copy in place.

    The copy is made field by field, in order, so every field needs a default. States share the fields' values, so the
    rules replace those and never alter them. Declare a mapping as a `Mapping`, so that mypy holds them to that.
    """

    agenda: tuple[Step, ...] = ()
    """The next first. The game is over when there is none."""


IndexT = TypeVar("IndexT")
"""A game's scenario, indexed for its rules."""
PositionT = TypeVar("PositionT", bound=Position)


class Play(Generic[IndexT, PositionT]):
    """One move being made. The rules change `position`, a copy of the state, and `settled` freezes it."""

    def __init__(self, procedure: "Procedure[IndexT, PositionT]", index: IndexT, state: PositionT, tell: Tell) -> None:
        self._procedure = procedure
        self._tell = tell
        self.index = index
        self.position = procedure.position_type(*astuple(state))

    def then(self, *steps: Step) -> None:
        """Puts steps on the agenda, before all that was waiting, including any that an earlier call put there."""
        self.position.agenda = steps + self.position.agenda

    def again(self, step: Step, less: int = 0) -> None:
        """Puts a step back on the agenda with its count lowered by `less`, unless that uses the count up."""
        if less == 0:
            self.then(step)
        elif step.count > less:
            self.then(replace(step, count=step.count - less))

    def tell(
        self, what: str | Event, side: Side | None = None, subject: str = "", place: str = "", number: int = 0
    ) -> None:
        """Logs an event or, given the name of one of the game's sentences, a `Happened`."""
        if self._tell:
            self._tell(Happened(what, side, subject, place, number) if isinstance(what, str) else what)

    def read_secret(self, owner: Side) -> None:
        """A routine calls this before it looks at a side's secret, so that no other side can undo its way back."""
        self.tell(SecretRead(owner))

    def settled(self) -> Any:
        """Runs the steps that need no move, and returns the frozen state."""
        position = self.position
        procedure = self._procedure
        while position.agenda:
            step = position.agenda[0]
            decision = procedure.decisions.get(step.name)
            if decision and decision.waits(self.index, position, step):
                break
            position.agenda = position.agenda[1:]
            if decision is None:
                procedure.routines[step.name](self, step)
        return procedure.state_type(*astuple(position))


Routine = Callable[[Play[IndexT, PositionT], Step], None]


class Procedure(Generic[IndexT, PositionT]):
    """All of one game's steps, by id: routines, which just run, and decisions, which wait for a move."""

    def __init__(self, position_type: type[PositionT], state_type: type[PositionT]) -> None:
        self.position_type = position_type
        self.state_type = state_type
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
        """What is wrong with a stored agenda. Its first step must be a decision, since routines have all been run."""
        for number, step in enumerate(position.agenda):
            if step.name in self.decisions:
                continue
            if number == 0:
                yield f"there is no step {step.name} to wait at"
            elif step.name not in self.routines:
                yield f"there is no step {step.name}"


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
        """Whether play stops here for a move."""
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
        """Makes a move. The step has been taken off the agenda, and must put itself back to ask for another."""
        raise NotImplementedError

    def finish(self, play: Play[IndexT, PositionT], step: Step) -> None:
        """Called in place of `make`, for the move `done`."""


class Roll(Decision[IndexT, PositionT]):
    """A step that waits for one die."""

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
        if not state.agenda:
            return None
        step = state.agenda[0]
        if self.procedure.decisions[step.name].by_chance:
            return CHANCE
        return self.chooser(step)

    def chooser(self, step: Step) -> Side:
        """The side that makes a step's move. A game in which a side plays several parts overrides it."""
        return step.side

    def moves(self, state: PositionT) -> Sequence[Move]:
        if not state.agenda:
            return []
        step = state.agenda[0]
        decision = self.procedure.decisions[step.name]
        moves = decision.moves(self.index, state, step)
        if decision.takes_all(self.index, state, step):
            return moves[:1]
        if decision.can_finish(self.index, state, step):
            return [*moves, FINISH]
        return list(moves)

    def weights(self, state: PositionT) -> Sequence[int]:
        step = state.agenda[0]
        decision = self._decision(state)
        if decision.takes_all(self.index, state, step):
            return [1]  # only its first move is offered
        return decision.weights(self.index, state, step)

    def drawn_unseen(self, state: PositionT) -> bool:
        return not isinstance(self._decision(state), Roll)

    def apply(self, state: PositionT, move: Move, tell: Tell = None) -> PositionT:
        step = state.agenda[0]
        decision = self.procedure.decisions[step.name]
        play = Play(self.procedure, self.index, state, tell)
        play.position.agenda = state.agenda[1:]
        if move == FINISH:
            decision.finish(play, step)
        else:
            decision.make(play, step, *move.split())
        after: PositionT = play.settled()
        if tell:
            for change in self.score_changes(state, after):
                tell(change)
        return after

    def score_changes(self, before: PositionT, after: PositionT) -> Iterable[Event]:
        """An event for each change of score that follows from the position, and so is logged by no step."""
        return ()

    def shown(self, state: PositionT, move: Move, viewer: Side | None) -> Move:
        if self._decision(state).unseen and viewer != state.agenda[0].side:
            return verb_of(move)
        return move

    def _decision(self, state: PositionT) -> Decision[IndexT, PositionT]:
        """The step that the game is waiting at."""
        return self.procedure.decisions[state.agenda[0].name]
