"""Blitzkrieg France as a tournament: a round of tables for each turn's battles."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.display.scene import Block
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Move, Options, Side
from maproom.core.engine.rulings import Placings
from maproom.core.extensions.campaign import Fixture, Ground, Question, TableTerms, TurnCampaign
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.extensions.miniatures import briefing, ground, missions
from maproom.core.games.blitzkrieg.extensions.miniatures.game import MiniaturesGame
from maproom.core.games.blitzkrieg.extensions.miniatures.table import Table
from maproom.core.games.blitzkrieg.index import controller
from maproom.core.games.blitzkrieg.rules import battle, overrule
from maproom.core.games.blitzkrieg.scenario import BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State


class BlitzkriegCampaign(TurnCampaign):
    """Makes each battle a fixture. Raises MaproomError for a scenario that has no rules for miniatures."""

    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        if scenario.miniatures is None:
            raise MaproomError(f"{scenario.name} has no [miniatures] table, which an event needs")
        game = MiniaturesGame(scenario, options)
        self.game = game
        self.scoring = scenario.miniatures.scoring
        self._scenario = scenario
        self._index = game.index
        self._rules = scenario.miniatures

    def waits_for_tables(self, state: State) -> bool:
        return state.step == "roll"

    def to_dice_game_state(self, state: State) -> State:
        return replace(state, winners=())

    def placed(self, state: State, placings: Placings) -> State:
        return overrule.placed(self._index, state, placings)

    def markers(self, state: State) -> dict[str, tuple[str, str]]:
        return overrule.markers(self._index, state)

    @property
    def last_turn(self) -> int:
        return self._index.scenario.turns

    def with_last_turn(self, turn: int) -> "BlitzkriegCampaign":
        return BlitzkriegCampaign(replace(self._scenario, turns=turn), self.game.options)

    def fixtures(self, state: State) -> list[Fixture]:
        return [self._fixture(state, area) for area in state.battles]

    def _fixture(self, state: State, area: str) -> Fixture:
        return Fixture(
            key=area,
            area=area,
            attacker=battle.attacker(state, area),
            defender=controller(state, area),
            title=names.short_area_name(self._index, area),
            vp=self._index.areas[area].vp,
        )

    def result_move(self, fixture: Fixture, winner: Side | None) -> Move:
        return f"result {fixture.area} {winner or fixture.defender}"

    def ground(self, state: State, fixture: Fixture) -> Ground:
        nothing_settled = TableTerms(points=0, missions="rolled", answers={})
        return ground.ground(self._table(state, fixture, nothing_settled))

    def battle_winner(self, fixture: Fixture, winners: Sequence[Side | None]) -> Side:
        wins = winners.count(fixture.attacker)
        losses_and_draws = len(winners) - wins
        return fixture.attacker if wins > losses_and_draws else fixture.defender

    def roll_off(self, state: State, fixture: Fixture, dice: tuple[int, int]) -> tuple[Side, str]:
        attack, defence = battle.forces(self._index, state, state.battles.index(fixture.area))
        return battle.winner(attack, defence, dice), names.dice_summary((attack, defence), dice)

    def consequence(self, state: State, fixture: Fixture, winner: Side) -> str:
        return battle.outcome(state, fixture.area, winner)

    def questions(self, state: State, fixture: Fixture, terms: TableTerms) -> list[Question]:
        return list(briefing.questions(self._table(state, fixture, terms)))

    def mission(self, state: State, fixture: Fixture, terms: TableTerms) -> str:
        return missions.mission(self._table(state, fixture, terms))

    def briefing(self, state: State, fixture: Fixture, terms: TableTerms) -> list[Block]:
        return list(briefing.blocks(self._table(state, fixture, terms)))

    def _table(self, state: State, fixture: Fixture, terms: TableTerms) -> Table:
        return Table(self._index, self._rules, state, fixture.area, terms)
