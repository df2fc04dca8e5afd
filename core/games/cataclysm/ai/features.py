"""The numbers from which each ideology's chance of winning is worked out."""

from maproom.core.ai.position_value import Features
from maproom.core.engine.dice import FACES
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, production, stability, territory
from maproom.core.games.cataclysm.scenario import IDEOLOGIES
from maproom.core.games.cataclysm.state import STABILITY, Position

_TURNS_THAT_COUNT = 4  # strength needs time to become points, but more time than this adds nothing
_SCALE = 10  # keeps the features near 1


def features(index: Index, position: Position) -> Features:
    """Each ideology's points, and its means of gaining more in the time that is left."""
    turns = index.scenario.turns
    lateness = position.turn / turns
    time_left = min(turns - position.turn + 0.5, _TURNS_THAT_COUNT) / _TURNS_THAT_COUNT
    score = territory.score(index, position)
    in_play = territory.powers_in_play(position)
    found = {"constant": 1.0, "time left": 1 - lateness}
    for side in IDEOLOGIES:
        members = [power for power in index.powers_of[side] if power in in_play]
        found[f"{side} points"] = score[side] / _SCALE
        found[f"{side} late points"] = score[side] * lateness**2 / _SCALE
        found[f"{side} income"] = (
            time_left * sum(production.income(index, position, power) for power in members) / _SCALE
        )
        found[f"{side} steps"] = time_left * sum(_steps(index, position, power) for power in members) / _SCALE
        found[f"{side} peril"] = sum(peril(index, position, power) for power in members)
    return found


def _steps(index: Index, position: Position, power: str) -> int:
    return sum(forces.steps(unit) for _, unit in forces.on_map(index, position, power))


def peril(index: Index, position: Position, power: str) -> float:
    """How near a power is to surrender, from 0 to 1."""
    chance_if_it_collapses = min(1, stability.surrender_threshold(index, position, power) / len(FACES))
    return chance_if_it_collapses * (position.cards[power].stability + 1) / len(STABILITY)
