"""Red Storm Rising: an adaptation, rebuilt round twelve house rules."""

from maproom.core.ai.general import generals
from maproom.core.definition import GameDefinition
from maproom.core.games.red_storm.ai import cadet
from maproom.core.games.red_storm.ai.general.strategy import RedStormStrategy
from maproom.core.games.red_storm.display.presenter import RedStormPresenter
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.rules import validation
from maproom.core.games.red_storm.scenario import RedStormScenario

DEFINITION = GameDefinition(
    RedStormScenario,
    RedStorm,
    RedStormPresenter,
    bots={"cadet": cadet.choose, **generals(RedStormStrategy)},
    validate=validation.faults,
    name="Red Storm Rising",
)
