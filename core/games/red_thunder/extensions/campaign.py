"""Red Thunder at a club, with miniatures games in place of the dice."""

from msgspec.structs import replace

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.game import Move, Options, Side
from maproom.core.engine.rulings import Placings
from maproom.core.extensions.campaign import (
    DIE_OPTIONS,
    MISSION,
    MISSION_DIE,
    Fixture,
    OpenCampaign,
    Pin,
    Question,
    TableTerms,
    d6_entry,
    describe_d6_table,
)
from maproom.core.games.red_thunder.display.names import area_title, area_vp, side_name
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.rules import overrule, pins, sequence
from maproom.core.games.red_thunder.scenario import ENEMY, PACT, RedThunderScenario, Stance
from maproom.core.games.red_thunder.state import Battle, State

_CALLS = {
    "initiative": "roll for the arrow",
    "arrow": "place the arrow",
    "stance": "choose a stance",
    "bonus": "choose an extra area",
    "counterattack": "roll for the counterattack",
}


class RedThunderCampaign(OpenCampaign):
    """Each open battle is a fixture, whose key is the number of its pin."""

    start = "start"
    end = "end"

    def __init__(self, scenario: RedThunderScenario, options: Options) -> None:
        game = RedThunder(scenario, options, tables=True)
        self.game = game
        self._index = game.index
        self._dice_index = RedThunder(scenario, options).index

    def waits_for_tables(self, state: State) -> bool:
        return state.step == "tables"

    def to_dice_game_state(self, state: State) -> State:
        if self.waits_for_tables(state):
            return sequence.resume(self._dice_index, state)
        return replace(state, open=())

    def placed(self, state: State, placings: Placings) -> State:
        return overrule.placed(state, placings)

    def fixtures(self, state: State) -> list[Fixture]:
        return [self._fixture(battle) for battle in state.open]

    def result_move(self, fixture: Fixture, winner: Side | None) -> Move:
        return f"result {fixture.key} {winner or sequence.NOBODY}"

    def pins(self, state: State) -> list[Pin]:
        return [Pin(pin, self._index.blocks[pin].name, holder) for pin, holder in enumerate(state.pins, start=1)]

    def next_pin(self, state: State) -> int:
        return pins.next_free(state)

    def call(self, state: State) -> str:
        return _CALLS[state.step]

    def questions(self, state: State, fixture: Fixture, terms: TableTerms) -> list[Question]:
        if self._stance(state, fixture).missions:
            return [Question(MISSION_DIE, DIE_OPTIONS)]
        all_missions: set[str] = set()
        for stance in self._index.stances.values():
            all_missions.update(stance.missions or ())
        return [Question(MISSION, sorted(all_missions))]

    def mission(self, state: State, fixture: Fixture, terms: TableTerms) -> str:
        missions = self._stance(state, fixture).missions
        if missions:
            return d6_entry(missions, terms.answers.get(MISSION_DIE))
        return terms.answers.get(MISSION, "")

    def briefing(self, state: State, fixture: Fixture, terms: TableTerms) -> list[Block]:
        index = self._index
        battle = _battle_of(state, fixture)
        stance = index.stance_of(battle)
        attacker = side_name(index, fixture.attacker)
        defender = side_name(index, fixture.defender)
        origin = area_title(index, battle.origin)
        target = area_title(index, battle.target)

        mission = self.mission(state, fixture, terms) or _how_to_choose_mission(stance)
        prize = f"{target} ({fixture.vp} VP)"
        if battle.attacker == PACT:
            prize += " and then one more enemy area beside it"
        risk = f"{origin} ({area_vp(index, battle.origin)})"
        return [
            Note(f"{index.blocks[battle.pin].name}: {attacker} attacks {target} from {origin}.", "strong"),
            Note(f"{terms.points} points a side."),
            Note(f"{defender}'s stance: {stance.name}."),
            Heading("Mission"),
            Note(mission),
            Heading("At stake"),
            Note(f"If {attacker} wins, it takes {prize}.", side=fixture.attacker),
            Note(f"If {defender} wins, it takes {risk} on a roll of {stance.captures}+.", side=fixture.defender),
            Note(f"The winner keeps pin {battle.pin}. With no winner, it goes back."),
        ]

    def _fixture(self, battle: Battle) -> Fixture:
        title = f"{battle.origin} attacks {battle.target}"
        vp = self._index.areas[battle.target].vp
        return Fixture(str(battle.pin), battle.target, battle.attacker, ENEMY[battle.attacker], title, vp)

    def _stance(self, state: State, fixture: Fixture) -> Stance:
        return self._index.stance_of(_battle_of(state, fixture))


def _battle_of(state: State, fixture: Fixture) -> Battle:
    return next(battle for battle in state.open if str(battle.pin) == fixture.key)


def _how_to_choose_mission(stance: Stance) -> str:
    if stance.missions:
        return f"Roll a die. {describe_d6_table(stance.missions)}."
    return "Agree on one."
