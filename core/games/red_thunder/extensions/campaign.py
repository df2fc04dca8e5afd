"""Red Thunder at a club, with miniatures games in place of the dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.game import Move, Options, Side
from maproom.core.extensions.campaign import (
    DIE,
    MISSION,
    MISSION_DIE,
    Fixture,
    OpenCampaign,
    Pin,
    Question,
    Terms,
    d6_entry,
    describe_d6_table,
)
from maproom.core.games.red_thunder.display.narration import place
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.index import free_pin
from maproom.core.games.red_thunder.scenario import ENEMY, PACT, RedThunderScenario, Stance
from maproom.core.games.red_thunder.state import Battle, State


class RedThunderCampaign(OpenCampaign):
    start, end = "start", "end"

    def __init__(self, scenario: RedThunderScenario, options: Options) -> None:
        self.game = game = RedThunder(scenario, options, tables=True)
        self.index, self._dice_game = game.index, RedThunder(scenario, options)

    def at_rest(self, state: State) -> bool:
        return state.step == "tables"

    def with_dice(self, state: State) -> State:
        return self._dice_game.resume(state) if state.step == "tables" else replace(state, open=())

    def fixtures(self, state: State) -> list[Fixture]:
        areas = self.index.areas
        return [
            Fixture(
                str(b.pin),
                b.target,
                b.attacker,
                ENEMY[b.attacker],
                f"{b.origin} attacks {b.target}",
                areas[b.target].vp,
            )
            for b in state.open
        ]

    def verdict(self, fixture: Fixture, winner: Side | None) -> Move:
        return f"result {fixture.key} {winner or 'nobody'}"

    def pins(self, state: State) -> list[Pin]:
        return [Pin(pin, self.index.blocks[pin].name, holder) for pin, holder in enumerate(state.pins, 1)]

    def next_pin(self, state: State) -> int:
        return free_pin(state) or 0

    def questions(self, state: State, fixture: Fixture, terms: Terms) -> list[Question]:
        if self._stance(state, fixture).missions:
            return [Question(MISSION_DIE, DIE)]
        return [Question(MISSION, sorted({m for s in self.index.stances.values() for m in s.missions or ()}))]

    def mission(self, state: State, fixture: Fixture, terms: Terms) -> str:
        table = self._stance(state, fixture).missions
        return d6_entry(table, terms.answers.get(MISSION_DIE)) if table else terms.answers.get(MISSION, "")

    def briefing(self, state: State, fixture: Fixture, terms: Terms) -> list[Block]:
        return list(self._briefing(state, fixture, terms))

    def _briefing(self, state: State, fixture: Fixture, terms: Terms) -> Iterator[Block]:
        battle, stance = self._battle(state, fixture), self._stance(state, fixture)
        attacker, defender = (self.index.scenario.side(side).name for side in (fixture.attacker, fixture.defender))
        origin, target = place(self.index, battle.origin), place(self.index, battle.target)
        yield Note(f"{self.index.blocks[battle.pin].name}: {attacker} attacks {target} from {origin}.", "strong")
        yield Note(f"{terms.points} points a side.")
        yield Heading("Mission")
        undecided = f"Roll a die. {describe_d6_table(stance.missions)}." if stance.missions else "Agree on one."
        yield Note(f"{stance.name}: {self.mission(state, fixture, terms) or undecided}")
        yield Heading("At stake")
        extra = " and then one more enemy area beside it" * (battle.attacker == PACT)
        yield Note(f"If {attacker} wins, it takes {target} ({fixture.vp} VP){extra}.", side=fixture.attacker)
        risk = f"{origin} ({self.index.areas[battle.origin].vp} VP)"
        yield Note(f"If {defender} wins, it takes {risk} on a roll of {stance.captures}+.", side=fixture.defender)
        yield Note(f"The winner keeps pin {battle.pin}. With no winner, it goes back.")

    def _battle(self, state: State, fixture: Fixture) -> Battle:
        return next(battle for battle in state.open if str(battle.pin) == fixture.key)

    def _stance(self, state: State, fixture: Fixture) -> Stance:
        return self.index.stances[self._battle(state, fixture).stance or ""]
