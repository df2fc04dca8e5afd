"""No Retreat! The French & Polish Fronts: an adaptation, rebuilt from its playbook."""

from maproom.core.definition import GameDefinition
from maproom.core.games.no_retreat.ai import levels
from maproom.core.games.no_retreat.display.presenter import NoRetreatPresenter
from maproom.core.games.no_retreat.extensions.calculator import CALCULATOR
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.rules import validation
from maproom.core.games.no_retreat.scenario import NoRetreatScenario

DEFINITION = GameDefinition(
    NoRetreatScenario,
    NoRetreat,
    NoRetreatPresenter,
    bots=levels.BOTS,
    validate=validation.faults,
    calculator=CALCULATOR,
    name="No Retreat!",
)
