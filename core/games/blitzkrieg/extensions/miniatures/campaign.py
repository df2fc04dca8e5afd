"""Blitzkrieg France as a tournament: a round of tables for each turn's battles."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Block
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move, Options, Side
from maproom.core.extensions.campaign import Fixture, Question, Terms, TurnCampaign
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.extensions.miniatures.briefing import Briefing
from maproom.core.games.blitzkrieg.extensions.miniatures.game import Tabletop
from maproom.core.games.blitzkrieg.index import controller
from maproom.core.games.blitzkrieg.rules import battle
from maproom.core.games.blitzkrieg.scenario import ENEMY, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State


class BlitzkriegCampaign(TurnCampaign):
    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        if scenario.miniatures is None:
            raise MaproomError(f"{scenario.name} has no [miniatures] table, which an event needs")
        self.game = game = Tabletop(scenario, options)
        self.scoring = scenario.miniatures.scoring
        self._index, self._rules = game.index, scenario.miniatures

    def at_rest(self, state: State) -> bool:
        return state.step == "roll"

    def with_dice(self, state: State) -> State:
        return replace(state, winners=())

    def fixtures(self, state: State) -> list[Fixture]:
        index = self._index
        defenders = {area: controller(state, area) for area in state.battles}
        return [
            Fixture(area, area, ENEMY[defender], defender, names.short_place(index, area), index.areas[area].vp)
            for area, defender in defenders.items()
        ]

    def verdict(self, fixture: Fixture, winner: Side | None) -> Move:
        return f"result {fixture.area} {winner or fixture.defender}"

    def tally(self, fixture: Fixture, winners: Sequence[Side | None]) -> Side:
        return fixture.attacker if 2 * winners.count(fixture.attacker) > len(winners) else fixture.defender

    def roll_off(self, state: State, fixture: Fixture, dice: tuple[int, int]) -> tuple[Side, str]:
        forces = battle.forces(self._index, state, state.battles.index(fixture.area))
        return battle.winner(*forces, dice), names.sums(forces, dice)

    def consequence(self, state: State, fixture: Fixture, winner: Side) -> str:
        return battle.outcome(state, fixture.area, winner)

    def questions(self, state: State, fixture: Fixture, terms: Terms) -> list[Question]:
        return list(self._briefing(state, fixture, terms).questions())

    def mission(self, state: State, fixture: Fixture, terms: Terms) -> str:
        return self._briefing(state, fixture, terms).mission()

    def briefing(self, state: State, fixture: Fixture, terms: Terms) -> list[Block]:
        return list(self._briefing(state, fixture, terms).blocks())

    def _briefing(self, state: State, fixture: Fixture, terms: Terms) -> Briefing:
        return Briefing(self._index, self._rules, state, fixture.area, terms)
