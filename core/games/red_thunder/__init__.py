"""Firestorm: Red Thunder. The Warsaw Pact invades West Germany."""

from maproom.core.definition import GameDefinition
from maproom.core.games.red_thunder.ai import cadet, levels
from maproom.core.games.red_thunder.display.presenter import RedThunderPresenter
from maproom.core.games.red_thunder.extensions.campaign import RedThunderCampaign
from maproom.core.games.red_thunder.extensions.editor import RedThunderEditor
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.scenario import RedThunderScenario

DEFINITION = GameDefinition(
    RedThunderScenario,
    RedThunder,
    RedThunderPresenter,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    advisor=levels.RedThunderAdvisor,
    campaign=RedThunderCampaign,
    editor=RedThunderEditor,
)
