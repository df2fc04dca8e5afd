"""Who holds what: friends, cubes, interests, resources and the score."""

from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.scenario import GE, IT, POWERS
from maproom.core.games.cataclysm.state import Position


def in_play(position: Position) -> list[str]:
    return [power for power in POWERS if position.cards[power].final_score is None]


def friends(position: Position, power: str) -> list[str]:
    """Itself and its allies."""
    bloc = position.cards[power].bloc
    return [each for each, card in position.cards.items() if card.bloc == bloc]


def friendly_places(position: Position, power: str) -> set[str]:
    allied = friends(position, power)
    return {place for place, holder in position.control.items() if holder in allied}


def held(index: Index, position: Position, power: str) -> list[str]:
    return [place for place in index.places if position.control.get(place) == power]


def owner(index: Index, position: Position, area: str) -> str | None:
    """A surrendered power's territory counts as countries."""
    power = index.lands[area].owner
    return power if power and position.cards[power].final_score is None else None


def is_country(index: Index, position: Position, place: str) -> bool:
    return place in index.lands and owner(index, position, place) is None


def resistance(index: Index, position: Position, place: str) -> int:
    return (
        index.lands[place].resistance if place in index.lands and place not in position.subdued | position.pliant else 0
    )


def cube_value(index: Index, area: str) -> int:
    return 1 + index.lands[area].capital


def cubes(index: Index, position: Position, area: str) -> int:
    """Its controller's."""
    foreign = area in index.lands and position.control.get(area) not in (None, index.lands[area].owner)
    return cube_value(index, area) if foreign else 0


def interest(index: Index, position: Position, power: str) -> set[str]:
    found: set[str] = set()
    for place in held(index, position, power):
        found.update((place, *index.overland[place]))
        if place in index.bases or index.lands[place].owner == power:
            found.update(coast for sea in index.waters[place] for coast in index.overland[sea])
    return found


def off_limits(index: Index, position: Position, power: str) -> set[str]:
    """Where the Stresa Front bars a power's operations and diplomacy."""
    other = {GE: IT, IT: GE}.get(power)
    return interest(index, position, other) if other and "stresa" in position.markers else set()


def printed_industry(index: Index, position: Position, area: str) -> int:
    reformed = {index.landmarks.volga: "volga", index.landmarks.urals: "urals"}
    return index.lands[area].industry + (reformed.get(area) in position.markers)


def resources(index: Index, position: Position, area: str) -> int:
    """Those that are undamaged and can be used, but for limited ones."""
    if area == index.landmarks.ruhr and "rhineland" in position.markers:
        return 0
    return printed_industry(index, position, area) + index.lands[area].natural - position.damaged.get(area, 0)


def working_industry(index: Index, position: Position, area: str) -> int:
    """Bombs damage industry before natural resources."""
    return max(0, resources(index, position, area) - index.lands[area].natural)


def industry(index: Index, position: Position, power: str) -> int:
    return sum(
        working_industry(index, position, area) for area in index.homes[power] if position.control.get(area) == power
    )


def points(index: Index, position: Position) -> dict[str, int]:
    """Each power's cubes, less the foreign cubes in its territory."""
    found = dict.fromkeys(POWERS, 0)
    found[IT] += "abyssinian-cube" in position.markers
    for area, land in index.lands.items():
        if (holder := position.control.get(area)) and holder != land.owner:
            found[holder] += cube_value(index, area)
            if land.owner:
                found[land.owner] -= cube_value(index, area)
    return {
        power: found[power] if card.final_score is None else card.final_score for power, card in position.cards.items()
    }


def score(index: Index, position: Position) -> dict[Side, int]:
    found = {
        side: index.scenario.surrender_points * position.surrenders.count(side) for side in index.ideology.values()
    }
    for power, each in points(index, position).items():
        found[index.ideology[power]] += each
    return found
