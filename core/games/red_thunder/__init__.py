"""Firestorm: Red Thunder. The Warsaw Pact invades West Germany.

A campaign has no turns and no units. It is a series of battles, each for one area and one victory pin. The rulebook
calls a battle a "game", and so does all text that players see.
"""

from maproom.core.definition import GameDefinition
from maproom.core.games.red_thunder.ai import cadet, levels
from maproom.core.games.red_thunder.ai.advisor import RedThunderAdvisor
from maproom.core.games.red_thunder.display.presenter import RedThunderPresenter
from maproom.core.games.red_thunder.extensions.campaign import RedThunderCampaign
from maproom.core.games.red_thunder.extensions.editor import RedThunderEditor
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.rules import validation
from maproom.core.games.red_thunder.scenario import RedThunderScenario

DEFINITION = GameDefinition(
    RedThunderScenario,
    RedThunder,
    RedThunderPresenter,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    validate=validation.faults,
    advisor=RedThunderAdvisor,
    campaign=RedThunderCampaign,
    editor=RedThunderEditor,
    name="Red Thunder",
)
