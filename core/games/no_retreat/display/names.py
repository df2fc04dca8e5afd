"""How hexes, units and cards are written."""

from maproom.core.engine.english import counted
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.scenario import GERMAN, Half
from maproom.core.games.no_retreat.state import Position

_TEXTS = {
    "attack": "In battle: {n:+d} attacking.",
    "defend": "In battle: -{n} defending.",
    "either": "In battle: {n} shifts your way.",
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
    "staff": "Score a Combat VP! marker, or draw {n} markers.",
    "draw-markers": "Draw {n} markers.",
    "stance": "The {stance} stance goes {way} a box.",
    "prepared": "This turn: no Mobile attacks, but +1 on the Prepared table.",
    "initiative": "An extra Target this turn{tank}.",
    "feint": "After Allied movement: {n} units outside enemy zones move up to two hexes.",
    "aufrollen": "In movement: a panzer steps from one enemy zone into an empty hex of another.",
    "evacuate": "In your turn: {n} units on an exit evacuate without a roll.",
    "vive": "Draw a marker, and give Germany this card.",
    "gelb": "Draw a marker, lose a mobile step, and give the Allies this card.",
    "leopold": "Restore a Belgian. Belgians lose Weak Attack this turn.",
    "strafe": "No Actions on an enemy hex, and the enemy loses a random marker.",
    "orders": "From turn 5: Germany loses {n} random cards, and draws one.",
}
_NEEDS = {
    "second-leader": " Needs your second leader.",
    "rommel": " Rommel must attack.",
    "tanks": " The attack must include tanks.",
    "main-nation": " Needs {main} units.",
    "city": " Only in a city.",
}


def place(index: Index, *hexes: str) -> str:
    return " and ".join(
        f"{index.board.city_at[each].name} {each}" if each in index.board.city_at else each for each in hexes
    )


def people(index: Index, side: Side) -> str:
    return index.scenario.side(side).people


def rating(index: Index, position: Position, unit: str) -> str:
    return f"{units.strength(index, position, unit)}-{index.units[unit].mp}"


def card_text(index: Index, side: Side, half: Half) -> str:
    land = next((each.name for each in index.scenario.map.lands if each.id in half.land), "")
    text = (_TEXTS[half.effect] + _NEEDS.get(half.needs or "", "")).format(
        n=half.amount,
        hexes="one hex" if half.amount == 1 else f"{half.amount} hexes",
        land=land,
        stance=index.scenario.stance.name,
        way="on" if half.amount > 0 else "back",
        tank=", and a GQG tank for the Reserve" * bool(index.having("gqg-tank") and side != GERMAN),
        main=index.main[side].name,
    )
    return "Air. " * half.air + text + f" Counts as {half.discards} discards." * (half.discards > 1)


def card_cost(half: Half) -> str:
    return "must-play" if half.must_play else counted(half.cost, "IM") if half.cost else "free"
