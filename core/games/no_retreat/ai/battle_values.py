"""What a battle is worth to its attacker, in VP."""

from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, retreats, units, victory
from maproom.core.games.no_retreat.rules.odds import Odds
from maproom.core.games.no_retreat.state import Battle, Position

_STEP = 0.45
_UNIT = 0.35  # on top of its last step
_SURRENDER = 1  # on top of the unit
_HEX = 0.35
_CITY_SHARE = 0.8  # of a city's VP, since it may be lost again
_RETREAT_BONUS = {"D": 0.0, "DR": 0.1, "DS": 0.2}  # for No Actions, and for a longer retreat
_STEP_LOST_ALONE = 1.3 * _STEP  # the attacker's own steps count for more than the enemy's
_STEP_LOST_IN_EXCHANGE = 1.2 * _STEP
_OPTIONAL_COUNTERATTACK = -0.15  # the defender takes it only at good odds
_FORCED_COUNTERATTACK = 0.05
_NO_TABLE = -1  # below any real battle's value

ResultValues = dict[str, float]
"""The value of each combat result."""


def result_values(index: Index, position: Position, place: str, *, trapped: bool | None = None) -> ResultValues:
    """What each result of an attack on a hex would gain. A caller that knows if the defenders are trapped may say."""
    defenders = units.units_in(position, place)
    if trapped is None:
        trapped = not retreats.can_retreat(index, position, defenders[0])
    steps = sum(units.steps_left(index, position, unit) for unit in defenders)

    hex_won = _HEX
    if place in position.cities:
        hex_won += _CITY_SHARE * victory.city_value(index, place)
    unit_eliminated = _UNIT
    if trapped or position.unsupplied.issuperset(defenders):
        unit_eliminated += _SURRENDER
    all_eliminated = hex_won + _STEP * steps + len(defenders) * unit_eliminated
    # The loss of a last step empties the hex, but allows no advance into it.
    step_taken = all_eliminated - hex_won / 2 if steps == 1 else _STEP

    values = {
        "A1": -_STEP_LOST_ALONE,
        "CA": _OPTIONAL_COUNTERATTACK,
        "-": 0,
        "CB": 0,
        "CR": _FORCED_COUNTERATTACK,
        "EX": step_taken - _STEP_LOST_IN_EXCHANGE,
        "D1": step_taken,
        "DE": all_eliminated,
    }
    for result, bonus in _RETREAT_BONUS.items():
        values[result] = all_eliminated if trapped else hex_won + bonus
    return values


def battle_value(index: Index, position: Position, battle: Battle, *, trapped: bool | None = None) -> float:
    """The expected value of a battle, on its better table."""
    by_hex = [result_values(index, position, place, trapped=trapped) for place in battle.hexes]
    tables = battles.possible_tables(index, position, battle)
    values = [_expected_value(by_hex, battles.odds_of(index, position, battle, table)) for table in tables]
    return max(values, default=_NO_TABLE)


def _expected_value(by_hex: list[ResultValues], odds: Odds) -> float:
    total = 0.0
    for values in by_hex:
        for result in odds.results:
            total += values[result]
    return total / len(odds.results)
