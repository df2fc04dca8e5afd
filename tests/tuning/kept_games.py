"""Self-play games that are kept on disk as a position for each phase, so that new features need no new play."""

from functools import partial
from itertools import cycle, islice, pairwise
from typing import Any

import msgspec

from maproom.core.computer import advisor_for
from maproom.core.engine.game import Result
from support.games import ROOT
from support.self_play import game_of, play_timed, shared_out

FOLDER = ROOT / "build" / "kept-games"
FIRST_SEED = 1_000_000  # far above those of the benchmarks, which must not be games that were fitted to
MOST_POSITIONS = 120  # of one game


class KeptGame(msgspec.Struct):
    scenario: str
    players: dict[str, str]
    result: Result
    positions: list[Any]

    def states(self):
        state_type = game_of(self.scenario).state_type
        return [msgspec.convert(position, state_type, str_keys=True) for position in self.positions]


def strategy_of(scenario):
    return advisor_for(game_of(scenario)).strategy


def kept_games(scenarios):
    paths = [path for scenario in scenarios for path in sorted((FOLDER / scenario).glob("*.json"))]
    return [msgspec.json.decode(path.read_bytes(), type=KeptGame) for path in paths]


def play_more(scenarios, levels, count, jobs):
    """Plays the scenarios in turn, each on seeds that it has not had. The levels go round the sides."""
    next_seeds = {scenario: _next_seed(scenario) for scenario in scenarios}
    games = []
    for scenario in islice(cycle(scenarios), count):
        games.append((scenario, next_seeds[scenario]))
        next_seeds[scenario] += 1
    for line in shared_out(partial(_play_and_keep, levels), games, jobs):
        print(line, flush=True)


def _next_seed(scenario):
    return max((int(path.stem) + 1 for path in (FOLDER / scenario).glob("*.json")), default=FIRST_SEED)


def _play_and_keep(levels, scenario_and_seed):
    scenario, seed = scenario_and_seed
    sides = game_of(scenario).sides
    players = {side: levels[(seed + number) % len(levels)] for number, side in enumerate(sides)}
    match, spent = play_timed(scenario, players, seed)
    kept = KeptGame(scenario, players, match.result, _phase_starts(match, strategy_of(scenario)))
    (FOLDER / scenario).mkdir(parents=True, exist_ok=True)
    (FOLDER / scenario / f"{seed}.json").write_bytes(msgspec.json.encode(kept))
    return f"{scenario} {seed}: {match.result.winner} won, {match.result.score}, in {sum(spent.values()):.1f} s"


def _phase_starts(match, strategy):
    """Where playouts end, and so where the value is asked for. A long game's are thinned evenly."""
    states = [ply.state for ply in match.plies[:-1]]
    starts = [state for before, state in pairwise(states) if strategy.phase(state) != strategy.phase(before)]
    count = min(len(starts), MOST_POSITIONS)
    return [starts[number * len(starts) // count] for number in range(count)]
