"""The odds of a battle that is given in figures, for owners of the boxed game."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.user_text import quoted
from maproom.core.extensions.calculator import Attack, AttackOdds, Calculator, Names, Outcome
from maproom.core.games.no_retreat.components import Table, Terrain
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, Odds, compute_odds
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, SIDES, NoRetreatScenario

_RIVERS = ("minor-river", "major-river")
_HEXSIDES = (*_RIVERS, "fortified")
_T = TypeVar("_T")


def calculate(scenario: NoRetreatScenario, attack: Attack) -> AttackOdds:
    """The column that an attack is fought in, and the chance of each result.

    Raises MaproomError for an unknown name, or for a battle that the rules don't allow.
    """
    if min(attack.attack, attack.defence) < 1:
        raise MaproomError("each side's strength must be 1 or more")
    table = _look_up("table", attack.table or "prepared", {str(table.id): table for table in scenario.tables})
    side = _look_up("side", attack.side or GERMAN, {side: side for side in SIDES})
    terrain = _look_up_terrain(scenario, attack.terrain)
    rough = [kind.name for kind in terrain if not kind.mobile]
    if table.id == "mobile" and rough:
        raise MaproomError(f"{rough[0]} rules out the Mobile table: use the Prepared table")

    notes = []
    shifts = [(kind.name, kind.shift) for kind in terrain]
    if attack.armour:
        reason = _why_no_armour_bonus(table, side, terrain)
        if reason:
            notes.append(reason)
        else:
            shifts.append(("Armour", 1))
    if attack.unsupplied:
        shifts.append(("No supply", scenario.limits.unsupplied_shift))
    if table.id == "blitzkrieg":
        shifts.append(("Blitzkrieg", 1))
    shifts.append(("Cards and markers", attack.shift))

    odds = compute_odds(table, side, attack.attack, attack.defence, shifts)
    outcomes = tuple(_outcomes(odds))
    return AttackOdds(
        table.id, table.name, COLUMNS[odds.base], odds.shifts, COLUMNS[odds.column], outcomes, tuple(notes)
    )


def names(scenario: NoRetreatScenario) -> Names:
    return Names(tuple(table.id for table in scenario.tables), tuple(kind.id for kind in scenario.terrain))


CALCULATOR = Calculator(calculate, names)


def _why_no_armour_bonus(table: Table, side: Side, terrain: list[Terrain]) -> str | None:
    for kind in terrain:
        if not kind.armour:
            return f"{kind.name} allows no armour bonus."
    if table.id == "fortress":
        return "There is no armour bonus against a fort."
    if table.id == "prepared" and side != ALLIED:
        return "Panzers earn no armour bonus on the Prepared table."
    return None


def _outcomes(odds: Odds) -> Iterator[Outcome]:
    """The results that can be rolled, from the attacker's worst to the best."""
    for result, meaning in RESULTS.items():
        dice = tuple(die for die, rolled in enumerate(odds.results, 1) if rolled == result)
        if dice:
            yield Outcome(result, meaning, dice, odds.chance(result))


def _look_up_terrain(scenario: NoRetreatScenario, names: tuple[str, ...]) -> list[Terrain]:
    """The terrain so named, without repeats. Raises MaproomError for two kinds of hex, or two of river."""
    kinds = {str(kind.id): kind for kind in scenario.terrain}
    terrain = list(dict.fromkeys(_look_up("terrain", name, kinds) for name in names))
    in_hex = [kind.id for kind in terrain if kind.id not in _HEXSIDES]
    rivers = [kind.id for kind in terrain if kind.id in _RIVERS]
    for exclusive in (in_hex, rivers):
        if len(exclusive) > 1:
            raise MaproomError(f"only one of {series(exclusive)} can count in a battle")
    return terrain


def _look_up(what: str, prefix: str, known: Mapping[str, _T]) -> _T:
    """The one thing whose name starts so. Raises MaproomError if there is none, or several."""
    matches = [name for name in known if name.startswith(prefix.lower())]
    if len(matches) != 1:
        raise MaproomError(f"there is no {what} {quoted(prefix)}: choose {series(known, 'or')}")
    return known[matches[0]]
