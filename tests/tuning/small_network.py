"""Fits a game's `ValueNetwork` by self-play, and rewrites its weights.py.

Each round plays games with the weights so far. A position's target is what the search made of it, corrected by how the
rest of that game went with its luck taken out. The network is then fitted to the last few rounds.
"""

import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

ROUNDS_KEPT = 3
STEPS, BATCH = 9000, 256


def fit(inputs, targets, layers, random):
    """Adam on the squared error. The layers are the linear weights, the hidden units' and the output's."""
    means, squares = [0 * each for each in layers], [0 * each for each in layers]
    for step in range(1, STEPS + 1):
        rows = random.integers(len(inputs), size=BATCH)
        x, (_, _, out) = inputs[rows], layers
        hidden, guess = forward(x, layers)
        error = (guess - targets[rows]) * (1 - guess**2) / BATCH
        slopes = x.T @ error, x.T @ (np.outer(error, out) * (hidden > 0)), hidden.T @ error
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            slope += 2e-5 * layer
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= 0.004 * min(step / 100, 1.02 - step / STEPS) * mean / (np.sqrt(square) + 1e-7)


def forward(x, layers):
    hidden = np.maximum(x @ layers[1], 0)
    return hidden, np.tanh(x @ layers[0] + hidden @ layers[2])


def read(weights):
    """None for a first guess, which has no hidden units."""
    first, *units = ([int(word) / 1000 for word in row.split()] for row in weights.split(";") if row.strip())
    return [np.array(first[1:]), np.array(units)[:, 1:].T.copy(), np.array(units)[:, 0].copy()] if units else None


def written(layers):
    rows = [[1, *layers[0]], *([out, *unit] for out, unit in zip(layers[2], layers[1].T, strict=True))]
    return "\n".join(textwrap.fill(" ".join(str(round(1000 * w)) for w in row) + ";", 118) for row in rows)


def main(name, rounds=8, games=600):
    game = import_module(f"tuning.{name.replace('-', '_')}")
    weights, layers, kept, random = (
        game.weights.WEIGHTS,
        read(game.weights.WEIGHTS),
        [],
        np.random.default_rng(len(game.weights.WEIGHTS)),
    )
    for round_ in range(int(rounds)):
        with ProcessPoolExecutor() as pool:
            seeds = [int(seed) for seed in random.integers(2**30, size=int(games))]
            kept.append(
                [sample for each in pool.map(partial(game.samples, weights), seeds, chunksize=20) for sample in each]
            )
        inputs, targets = (
            np.array(column, float) for column in zip(*(s for each in kept[-ROUNDS_KEPT:] for s in each), strict=True)
        )
        width = inputs.shape[1]
        layers = layers or [
            np.zeros(width),
            random.normal(0, 0.2, (width, game.UNITS)),
            random.normal(0, 0.1, game.UNITS),
        ]
        unseen = slice(-len(kept[-1]), None)
        error = np.std(forward(inputs[unseen], layers)[1] - targets[unseen])
        fit(inputs, targets, layers, random)
        weights = written(layers)
        print(f"Round {round_ + 1}: {len(inputs)} positions; error before fitting {error:.3f}", flush=True)
        Path(game.weights.__file__).write_text(
            f'"""Written by `make tune ARGS={name}`."""\n\nWEIGHTS = """\n{weights}\n"""\n'
        )
