"""What a position is worth, as a small network over a game's features. `make tune` fits its weights by self-play."""

from collections.abc import Sequence
from math import tanh
from operator import mul

_SCALE = 1000  # weights are kept as whole thousandths


class ValueNetwork:
    def __init__(self, weights: str) -> None:
        """Rows end in ";". Each is a unit's weight in the output, then one for each feature. The first is linear."""
        rows = [[int(word) / _SCALE for word in line.split()] for line in weights.split(";") if line.strip()]
        self._straight, self._units = rows[0][1:], [(row[0], row[1:]) for row in rows[1:]]

    def __call__(self, features: Sequence[float]) -> float:
        """From -1 to 1, for the first side."""
        total: float = sum(map(mul, self._straight, features))
        for out, weights in self._units:
            signal = sum(map(mul, weights, features))
            if signal > 0:
                total += out * signal
        return tanh(total)
