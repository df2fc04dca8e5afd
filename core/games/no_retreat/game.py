"""No Retreat!, fitted to the game contract."""

from collections.abc import Iterator
from random import Random

from maproom.core.engine.agenda import AgendaGame
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import FINISH, Grammar, Move, Options, Result, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import (
    blitzkrieg,
    combat,
    declaring,
    invariants,
    refusals,
    setup,
    turn,
    victory,
)
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, NoRetreatScenario
from maproom.core.games.no_retreat.state import Position, State
from maproom.core.games.no_retreat.view import View, resample, view_of

CHAPTERS = (setup, turn, declaring, combat, blitzkrieg)
"""Importing one puts its steps on the agenda's lists."""

_VERBS = {
    **dict.fromkeys(("move", "place", "advance", "retreat"), ("unit", "hex")),
    **dict.fromkeys(("withdraw", "improve", "rebuild", "evacuate", "drop", "lose"), ("unit",)),
    **dict.fromkeys(
        ("target", "shock", "counterblow", "attack", "include", "blitz", "surrender", "stop", "clear"), ("hex",)
    ),
    **dict.fromkeys(("play", "discard", "swap", "draw"), ("card",)),
    **dict.fromkeys(("use", "pay", "take", "return", "pull"), ("marker",)),
    **dict.fromkeys(("keep", "reveal", "plan"), ("plan",)),
    "assault": ("table",),
    "declare": ("nation",),
    "roll": ("die",),
    FINISH: (),
}


class NoRetreat(AgendaGame[Index, Position, View]):
    rules_version = 1
    has_secrets = True
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: NoRetreatScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = index = Index(scenario)
        board = index.board
        nouns = {
            "unit": {unit.id: unit.name for unit in index.units.values()},
            "hex": {place: board.city_at[place].name if place in board.city_at else place for place in board.bit},
            "card": {
                card: f"{index.halves[GERMAN][card].name} / {index.halves[ALLIED][card].name}" for card in index.deck
            },
            "marker": {**{str(marker.id): marker.name for marker in scenario.markers}, "airborne": "Airborne"},
            "plan": {plan.id: plan.name for plan in scenario.plans},
            "table": {str(table.id): table.name for table in scenario.tables},
            "nation": {nation.id: nation.name for nation in scenario.nations},
            "die": {str(face): str(face) for face in FACES},
        }
        self.grammar = Grammar(_VERBS, nouns)

    def start(self) -> State:
        return setup.start(self.index)

    def refusal(self, state: Position, move: Move) -> str:
        return refusals.refusal(self.index, state, move, self.moves(state))

    def result(self, state: Position) -> Result | None:
        return None if state.agenda else victory.result(self.index, state)

    def view(self, state: Position, viewer: Side | None) -> View:
        return view_of(state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return resample(self.index, view, random)

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)
