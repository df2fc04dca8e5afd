"""The kinds of step in No Retreat!"""

from maproom.core.engine import agenda
from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    def finish(self, play: Play, step: Step) -> None:
        play.position.acted, play.position.credit = frozenset(), 0


class Several(Decision):
    """As many different things are chosen as the step's count."""

    def takes_all(self, index: Index, position: Position, step: Step) -> bool:
        return len(self.moves(index, position, step)) <= step.count


class Roll(agenda.Roll[Index, Position], procedure=PROCEDURE):
    pass
