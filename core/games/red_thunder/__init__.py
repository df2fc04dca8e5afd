"""Firestorm: Red Thunder. The Warsaw Pact invades West Germany."""

from maproom.core.games import Kit
from maproom.core.games.red_thunder import cadet, levels
from maproom.core.games.red_thunder.campaign import ClubCampaign
from maproom.core.games.red_thunder.editor import RedThunderEditor
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.presenter import RedThunderPresenter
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
