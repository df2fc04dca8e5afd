"""The kinds of step in Cataclysm. A step's side is a power, whose ideology makes the move."""

from maproom.core.engine import agenda
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    pass


class Roll(agenda.Roll[Index, Position], procedure=PROCEDURE):
    pass
