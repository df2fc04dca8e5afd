"""The odds of a battle that is given in figures, for owners of the boxed game."""

from collections.abc import Mapping
from typing import TypeVar

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.core.extensions.calculator import Attack, AttackOdds, Outcome
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, reckon
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, NoRetreatScenario, Terrain

_RIVERS = ("minor-river", "major-river")
_T = TypeVar("_T")


def calculate(scenario: NoRetreatScenario, asked: Attack) -> AttackOdds:
    if min(asked.attack, asked.defence) < 1:
        raise MaproomError("each side's strength must be 1 or more")
    table = _named("table", asked.table or "prepared", {str(each.id): each for each in scenario.tables})
    side = _named("side", asked.side or GERMAN, {each: each for each in ENEMY})
    terrain = _terrain(scenario, asked.terrain)
    if table.id == "mobile" and (rough := [each.name for each in terrain if not each.mobile]):
        raise MaproomError(f"{rough[0]} rules out the Mobile table: use the Prepared table")

    denials = [f"{each.name} allows no armour bonus." for each in terrain if not each.armour]
    if table.id == "fortress":
        denials.append("There is no armour bonus against a fort.")
    if table.id == "prepared" and side != ALLIED:
        denials.append("Panzers earn no armour bonus on the Prepared table.")
    shifts = [
        *((each.name, each.shift) for each in terrain),
        ("Armour", int(asked.armour and not denials)),
        ("No supply", scenario.limits.unsupplied_shift * asked.unsupplied),
        ("Blitzkrieg", int(table.id == "blitzkrieg")),
        ("Cards and markers", asked.shift),
    ]
    odds = reckon(table, side, asked.attack, asked.defence, shifts)
    outcomes = tuple(
        Outcome(result, meaning, dice, odds.chance(result))
        for result, meaning in RESULTS.items()
        if (dice := tuple(die for die, each in enumerate(odds.results, 1) if each == result))
    )
    notes = tuple(denials[:1]) if asked.armour else ()
    return AttackOdds(table.id, table.name, COLUMNS[odds.base], odds.shifts, COLUMNS[odds.column], outcomes, notes)


def _terrain(scenario: NoRetreatScenario, names: tuple[str, ...]) -> list[Terrain]:
    kinds = {str(each.id): each for each in scenario.terrain}
    found = list(dict.fromkeys(_named("terrain", name, kinds) for name in names))
    rivers = [each.id for each in found if each.id in _RIVERS]
    grounds = [each.id for each in found if each.id not in (*_RIVERS, "fortified")]
    for rivals in (grounds, rivers):
        if len(rivals) > 1:
            raise MaproomError(f"only one of {series(rivals)} can count in a battle")
    return found


def _named(kind: str, name: str, known: Mapping[str, _T]) -> _T:
    meant = [each for each in known if each.startswith(name.lower())]
    if len(meant) != 1:
        raise MaproomError(f"there is no {kind} {quoted(name)}: choose {series(known, 'or')}")
    return known[meant[0]]
