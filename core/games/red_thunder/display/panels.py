"""The panels beside the map: who is winning, the pins, and the bands of victory."""

from maproom.core.display.as_it_stands import as_it_stands
from maproom.core.display.scene import Card, Figure
from maproom.core.games.red_thunder.display.names import side_name
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import pins, victory
from maproom.core.games.red_thunder.scenario import NATO, PACT
from maproom.core.games.red_thunder.state import State


def pins_panel(index: Index, state: State) -> Card:
    """How many of each block's pins each side has won."""
    rows = []
    for block in index.scenario.blocks:
        holders = pins.holders(index, state, block)
        won = f"{holders.count(PACT)}-{holders.count(NATO)}" if any(holders) else "to come"
        rows.append(Figure(block.name, (won,)))
    return Card(f"Pins, {side_name(index, PACT)}-{side_name(index, NATO)}", tuple(rows))


def victory_panels(index: Index, state: State) -> tuple[Card, ...]:
    """The result were the campaign to end now, and the bands of victory with a pointer at that one."""
    standing = victory.standing(index, state)
    rows = []
    for band in index.scenario.bands:
        is_deciding = band.side == standing.winner and band.level == standing.level
        pointer = "► " if is_deciding else ""
        rows.append(Figure(f"{side_name(index, band.side)} {band.level}", (f"{pointer}{band.vp}+",), side=band.side))
    outcome = f"{side_name(index, standing.winner)} {standing.level} win" if standing.winner else "A stalemate"
    return as_it_stands(outcome, standing.winner), Card("VP needed", tuple(rows))
