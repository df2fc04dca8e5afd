"""Who holds each area, and capturing one."""

from msgspec.structs import replace

from maproom.core.engine.game import Side, Tell
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules.events import AreaCaptured
from maproom.core.games.red_thunder.scenario import NATO, PACT
from maproom.core.games.red_thunder.state import State


def controller(state: State, area: str) -> Side:
    """The side that holds an area."""
    return PACT if area in state.pact_areas else NATO


def neighbours(index: Index, state: State, area: str, side: Side) -> list[str]:
    """The areas bordering `area` that `side` holds."""
    if side == PACT:
        return [neighbour for neighbour in index.borders[area] if neighbour in state.pact_areas]
    return [neighbour for neighbour in index.borders[area] if neighbour not in state.pact_areas]


def is_surrounded(index: Index, state: State, area: str) -> bool:
    """Whether an area has no friendly neighbour."""
    return not neighbours(index, state, area, controller(state, area))


def flip(state: State, area: str) -> State:
    """The state with an area handed to the side that doesn't hold it."""
    return replace(state, pact_areas=state.pact_areas ^ {area})


def capture(state: State, side: Side, area: str, tell: Tell) -> State:
    """The state after a side takes an area. Nothing happens if another battle has given it the area already."""
    if controller(state, area) == side:
        return state
    if tell:
        tell(AreaCaptured(side, area))
    return flip(state, area)
