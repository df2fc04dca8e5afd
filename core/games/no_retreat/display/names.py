"""How sides, hexes, units, cards and plans are written."""

import re
from collections.abc import Iterable

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import CardHalf
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.scenario import GERMAN
from maproom.core.games.no_retreat.state import Position

_ROMAN_NUMERAL = re.compile(r"[IVX]+\b")
_EFFECT_TEXTS = {
    "attack": "In battle: {amount:+d} attacking.",
    "defend": "In battle: -{amount} defending.",
    "either": "In battle: {amount} shifts your way.",
    "double": "In battle: doubles the defenders' SP.",
    "ignore-terrain": "In battle: the attack ignores terrain shifts.",
    "intercept": "Cancels a German air card as it is played.",
    "unblock": "With your Targets: one attack may strike Blitzkrieg-marked units, at +1. Or +1 in any attack.",
    "restore": "Restores a step to one of your units.",
    "stop": "No Actions on {hexes} of the enemy's.",
    "stop-mobile": "No Actions on {hexes} of enemy mobile units.",
    "stop-rear": "No Actions on {hexes} of the enemy's outside your zones of control.",
    "stop-land": "No Actions on every German unit in {land}.",
    "clear": "Clears No Actions from one of your hexes.",
    "score": "Scores a Combat VP! marker that you hold.",
    "staff": "Score a Combat VP! marker, or draw {amount} markers.",
    "draw-markers": "Draw {amount} markers.",
    "stance": "The {stance} stance goes {direction} a box.",
    "prepared": "This turn: no Mobile attacks, but +1 on the Prepared table.",
    "initiative": "An extra Target this turn{tank}.",
    "mobilize": "Your next {reinforcements} to the Reserve at once.",
    "feint": "After Allied movement: {amount} units outside enemy zones move up to two hexes.",
    "aufrollen": "In movement: a panzer steps from one enemy zone into an empty hex of another.",
    "evacuate": "In your turn: {amount} units on an exit evacuate without a roll.",
    "vive": "Draw a marker, and give Germany this card.",
    "gelb": "Draw a marker, lose a mobile step, and give the Allies this card.",
    "leopold": "Restore a Belgian. Belgians lose Weak Attack this turn.",
    "strafe": "No Actions on an enemy hex, and the enemy loses a random marker.",
    "orders": "From turn 5: Germany loses {amount} random cards, and draws one.",
}
_CONDITION_TEXTS = {
    "second-leader": " Needs your second leader.",
    "rommel": " Rommel must attack.",
    "tanks": " The attack must include tanks.",
    "main-nation": " Needs {main_nation} units.",
    "city": " Only in a city.",
}
PERK_TEXTS = {
    "planned-moves": "Planned Moves: they go first on turn 1",
    "ardennes": "Ardennes Surprise: forest is clear to them on turns 1 and 2",
    "tank-doctrine": "Tank Doctrine: they may use the Mobile table",
    "initiative": "the Initiative: an extra Target each turn",
}


def hexes(index: Index, *places: str) -> str:
    """Some hexes, with a name to find them by: "Lille 0709 and 0809", or else "1213 near Sedan"."""
    named = index.named_hexes
    text = " and ".join(f"{named[place]} {place}" if place in named else place for place in places)
    if not places or not named or any(place in named for place in places):
        return text
    return f"{text} near {nearest_name(index, places[0])}"


def brief_hexes(index: Index, *places: str) -> str:
    """Some hexes in a narrow column, numbers first: "1213 Sedan"."""
    return f"{'+'.join(places)} {index.nearest_name(places[0]) or ''}".strip()


def nearest_name(index: Index, place: str) -> str:
    """The name of the city or the town that is nearest to a hex; on a map that has none, the hex's number."""
    return index.nearest_name(place) or place


def unit_name(index: Index, unit: str) -> str:
    return index.units[unit].name


def unit_names(index: Index, unit_ids: Iterable[str]) -> str:
    """Such as "Hoth, Rommel and 4th Army A"."""
    return series(unit_name(index, unit) for unit in unit_ids)


def counter_name(index: Index, unit: str) -> str:
    """A unit's name without its nation, which a counter shows by its colour: "7th Army" for "French 7th Army"."""
    return unit_name(index, unit).removeprefix(f"{index.nation_of[unit].name} ")


def short_unit_name(index: Index, unit: str) -> str:
    """A unit's name in a short line. It keeps its nation if a numeral would be all that is left: "Belgian II+IV"."""
    name = counter_name(index, unit)
    return unit_name(index, unit) if _ROMAN_NUMERAL.match(name) else name


def short_unit_names(index: Index, unit_ids: Iterable[str]) -> str:
    return series(short_unit_name(index, unit) for unit in unit_ids)


def marker_name(index: Index, kind: str) -> str:
    return next((marker.name for marker in index.scenario.markers if marker.id == kind), kind.capitalize())


def adjective(index: Index, side: Side) -> str:
    """A side's name as in "German turn"."""
    return index.scenario.side(side).name


def people(index: Index, side: Side) -> str:
    """A side's name as in "the Germans win"."""
    return index.scenario.side(side).people


def date(index: Index, turn: int) -> str:
    return index.scenario.calendar.dates[turn - 1]


def rating(index: Index, position: Position, unit: str) -> str:
    """A unit's SP and MP: "4-6"."""
    return f"{units.strength(index, position, unit)}-{index.units[unit].mp}"


def card_text(index: Index, side: Side, half: CardHalf) -> str:
    """What a side's half of a card does, in full."""
    template = _EFFECT_TEXTS[half.effect]
    if half.effect == "stop-land" and half.nation:
        template = "In the setup: {land} stays neutral, and the Germans there start at home. Later: " + template
    if half.needs:
        template += _CONDITION_TEXTS[half.needs]
    brings_tank = side != GERMAN and index.with_trait("gqg-tank")
    text = template.format(
        amount=half.amount,
        hexes="one hex" if half.amount == 1 else f"{half.amount} hexes",
        reinforcements="reinforcement comes" if half.amount == 1 else f"{half.amount} reinforcements come",
        land=next((land.name for land in index.scenario.map.lands if land.id in half.land), ""),
        stance=index.scenario.stance.name,
        direction="on" if half.amount > 0 else "back",
        tank=", and a GQG tank for the Reserve" if brings_tank else "",
        main_nation=index.main_nation[side].name,
    )
    if half.air:
        text = f"Air. {text}"
    if half.discards > 1:
        text += f" Counts as {half.discards} discards."
    return text


def card_cost(half: CardHalf) -> str:
    """What a card costs to play: "must-play", "free" or "2 markers"."""
    if half.must_play:
        return "must-play"
    return counted(half.cost, "marker") if half.cost else "free"


def plan_text(index: Index, plan: str) -> str:
    """A plan's name, and the cities that it asks for on each goal turn."""
    city_names = {city.id: city.name for city in index.scenario.map.cities}
    details = index.plans[plan]
    cities_and_turns = zip(details.goals, index.scenario.calendar.goal_turns, strict=False)
    goals = [f"{city_names[city]} on turn {turn}" for city, turn in cities_and_turns]
    return f"{details.name}: hold {series(goals)}."


def perk_name(perk: str) -> str:
    """A perk's name alone: "Tank Doctrine"."""
    name, _, _ = PERK_TEXTS[perk].partition(":")
    return name.removeprefix("the ")
