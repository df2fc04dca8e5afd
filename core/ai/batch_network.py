"""A value network that judges many positions at once. `make tune` fits its weights by self-play."""

import numpy as np

from maproom.core.ai.batches import Array

SCALE = 1024
"""Weights are written as whole numbers of 1/SCALE."""

_OUTPUT_DECIMALS = 7


class BatchNetwork:
    """Layers of rectified units, and then outputs from -1 to 1.

    Every product and sum is of whole numbers, and so is exact in whatever order a machine's BLAS adds them up.
    """

    def __init__(self, weights: str) -> None:
        """A blank line parts the layers. Each unit's row ends in ";", and is its bias and then its inputs' weights."""
        self.layers: list[Array] = []
        for layer in weights.strip().split("\n\n"):
            rows = [row.split() for row in layer.split(";") if row.strip()]
            self.layers.append(np.array(rows, np.float64))

    def __call__(self, features: Array) -> Array:
        """A row for each output, given a row for each feature."""
        *hidden_layers, output_layer = self.layers
        signals = np.rint(features * SCALE).astype(np.float64)
        for layer in hidden_layers:
            signals = _weighted_sums(layer, signals)
            np.maximum(signals, 0, out=signals)
        outputs: Array = np.tanh(_weighted_sums(output_layer, signals) / SCALE)
        return outputs.round(_OUTPUT_DECIMALS)  # the last bit of tanh differs between machines


def _weighted_sums(layer: Array, signals: Array) -> Array:
    sums: Array = (layer[:, 1:] / SCALE) @ signals
    sums += layer[:, :1]
    np.rint(sums, out=sums)
    return sums
