"""The scene: the map with its cubes, resources and units, and the panels beside it."""

from collections import Counter as Tally
from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Counter, Mark, Overlay, Progress, Scene, Space
from maproom.core.games.cataclysm.display import cards, names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, supply, territory
from maproom.core.games.cataclysm.scenario import POWERS
from maproom.core.games.cataclysm.state import Position, kind_of, power_of
from maproom.core.games.cataclysm.view import View

CAPITAL = Mark("★", "*", "a capital", "two cubes for its conqueror")
INDUSTRY = Mark("■", "#", "industry", "resources, and free offensives for a belligerent at home")
NATURAL = Mark("♦", "$", "natural resources", "collected along a line of communications")
DAMAGE = Mark("†", "-", "damage", "a build repairs a resource")
CUBE = Mark("▪", "&", "a cube", "1 VP for the power whose colour the area has")
RESTRICTED = Mark("ø", "/", "restricted", "room for one unit of each arm, and limited supply, without logistics")
UNSUPPLIED = Mark("!", "!", "out of supply", "it can't attack, support or upgrade, and is -2 in combat")
MARKS = (CAPITAL, INDUSTRY, NATURAL, DAMAGE, CUBE, RESTRICTED, UNSUPPLIED)
FACES = {
    "Eff": "on a card: effectiveness, in dice. Pool is the most units; Rate, what resources convert at",
    "A T # L": "army, tank army, fortress, logistics",
    "P B": "tactical and strategic air forces",
    "F C": "surface and carrier fleets",
    "itA": "a unit in an ally's area, with its own power's letters",
    "A2": "two of a kind. Germany is grey, Italy green, Japan sand, France blue, Britain brown, America teal",
}


def attended(index: Index, view: View) -> str:
    """The power whose card is in view: the one that is acting, if it is the viewer's."""
    mine = [power for power in POWERS if view.side in (None, index.ideology[power])]
    return next((step.side for step in view.seen.agenda if step.side in mine), mine[0])


def progress(index: Index, position: Position) -> Progress:
    turns = tuple(map(str, range(1, index.scenario.turns + 1)))
    return Progress(turns=turns, turn=position.turn - 1, score=territory.score(index, position))


def scene(index: Index, view: View) -> Scene:
    position, operation, power = view.seen, view.seen.operation, attended(index, view)
    control, colour = position.control, {each.id: each.colour for each in index.scenario.powers}
    return Scene(
        progress=progress(index, position),
        phase=f"{index.years(position.turn)} {position.phase.replace('Administration', 'Admin')}",
        spaces=tuple(
            Space(
                area,
                index.ideology.get(control.get(area, "")),
                operation is not None and area == operation.target,
                tuple(area_marks(index, position, area)),
                colour.get(control.get(area, "")),
            )
            for area in index.borders
        ),
        counters=tuple(counters(index, position)),
        arrows=(Arrow(operation.origin, operation.target, colour[operation.power]),) if operation else (),
        spotlight=operation.target if operation else None,
        home=index.capitals[power],
        fronts=tuple(
            (area, near)
            for area in index.lands
            for near in index.overland[area]
            if area in control and control.get(near) in position.cards[control[area]].enemies
        ),
        hand=cards.summary(index, position, power),
        panels=(
            cards.the_cup(position),
            cards.roll_call(index, position),
            cards.alignments(index, position),
            cards.markers(position),
        ),
        cards=tuple(cards.power_card(index, position, each) for each in sorted(POWERS, key=power.__ne__)),
    )


def area_marks(index: Index, position: Position, area: str) -> Iterator[Mark]:
    if land := index.lands.get(area):
        industry = territory.printed_industry(index, position, area)
        marks = {
            CAPITAL: land.capital,
            INDUSTRY: industry > 0,
            NATURAL: land.natural > 0 or area in position.limited,
            DAMAGE: area in position.damaged,
            CUBE: territory.cubes(index, position, area),
            RESTRICTED: land.restricted,
        }
        yield from (mark for mark, number in marks.items() for _ in range(number))


def counters(index: Index, position: Position) -> Iterator[Counter]:
    """One for each kind of a power's units in a place."""
    numbers, lines, order = Tally[str](), supply.Supply(index, position), list(names.FACES)
    for place in filter(position.forces.__contains__, index.places):
        for unit, count in sorted(
            Tally(position.forces[place]).items(), key=lambda each: order.index(kind_of(each[0]))
        ):
            power, kind = power_of(unit), kind_of(unit)
            numbers[power] += 1
            yield Counter(
                id=f"{power}{numbers[power]}",
                name=names.KINDS[kind] + f" ×{count}" * (count > 1),
                side=index.ideology[power],
                colour=index.powers[power].colour,
                kind="infantry",
                value=count * forces.steps(unit),
                face=power.lower() * (power != position.control.get(place))
                + names.FACES[kind]
                + str(count) * (count > 1),
                space=place,
                marks=() if lines.reaches(power, place) else (UNSUPPLIED,),
            )


def overlays(index: Index, view: View) -> list[Overlay]:
    position, power = view.seen, attended(index, view)
    shaded = {
        "interest": territory.interest(index, position, power),
        "lines of communications": supply.lines(index, position, power),
        "blocked seas": set(index.seas) - supply.Ways(index, position, power).seas,
    }
    return [
        Overlay(f"{index.names[power]}: {what}", frozenset(areas), index.ideology[power])
        for what, areas in shaded.items()
    ]
