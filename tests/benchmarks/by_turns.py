"""How often a game between two members changes hands, with the orders for play by turns and without them."""

import statistics
from pathlib import Path

from maproom.core.registry import game_for
from maproom.scenarios import loader
from support import by_turns

MOST_CHANGES = 15
FIRESTORM_GAMES = 30
LONG_GAMES = 3
FRANCE_OPTIONS = {"as printed": {}, "with the handicap": {"handicap": True}, "at grade 5": {"grade": 5}}
OTHERS = {"red-thunder": FIRESTORM_GAMES, "red-storm": LONG_GAMES, "no-retreat-dunkirk": LONG_GAMES, "cataclysm": 1}


def rows(folder, only=None):
    if only in (None, "blitzkrieg-france"):
        for label, options in FRANCE_OPTIONS.items():
            game = game_for(loader.load_builtin("blitzkrieg-france"), options)
            figure, most = compared(folder, game, FIRESTORM_GAMES)
            yield f"Changes of hands, Blitzkrieg France {label}", figure, most <= MOST_CHANGES
    for scenario_id, games in OTHERS.items():
        if only in (None, scenario_id):
            game = game_for(loader.load_builtin(scenario_id))
            figure, _ = compared(folder, game, games)
            yield f"Changes of hands, {game.scenario.name}", figure, None


def compared(folder, game, games):
    """The figure in words, and the most changes in any game with the orders."""
    with_orders = counts(folder, game, games, accepts=True)
    without = counts(folder, game, games, accepts=False)
    figure = f"mean {statistics.mean(with_orders):.1f}, most {max(with_orders)}"
    return f"{figure}; without the orders {statistics.mean(without):.1f}, {max(without)}", max(with_orders)


def counts(folder, game, games, *, accepts):
    files = (by_turns.begin(Path(folder), game, seed) for seed in range(games))
    return [by_turns.changes_of_hands(file, "cadet", accepts=accepts) for file in files]
