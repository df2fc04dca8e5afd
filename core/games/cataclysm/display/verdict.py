"""The card that ends a game."""

from maproom.core.display.scene import Card, Figure, Note
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import stability, territory
from maproom.core.games.cataclysm.scenario import COMMUNISM, IDEOLOGIES, POWERS
from maproom.core.games.cataclysm.state import Position


def final_card(index: Index, position: Position) -> Card:
    """Who won, where each ideology's points came from, and why the game ended."""
    score = territory.score(index, position)
    rows = [Figure(_breakdown(index, position, side), (str(score[side]),), side=side) for side in IDEOLOGIES]
    leaders = territory.leaders(score)
    winners = [index.scenario.side(side).name for side in IDEOLOGIES if side in leaders]
    outcome = "share the victory" if len(winners) > 1 else "wins"
    return Card(f"{series(winners)} {outcome}", (*rows, Note(_ending(index, position))))


def _breakdown(index: Index, position: Position, side: Side) -> str:
    points = territory.points(index, position)
    parts = [f"{names.short_name(index, power)} {points[power]}" for power in POWERS if index.ideology[power] == side]
    if side in position.surrenders:
        parts.append(counted(position.surrenders.count(side), "Surrender marker"))
    if side == COMMUNISM and index.scenario.communist_head_start:
        parts.append(f"head start {index.scenario.communist_head_start}")
    return f"{index.scenario.side(side).name}: {', '.join(parts) or 'no power'}"


def _ending(index: Index, position: Position) -> str:
    surrendered = series(index.names[power] for power in POWERS if position.cards[power].has_surrendered) or "Nobody"
    if stability.have_surrenders_ended_the_game(index, position):
        return f"{surrendered} surrendered. That ended the game."
    return f"{surrendered} surrendered. The game ran to {index.years(position.turn)}."
