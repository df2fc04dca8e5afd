"""Whether to declare war, and on whom."""

from collections.abc import Collection
from functools import lru_cache

from maproom.core.games.cataclysm.ai.place_values import PlaceValues
from maproom.core.games.cataclysm.ai.scale import NEVER
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, territory
from maproom.core.games.cataclysm.scenario import COMMUNISM, DEMOCRACY, FASCISM, GE, JP, POWERS

FIRST_TURN_FOR_WAR = 4

# A side's strength. Each step of a unit in the theatre counts 1.
_THEATRE_RANGE = 3  # from a power's home areas
_DISTANT_STEP = 0.5
_INDUSTRY = 2
_TARGETS_OTHER_ENEMIES = 0.5  # this and the next two are the weights of other powers' strength
_TARGETS_LIKELY_ALLIES = 0.5
_PRESENT_ENEMIES = 1.5

# The ratio of strengths that is needed, and what changes it
_ODDS_NEEDED = {FASCISM: 1.0, COMMUNISM: 1.6, DEMOCRACY: 1.9}
_LESS_EACH_TURN = 0.3
_MORE_IF_TOO_EARLY = 9
_MORE_PER_LOST_STABILITY = 0.3
_MORE_IF_TARGET_IS_NOT_LEADING = {FASCISM: 0.3, COMMUNISM: 1.2, DEMOCRACY: 1.2}
_LESS_AT_THE_LAST_CHANCE = 1.5
_SAFE_LEAD = 2  # points: with no greater lead over the target, a peace could be lost
_MORE_WHILE_FASCISM_STANDS = 3  # for a war between the other two ideologies
_LEAST_ODDS = 0.6

# The value of a war that is wanted. The divisors keep the spoils and the odds small: they only choose the target.
_DECLARATION = 5
_SPOILS_DIVISOR = 50
_ODDS_DIVISOR = 5
_HIGHEST_ODDS_COUNTED = 3


def declaration_value(places: PlaceValues, target: str) -> float:
    """The value of declaring war on a power. It is NEVER without both ground to gain and good enough odds."""
    index = places.index
    position = places.position
    foes = territory.friends(position, target)
    frontier = _frontier(places)
    within_reach = [place for place in index.places if place in frontier and position.control.get(place) in foes]
    spoils = sum(places.areas.control_value(place) for place in within_reach)
    if not spoils:
        return NEVER
    ratio = _strength_ratio(places, target, frontier | _near_home(index, places.power))
    if ratio < _odds_needed(places, target):
        return NEVER
    return _DECLARATION + spoils / _SPOILS_DIVISOR + min(ratio, _HIGHEST_ODDS_COUNTED) / _ODDS_DIVISOR


def _frontier(places: PlaceValues) -> set[str]:
    """The areas beside the power's land, or across one sea from it."""
    index = places.index
    frontier: set[str] = set()
    for place in territory.controlled_places(index, places.position, places.power):
        if place in index.lands:
            frontier.update(index.borders[place], index.coasts[place])
    return frontier


@lru_cache(len(POWERS))
def _near_home(index: Index, power: str) -> frozenset[str]:
    near: set[str] = set()
    for home in index.homes[power]:
        ranges = index.air_range(home, has_railroad=True)
        near.update(area for area, away in ranges.items() if away <= _THEATRE_RANGE)
    return frozenset(near)


def _strength_ratio(places: PlaceValues, target: str, theatre: set[str]) -> float:
    """The strength of the power's side in a war with the target, over that of all its enemies."""
    index = places.index
    position = places.position
    foes = territory.friends(position, target)
    other_enemies = [enemy for enemy in position.cards[target].enemies if enemy not in places.friends]
    outsiders = [power for power in territory.powers_in_play(position) if power not in foes]
    likely_allies = [power for power in outsiders if index.ideology[power] == index.ideology[target]]

    def strength(members: Collection[str]) -> float:
        total = 0.0
        for member in members:
            for place, unit in forces.on_map(index, position, member):
                total += forces.steps(unit) * (1 if place in theatre else _DISTANT_STEP)
        return total + _INDUSTRY * sum(territory.industry(index, position, member) for member in members)

    ours = strength(places.friends) + _TARGETS_OTHER_ENEMIES * strength(other_enemies)
    theirs = (
        strength(foes) + _TARGETS_LIKELY_ALLIES * strength(likely_allies) + _PRESENT_ENEMIES * strength(places.enemies)
    )
    return ours / max(1, theirs)


def _odds_needed(places: PlaceValues, target: str) -> float:
    """The least ratio of strengths at which the power declares war on the target."""
    index = places.index
    position = places.position
    our_side = index.ideology[places.power]
    their_side = index.ideology[target]
    score = territory.score(index, position)

    needed = _ODDS_NEEDED[our_side] - _LESS_EACH_TURN * (position.turn - FIRST_TURN_FOR_WAR)
    if position.turn < FIRST_TURN_FOR_WAR:
        needed += _MORE_IF_TOO_EARLY
    needed += _MORE_PER_LOST_STABILITY * position.cards[places.power].stability

    best_rival_score = max(points for side, points in score.items() if side != our_side)
    if score[their_side] < best_rival_score:
        needed += _MORE_IF_TARGET_IS_NOT_LEADING[our_side]
    peace_is_near = position.turn >= index.scenario.peace_turn - 1
    if peace_is_near and score[our_side] - score[their_side] <= _SAFE_LEAD:
        needed -= _LESS_AT_THE_LAST_CHANCE
    fascism_stands = not position.cards[GE].has_surrendered or not position.cards[JP].has_surrendered
    if fascism_stands and FASCISM not in (our_side, their_side):
        needed += _MORE_WHILE_FASCISM_STANDS
    return max(needed, _LEAST_ODDS)
