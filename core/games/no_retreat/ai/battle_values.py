"""What a battle is worth to its attacker, in VP."""

from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, combat, units, victory
from maproom.core.games.no_retreat.rules.odds import RETREATS, Odds
from maproom.core.games.no_retreat.state import Battle, Position

STEP = 0.45
_UNIT = 0.35  # on top of its last step
_GROUND = 0.35
_CITY_SHARE = 0.8  # it may be lost again


def outcomes(index: Index, position: Position, place: str, *, trapped: bool | None = None) -> dict[str, float]:
    """For each result of an attack on a hex."""
    defenders = units.units_in(position, place)
    if trapped is None:
        trapped = not combat.retreats(index, position, defenders[0], RETREATS["D"])
    steps = sum(1 + (unit in index.two_step and unit not in position.reduced) for unit in defenders)
    ground = _GROUND + (_CITY_SHARE * victory.city_value(index, place) if place in position.cities else 0)
    cut_off = position.unsupplied.issuperset(defenders)
    wiped_out = ground + STEP * steps + len(defenders) * (_UNIT + (trapped or cut_off))
    hit = wiped_out - ground / 2 if steps == 1 else STEP
    driven = {result: wiped_out if trapped else ground + 0.1 * rank for rank, result in enumerate(RETREATS)}
    return {
        "A1": -1.3 * STEP,
        "CA": -0.15,
        "-": 0,
        "CB": 0,
        "CR": 0.05,
        "EX": hit - 1.2 * STEP,
        "D1": hit,
        "DE": wiped_out,
        **driven,
    }


def worth(values: list[dict[str, float]], odds: Odds) -> float:
    return sum(each[result] for each in values for result in odds.results) / len(odds.results)


def battle_worth(index: Index, position: Position, battle: Battle) -> float:
    """On its better table; below any real battle's, if it has none."""
    values = [outcomes(index, position, place) for place in battle.hexes]
    tables = [battle.table] if battle.table else battles.tables_for(index, position, battle)
    return max((worth(values, battles.odds_of(index, position, battle, table)) for table in tables), default=-1)
