"""A companion for the boxed game: the power cards with no map, kept by the same rules."""

from maproom.core.definition import GameDefinition
from maproom.core.games.cataclysm.extensions.companion.game import Companion, CompanionScenario
from maproom.core.games.cataclysm.extensions.companion.presenter import CompanionPresenter
from maproom.core.games.cataclysm.rules import validation

DEFINITION = GameDefinition(
    CompanionScenario, Companion, CompanionPresenter, bots={}, validate=validation.faults, is_contest=False
)
