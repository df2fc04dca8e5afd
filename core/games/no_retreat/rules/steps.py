"""The kinds of step in No Retreat!"""

from maproom.core.engine import agenda
from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.state import Position, State

PROCEDURE = agenda.Procedure[Box, Position](Position, State)
Play = agenda.Play[Box, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Box, Position], procedure=PROCEDURE):
    def finish(self, play: Play, step: Step) -> None:
        play.now.acted, play.now.credit = frozenset(), 0


class Several(Decision):
    """As many different things are chosen as the step's count."""

    def takes_all(self, box: Box, now: Position, step: Step) -> bool:
        return len(self.moves(box, now, step)) <= step.count


class Roll(agenda.Roll[Box, Position], procedure=PROCEDURE):
    pass
