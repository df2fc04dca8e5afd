"""No Retreat! The French & Polish Fronts: an adaptation, rebuilt from its playbook."""

from maproom.core.games import Kit
from maproom.core.games.no_retreat import cadet
from maproom.core.games.no_retreat.calculator import calculate
from maproom.core.games.no_retreat.display.presenter import NoRetreatPresenter
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.scenario import NoRetreatScenario

KIT = Kit(NoRetreatScenario, NoRetreat, NoRetreatPresenter, bots={"cadet": cadet.choose}, calculator=calculate)
