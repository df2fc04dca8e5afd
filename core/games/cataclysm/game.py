"""Cataclysm, fitted to the game contract."""

from collections.abc import Iterator
from random import Random

from maproom.core.engine.agenda import AgendaGame, Step
from maproom.core.engine.game import Event, Move, Options, Result, Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    aftermath,
    combat,
    crises,
    cup,
    deployment,
    dice_checks,
    grammar,
    interception,
    invariants,
    losses,
    operations,
    politics,
    ports,
    production,
    refusals,
    score_changes,
    stability,
    support,
    territory,
    turn,
)
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.scenario import CataclysmScenario
from maproom.core.games.cataclysm.state import Position, State
from maproom.core.games.cataclysm.view import View

# A module adds its steps to PROCEDURE when it is imported. These are named here so that none is left out.
_MODULES_WITH_STEPS = (
    turn,
    production,
    cup,
    crises,
    dice_checks,
    politics,
    stability,
    deployment,
    operations,
    interception,
    support,
    combat,
    losses,
    ports,
    aftermath,
)


class Cataclysm(AgendaGame[Index, Position, View]):
    """The rules. The sides are the three ideologies, each of which moves for its own powers."""

    rules_version = 1
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: CataclysmScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = Index(scenario, self.options)
        self.grammar = grammar.build(self.index)

    def start(self) -> Position:
        play = PROCEDURE.play(self.index, turn.set_up(self.index))
        play.then(Step("administration"))
        state: Position = play.settled()
        return state

    def chooser(self, step: Step) -> Side:
        return self.index.ideology[step.side]

    def refusal(self, state: Position, move: Move) -> str:
        return refusals.refusal(self.index, state, move, self.moves(state))

    def result(self, state: Position) -> Result | None:
        if state.agenda:
            return None
        score = territory.score(self.index, state)
        leaders = territory.leaders(score)
        if len(leaders) > 1:
            return Result(None, "shared", score)
        return Result(leaders[0], "victory", score)

    def score_changes(self, before: Position, after: Position) -> Iterator[Event]:
        return score_changes.between(self.index, before, after)

    def view(self, state: Position, viewer: Side | None) -> View:
        return View(viewer, state)

    def resample(self, view: View, random: Random) -> Position:
        return view.seen

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)
