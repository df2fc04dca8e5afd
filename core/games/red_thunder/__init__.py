"""Firestorm: Red Thunder. The Warsaw Pact invades West Germany."""

from maproom.core.definition import Kit
from maproom.core.games.red_thunder.ai import cadet, levels
from maproom.core.games.red_thunder.display.presenter import RedThunderPresenter
from maproom.core.games.red_thunder.extensions.campaign import ClubCampaign
from maproom.core.games.red_thunder.extensions.editor import RedThunderEditor
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.scenario import RedThunderScenario

KIT = Kit(
    RedThunderScenario,
    RedThunder,
    RedThunderPresenter,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    staff=levels.GeneralStaff,
    campaign=ClubCampaign,
    editor=RedThunderEditor,
)
