"""The results of `maproom simulate`, as a table for people and as data for programs."""

from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from maproom.core.ai.statistics import Proportion, Results
from maproom.core.analysis.simulation import Simulation
from maproom.core.engine.english import counted
from maproom.tui.session.new_match import option_values

_LONGEST_BAR = 24
_DECIMAL_PLACES = 4


class _Row(NamedTuple):
    label: str
    share: Proportion


def as_data(simulation: Simulation, results: Results) -> dict[str, Any]:
    """What `--json` prints."""
    outcomes = []
    for winner, level in results.outcomes():
        share = results.share(winner, level)
        outcomes.append({"winner": winner, "level": level, "games": share.times, "interval": _rounded_interval(share)})
    return {
        "scenario": simulation.scenario.id,
        "options": simulation.options,
        "players": simulation.players,
        "seed": simulation.seed,
        "games": results.games,
        "wins": {side: results.wins(side).times for side in simulation.players},
        "draws": results.wins(None).times,
        "intervals": {side: _rounded_interval(results.wins(side)) for side in simulation.players},
        "outcomes": outcomes,
    }


def _rounded_interval(share: Proportion) -> list[float]:
    return [round(float(end), _DECIMAL_PLACES) for end in share.interval]


def as_text(simulation: Simulation, results: Results) -> str:
    """What was played, a histogram of the outcomes, and each side's total."""
    title = f"{simulation.scenario.name}: {counted(results.games, 'game')}, seed {simulation.seed}"
    return "\n".join([title, _players_and_options(simulation), "", *_table(simulation, results)])


def _players_and_options(simulation: Simulation) -> str:
    scenario = simulation.scenario
    players = [f"{scenario.side(side).name} {level}" for side, level in simulation.players.items()]
    parts = [" v ".join(players)]
    for option in scenario.options:
        for word, value in option_values(option).items():
            if value == simulation.options[option.id]:
                parts.append(f"{option.id}={word}")
    return ", ".join(parts)


def _table(simulation: Simulation, results: Results) -> list[str]:
    outcomes = [
        _Row(results.label(winner, level), results.share(winner, level)) for winner, level in results.outcomes()
    ]
    totals = [_Row(f"{side.name} wins", results.wins(side.id)) for side in simulation.scenario.sides]
    totals.append(_Row("Draws", results.wins(None)))
    label_width = max(cell_len(row.label) for row in outcomes + totals)
    most_games = max(row.share.times for row in outcomes)

    lines = [" " * label_width + "  Games   Share      95% interval"]
    for row in outcomes:
        bar_length = max(1, round(_LONGEST_BAR * row.share.times / most_games))
        lines.append(f"{_format_row(row, label_width)}  {'█' * bar_length}")
    lines.append("")
    lines += [_format_row(row, label_width) for row in totals]
    return lines


def _format_row(row: _Row, label_width: int) -> str:
    label = set_cell_size(row.label, label_width)
    low, high = row.share.interval
    return f"{label}{row.share.times:7} {row.share.chance:7.1%}  {low:6.1%} to {high:6.1%}"
