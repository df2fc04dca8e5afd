"""How the rules run: a list of steps, each of which is routine or waits for a move.

A step is found by its name, which is that of its function or class: `no_actions` and `NoActions` are "no-actions".
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from maproom.core.dice import ROLLS
from maproom.core.game import Event, Move, Side, Tell
from maproom.core.games.no_retreat.box import Box
from maproom.core.games.no_retreat.events import Happened
from maproom.core.games.no_retreat.state import Position, State, Step

DONE = "done"

Routine = Callable[["Play", Step], None]
ROUTINES: dict[str, Routine] = {}
DECISIONS: dict[str, "Decision"] = {}


class Play:
    """One move being made, on a copy of the state."""

    def __init__(self, box: Box, state: Position, tell: Tell) -> None:
        self.box, self._tell, self._before = box, tell, asdict(state)
        copied: dict[str, Any] = {
            name: dict(each) if isinstance(each, dict) else each for name, each in self._before.items()
        }
        self.now = Position(**copied)

    def then(self, *steps: Step) -> None:
        """These come before all that was waiting, including any that an earlier call put there."""
        self.now.agenda = (*steps, *self.now.agenda)

    def again(self, step: Step, less: int = 0) -> None:
        if step.count > less or not less:
            self.then(replace(step, count=step.count - less))

    def tell(
        self, what: str | Event, side: Side | None = None, subject: str = "", place: str = "", number: int = 0
    ) -> None:
        if self._tell:
            self._tell(Happened(what, side, subject, place, number) if isinstance(what, str) else what)

    def settled(self) -> State:
        """After every step that needs nobody."""
        now = self.now
        while now.agenda:
            step = now.agenda[0]
            decision = DECISIONS.get(step.name)
            if decision and step.count >= decision.least and (decision.optional or decision.moves(self.box, now, step)):
                break
            now.agenda = now.agenda[1:]
            if decision is None:
                ROUTINES[step.name](self, step)
        # A long game keeps thousands of states, so they share whatever has not changed.
        fields: dict[str, Any] = {
            name: old if (old := self._before[name]) == value else value for name, value in asdict(now).items()
        }
        return State(**fields)


def routine(function: Routine) -> Routine:
    ROUTINES[function.__name__.replace("_", "-")] = function
    return function


class Decision:
    """A step that waits for a move. It is passed over if it has none."""

    optional: ClassVar[bool] = False
    """Whether `done` is a move. One whose moves depend on a secret must be, or passing it over would tell."""
    by_chance: ClassVar[bool] = False
    unseen: ClassVar[bool] = False
    """Whether only its own side may know which move was made."""
    least: ClassVar[int] = 1
    """It is passed over with a count below this."""

    def __init_subclass__(cls) -> None:
        DECISIONS[re.sub(r"(?<!^)([A-Z])", r"-\1", cls.__name__).lower()] = cls()

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        raise NotImplementedError

    def takes_all(self, box: Box, now: Position, step: Step) -> bool:
        """Whether every move must be made in the end, so that their order is no choice."""
        return False

    def weights(self, box: Box, now: Position, step: Step) -> Sequence[int]:
        return [1] * len(self.moves(box, now, step))

    def can_finish(self, box: Box, now: Position, step: Step) -> bool:
        return self.optional

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        """The step has been taken off the agenda, and must put itself back to go on."""
        raise NotImplementedError

    def finish(self, play: Play, step: Step) -> None:
        play.now.acted, play.now.credit = frozenset(), 0


class Several(Decision):
    """As many different things are chosen as the step's count."""

    def takes_all(self, box: Box, now: Position, step: Step) -> bool:
        return len(self.moves(box, now, step)) <= step.count


class Roll(Decision):
    by_chance = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return ROLLS

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        self.rolled(play, step, int(nouns[0]))

    def rolled(self, play: Play, step: Step, die: int) -> None:
        raise NotImplementedError


del DECISIONS["roll"], DECISIONS["several"]
