"""Where a general puts Counterblows: on the hexes that cost the enemy's whole Combat Phase most."""

from msgspec.structs import replace

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH
from maproom.core.games.no_retreat.ai.general import combat, resources
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.attacks import Attack
from maproom.core.games.no_retreat.rules import targets
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

# In VP
_SHOCK_MARKER = 0.07
_LEAST_GAIN = 0.1  # over its cost, since the enemy's cards and markers are unseen


def next_counterblow(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """Only hexes beside a unit that is wanted for another attack are tried."""
    index = appraisal.index
    position = appraisal.position
    gains = {Choice(FINISH, "no Counterblow would spoil enough of the enemy's attacks"): _LEAST_GAIN}
    planned = _enemy_attacks(appraisal, position)
    attackers = index.board.mask(position.at[unit] for attack in planned for unit in attack.units)
    for move in situation.moves:
        verb, _, place = move.partition(" ")
        if move == FINISH or not index.board.adjacent[place] & attackers:
            continue
        marked = replace(position, targets={**position.targets, place: targets.counterblow_placed_by(verb)})
        spoiled = _enemy_attacks(appraisal, marked)
        if any(attack.value == combat.UNANSWERED for attack in spoiled):  # he would be let off one of them
            continue
        saved = sum(attack.value for attack in planned) - sum(attack.value for attack in spoiled)
        cost = _SHOCK_MARKER if verb == "shock" else resources.card_cost(appraisal)
        gains[Choice(move, "draws attackers away from a Target")] = saved - cost
    return max(gains, key=gains.__getitem__)


def _enemy_attacks(appraisal: Appraisal, position: Position) -> list[Attack]:
    """The best that he could make of the marked hexes."""
    enemy = Appraisal(appraisal.index, position, ENEMY[appraisal.side], None)
    return list(combat.Allocation(enemy).best(combat.marked_hexes(enemy)).values())
