"""The kinds of step in Cataclysm. A step's side is a power, whose ideology makes the move."""

from maproom.core.engine import agenda
from maproom.core.engine.agenda import Step
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    """A step that waits for a move."""


class Offer(Decision):
    """A decision that can be declined, and that is passed over if there is nothing to accept."""

    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return bool(self.moves(index, position, step))


class Roll(agenda.Roll[Index, Position], procedure=PROCEDURE):
    """A step that waits for a die."""
