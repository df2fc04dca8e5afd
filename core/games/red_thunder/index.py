"""The map's rules: pins, legal arrows, captures and victory."""

from msgspec.structs import replace

from maproom.core.engine.game import Result, Side, Tell
from maproom.core.games.red_thunder.rules.events import AreaCaptured
from maproom.core.games.red_thunder.scenario import ENEMY, NATO, PACT, RedThunderScenario
from maproom.core.games.red_thunder.state import State

STALEMATE = "stalemate"


def controller(state: State, area: str) -> Side:
    return PACT if area in state.pact_areas else NATO


def free_pin(state: State) -> int | None:
    """The lowest that is neither won nor being played for."""
    taken = {battle.pin for battle in state.open}
    return next((pin for pin, holder in enumerate(state.pins, 1) if not holder and pin not in taken), None)


def capture(state: State, side: Side, area: str, tell: Tell) -> State:
    if controller(state, area) == side:
        return state
    if tell:
        tell(AreaCaptured(side, area))
    return replace(state, pact_areas=state.pact_areas ^ {area})


class Index:
    def __init__(self, scenario: RedThunderScenario, boards: int) -> None:
        self.scenario = scenario
        self.areas = {area.id: area for area in scenario.map.areas}
        self.borders = scenario.map.borders()
        self.stances = {stance.id: stance for stance in scenario.stances}
        self.blocks = dict(enumerate((b for b in scenario.blocks for _ in range(b.pins * boards)), 1))
        """The block of each pin."""

    def neighbours(self, state: State, area: str, side: Side) -> list[str]:
        """The bordering areas that a side holds."""
        return [near for near in self.borders[area] if (near in state.pact_areas) == (side == PACT)]

    def surrounded(self, state: State, area: str) -> bool:
        return not self.neighbours(state, area, controller(state, area))

    def arrows(self, state: State, side: Side) -> list[tuple[str, str]]:
        in_use = [{battle.origin, battle.target} for battle in state.open]
        return [
            (origin, target)
            for origin in self.areas
            if controller(state, origin) == side
            for target in self.neighbours(state, origin, ENEMY[side])
            if {origin, target} not in in_use and not self.surrounded(state, origin)
        ]

    def can_start(self, state: State) -> bool:
        return free_pin(state) is not None and any(self.arrows(state, side) for side in ENEMY)

    def score(self, state: State) -> dict[Side, int]:
        return {side: sum(a.vp for a in self.areas.values() if controller(state, a.id) == side) for side in ENEMY}

    def standing(self, state: State) -> Result:
        """The result, were the campaign to end now."""
        score = self.score(state)
        band = next((band for band in self.scenario.bands if score[band.side] >= band.vp), None)
        return Result(band.side, band.level, score) if band else Result(None, STALEMATE, score)
