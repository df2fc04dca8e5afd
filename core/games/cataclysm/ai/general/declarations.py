"""Whether a power is ready to declare war, and on whom."""

from collections.abc import Collection

from maproom.core.games.cataclysm.ai.general.context import is_late
from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.garrison import garrison_of
from maproom.core.games.cataclysm.ai.general.targets import IN_A_SECOND_WAR
from maproom.core.games.cataclysm.rules import counters, forces, powers, territory
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM
from maproom.core.games.cataclysm.state import WAVERING, Position

_DECLARATION = 3
_CHOOSING_THE_TARGET = 0.1  # the weight of the first blows, which only decide between targets

# Strength. A step of a unit within range counts 1.
_THEATRE_RANGE = 3
_DISTANT_STEP = 0.4
_FLEET_STEP = 0.4
_INDUSTRY = 1.5
_OTHER_WARS = 0.5

_ODDS_NEEDED = {FASCISM: 0.9, DEMOCRACY: 0.9, COMMUNISM: 0.8}
_LESS_EACH_TURN = 0.1
_LESS_PER_POINT_BEHIND = 0.03
_LESS_PER_ACTION_AHEAD = 0.12
_MORE_IF_UNSTABLE = 0.6
_MORE_FOR_A_SECOND_WAR = 0.4
_LEAST_FIRST_BLOW = 0.5
_STEPS_FOR_A_CAPITAL = 3
_SAFE_LEAD = 2


def declaration_value(front: Front, position: Position, target: str) -> float:
    """It is 0 unless the target is a foe, the time has come, and the forces are in place."""
    index = front.index
    if target not in front.foes or position.turn < front.timetable.war:
        return 0
    opponents = territory.friends(position, target)
    lead = _lead(front)
    if lead >= _SAFE_LEAD and is_late(index, position) and not powers.belligerents(position):
        return 0  # peace will end the game in our favour
    first_blows = _first_blows(front, position, opponents)
    if first_blows < _LEAST_FIRST_BLOW or not _is_capital_guarded(front, position, opponents):
        return 0

    needed = (
        _ODDS_NEEDED[front.stakes.side]
        - _LESS_EACH_TURN * (position.turn - front.timetable.war)
        + _LESS_PER_POINT_BEHIND * min(0, lead)
    )
    if position.cards[front.power].stability > WAVERING:
        needed += _MORE_IF_UNSTABLE
    if front.enemies:
        needed += _MORE_FOR_A_SECOND_WAR
    needed -= _LESS_PER_ACTION_AHEAD * (
        _actions_waiting(position, [front.power]) - _actions_waiting(position, opponents)
    )
    is_last_chance = lead < 0 and front.stakes.turns_left == 0
    if _odds(front, position, target) < needed and not is_last_chance:
        return 0
    return _DECLARATION + first_blows * _CHOOSING_THE_TARGET


def _actions_waiting(position: Position, members: Collection[str]) -> float:
    """The military actions that these powers' offensives will give as they are drawn."""
    actions = 0.0
    for member in members:
        rate = powers.level(position, member).rate
        actions += counters.off_map(position, member).count("offensive") * rate.gained / rate.spent
    return actions


def _lead(front: Front) -> float:
    prospects = front.stakes.prospects
    return prospects[front.stakes.side] - max(prospects[side] for side in front.stakes.concern)


def _first_blows(front: Front, position: Position, opponents: Collection[str]) -> float:
    """The value of the attacks that the power's armies could make at once."""
    by_target: dict[str, float] = {}
    for place, _ in forces.on_map(front.index, position, front.power):
        for value, area in front.targets.threats_by(place, position.forces[place]):
            if position.control.get(area) in opponents:
                by_target[area] = max(value, by_target.get(area, 0))
    total = sum(by_target.values())
    return total / IN_A_SECOND_WAR if front.enemies else total


def _is_capital_guarded(front: Front, position: Position, opponents: Collection[str]) -> bool:
    """Whether the capital has a strong garrison, or else borders no land of these powers."""
    capital = front.index.capitals[front.power]
    if not any(position.control.get(area) in opponents for area in front.index.adjacent_land[capital]):
        return True
    return garrison_of(position.forces.get(capital, ())).land_steps >= _STEPS_FOR_A_CAPITAL


def _odds(front: Front, position: Position, target: str) -> float:
    """The strength of the power's alliance over the target's, each lessened by its other wars."""
    index = front.index
    ranges = index.air_range(index.capitals[front.power], has_railroad=True)

    def strength(members: Collection[str]) -> float:
        total = 0.0
        for member in members:
            total += _INDUSTRY * territory.industry(index, position, member)
            for place, unit in forces.on_map(index, position, member):
                weight = 1 if ranges.get(place, 0) <= _THEATRE_RANGE else _DISTANT_STEP
                if forces.arm_of(unit) == "naval":
                    weight *= _FLEET_STEP
                total += weight * forces.steps(unit)
        return total

    ours = strength(territory.friends(position, front.power)) + _OTHER_WARS * strength(position.cards[target].enemies)
    theirs = strength(territory.friends(position, target)) + _OTHER_WARS * strength(front.enemies)
    return ours / max(1, theirs)
