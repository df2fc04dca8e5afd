"""The General's Wargame, the form of the campaign in which dice settle the battles."""

from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Game, Grammar, Move, Options, Result, Side, Tell
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import battle, invariants, low_luck, refusals, sequence, victory
from maproom.core.games.blitzkrieg.rules.variants import with_options
from maproom.core.games.blitzkrieg.scenario import DEPLOYMENT, GRADE, LOW_LUCK, TURN_ZERO, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of, view_of

# The printed game and the handicap keep the dice that their seeds have always given.
_OPTIONS_WITH_NAMED_DICE = (GRADE, DEPLOYMENT, LOW_LUCK, TURN_ZERO)


class GeneralsWargame(Game[State, View]):
    """Connects the modules of `rules` to the `Game` interface."""

    rules_version = 1
    state_type = State

    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.unvaried = scenario
        """The scenario as it is written. The index has it as the options change it."""
        scenario = with_options(scenario, self.options)
        self.index = Index(
            scenario, is_low_luck=bool(self.options.get(LOW_LUCK)), has_turn_zero=bool(self.options.get(TURN_ZERO))
        )
        self._has_named_dice = any(self.options.get(option) for option in _OPTIONS_WITH_NAMED_DICE)
        nouns = {
            "troop": {troop.id: troop.name for troop in scenario.troops},
            "area": {area.id: area.name for area in scenario.map.areas},
            "die": {str(face): str(face) for face in FACES},
        }
        self.grammar = Grammar(_verbs(scenario), nouns)

    def start(self) -> State:
        return sequence.start(self.index)

    def to_move(self, state: State) -> Side | None:
        return state.mover

    def moves(self, state: State) -> Sequence[Move]:
        return sequence.moves(self.index, state)

    def weights(self, state: State) -> Sequence[int]:
        if self.index.is_low_luck:
            return list(low_luck.face_weights(self.index, state).values())
        return super().weights(state)

    def draw_name(self, state: State) -> str | None:
        """The turn, area and side, so that two players of one seed get the same dice in the same battles."""
        if not self._has_named_dice:
            return None
        entry = len(state.rolls)
        return f"{state.turn}/{battle.area_of(state, entry)}/{battle.side_of(state, entry)}"

    @property
    def typed_dice_refusal(self) -> str | None:
        if self.index.is_low_luck:
            return "low luck can't be played with real dice: it has to weight the rolls"
        return None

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


def _verbs(scenario: BlitzkriegScenario) -> dict[str, tuple[str, ...]]:
    verbs: dict[str, tuple[str, ...]] = {"attack": ("troop", "area"), "place": ("troop", "area")}
    if scenario.battle.has_schwerpunkt:
        verbs[scenario.names.schwerpunkt_verb] = ("area",)
    return verbs | {
        "commit": ("troop",),
        "roll": ("die",),
        "retreat": ("troop", "area"),
        "march": ("troop", "area"),
        "done": (),
    }
