"""Softmax regression on whole games, pulled towards guessed weights. Weights have a column for each side."""

from typing import NamedTuple

import numpy as np

NEWTON_STEPS = 12
LONGEST_STEP = 1  # in log-odds, for a feature of ordinary size; a longer one may overshoot
TARGET_ROUNDS = 3
FOLDS = 5
LEAST_CHANCE = 1e-6


class Sample(NamedTuple):
    """One game."""

    features: np.ndarray
    """A row for each of its positions, in order."""
    outcome: np.ndarray
    """Each side's share of the win."""


def chances(features, weights):
    totals = features @ weights
    odds = np.exp(totals - totals.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def log_loss(sample, weights):
    """The mean surprise at the game's outcome, over its positions."""
    return -(np.log(np.maximum(chances(sample.features, weights), LEAST_CHANCE)) @ sample.outcome).mean()


def fit(samples, guesses, fitted_sides, pull, hindsight):
    """Only the columns `fitted_sides` change. Each game counts once, however long it is, and the guesses as `pull`."""
    features = np.vstack([sample.features for sample in samples])
    importance = np.concatenate([np.full(len(sample.features), 1 / len(sample.features)) for sample in samples])
    spreads = features.std(axis=0)
    sizes = np.where(spreads > LEAST_CHANCE, spreads, 1)
    scaled = features / sizes
    scaled_guesses = guesses * sizes[:, None]
    weights = guesses
    for _ in range(TARGET_ROUNDS if hindsight < 1 else 1):
        targets = np.vstack([_targets(sample, weights, hindsight) for sample in samples])
        weights = _newton(scaled, targets, importance, scaled_guesses, fitted_sides, pull) / sizes[:, None]
    return weights


def held_out_loss(samples, fit_to):
    """The mean log loss of games, each under weights that `fit_to` found without it."""
    losses = []
    for fold in range(min(FOLDS, len(samples))):
        weights = fit_to([sample for number, sample in enumerate(samples) if number % FOLDS != fold])
        losses += [log_loss(sample, weights) for sample in samples[fold::FOLDS]]
    return float(np.mean(losses))


def _targets(sample, weights, hindsight):
    """TD(lambda): a blend of the outcome and the values of later positions, which is less noisy than the outcome."""
    values = chances(sample.features, weights)
    targets = np.empty_like(values)
    target = sample.outcome
    for row in reversed(range(len(values))):
        targets[row] = target
        target = hindsight * target + (1 - hindsight) * values[row]
    return targets


def _newton(features, targets, importance, guesses, fitted_sides, pull):
    weights = guesses.copy()
    for _ in range(NEWTON_STEPS):
        predicted = chances(features, weights)
        gradient = features.T @ ((predicted - targets) * importance[:, None]) + pull * (weights - guesses)
        curvature = _curvature(features, predicted, importance, fitted_sides)
        curvature += pull * np.eye(len(curvature))
        step = np.linalg.solve(curvature, gradient[:, fitted_sides].T.ravel()).reshape(len(fitted_sides), -1).T
        weights[:, fitted_sides] -= step / max(1, np.abs(step).max() / LONGEST_STEP)
    return weights


def _curvature(features, predicted, importance, sides):
    def block(first, second):
        slopes = predicted[:, first] * (float(first == second) - predicted[:, second]) * importance
        return features.T @ (features * slopes[:, None])

    return np.block([[block(first, second) for second in sides] for first in sides])
