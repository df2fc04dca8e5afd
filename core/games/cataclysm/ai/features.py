"""The numbers from which each ideology's chance of winning is worked out."""

from collections.abc import Mapping
from math import tanh

from maproom.core.ai.position_value import Features
from maproom.core.engine.dice import FACES
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, production, stability, territory
from maproom.core.games.cataclysm.scenario import GE, IDEOLOGIES, JP, SU, UK
from maproom.core.games.cataclysm.state import STABILITY, Position

_GREAT_POWERS = (GE, JP, UK, SU)
"""Those whose defeat decides most games."""

_TURNS_THAT_COUNT = 4  # strength needs time to become points, but more time than this adds nothing
_SCALE = 10  # keeps the features near 1
_CLEAR_LEAD = 5  # in points
_STEPS_PER_RESOURCE = 2


def features(index: Index, position: Position) -> Features:
    """Each ideology's points, its means of gaining more in the time that is left, and how its wars are going."""
    turns = index.scenario.turns
    lateness = position.turn / turns
    time_left = min(turns - position.turn + 0.5, _TURNS_THAT_COUNT) / _TURNS_THAT_COUNT
    score = territory.score(index, position)
    in_play = territory.powers_in_play(position)
    incomes = {power: production.income(index, position, power) for power in in_play}
    steps = {power: _steps(index, position, power) for power in in_play}
    strengths = {power: steps[power] + _STEPS_PER_RESOURCE * incomes[power] for power in in_play}
    perils = {power: peril(index, position, power) for power in in_play}
    ending = max(lateness**2, _risk_of_a_last_surrender(index, perils))

    found = {"constant": 1.0, "time left": 1 - lateness}
    for side in IDEOLOGIES:
        members = [power for power in index.powers_of[side] if power in in_play]
        lead = score[side] - max(score[rival] for rival in IDEOLOGIES if rival != side)
        found[f"{side} points"] = score[side] / _SCALE
        found[f"{side} late points"] = score[side] * lateness**2 / _SCALE
        found[f"{side} lead near the end"] = ending * tanh(lead / _CLEAR_LEAD)
        found[f"{side} income"] = time_left * sum(incomes[power] for power in members) / _SCALE
        found[f"{side} steps"] = time_left * sum(steps[power] for power in members) / _SCALE
        found[f"{side} peril"] = sum(perils[power] for power in members)
        found[f"{side} spoils"] = time_left * _spoils(index, position, side, strengths) / _SCALE
    for power in _GREAT_POWERS:
        found[f"{power} outmatched"] = _outmatched(position, power, strengths) if power in in_play else 1
    return found


def _risk_of_a_last_surrender(index: Index, perils: Mapping[str, float]) -> float:
    """The greatest peril of a power whose surrender would end the game."""
    risks = [0.0]
    for power, risk in perils.items():
        if stability.is_over_with_only(index, [other for other in perils if other != power]):
            risks.append(risk)
    return max(risks)


def _outmatched(position: Position, power: str, strengths: Mapping[str, float]) -> float:
    """Its enemies' share of all the strength in its wars. In peace it is 0."""
    theirs = sum(strengths[enemy] for enemy in position.cards[power].enemies)
    ours = sum(strengths[friend] for friend in territory.friends(position, power) if friend in strengths)
    return theirs / max(1, ours + theirs)


def _spoils(index: Index, position: Position, side: str, strengths: Mapping[str, float]) -> float:
    """The cubes that an ideology could take from its enemies, each by its share of the strength in that war."""
    spoils = 0.0
    for power in strengths:
        enemies = position.cards[power].enemies
        ours = sum(strengths[enemy] for enemy in enemies if index.ideology[enemy] == side)
        if ours:
            share = _outmatched(position, power, strengths) * ours / sum(strengths[enemy] for enemy in enemies)
            places = territory.controlled_places(index, position, power)
            spoils += share * sum(index.cube_values.get(place, 0) for place in places)
    return spoils


def _steps(index: Index, position: Position, power: str) -> int:
    return sum(forces.steps(unit) for _, unit in forces.on_map(index, position, power))


def peril(index: Index, position: Position, power: str) -> float:
    """How near a power is to surrender, from 0 to 1."""
    chance_if_it_collapses = min(1, stability.surrender_threshold(index, position, power) / len(FACES))
    return chance_if_it_collapses * (position.cards[power].stability + 1) / len(STABILITY)
