"""Each side's chance of winning, as a softmax of weighted features. With two sides, that is a logistic curve."""

from collections.abc import Mapping, Sequence
from math import exp

from maproom.core.engine.game import Result, Side

Features = Mapping[str, float]
"""One that is left out is 0."""

Weights = Mapping[Side, Mapping[str, float]]
"""What each feature adds to a side's log-odds. A side or a feature that is left out has no weight."""


def chances_from(sides: Sequence[Side], weights: Weights, features: Features) -> dict[Side, float]:
    totals = {side: _weighted_sum(weights.get(side, {}), features) for side in sides}
    greatest = max(totals.values())  # taken from each, so that none overflows
    odds = {side: exp(total - greatest) for side, total in totals.items()}
    all_odds = sum(odds.values())
    return {side: odds[side] / all_odds for side in sides}


def chances_of_result(sides: Sequence[Side], result: Result) -> dict[Side, float]:
    """All for the winner. A draw is shared equally."""
    if result.winner is None:
        return dict.fromkeys(sides, 1 / len(sides))
    return {side: float(side == result.winner) for side in sides}


def _weighted_sum(weights: Mapping[str, float], features: Features) -> float:
    return sum(weights.get(name, 0) * amount for name, amount in features.items())
