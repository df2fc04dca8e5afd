"""Cataclysm: an adaptation of the board game, rebuilt round its seven power cards."""

from maproom.core.ai.general import General
from maproom.core.definition import GameDefinition
from maproom.core.games.cataclysm.ai import cadet
from maproom.core.games.cataclysm.ai.strategy import CataclysmStrategy, MarshalsStrategy
from maproom.core.games.cataclysm.display.presenter import CataclysmPresenter
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.rules import validation
from maproom.core.games.cataclysm.scenario import CataclysmScenario

DEFINITION = GameDefinition(
    CataclysmScenario,
    Cataclysm,
    CataclysmPresenter,
    bots={
        "cadet": cadet.choose,
        "colonel": General(CataclysmStrategy, "colonel"),
        "marshal": General(MarshalsStrategy, "marshal"),
    },
    validate=validation.faults,
    name="Cataclysm",
)
