"""The one total of Victory Points, which Germany wants high and the Allies low, and who wins by it."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.steps import Play
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, VictoryLevel
from maproom.core.games.no_retreat.state import Position


def award(play: Play, side: Side, points: int, sentence: str, subject: str = "") -> None:
    """Moves the total in a side's favour, and logs the sentence that says why."""
    change = points if side == GERMAN else -points
    play.position.event_vp += change
    if change:
        play.tell(sentence, side, subject, number=change)


def city_value(index: Index, place: str) -> int:
    """The VP that a city hex is worth to its captor: to the Allies if it is in Germany, and otherwise to Germany."""
    points = index.scenario.victory
    if index.is_in_germany(place):
        return -points.german_city
    return points.major_city if index.board.city_at[place].size == "major" else points.minor_city


def points_for_city(index: Index, position: Position, place: str, *, final: bool = False) -> int:
    """What a city hex adds to the total. In most setups, Surrender! markers don't count in the final score."""
    holder = position.cities[place]
    if index.is_in_germany(place):
        return -city_value(index, place) if holder == ALLIED else 0
    if holder != GERMAN:
        return 0
    value = city_value(index, place)
    markers_count = index.special.markers_stay or not final
    if markers_count and place in position.surrender:
        value -= 1
    return max(0, value)


def city_points(index: Index, position: Position, *, final: bool = False) -> int:
    """What captured cities add to the total."""
    return sum(points_for_city(index, position, place, final=final) for place in position.cities)


def german_cities(index: Index, position: Position) -> frozenset[str]:
    """The ids of the cities of which Germany holds every hex."""
    not_held = {index.board.city_at[place].id for place, holder in position.cities.items() if holder != GERMAN}
    return frozenset(city.id for city in index.board.cities if city.id not in not_held)


def goals_met(index: Index, position: Position, side: Side) -> int:
    """How many of its plan's cities a side has held on their goal turns."""
    met = 0
    for plan in position.plans[side]:
        for city, held_by_germany in zip(index.plans[plan].goals, position.goals, strict=False):
            holder = GERMAN if city in held_by_germany else ALLIED
            if holder == side:
                met += 1
    return met


def breakdown(index: Index, position: Position, *, final: bool = False) -> dict[str, int]:
    """The parts of the total, by their labels. Until the end it leaves out the plans, which are secret."""
    points = index.scenario.victory
    parts = {"Events": position.event_vp, "Cities": city_points(index, position, final=final)}
    if final or index.special.running_score:
        evacuated = sum(box == "evacuated" for box in position.boxes.values())
        panzers_destroyed = sum(position.boxes.get(unit) == "destroyed" for unit in index.panzers)
        parts["Evacuations"] = points.evacuated * evacuated
        parts["Panzers destroyed"] = points.panzer_destroyed * panzers_destroyed
    if final:
        parts["Stance"] = index.scenario.stance.boxes[position.stance].vp
        parts["Plans"] = points.goal * (goals_met(index, position, GERMAN) - goals_met(index, position, ALLIED))
    return parts


def total(index: Index, position: Position, *, final: bool = False) -> int:
    """The VP total as it stands or, if `final`, with all that counts at the end of the game."""
    return sum(breakdown(index, position, final=final).values())


def total_to_win(index: Index) -> int:
    """The least total with which Germany wins."""
    levels = index.scenario.victory.levels
    german_ranks = [rank for rank, level in enumerate(levels) if level.side == GERMAN]
    rank = min(german_ranks, default=len(levels) - 1)
    if index.special.comintern:  # the result rises a level
        rank = max(rank - 1, 0)
    return levels[rank].vp


def score(index: Index, points: int) -> dict[Side, int]:
    """A total as a score for each side. The Allies' is the most that Germany can have and still lose."""
    return {GERMAN: points, ALLIED: total_to_win(index) - 1}


def level_for(index: Index, points: int) -> VictoryLevel:
    """The level of victory that a final total gives."""
    levels = index.scenario.victory.levels
    rank = sum(points >= higher.vp for higher in levels[1:])
    if index.special.comintern and points > 0:
        rank = min(rank + 1, len(levels) - 1)
    return levels[rank]


def result(index: Index, position: Position) -> Result:
    """Who has won a game that is over, and at what level."""
    levels = index.scenario.victory.levels
    points = total(index, position, final=not position.decided)
    if position.decided:
        level = levels[-1] if position.decided == GERMAN else levels[0]
    else:
        level = level_for(index, points)
    return Result(level.side, level.name, score(index, points))


def automatic_winner(index: Index, position: Position) -> Side | None:
    """The side, if any, that the total gives an automatic victory."""
    thresholds = index.scenario.victory.automatic
    if not thresholds:
        return None
    points = total(index, position)
    if points <= thresholds[0]:
        return ALLIED
    if points >= thresholds[-1]:
        return GERMAN
    return None


def has_lost_outright(index: Index, position: Position, side: Side) -> bool:
    """Whether a side loses by failing a second sudden-death check: its capital has fallen, or Germany is invaded."""
    if side == ALLIED:
        return all(position.cities[place] == GERMAN for place in index.board.hexes(index.board.capital))
    return bool(units.occupied(index, position, ALLIED) & index.germany)


def end_early(play: Play, winner: Side, how: str) -> None:
    """Ends the game now. `how` is the event to log: "automatic" or "sudden-death"."""
    play.position.decided = winner
    play.position.agenda = ()
    play.position.phase = "Game over"
    play.tell(how, winner)
