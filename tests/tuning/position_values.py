"""Fits the weights of a long game's features to its kept self-play games, and rewrites its ai/weights.py.

That file's GUESSES are left as they are, and the fit is pulled towards them as hard as does best on held-out games.
"""

import argparse
import json
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

from maproom.core.ai.position_value import chances_of_result
from support.self_play import LONG_GAMES, game_of, scenarios_named
from tuning import softmax_fit
from tuning.kept_games import kept_games, play_more, strategy_of

PULLS = (0.3, 1, 3, 10, 30)
DIGITS = 4

TEMPLATE = '''"""What each feature of a position adds to a side's log-odds of winning."""

from maproom.core.ai.position_value import Weights

GUESSES: Weights = {guesses}
"""Set by judgement. The fit starts from these, and is pulled towards them."""

WEIGHTS: Weights = {weights}
"""Written by `make tune ARGS={game}`, from {games} games."""
'''


def main(game, *arguments):
    options = _parser(game).parse_args(arguments)
    scenarios = [found for name in options.scenarios.split(",") for found in scenarios_named(LONG_GAMES[game], name)]
    play_more(scenarios, options.levels.split(","), options.games, options.jobs)
    games = [kept for kept in kept_games(LONG_GAMES[game]) if kept.positions]
    if len(games) < softmax_fit.FOLDS:
        raise SystemExit(f"{len(games)} games are kept, and a fit needs {softmax_fit.FOLDS}: play more with --games")

    module = import_module(f"maproom.core.games.{game.replace('-', '_')}.ai.weights")
    guesses = getattr(module, "GUESSES", module.WEIGHTS)
    weights = _fitted(games, guesses, options)
    if not options.dry_run:
        text = TEMPLATE.format(guesses=_written(guesses), weights=_written(weights), game=game, games=len(games))
        Path(module.__file__).write_text(text, encoding="utf-8")


def _parser(game):
    parser = argparse.ArgumentParser(f"make tune ARGS={game}", description=__doc__)
    parser.add_argument("--games", type=int, default=0, help="how many to play and keep first")
    parser.add_argument("--levels", default="colonel", help="who plays them, between commas")
    parser.add_argument("--scenarios", default="", help="which are played, between commas; by default all")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--hindsight", type=float, default=0.95, help="lambda, for each phase; 1 fits outcomes alone")
    parser.add_argument("--pull", type=float, help="towards the guesses, in games; by default the best when held out")
    parser.add_argument("--dry-run", action="store_true", help="write nothing")
    return parser


def _fitted(games, guesses, options):
    sides = game_of(games[0].scenario).sides
    names, samples = _samples(games, sides, guesses)
    guessed = np.array([[guesses.get(side, {}).get(name, 0) for side in sides] for name in names], float)
    fitted_sides = _sides_to_fit(sides, guesses)
    columns = [sides.index(side) for side in fitted_sides]
    fit = partial(softmax_fit.fit, guesses=guessed, fitted_sides=columns, hindsight=options.hindsight)

    pulls = [options.pull] if options.pull else PULLS
    losses = {pull: softmax_fit.held_out_loss(samples, partial(fit, pull=pull)) for pull in pulls}
    pull = min(losses, key=losses.get)
    weights = fit(samples, pull=pull)

    print(f"{len(games)} games, {sum(len(sample.features) for sample in samples)} positions. Log loss:")
    print(f"  even chances {np.log(len(sides)):.3f}")
    print(f"  the guesses  {np.mean([softmax_fit.log_loss(sample, guessed) for sample in samples]):.3f}")
    print(f"  held out     {losses[pull]:.3f}, with a pull of {pull}")
    for row, name in enumerate(names):
        changes = (f"{sides[column]} {guessed[row, column]:+.3f} to {weights[row, column]:+.3f}" for column in columns)
        print(f"{name:28}", ", ".join(changes))
    return {side: dict(zip(names, weights[:, sides.index(side)].tolist(), strict=True)) for side in fitted_sides}


def _sides_to_fit(sides, guesses):
    """With two sides only the difference counts, so one side's weights are enough."""
    if len(sides) > 2:
        return sides
    return [side for side in sides if side in guesses] or sides[:1]


def _samples(games, sides, guesses):
    """The names of all features, and each game as an array of them."""
    features_by_game = [list(map(strategy_of(kept.scenario).features, kept.states())) for kept in games]
    seen = {name for positions in features_by_game for features in positions for name in features}
    names = sorted(seen.union(*guesses.values()))
    samples = []
    for kept, positions in zip(games, features_by_game, strict=True):
        rows = np.array([[features.get(name, 0) for name in names] for features in positions], float)
        outcome = np.array(list(chances_of_result(sides, kept.result).values()))
        samples.append(softmax_fit.Sample(rows, outcome))
    return names, samples


def _written(weights):
    """As Python, in the formatter's style."""
    lines = ["{"]
    for side, by_name in weights.items():
        lines.append(f"    {json.dumps(side)}: {{")
        lines += [f"        {json.dumps(name)}: {round(weight, DIGITS)}," for name, weight in by_name.items()]
        lines.append("    },")
    return "\n".join([*lines, "}"])
