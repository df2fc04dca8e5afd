"""No Retreat!, fitted to the game contract."""

from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.engine.agenda import AgendaGame
from maproom.core.engine.game import Event, Move, Options, Result, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import (
    blitzkrieg,
    card_effects,
    cards,
    combat,
    declaring,
    evacuation,
    events_phase,
    hands,
    invariants,
    movement,
    refusals,
    reserve,
    retreats,
    score_changes,
    setup,
    supply,
    targets,
    turn,
    victory,
)
from maproom.core.games.no_retreat.rules.grammar import build_grammar
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.scenario import NoRetreatScenario
from maproom.core.games.no_retreat.state import Position, State
from maproom.core.games.no_retreat.view import View, extremes, resample, view_of

# Steps register themselves with PROCEDURE when their module is imported, so every module that has any is listed here.
_MODULES_WITH_STEPS = (
    setup,  # plans and placement
    turn,  # the sequence of play, and the Strategic Phase
    events_phase,  # weather, declarations of war and sudden death
    hands,  # drawing, paying and discarding
    cards,  # the chances to play a card
    card_effects,  # what a card does
    reserve,  # reinforcements, and the Organization and Deployment Phases
    evacuation,  # the roll to evacuate
    supply,  # the supply check
    movement,  # the Movement and Reserve Phases
    targets,  # Targets and Counterblows
    declaring,  # putting a battle together
    combat,  # the die, losses and counterattacks
    retreats,  # retreats and advances
    blitzkrieg,  # the Blitzkrieg Phase
)


class NoRetreat(AgendaGame[Index, Position, View]):
    """The rules of No Retreat! for one scenario."""

    rules_version = 1
    has_secrets = True
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: NoRetreatScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = Index(scenario, conservative=bool(self.options.get("conservative")))
        self.grammar = build_grammar(self.index)

    def start(self) -> State:
        return setup.start(self.index)

    def refusal(self, state: Position, move: Move) -> str:
        return refusals.refusal(self.index, state, move, self.moves(state))

    def result(self, state: Position) -> Result | None:
        return None if state.agenda else victory.result(self.index, state)

    def score_changes(self, before: Position, after: Position) -> Iterator[Event]:
        return score_changes.between(self.index, before, after)

    def view(self, state: Position, viewer: Side | None) -> View:
        return view_of(state, viewer)

    def resample(self, view: View, random: Random) -> State:
        return resample(self.index, view, random)

    def extremes(self, view: View) -> Sequence[State]:
        return extremes(self.index, view)

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)
