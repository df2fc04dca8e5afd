"""Who holds what: friends, cubes, interests, resources and the score."""

from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.scenario import GE, IT, POWERS
from maproom.core.games.cataclysm.state import Position


def in_play(now: Position) -> list[str]:
    return [power for power in POWERS if now.cards[power].final_score is None]


def friends(now: Position, power: str) -> list[str]:
    """Itself and its allies."""
    bloc = now.cards[power].bloc
    return [each for each, card in now.cards.items() if card.bloc == bloc]


def friendly_places(now: Position, power: str) -> set[str]:
    allied = friends(now, power)
    return {place for place, holder in now.control.items() if holder in allied}


def held(box: Box, now: Position, power: str) -> list[str]:
    return [place for place in box.places if now.control.get(place) == power]


def owner(box: Box, now: Position, area: str) -> str | None:
    """A surrendered power's territory counts as countries."""
    power = box.lands[area].owner
    return power if power and now.cards[power].final_score is None else None


def is_country(box: Box, now: Position, place: str) -> bool:
    return place in box.lands and owner(box, now, place) is None


def resistance(box: Box, now: Position, place: str) -> int:
    return box.lands[place].resistance if place in box.lands and place not in now.subdued | now.pliant else 0


def cube_value(box: Box, area: str) -> int:
    return 1 + box.lands[area].capital


def cubes(box: Box, now: Position, area: str) -> int:
    """Its controller's."""
    foreign = area in box.lands and now.control.get(area) not in (None, box.lands[area].owner)
    return cube_value(box, area) if foreign else 0


def interest(box: Box, now: Position, power: str) -> set[str]:
    found: set[str] = set()
    for place in held(box, now, power):
        found.update((place, *box.overland[place]))
        if place in box.bases or box.lands[place].owner == power:
            found.update(coast for sea in box.waters[place] for coast in box.overland[sea])
    return found


def off_limits(box: Box, now: Position, power: str) -> set[str]:
    """Where the Stresa Front bars a power's operations and diplomacy."""
    other = {GE: IT, IT: GE}.get(power)
    return interest(box, now, other) if other and "stresa" in now.markers else set()


def printed_industry(box: Box, now: Position, area: str) -> int:
    reformed = {box.landmarks.volga: "volga", box.landmarks.urals: "urals"}
    return box.lands[area].industry + (reformed.get(area) in now.markers)


def resources(box: Box, now: Position, area: str) -> int:
    """Those that are undamaged and can be used, but for limited ones."""
    if area == box.landmarks.ruhr and "rhineland" in now.markers:
        return 0
    return printed_industry(box, now, area) + box.lands[area].natural - now.damaged.get(area, 0)


def working_industry(box: Box, now: Position, area: str) -> int:
    """Bombs damage industry before natural resources."""
    return max(0, resources(box, now, area) - box.lands[area].natural)


def industry(box: Box, now: Position, power: str) -> int:
    return sum(working_industry(box, now, area) for area in box.homes[power] if now.control.get(area) == power)


def points(box: Box, now: Position) -> dict[str, int]:
    """Each power's cubes, less the foreign cubes in its territory."""
    found = dict.fromkeys(POWERS, 0)
    found[IT] += "abyssinian-cube" in now.markers
    for area, land in box.lands.items():
        if (holder := now.control.get(area)) and holder != land.owner:
            found[holder] += cube_value(box, area)
            if land.owner:
                found[land.owner] -= cube_value(box, area)
    return {power: found[power] if card.final_score is None else card.final_score for power, card in now.cards.items()}


def score(box: Box, now: Position) -> dict[Side, int]:
    found = {side: box.scenario.surrender_points * now.surrenders.count(side) for side in box.ideology.values()}
    for power, each in points(box, now).items():
        found[box.ideology[power]] += each
    return found
