"""The kinds of step in Cataclysm. A step's side is a power, whose ideology makes the move."""

from maproom.core.engine import agenda
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.state import Position, State

PROCEDURE = agenda.Procedure[Box, Position](Position, State)
Play = agenda.Play[Box, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Box, Position], procedure=PROCEDURE):
    pass


class Roll(agenda.Roll[Box, Position], procedure=PROCEDURE):
    pass
