"""What a position is worth, as a small network over a game's features. `make tune` fits its weights by self-play."""

from collections.abc import Sequence
from math import tanh
from operator import mul

_SCALE = 1000  # weights are written as whole thousandths


class ValueNetwork:
    """One hidden layer of rectified units, beside a linear term."""

    def __init__(self, weights: str) -> None:
        """Rows of numbers end in ";". Each is a unit's weight in the output, then its weight for each feature.

        The first row is the linear term, and its first number is not used.
        """
        linear, *hidden = [_numbers(row) for row in weights.split(";") if row.strip()]
        self._linear_weights = linear[1:]
        self._units = [(row[0], row[1:]) for row in hidden]

    def __call__(self, features: Sequence[float]) -> float:
        """The value of a position for the first side, from -1 to 1."""
        total: float = sum(map(mul, self._linear_weights, features))
        for output_weight, feature_weights in self._units:
            signal = sum(map(mul, feature_weights, features))
            if signal > 0:
                total += output_weight * signal
        return tanh(total)


def _numbers(row: str) -> list[float]:
    return [int(word) / _SCALE for word in row.split()]
