"""Firestorm: Blitzkrieg France, May 1940."""

from maproom.core.definition import Kit
from maproom.core.games.blitzkrieg.ai import cadet, levels
from maproom.core.games.blitzkrieg.display.presenter import BlitzkriegPresenter
from maproom.core.games.blitzkrieg.extensions.editor import BlitzkriegEditor
from maproom.core.games.blitzkrieg.extensions.miniatures.campaign import Tournament
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.scenario import BlitzkriegScenario

KIT = Kit(
    BlitzkriegScenario,
    GeneralsWargame,
    BlitzkriegPresenter,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    staff=levels.GeneralStaff,
    campaign=Tournament,
    editor=BlitzkriegEditor,
)
