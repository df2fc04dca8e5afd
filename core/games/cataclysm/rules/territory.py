"""Who holds what: friends, cubes, interests, resources and the score."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import map_lookups
from maproom.core.games.cataclysm.scenario import COMMUNISM, GE, IDEOLOGIES, IT, POWERS
from maproom.core.games.cataclysm.state import Marker, Position

_STRESA_PARTNERS = {GE: IT, IT: GE}


def powers_in_play(position: Position) -> list[str]:
    """The powers that have not surrendered."""
    return [power for power in POWERS if position.cards[power].final_score is None]


def friends(position: Position, power: str) -> list[str]:
    """A power and its allies."""
    bloc = position.cards[power].bloc
    return [other for other, card in position.cards.items() if card.bloc == bloc]


def allies(position: Position, power: str) -> list[str]:
    """A power's allies, without itself."""
    return [friend for friend in friends(position, power) if friend != power]


def friendly_places(index: Index, position: Position, power: str) -> frozenset[str]:
    """The places that a power or its allies control."""
    return map_lookups.holdings(index, position.control).held_by(*friends(position, power))


def controlled_places(index: Index, position: Position, power: str) -> Sequence[str]:
    """A power's own places, in the scenario's order."""
    return map_lookups.holdings(index, position.control).places[power]


def owner(index: Index, position: Position, area: str) -> str | None:
    """The power whose home or colony a land area is. None for a country, or if that power has surrendered."""
    power = index.lands[area].owner
    if power and position.cards[power].final_score is None:
        return power
    return None


def is_country(index: Index, position: Position, place: str) -> bool:
    return place in index.lands and owner(index, position, place) is None


def countries(index: Index, position: Position) -> frozenset[str]:
    """Every land area that is a country."""
    return _countries(index, *powers_in_play(position))


@lru_cache(16)
def _countries(index: Index, *in_play: str) -> frozenset[str]:
    return frozenset(area for area, land in index.lands.items() if land.owner not in in_play)


def open_to_diplomacy(index: Index, position: Position, power: str) -> frozenset[str]:
    """The neutral countries, and those that another ideology holds without units."""
    same_ideology = index.powers_of[index.ideology[power]]
    ours = map_lookups.holdings(index, position.control).held_by(*same_ideology)
    return countries(index, position).difference(ours, position.forces)


def resistance(index: Index, position: Position, place: str) -> int:
    """A place's printed resistance, unless a surrender or turmoil has taken that away."""
    if place not in index.lands or place in position.subdued or place in position.pliant:
        return 0
    return index.lands[place].resistance


def cube_value(index: Index, area: str) -> int:
    """How many cubes a foreign controller puts in a land area."""
    return index.cube_values[area]


def cubes(index: Index, position: Position, area: str) -> int:
    """How many cubes are in an area now."""
    if area not in index.lands or position.control.get(area) in (None, index.lands[area].owner):
        return 0
    return cube_value(index, area)


def interest(index: Index, position: Position, power: str) -> frozenset[str]:
    """What a power controls, the land beside that, and every coast of a sea that its own lands or bases touch."""
    return map_lookups.holdings(index, position.control).interest(power)


def barred_by_stresa(index: Index, position: Position, power: str) -> frozenset[str]:
    """Where the Stresa Front bars a power's operations and diplomacy."""
    if power not in _STRESA_PARTNERS or "stresa" not in position.markers:
        return frozenset()
    return interest(index, position, _STRESA_PARTNERS[power])


def closed_by_treaty(index: Index, position: Position) -> tuple[str, ...]:
    """The places that the naval treaty closes to deployments and operations."""
    return index.landmarks.treaty_zone if "naval-treaty" in position.markers else ()


def is_delayed_at_urals(index: Index, position: Position, start: str, end: str) -> bool:
    """Whether two areas face each other over the Urals, with no railroad to join them."""
    return "railroad" not in position.markers and {start, end} == index.urals_crossing


def printed_industry(index: Index, markers: frozenset[Marker], area: str) -> int:
    """A land area's industry before any damage, with what Industrial Reform has added."""
    industry = index.lands[area].industry
    if area == index.landmarks.urals:
        return industry + 1 if "urals" in markers else industry
    if area == index.landmarks.volga:
        return industry + 1 if "volga" in markers else industry
    return industry


def resources(index: Index, position: Position, area: str) -> int:
    """A land area's undamaged resources, not counting limited ones."""
    if area == index.landmarks.ruhr and "rhineland" in position.markers:
        return 0
    return printed_industry(index, position.markers, area) + index.lands[area].natural - position.damaged.get(area, 0)


def working_industry(index: Index, position: Position, area: str) -> int:
    """A land area's undamaged industry. Bombs damage industry before natural resources."""
    return max(0, resources(index, position, area) - index.lands[area].natural)


def industry(index: Index, position: Position, power: str) -> int:
    """The working industry in the home areas that a power still controls."""
    held = (area for area in index.homes[power] if position.control.get(area) == power)
    return sum(working_industry(index, position, area) for area in held)


def points(index: Index, position: Position) -> dict[str, int]:
    """Each power's cubes, less the foreign cubes in its territory. A surrender freezes a power's points."""
    totals = dict(map_lookups.holdings(index, position.control).points)
    if "abyssinian-cube" in position.markers:
        totals[IT] += 1
    return {
        power: totals[power] if card.final_score is None else card.final_score for power, card in position.cards.items()
    }


def score(index: Index, position: Position) -> dict[Side, int]:
    """Each ideology's score: its powers' points, those for its Surrender markers, and any head start."""
    per_marker = index.scenario.surrender_points
    totals = {side: per_marker * position.surrenders.count(side) for side in IDEOLOGIES}
    totals[COMMUNISM] += index.scenario.communist_head_start
    for power, power_points in points(index, position).items():
        totals[index.ideology[power]] += power_points
    return totals


def leaders(totals: Mapping[Side, int]) -> list[Side]:
    """The ideologies that have the highest total."""
    highest = max(totals.values(), default=0)
    return [side for side, total in totals.items() if total == highest]
