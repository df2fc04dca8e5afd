"""The scene: the map with its cubes, resources and units, and the panels beside it."""

from collections import Counter as Tally
from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Counter, Mark, Overlay, Scene, Space
from maproom.core.games.cataclysm.display import cards, names
from maproom.core.games.cataclysm.index import Box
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


def attended(box: Box, view: View) -> str:
    """The power whose card is in view: the one that is acting, if it is the viewer's."""
    mine = [power for power in POWERS if view.side in (None, box.ideology[power])]
    return next((step.side for step in view.seen.agenda if step.side in mine), mine[0])


def scene(box: Box, view: View) -> Scene:
    now, operation, power = view.seen, view.seen.operation, attended(box, view)
    control, colour = now.control, {each.id: each.colour for each in box.scenario.powers}
    return Scene(
        turns=tuple(map(str, range(1, box.scenario.turns + 1))),
        turn=now.turn - 1,
        phase=f"{box.years(now.turn)} {now.phase.replace('Administration', 'Admin')}",
        score=territory.score(box, now),
        spaces=tuple(
            Space(
                area,
                box.ideology.get(control.get(area, "")),
                operation is not None and area == operation.target,
                tuple(area_marks(box, now, area)),
                colour.get(control.get(area, "")),
            )
            for area in box.borders
        ),
        counters=tuple(counters(box, now)),
        arrows=(Arrow(operation.origin, operation.target, colour[operation.power]),) if operation else (),
        spotlight=operation.target if operation else None,
        home=box.capitals[power],
        fronts=tuple(
            (area, near)
            for area in box.lands
            for near in box.overland[area]
            if area in control and control.get(near) in now.cards[control[area]].enemies
        ),
        hand=cards.summary(box, now, power),
        panels=(cards.the_cup(now), cards.roll_call(box, now), cards.alignments(box, now), cards.markers(now)),
        cards=tuple(cards.power_card(box, now, each) for each in sorted(POWERS, key=power.__ne__)),
    )


def area_marks(box: Box, now: Position, area: str) -> Iterator[Mark]:
    if land := box.lands.get(area):
        industry = territory.printed_industry(box, now, area)
        marks = {
            CAPITAL: land.capital,
            INDUSTRY: industry > 0,
            NATURAL: land.natural > 0 or area in now.limited,
            DAMAGE: area in now.damaged,
            CUBE: territory.cubes(box, now, area),
            RESTRICTED: land.restricted,
        }
        yield from (mark for mark, number in marks.items() for _ in range(number))


def counters(box: Box, now: Position) -> Iterator[Counter]:
    """One for each kind of a power's units in a place."""
    numbers, lines, order = Tally[str](), supply.Supply(box, now), list(names.FACES)
    for place in filter(now.forces.__contains__, box.places):
        for unit, count in sorted(Tally(now.forces[place]).items(), key=lambda each: order.index(kind_of(each[0]))):
            power, kind = power_of(unit), kind_of(unit)
            numbers[power] += 1
            yield Counter(
                id=f"{power}{numbers[power]}",
                name=names.KINDS[kind] + f" ×{count}" * (count > 1),
                side=box.ideology[power],
                colour=box.powers[power].colour,
                kind="infantry",
                value=count * forces.steps(unit),
                face=power.lower() * (power != now.control.get(place)) + names.FACES[kind] + str(count) * (count > 1),
                space=place,
                marks=() if lines.reaches(power, place) else (UNSUPPLIED,),
            )


def overlays(box: Box, view: View) -> list[Overlay]:
    now, power = view.seen, attended(box, view)
    shaded = {
        "interest": territory.interest(box, now, power),
        "lines of communications": supply.lines(box, now, power),
        "blocked seas": set(box.seas) - supply.Ways(box, now, power).seas,
    }
    return [
        Overlay(f"{box.names[power]}: {what}", frozenset(areas), box.ideology[power]) for what, areas in shaded.items()
    ]
