"""Cataclysm: an adaptation of the board game, rebuilt round its seven power cards."""

from maproom.core.definition import GameDefinition
from maproom.core.games.cataclysm.ai import levels
from maproom.core.games.cataclysm.display.presenter import CataclysmPresenter
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.rules import validation
from maproom.core.games.cataclysm.scenario import CataclysmScenario

DEFINITION = GameDefinition(
    CataclysmScenario,
    Cataclysm,
    CataclysmPresenter,
    bots=levels.BOTS,
    validate=validation.faults,
    name="Cataclysm",
)
