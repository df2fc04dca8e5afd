"""The base classes of No Retreat!'s steps, and the procedure with which they register."""

from maproom.core.engine import agenda
from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    """A step that waits for a move."""

    def finish(self, play: Play, step: Step) -> None:
        """Frees the units to act again, and forfeits any discards that were overpaid.

        A step that only interrupts a phase overrides this, so that the phase goes on as it was.
        """
        play.position.acted = frozenset()
        play.position.credit = 0


class ChooseSeveral(Decision):
    """A step in which as many different things are chosen as its count."""

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return len(self.moves(index, position, step)) <= step.count


class Roll(agenda.Roll[Index, Position], procedure=PROCEDURE):
    """A step that waits for a die."""
