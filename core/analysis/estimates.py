"""The kind of staff estimate that suits a game: of the whole game if that is short, and otherwise of this turn."""

from collections.abc import Iterator, Mapping, Sequence

from maproom.core.analysis.estimate import Estimate
from maproom.core.analysis.estimate_table import estimate_table
from maproom.core.analysis.review import strategy_of
from maproom.core.analysis.turn_estimate import TurnEstimate
from maproom.core.analysis.turn_table import turn_table
from maproom.core.display.scene import Block
from maproom.core.engine.game import Move, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario

AnyEstimate = Estimate | TurnEstimate


def estimate_of(match: Match, viewer: Side | None, next_moves: Sequence[Move] = ()) -> AnyEstimate:
    """The plan is the viewer's moves so far in this step, then `next_moves`."""
    strategy = strategy_of(match.game)
    if strategy:
        return TurnEstimate(match, viewer, strategy, next_moves)
    return Estimate(match, viewer, next_moves)


def table_of(estimates: Mapping[str, AnyEstimate], scenario: Scenario) -> Iterator[Block]:
    """The estimates are of one match, and are keyed by their column's title."""
    of_turn = {title: each for title, each in estimates.items() if isinstance(each, TurnEstimate)}
    of_game = {title: each for title, each in estimates.items() if isinstance(each, Estimate)}
    return turn_table(of_turn, scenario) if of_turn else estimate_table(of_game, scenario)
