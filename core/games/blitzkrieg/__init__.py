"""Firestorm: Blitzkrieg France, May 1940."""

from maproom.core.games import Kit
from maproom.core.games.blitzkrieg import cadet
from maproom.core.games.blitzkrieg.display.presenter import BlitzkriegPresenter
from maproom.core.games.blitzkrieg.editor import BlitzkriegEditor
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.miniatures.campaign import Tournament
from maproom.core.games.blitzkrieg.scenario import BlitzkriegScenario
from maproom.core.games.blitzkrieg.staff import levels

KIT = Kit(
    BlitzkriegScenario,
    GeneralsWargame,
    BlitzkriegPresenter,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    staff=levels.GeneralStaff,
    campaign=Tournament,
    editor=BlitzkriegEditor,
)
