"""Red Thunder, fitted to the game contract."""

from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import FINISH, Game, Grammar, Move, Options, Result, Side, Tell
from maproom.core.engine.rulings import is_ruling
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import invariants, overrule, refusals, sequence, victory
from maproom.core.games.red_thunder.scenario import GROUND, RedThunderScenario
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of, view_of

_VERBS = {"attack": ("area", "area"), "stance": ("stance",), "take": ("area",), "roll": ("die",), FINISH: ()}
_TABLE_VERBS = {"start": (), "result": ("pin", "winner"), "end": ()}


class RedThunder(Game[State, View]):
    """The rules of Red Thunder.

    Dice settle each battle at once. With `tables`, battles are fought with miniatures instead, and stay open until
    their results are reported.
    """

    rules_version = 1
    state_type = State

    def __init__(self, scenario: RedThunderScenario, options: Options, *, tables: bool = False) -> None:
        super().__init__(scenario, options)
        self.index = Index(scenario, self.options["boards"], tables=tables, ground=bool(self.options.get(GROUND)))
        self.grammar = _grammar(self.index)

    def start(self) -> State:
        return sequence.start(self.index)

    def to_move(self, state: State) -> Side | None:
        return state.mover

    def moves(self, state: State) -> Sequence[Move]:
        return sequence.legal_moves(self.index, state)

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        if is_ruling(move):
            return overrule.apply(state, move, tell)
        return sequence.apply(self.index, state, move, tell)

    def refusal(self, state: State, move: Move) -> str:
        return refusals.refusal(self.index, state, move)

    def ruling_refusal(self, state: State, ruling: Move) -> str | None:
        if self.index.at_tables:
            return overrule.refusal(self.index, state, ruling)
        return super().ruling_refusal(state, ruling)

    def result(self, state: State) -> Result | None:
        return victory.standing(self.index, state) if state.step == "over" else None

    def view(self, state: State, viewer: Side | None) -> View:
        return view_of(self.index, state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return state_of(view)

    def faults(self, state: State) -> Iterator[str]:
        return invariants.faults(self.index, state)


def _grammar(index: Index) -> Grammar:
    verbs = _VERBS | _TABLE_VERBS if index.at_tables else _VERBS
    nouns = {
        "area": {area.id: area.name for area in index.areas.values()},
        "stance": {stance: index.stances[stance].name for stance in index.legal_stances},
        "die": {str(face): str(face) for face in FACES},
        "pin": {str(pin): str(pin) for pin in index.blocks},
        "winner": {winner: winner for winner in sequence.WINNERS},
    }
    return Grammar(verbs, nouns)
