"""The General's Wargame, the form of the campaign in which dice settle the battles."""

from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Game, Grammar, Move, Options, Result, Side, Tell
from maproom.core.games.blitzkrieg.index import Index, with_handicap
from maproom.core.games.blitzkrieg.rules import invariants, refusals, sequence, victory
from maproom.core.games.blitzkrieg.scenario import BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of, view_of

_VERBS = {
    "attack": ("troop", "area"),
    "place": ("troop", "area"),
    "schwerpunkt": ("area",),
    "commit": ("troop",),
    "roll": ("die",),
    "retreat": ("troop", "area"),
    "march": ("troop", "area"),
    "done": (),
}


class GeneralsWargame(Game[State, View]):
    """Connects the modules of `rules` to the `Game` interface."""

    rules_version = 1
    state_type = State

    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        super().__init__(scenario, options)
        if self.options.get("handicap"):
            scenario = with_handicap(scenario)
        self.index = Index(scenario)
        nouns = {
            "troop": {troop.id: troop.name for troop in scenario.troops},
            "area": {area.id: area.name for area in scenario.map.areas},
            "die": {str(face): str(face) for face in FACES},
        }
        self.grammar = Grammar(_VERBS, nouns)

    def start(self) -> State:
        return sequence.start(self.index)

    def to_move(self, state: State) -> Side | None:
        return state.mover

    def moves(self, state: State) -> Sequence[Move]:
        return sequence.moves(self.index, state)

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        return sequence.apply(self.index, state, move, tell)

    def refusal(self, state: State, move: Move) -> str:
        return refusals.refusal(self.index, state, move)

    def result(self, state: State) -> Result | None:
        return victory.current_result(self.index, state) if state.step == "over" else None

    def view(self, state: State, viewer: Side | None) -> View:
        return view_of(self.index, state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return state_of(view)

    def faults(self, state: State) -> Iterator[str]:
        return invariants.faults(self.index, state)
