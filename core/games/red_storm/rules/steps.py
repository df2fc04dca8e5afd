"""The kinds of step in Red Storm Rising."""

from maproom.core.engine import agenda
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    pass


class D6(agenda.Roll[Index, Position], procedure=PROCEDURE):
    pass


class D10(D6):
    faces = 10
