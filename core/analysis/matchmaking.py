"""Quick game's choice of a side, a grade and a level that give one player about an even chance."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from maproom.core.analysis.ratings import expected_share, side_advantage
from maproom.core.analysis.record import Record, RecordRow
from maproom.core.computer import levels
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN, Mark
from maproom.core.engine.scenario import Option, Scenario
from maproom.core.registry import definition_for

GRADE = "grade"
DEPLOYMENT = "deployment"

_PRINTED_DEPLOYMENT = 0
_EVEN = 0.5
_LEAST_SHARE = 0.35
_CHOICES_THAT_INSIST = 2
_SHARE_PER_POINT_OF_TILT = 0.0002
"""Of two contests that are about as even, the better is even because of its opponent, and not of a lopsided grade."""

_SIDE_NOT_CHOSEN: frozenset[Mark] = frozenset({"quick", "guided", "what-if", "hot-seat", "reseated", "same-dice"})


class Contest(NamedTuple):
    side: Side
    level: str
    grade: int
    share: float
    """The player's expected share of the wins."""

    def seats(self, scenario: Scenario) -> dict[Side, str]:
        return _seats(scenario, self.side, self.level)


def even_contest(scenario: Scenario, side: Side, rating: float) -> Contest:
    """The contest for a player of that rating on that side. The scenario must have grades that have been measured."""

    def unevenness(contest: Contest) -> float:
        tilt = side_advantage(scenario, {GRADE: contest.grade}, side) or 0
        return abs(contest.share - _EVEN) + _SHARE_PER_POINT_OF_TILT * abs(tilt)

    contest = min(_contests(scenario, side, rating, definition_for(scenario.game).bots), key=unevenness)
    if contest.share < _LEAST_SHARE:  # even the game's own weakest level is too strong
        return min(_contests(scenario, side, rating, levels(scenario.game)), key=unevenness)
    return contest


def side_in_turn(scenario: Scenario, record: Record) -> Side:
    """The side after the one that the player last had; for a newcomer, the first."""
    sides = [side.id for side in scenario.sides]
    for row in reversed(_rows_of(scenario, record)):
        if row.game.side in sides:
            return sides[(sides.index(row.game.side) + 1) % len(sides)]
    return sides[0]


def insisted_side(scenario: Scenario, record: Record) -> Side | None:
    """The side that the player took the last two times that they chose one, if it was the same side.

    Only choices made since their first quick game count: until then, they had been offered no other.
    """
    chosen = []
    has_been_offered = False
    for row in _rows_of(scenario, record):
        has_been_offered = has_been_offered or "quick" in row.marks
        if has_been_offered and not row.marks & _SIDE_NOT_CHOSEN:
            chosen.append(row.game.side)
    latest = chosen[-_CHOICES_THAT_INSIST:]
    for side in scenario.sides:
        if latest.count(side.id) == _CHOICES_THAT_INSIST:
            return side.id
    return None


def fresh_deployment(scenario: Scenario, recent: Collection[int], random: Random) -> int:
    """One that is not the printed one nor, if the scenario has enough, among the recent ones."""
    unprinted = [number for number in _option(scenario, DEPLOYMENT).values if number != _PRINTED_DEPLOYMENT]
    fresh = [number for number in unprinted if number not in recent]
    return random.choice(fresh or unprinted)


def _contests(scenario: Scenario, side: Side, rating: float, offered: Iterable[str]) -> Iterator[Contest]:
    for level, grade in product(offered, _option(scenario, GRADE).values):
        share = expected_share(scenario, {GRADE: grade}, _seats(scenario, side, level), side, rating)
        if share is not None:
            yield Contest(side, level, grade, share)


def _seats(scenario: Scenario, side: Side, level: str) -> dict[Side, str]:
    return {seat.id: HUMAN if seat.id == side else level for seat in scenario.sides}


def _option(scenario: Scenario, name: str) -> Option:
    return next(option for option in scenario.options if option.id == name)


def _rows_of(scenario: Scenario, record: Record) -> Sequence[RecordRow]:
    return [row for row in record.rows if row.game.scenario == scenario.id]
