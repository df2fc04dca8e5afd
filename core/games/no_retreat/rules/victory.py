"""The one total of Victory Points, and who wins by it."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position


def city_value(box: Box, place: str) -> int:
    """To Germany, while it holds the hex; for a German city, to the Allies."""
    rules = box.scenario.victory
    if box.board.bit[place] & box.germany:
        return -rules.german_city
    return rules.major_city if box.board.city_at[place].size == "major" else rules.minor_city


def map_points(box: Box, now: Position, *, final: bool = False) -> int:
    lowered = now.surrender if box.special.markers_stay or not final else frozenset()
    total = 0
    for place, holder in now.cities.items():
        if box.board.bit[place] & box.germany:
            total -= city_value(box, place) * (holder == ALLIED)
        elif holder == GERMAN:
            total += max(0, city_value(box, place) - (place in lowered))
    return total


def holds(now: Position, box: Box, city: str) -> bool:
    return all(now.cities[place] == GERMAN for place in now.cities if box.board.city_at[place].id == city)


def goals_met(box: Box, now: Position, side: Side) -> int:
    goals = (zip(box.plans[plan].goals, now.goals, strict=False) for plan in now.plans[side])
    return sum((city in german) == (side == GERMAN) for each in goals for city, german in each)


def ledger(box: Box, now: Position, *, final: bool = False) -> dict[str, int]:
    """Until the end it leaves out the plans, which are secret."""
    rules, fates = box.scenario.victory, now.boxes
    items = {"Events": now.event_vp, "Cities": map_points(box, now, final=final)}
    if final or box.special.running_score:
        items["Evacuations"] = rules.evacuated * [*fates.values()].count("evacuated")
        items["Panzers destroyed"] = rules.panzer_destroyed * sum(
            fates.get(unit) == "destroyed" for unit in box.panzers
        )
    if final:
        items["Stance"] = box.scenario.stance.boxes[now.stance].vp
        items["Plans"] = rules.goal * (goals_met(box, now, GERMAN) - goals_met(box, now, ALLIED))
    return items


def total(box: Box, now: Position, *, final: bool = False) -> int:
    return sum(ledger(box, now, final=final).values())


def needed(box: Box) -> int:
    """The least total with which Germany wins."""
    levels = box.scenario.victory.levels
    first = next((index for index, level in enumerate(levels) if level.side == GERMAN), len(levels) - 1)
    return levels[max(first - box.special.comintern, 0)].vp


def score(box: Box, points: int) -> dict[Side, int]:
    """The Allies' is the most that Germany can have and still lose."""
    return {GERMAN: points, ALLIED: needed(box) - 1}


def result(box: Box, now: Position) -> Result:
    levels, points = box.scenario.victory.levels, total(box, now, final=not now.decided)
    rank = max(0, sum(points >= level.vp for level in levels[1:]))
    if box.special.comintern and points > 0:
        rank = min(rank + 1, len(levels) - 1)
    if now.decided:
        rank = -1 if now.decided == GERMAN else 0
    return Result(levels[rank].side, levels[rank].name, score(box, points))


def has_lost_outright(box: Box, now: Position, side: Side) -> bool:
    """For a side that fails a sudden-death check under its second leader."""
    if side == ALLIED:
        return all(now.cities[place] == GERMAN for place in box.board.hexes(box.board.capital))
    return any(box.board.bit[place] & box.germany for unit, place in now.at.items() if box.side[unit] == ENEMY[side])
