"""Fits the layers of a `BatchNetwork` by Adam, on the cross-entropy of its outputs."""

import textwrap
from itertools import pairwise

import numpy as np

from maproom.core.ai.batch_network import SCALE

EPOCHS = 14
BATCH = 512
LEARNING_RATE = 0.003
WARM_UP_STEPS = 50
DECAY = 0.02
OUTPUT_WEIGHTS = np.array([[1], [0.4]], np.float32)  # the result matters more than the margin


def untrained(sizes, random):
    """Random layers, given how many inputs, units in each layer and outputs there are."""
    return [random.normal(0, inputs**-0.5, (units, 1 + inputs)) for inputs, units in pairwise(sizes)]


def fit(network, inputs, targets, random):
    layers = [(layer / SCALE).astype(np.float32) for layer in network.layers]
    means = [np.zeros_like(layer) for layer in layers]
    squares = [np.zeros_like(layer) for layer in layers]
    examples = np.ascontiguousarray(inputs.T)
    steps = EPOCHS * len(examples) // BATCH + 10 * WARM_UP_STEPS
    for step in range(1, steps + 1):
        rows = random.integers(len(examples), size=BATCH)
        rate = LEARNING_RATE * min(step / WARM_UP_STEPS, 1.01 - step / steps)
        slopes = _slopes(layers, examples[rows].T, targets[:, rows])
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-7) + DECAY * layer)
    return layers


def _slopes(layers, inputs, targets):
    signals = [inputs]
    for layer in layers[:-1]:
        signals.append(np.maximum(layer[:, 1:] @ signals[-1] + layer[:, :1], 0))
    outputs = np.tanh(layers[-1][:, 1:] @ signals[-1] + layers[-1][:, :1])
    errors = (outputs - targets) * OUTPUT_WEIGHTS / BATCH
    slopes = []
    for layer, signal in zip(reversed(layers), reversed(signals), strict=True):
        slopes.append(np.hstack([errors.sum(axis=1, keepdims=True), errors @ signal.T]))
        if signal is not inputs:
            errors = (layer[:, 1:].T @ errors) * (signal > 0)
    return slopes[::-1]


def written(layers):
    texts = []
    for layer in layers:
        rows = [" ".join(str(round(SCALE * weight)) for weight in unit) + ";" for unit in layer.tolist()]
        texts.append("\n".join(textwrap.fill(row, 118) for row in rows))
    return "\n\n".join(texts)
