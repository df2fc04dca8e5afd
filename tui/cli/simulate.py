"""`maproom simulate`: computer against computer, and how it tends to end."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import msgspec
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from maproom.core.analysis.simulation import Simulation
from maproom.core.analysis.statistics import Proportion, Results
from maproom.core.computer import bot_for
from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.tui.cli import sources
from maproom.tui.cli.workers import results, usable_cores
from maproom.tui.render.asciify import asciify
from maproom.tui.session.new_match import new_seed, option_values, parse_options
from maproom.tui.terminal import prints_ascii

_DEFAULT_LEVEL = "cadet"  # the marshal is far slower
_BAR = 24
_MOST_WORKERS = 256


def simulate(args: Namespace) -> None:
    if args.games < 1:
        raise MaproomError("--games must be 1 or more")
    if args.workers is not None and not 1 <= args.workers <= _MOST_WORKERS:
        raise MaproomError(f"--workers must be from 1 to {_MOST_WORKERS}")
    simulation = _trial(args)
    counts = Results(simulation.scenario)
    with _progress() as progress, closing(results(simulation, args.games, args.workers or usable_cores())) as played:
        for result in progress.track(played, args.games, description="Playing"):
            counts.add(result)
    if args.json:
        print(msgspec.json.encode(_summary(simulation, counts)).decode())
    else:
        report = "\n".join((*_heading(simulation, counts), "", *_histogram(simulation, counts)))
        print(asciify(report) if prints_ascii(args) else report)


def _trial(args: Namespace) -> Simulation:
    found = sources.find(args.game)
    if isinstance(found, Scenario):
        game = game_for(found, parse_options(found, args.option))
        state = game.opening()
    elif args.option:
        raise MaproomError("--option is for a new game: a saved one keeps its own")
    else:
        match = sources.position_in(found)
        game, state = match.game, match.state
    seed = new_seed(32) if args.seed is None else args.seed
    return Simulation(game.scenario, game.options, state, _players(game, args.players), seed)


def _players(game: AnyGame, text: str | None) -> dict[Side, str]:
    levels = [level.strip().lower() for level in (text or _DEFAULT_LEVEL).split(",")]
    if len(levels) not in (1, len(game.sides)):
        raise MaproomError(f"--players takes one level for all, or one each for {series(game.sides)}")
    for level in levels:
        bot_for(game.scenario.game, level)
    return {side: levels[index % len(levels)] for index, side in enumerate(game.sides)}


def _progress() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def _summary(simulation: Simulation, counts: Results) -> dict[str, Any]:
    def interval(share: Proportion) -> list[float]:
        return [round(float(end), 4) for end in share.interval]

    shares = {outcome: counts.share(*outcome) for outcome in counts.outcomes()}
    return {
        "scenario": simulation.scenario.id,
        "options": simulation.options,
        "players": simulation.players,
        "seed": simulation.seed,
        "games": counts.games,
        "wins": {side: counts.wins(side).times for side in simulation.players},
        "draws": counts.wins(None).times,
        "intervals": {side: interval(counts.wins(side)) for side in simulation.players},
        "outcomes": [
            {"winner": winner, "level": level, "games": share.times, "interval": interval(share)}
            for (winner, level), share in shares.items()
        ],
    }


def _heading(simulation: Simulation, counts: Results) -> Iterator[str]:
    scenario = simulation.scenario
    yield f"{scenario.name}: {counted(counts.games, 'game')}, seed {simulation.seed}"
    players = " v ".join(f"{scenario.side(side).name} {level}" for side, level in simulation.players.items())
    settings = (
        f"{option.id}={word}"
        for option in scenario.options
        for word, value in option_values(option).items()
        if value == simulation.options[option.id]
    )
    yield ", ".join((players, *settings))


def _histogram(simulation: Simulation, counts: Results) -> Iterator[str]:
    outcomes = [(counts.label(*outcome), counts.share(*outcome)) for outcome in counts.outcomes()]
    totals = [(f"{side.name} wins", counts.wins(side.id)) for side in simulation.scenario.sides]
    totals.append(("Draws", counts.wins(None)))
    width = max(cell_len(label) for label, _ in (*outcomes, *totals))
    most = max(share.times for _, share in outcomes)

    def row(label: str, share: Proportion, bar: str = "") -> str:
        low, high = share.interval
        figures = f"{share.times:7} {share.chance:7.1%}  {low:6.1%} to {high:6.1%}"
        return f"{set_cell_size(label, width)}{figures}  {bar}".rstrip()

    yield f"{'':{width}}  Games   Share      95% interval"
    yield from (row(label, share, "█" * max(1, round(_BAR * share.times / most))) for label, share in outcomes)
    yield ""
    yield from (row(label, share) for label, share in totals)
