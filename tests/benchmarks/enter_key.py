"""A player who holds down Enter, on the real game screen, against the marshal at the even grade."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from support import driver

GRADE = 5
GAMES_A_SIDE = 30
LEAST_SHARE_LOST = 0.75
STUCK_AFTER = 3  # presses that change nothing on the screen
MOST_PRESSES = 2000


def rows(folder, games_a_side=GAMES_A_SIDE):
    scenario = loader.load_builtin("blitzkrieg-france")
    all_losses = []
    with ProcessPoolExecutor() as pool:
        for side in scenario.sides:
            winners = list(pool.map(partial(winner, folder, side.id), range(int(games_a_side))))
            wins = winners.count(side.id)
            draws = winners.count(None)
            losses = [each not in (side.id, None) for each in winners]
            all_losses += losses
            figure = f"lost {sum(losses)}, drew {draws}, won {wins}"
            yield f"Enter as the {side.people}, grade {GRADE}", figure, statistics.mean(losses) >= LEAST_SHARE_LOST
    share = statistics.mean(all_losses)
    yield f"Enter loses, of {len(all_losses)} games", f"{share:.0%}", share >= LEAST_SHARE_LOST


def winner(folder, side, seed):
    """Plays one game. Every other one has the printed opening, and the rest a deployment, as a quick game does."""
    deployment = Random(seed).randint(1, 999) if seed % 2 else 0
    options = {"grade": GRADE, "deployment": deployment}
    match = new_match(loader.load_builtin("blitzkrieg-france"), side=side, seed=seed, options=options)
    with driver.running(Library(Path(folder) / f"{side}-{seed}"), match) as player:
        unchanged = 0
        for _ in range(MOST_PRESSES):
            if player.match.result:
                return player.match.result.winner
            before = player.text
            # Where the screen won't choose for the player, they take the first choice that it offers.
            player.press("tab" if unchanged >= STUCK_AFTER else "enter")
            unchanged = unchanged + 1 if player.text == before else 0
        raise AssertionError(f"the game did not end:\n{player.text}")
