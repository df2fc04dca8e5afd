"""The base classes of Red Storm Rising's steps. `core.engine.agenda` explains how steps run."""

from maproom.core.engine import agenda
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules.odds import D10_FACES
from maproom.core.games.red_storm.state import Position, State

PROCEDURE = agenda.Procedure[Index, Position](Position, State)
Play = agenda.Play[Index, Position]
routine = PROCEDURE.routine


class Decision(agenda.Decision[Index, Position], procedure=PROCEDURE):
    """A step that waits for a move."""


class D6(agenda.Roll[Index, Position], procedure=PROCEDURE):
    """A step that waits for a six-sided die."""


class D10(agenda.Roll[Index, Position], procedure=PROCEDURE):
    """A step that waits for a ten-sided die."""

    faces = D10_FACES
