"""Firestorm: Blitzkrieg France, May 1940."""

from maproom.core.definition import GameDefinition
from maproom.core.games.blitzkrieg.ai import cadet, levels
from maproom.core.games.blitzkrieg.extensions.editor import BlitzkriegEditor
from maproom.core.games.blitzkrieg.extensions.miniatures.campaign import BlitzkriegCampaign
from maproom.core.games.blitzkrieg.extensions.miniatures.presenter import presenter_for
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules import validation
from maproom.core.games.blitzkrieg.scenario import BlitzkriegScenario

DEFINITION = GameDefinition(
    BlitzkriegScenario,
    GeneralsWargame,
    presenter_for,
    bots={"cadet": cadet.choose, "colonel": levels.colonel, "marshal": levels.marshal},
    validate=validation.faults,
    advisor=levels.BlitzkriegAdvisor,
    campaign=BlitzkriegCampaign,
    editor=BlitzkriegEditor,
    name="Blitzkrieg France",
)
