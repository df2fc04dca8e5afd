"""Random games, damaged input and random keys, at length. Each failure is printed with its seed."""

import os
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.registry import game_for, presenter_for
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.session import thinking
from support import monkey
from support.conformance import LONGEST_GAME, is_long, logged_events
from support.fuzzing import READERS
from support.games import one_of_each_game
from support.undo_secrecy import undo_tells_nothing

FIRESTORM_GAMES, OTHER_GAMES = 10_000, 200
INPUTS = 200
RUNS, PRESSES = 5, 400
UNDO_STRIDE = 3
OPTION_DRAWS = 100


def rows(folder, only=""):
    trials = {}
    for scenario in loader.builtin_ids():
        number = OTHER_GAMES if is_long(scenario) else FIRESTORM_GAMES
        trials[f"games: {number:,} of {scenario}"] = [partial(_game, scenario, seed) for seed in range(number)]
    for name, reader in READERS.items():
        cases = [partial(reader, scenario, seed) for scenario in one_of_each_game() for seed in range(INPUTS)]
        trials[f"input: {len(cases):,} to {name}"] = cases
    for place in monkey.PLACES:
        trials[f"keys: {RUNS * PRESSES:,} at {place}"] = [partial(_keys, place, seed) for seed in range(RUNS)]
    with ProcessPoolExecutor() as pool:
        for name, cases in trials.items():
            if only in name:
                failures = sum(pool.map(_fails, cases, chunksize=len(cases) // 40 + 1))
                yield name, f"{failures} failed", not failures


def _fails(case):
    try:
        case()
    except Exception:
        print(case.func.__name__, *case.args, traceback.format_exc(limit=-4), flush=True)
        return True
    return False


@cache
def _rules(scenario, options):
    return game_for(loader.load_builtin(scenario), dict(options))


def _rules_with_random_options(scenario, random):
    """Draws again if the options are refused together, as a grade and the handicap are."""
    offered = loader.load_builtin(scenario).options
    for _ in range(OPTION_DRAWS):
        with suppress(MaproomError):
            return _rules(scenario, tuple((each.id, random.choice(each.values)) for each in offered))
    raise AssertionError("every draw of options was refused")


def _game(scenario, seed):
    """Every other game has its options drawn at random. Some have every move checked for leaks through undo."""
    random = Random(seed)
    game = _rules_with_random_options(scenario, random) if seed % 2 else _rules(scenario, ())
    match = Match.begin(game, seed=seed)
    while match.to_move:
        assert match.length < LONGEST_GAME, "the game does not end"
        move = random.choice(match.moves)
        if seed % UNDO_STRIDE == 0:
            undo_tells_nothing(match, move, Random(match.length))
        match = match.play(move)
        assert not list(game.faults(match.state)), "an invariant is broken"
    presenter = presenter_for(game)
    assert presenter.verdict(match.view(None)).blocks
    assert all(presenter.narrate(event).brief for event in logged_events(match))


def _keys(place, seed):
    thinking.SECONDS = 0.02
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAPROOM_HOME"] = home
        monkey.shake(place, Library(Path(home)), seed, PRESSES)
