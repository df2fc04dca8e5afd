"""The one total of Victory Points, and who wins by it."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position


def city_value(index: Index, place: str) -> int:
    """To Germany, while it holds the hex; for a German city, to the Allies."""
    rules = index.scenario.victory
    if index.board.bit[place] & index.germany:
        return -rules.german_city
    return rules.major_city if index.board.city_at[place].size == "major" else rules.minor_city


def map_points(index: Index, position: Position, *, final: bool = False) -> int:
    lowered = position.surrender if index.special.markers_stay or not final else frozenset()
    total = 0
    for place, holder in position.cities.items():
        if index.board.bit[place] & index.germany:
            total -= city_value(index, place) * (holder == ALLIED)
        elif holder == GERMAN:
            total += max(0, city_value(index, place) - (place in lowered))
    return total


def holds(position: Position, index: Index, city: str) -> bool:
    return all(position.cities[place] == GERMAN for place in position.cities if index.board.city_at[place].id == city)


def goals_met(index: Index, position: Position, side: Side) -> int:
    goals = (zip(index.plans[plan].goals, position.goals, strict=False) for plan in position.plans[side])
    return sum((city in german) == (side == GERMAN) for each in goals for city, german in each)


def ledger(index: Index, position: Position, *, final: bool = False) -> dict[str, int]:
    """Until the end it leaves out the plans, which are secret."""
    rules, fates = index.scenario.victory, position.boxes
    items = {"Events": position.event_vp, "Cities": map_points(index, position, final=final)}
    if final or index.special.running_score:
        items["Evacuations"] = rules.evacuated * [*fates.values()].count("evacuated")
        items["Panzers destroyed"] = rules.panzer_destroyed * sum(
            fates.get(unit) == "destroyed" for unit in index.panzers
        )
    if final:
        items["Stance"] = index.scenario.stance.boxes[position.stance].vp
        items["Plans"] = rules.goal * (goals_met(index, position, GERMAN) - goals_met(index, position, ALLIED))
    return items


def total(index: Index, position: Position, *, final: bool = False) -> int:
    return sum(ledger(index, position, final=final).values())


def needed(index: Index) -> int:
    """The least total with which Germany wins."""
    levels = index.scenario.victory.levels
    first = next((number for number, level in enumerate(levels) if level.side == GERMAN), len(levels) - 1)
    return levels[max(first - index.special.comintern, 0)].vp


def score(index: Index, points: int) -> dict[Side, int]:
    """The Allies' is the most that Germany can have and still lose."""
    return {GERMAN: points, ALLIED: needed(index) - 1}


def result(index: Index, position: Position) -> Result:
    levels, points = index.scenario.victory.levels, total(index, position, final=not position.decided)
    rank = max(0, sum(points >= level.vp for level in levels[1:]))
    if index.special.comintern and points > 0:
        rank = min(rank + 1, len(levels) - 1)
    if position.decided:
        rank = -1 if position.decided == GERMAN else 0
    return Result(levels[rank].side, levels[rank].name, score(index, points))


def has_lost_outright(index: Index, position: Position, side: Side) -> bool:
    """For a side that fails a sudden-death check under its second leader."""
    if side == ALLIED:
        return all(position.cities[place] == GERMAN for place in index.board.hexes(index.board.capital))
    return any(
        index.board.bit[place] & index.germany for unit, place in position.at.items() if index.side[unit] == ENEMY[side]
    )
