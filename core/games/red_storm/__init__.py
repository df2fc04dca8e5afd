"""Red Storm Rising: an adaptation, rebuilt round twelve house rules."""

from maproom.core.definition import GameDefinition
from maproom.core.games.red_storm.ai import levels
from maproom.core.games.red_storm.display.presenter import RedStormPresenter
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.rules import validation
from maproom.core.games.red_storm.scenario import RedStormScenario

DEFINITION = GameDefinition(
    RedStormScenario,
    RedStorm,
    RedStormPresenter,
    bots=levels.BOTS,
    validate=validation.faults,
    name="Red Storm Rising",
)
