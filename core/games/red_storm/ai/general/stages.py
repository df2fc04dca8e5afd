"""How a doctrine changes with the stage of the war.

At first the Pact puts its weight behind its aim. Nuclear war ends fast movement, so units then close on the nearest
enemy instead. Near the end, losses have no time to tell, and only cities count.
"""

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general.doctrine import Doctrine
from maproom.core.games.red_storm.scenario import PACT

_OPENING_TURNS = 4
_LATE_TURNS = 2  # still to come, after this one

_PACT_OPENING = {"off_aim": 0.55, "aim_target": 0.3, "from_aim": 0.016}
_PACT_NUCLEAR = {"off_aim": 0, "aim_target": 0, "from_aim": 0, "from_enemy": 0.03}
_PACT_LATE = {"hit": 0.2, "push": 0.15, "city_hit": 0.8, "city": 1.2, "open_city": 1.2, "first_attack": 0.6}
_LAST = {"hit": 0.03, "push": 0.05, "city_hit": 0.9, "attack_now": 1, "city": 1, "open_city": 1, "first_attack": 0.4}


def adjusted(doctrine: Doctrine, side: Side, turn: int, turns_left: int, *, is_nuclear_war: bool) -> Doctrine:
    """NATO plays for its cities all along, so only its last turn is different."""
    if turns_left == 0:
        return doctrine._replace(**_LAST)
    if side == PACT and turns_left <= _LATE_TURNS:
        return doctrine._replace(**_PACT_LATE)
    if side == PACT and is_nuclear_war:
        return doctrine._replace(**_PACT_NUCLEAR)
    if side == PACT and turn <= _OPENING_TURNS:
        return doctrine._replace(**_PACT_OPENING)
    return doctrine
