"""`maproom simulate`: plays computer against computer, and says how the games ended."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from maproom.core.ai.statistics import Results
from maproom.core.analysis.simulation import Simulation
from maproom.core.computer import bot_for
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.tui.cli.common import flags, simulation_summary, sources
from maproom.tui.cli.common.output import prefers_ascii, print_json
from maproom.tui.cli.common.workers import play_games, usable_cores
from maproom.tui.render.asciify import asciify
from maproom.tui.session.new_match import new_seed, parse_options

_DEFAULT_GAMES = 100
_DEFAULT_LEVEL = "cadet"  # the marshal is far slower
_MOST_WORKERS = 256
_SEED_BITS = 32  # short enough to type in again


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_ascii(parser)
    parser.add_argument("game", metavar="SCENARIO_OR_SAVE", help="where every game starts")
    parser.add_argument("--games", type=int, default=_DEFAULT_GAMES, metavar="N", help="how many to play (%(default)s)")
    parser.add_argument("--players", metavar="A,B", help=f"a level for each side, or one for all ({_DEFAULT_LEVEL})")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same result")
    flags.add_option(parser)
    parser.add_argument("--workers", type=int, metavar="N", help="processes; by default, one for each core")
    flags.add_json(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> None:
    if args.games < 1:
        raise MaproomError("--games must be 1 or more")
    if args.workers is not None and not 1 <= args.workers <= _MOST_WORKERS:
        raise MaproomError(f"--workers must be from 1 to {_MOST_WORKERS}")
    simulation = _simulation_from(args)
    results = _play(simulation, args.games, args.workers or usable_cores())
    if args.json:
        print_json(simulation_summary.as_data(simulation, results))
    else:
        text = simulation_summary.as_text(simulation, results)
        print(asciify(text) if prefers_ascii(args) else text)


def _simulation_from(args: Namespace) -> Simulation:
    source = sources.find(args.game)
    if isinstance(source, Scenario):
        game = game_for(source, parse_options(source, args.option))
        state = game.opening()
    elif args.option:
        raise MaproomError("--option is for a new game: a saved one keeps its own")
    else:
        match = sources.position_in(source)
        game = match.game
        state = match.state
    players = _parse_players(game, args.players or _DEFAULT_LEVEL)
    seed = new_seed(_SEED_BITS) if args.seed is None else args.seed
    return Simulation(game.scenario, game.options, state, players, seed)


def _parse_players(game: AnyGame, text: str) -> dict[Side, str]:
    """Each side's computer level, from one level for all or a list with commas."""
    levels = [level.strip().lower() for level in text.split(",")]
    if len(levels) not in (1, len(game.sides)):
        raise MaproomError(
            f"--players takes one level for all, or one each for {series(side.name for side in game.scenario.sides)}"
        )
    for level in levels:
        bot_for(game.scenario.game, level)  # raises if the game has no such level
    if len(levels) == 1:
        return dict.fromkeys(game.sides, levels[0])
    return dict(zip(game.sides, levels, strict=True))


def _play(simulation: Simulation, games: int, workers: int) -> Results:
    """Plays the games, with a progress bar if stderr is a terminal."""
    results = Results(simulation.scenario)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    with progress, closing(play_games(simulation, games, workers)) as played:
        for result in progress.track(played, games, description="Playing"):
            results.add(result)
    return results
