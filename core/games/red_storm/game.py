"""Red Storm Rising, fitted to the game contract."""

from collections.abc import Iterator
from random import Random

from maproom.core.engine.agenda import AgendaGame
from maproom.core.engine.game import FINISH, Grammar, Move, Options, Result, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import air, combat, invariants, refusals, reinforcements, turn, victory
from maproom.core.games.red_storm.rules.odds import DIE
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import ASSETS, RedStormScenario
from maproom.core.games.red_storm.state import Position, State
from maproom.core.games.red_storm.view import View, resample, view_of

CHAPTERS = (turn, reinforcements, air, combat)
"""Importing one puts its steps in the procedure."""

_VERBS = {
    **dict.fromkeys(("move", "attack", "advance", "retreat", "place", "bridge"), ("unit", "area")),
    "fighters": ("number",),
    "attach": ("unit", "asset"),
    "declare": ("warfare",),
    "begin": ("step",),
    "strike": ("area",),
    "bomb": ("area", "area"),
    "commit": ("aid",),
    "launch": ("area", "yield"),
    "hit": ("unit",),
    "take": ("asset",),
    "lose": ("aircraft",),
    "roll": ("die",),
    FINISH: (),
}


class RedStorm(AgendaGame[Index, Position, View]):
    rules_version = 1
    has_secrets = True
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: RedStormScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = index = Index(scenario, self.options)
        most_air = max(army.air + len(army.air_turns) for army in index.armies.values())
        words = {
            "unit": index.units,
            "asset": ASSETS,
            "warfare": ("chemical", "nuclear"),
            "step": ("attack", "movement"),
            "aid": combat.AIDS,
            "yield": ("plain", "boosted"),
            "aircraft": ("fighter", "striker"),
            "number": map(str, range(most_air + 1)),
            "die": map(str, range(1, DIE + 1)),
        }
        nouns = {kind: {word: word for word in each} for kind, each in words.items()}
        self.grammar = Grammar(_VERBS, nouns | {"area": {area.id: area.name for area in index.areas.values()}})

    def start(self) -> State:
        return turn.start(self.index)

    def refusal(self, state: Position, move: Move) -> str:
        return refusals.refusal(self.index, state, move, self.moves(state))

    def result(self, state: Position) -> Result | None:
        return None if state.agenda else victory.result(self.index, state)

    def view(self, state: Position, viewer: Side | None) -> View:
        return view_of(self.index, state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return resample(self.index, view, random)

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)
