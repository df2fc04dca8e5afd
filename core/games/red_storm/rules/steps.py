"""The kinds of step in Red Storm Rising."""

from maproom.core.engine import agenda
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.state import Position, State

PROCEDURE = agenda.Procedure[Box, Position](Position, State)
Play = agenda.Play[Box, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Box, Position], procedure=PROCEDURE):
    pass


class D6(agenda.Roll[Box, Position], procedure=PROCEDURE):
    pass


class D10(D6):
    faces = 10
