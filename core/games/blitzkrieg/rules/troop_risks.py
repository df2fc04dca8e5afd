"""What this turn's battles may do to the troops: exactly if they can go few ways, and otherwise from a sample."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from random import Random

from msgspec import Struct

from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, forecast, strategic
from maproom.core.games.blitzkrieg.rules.events import Outcome
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN
from maproom.core.games.blitzkrieg.state import State

# A key waits for this work, which is counted as one for each troop and area in each way that the battles can go.
_WORK_PER_SAMPLE = 7200
_LEAST_SAMPLE = 12
_WORK_IF_EXACT = 12_800
# The shipped scenario's forecasts are always exact: it has at most nine battles, and is within this size.
_SMALL_SCENARIO = 50
_WAYS_IF_SMALL = 2**9
_DRAWS_CACHED = 256

_Way = tuple[float, dict[str, Outcome]]
"""One way that the battles can go: its chance, and the outcome in each area."""


class Risk(Struct, frozen=True):
    """The chances that a troop ends this turn's Strategic Phase captured, or out of supply."""

    captured: float
    cut_off: float
    is_estimate: bool = False


def risks(index: Index, state: State) -> dict[str, Risk]:
    """The troops that may be captured or out of supply after this turn's battles, with the chances of each."""
    endings, is_estimate = aftermaths(index, state)
    captured: dict[str, float] = defaultdict(float)
    cut_off: dict[str, float] = defaultdict(float)
    for chance, after in endings:
        for troop in after.captured - state.captured:
            captured[troop] += chance
        for troop in strategic.cut_off_troops(index, after):
            cut_off[troop] += chance
    at_risk = [troop for troop in index.troops if troop in captured or troop in cut_off]
    return {troop: Risk(captured[troop], cut_off[troop], is_estimate) for troop in at_risk}


def aftermaths(index: Index, state: State) -> tuple[list[tuple[float, State]], bool]:
    """The chance of each way that the battles can go, with the state after its retreats; and if they are a sample."""
    ways, is_estimate = _ways(index, state)
    cleared = strategic.remove_markers(index, state, None)
    found = []
    for chance, outcomes in ways:
        after = strategic.change_control(cleared, outcomes, None)
        after = strategic.send_attackers_back(index, after, None)
        found.append((chance, forecast.after_retreats(index, after)))
    return found, is_estimate


def _ways(index: Index, state: State) -> tuple[Iterable[_Way], bool]:
    """The ways that the battles can go, and whether they are only a sample."""
    if index.is_low_luck:
        return _low_luck_ways(index, state), False
    battles = [odds for odds in forecast.battles(index, state) if not odds.breach_only]
    size = len(index.troops) + len(index.areas)
    most_ways = _WAYS_IF_SMALL if size <= _SMALL_SCENARIO else _WORK_IF_EXACT // size
    doubtful = sum(0 < odds.chance < 1 for odds in battles)
    if 2**doubtful <= most_ways:
        return _every_way(battles), False
    sample_size = max(_WORK_PER_SAMPLE // size, _LEAST_SAMPLE)
    return _sampled_ways(battles, sample_size), True


def _low_luck_ways(index: Index, state: State) -> Iterator[_Way]:
    """There is at most one more way than there are battles, so they need no sampling."""
    battles = forecast.battles(index, state)
    for german_wins, chance in forecast.low_luck_chances(index, state).items():
        outcomes: dict[str, Outcome] = {}
        for odds, is_german_win in zip(battles, german_wins, strict=True):
            outcomes[odds.area] = battle.outcome(state, odds.area, GERMAN if is_german_win else ALLIED)
        yield chance, outcomes


def _every_way(battles: Sequence[Odds]) -> Iterator[_Way]:
    branches_by_battle = []
    for odds in battles:
        both: list[tuple[str, Outcome, float]] = [
            (odds.area, "taken", odds.chance),
            (odds.area, "held", 1 - odds.chance),
        ]
        branches_by_battle.append([(area, outcome, chance) for area, outcome, chance in both if chance > 0])
    for branches in product(*branches_by_battle):
        yield prod(chance for _, _, chance in branches), {area: outcome for area, outcome, _ in branches}


def _sampled_ways(battles: Sequence[Odds], size: int) -> Iterator[_Way]:
    for number in range(size):
        outcomes: dict[str, Outcome] = {}
        for odds in battles:
            outcomes[odds.area] = "taken" if _draws(odds.area, size)[number] < odds.chance else "held"
        yield 1 / size, outcomes


@lru_cache(_DRAWS_CACHED)
def _draws(area: str, size: int) -> Sequence[float]:
    """Evenly spaced numbers between 0 and 1, so that each battle is won as often as its odds say.

    Their order depends only on the area, so two forecasts differ by what a move changes, and not by luck.
    """
    draws = [(number + 0.5) / size for number in range(size)]
    Random(area).shuffle(draws)
    return draws
