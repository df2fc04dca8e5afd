"""No Retreat! The French & Polish Fronts: an adaptation, rebuilt from its playbook."""

from maproom.core.ai.general import generals
from maproom.core.definition import GameDefinition
from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.ai.general.strategy import NoRetreatStrategy
from maproom.core.games.no_retreat.display.presenter import NoRetreatPresenter
from maproom.core.games.no_retreat.extensions.calculator import CALCULATOR
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.rules import validation
from maproom.core.games.no_retreat.scenario import NoRetreatScenario

DEFINITION = GameDefinition(
    NoRetreatScenario,
    NoRetreat,
    NoRetreatPresenter,
    bots={"cadet": cadet.choose, **generals(NoRetreatStrategy)},
    validate=validation.faults,
    calculator=CALCULATOR,
    name="No Retreat!",
)
