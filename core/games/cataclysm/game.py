"""Cataclysm, fitted to the game contract."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from maproom.core.engine.agenda import AgendaGame, Step
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import FINISH, Grammar, Move, Options, Result, Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import (
    aftermath,
    combat,
    crises,
    cup,
    deployment,
    invariants,
    operations,
    production,
    refusals,
    specials,
    territory,
    turn,
)
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.scenario import KINDS, POWERS, CataclysmScenario
from maproom.core.games.cataclysm.state import POSTURES, Position, State
from maproom.core.games.cataclysm.view import View

CHAPTERS = (turn, production, cup, crises, deployment, operations, combat, aftermath)
"""Importing one puts its steps in the procedure."""

_ALONE = "escalate propaganda maneuvers reserve reject launch interrupt risk deploy all retreat stand renounce"
_VERBS = {
    **dict.fromkeys((*_ALONE.split(), FINISH), ()),
    **dict.fromkeys(("ally", "declare", "pressure", "lend"), ("power",)),
    **dict.fromkeys(("diplomacy", "place", "repair", "intercept", "withdraw"), ("area",)),
    **dict.fromkeys(("attack", "invade", "capture", "strike", "bomb"), ("area", "area")),
    **dict.fromkeys(("support", "lose", "stay"), ("area", "unit")),
    **dict.fromkeys(("upgrade", "disband"), ("area", "kind")),
    **dict.fromkeys(("build", "hold", "scrap"), ("kind",)),
    "move": ("area", "kind", "area"),
    "raid": ("area", "area", "area"),
    "commit": ("force", "number"),
    "offensives": ("number",),
    "special": ("special",),
    "posture": ("posture",),
    "wait": ("until",),
    "draw": ("counter",),
    "pick": ("target",),
    "roll": ("die",),
}


class Cataclysm(AgendaGame[Index, Position, View]):
    rules_version = 1
    state_type = State
    procedure = PROCEDURE

    def __init__(self, scenario: CataclysmScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.index = index = Index(scenario, self.options)
        upgraded_first = sorted(KINDS, key=lambda kind: kind not in ("tank", "bomber", "carrier"))
        groups = ["+".join(each) for size in (1, 2) for each in combinations_with_replacement(upgraded_first, size)]
        words = {
            "kind": (*KINDS, *invariants.OTHER_COUNTERS, "refit"),
            "unit": invariants.UNITS,
            "counter": invariants.COUNTERS,
            "force": (*groups, *(f"{group}+{operations.ATOMIC}" for group in ("bomber", "bomber+bomber"))),
            "number": map(str, range(1 + max(3, *(power.offensives for power in scenario.powers)))),
            "posture": POSTURES,
            "until": cup.WAITS,
            "die": map(str, FACES),
        }
        named = {"power": POWERS, "area": tuple(index.borders), "target": (*POWERS, *index.lands)}
        nouns = {kind: {word: word for word in each} for kind, each in words.items()}
        nouns |= {kind: {word: index.names[word] for word in each} for kind, each in named.items()}
        self.grammar = Grammar(_VERBS, nouns | {"special": specials.SPECIALS})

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
        first, *others = (side for side, points in score.items() if points == max(score.values()))
        return Result(None, "shared", score) if others else Result(first, "victory", score)

    def view(self, state: Position, viewer: Side | None) -> View:
        return View(viewer, state)

    def resample(self, view: View, random: Random) -> Position:
        return view.seen

    def faults(self, state: Position) -> Iterator[str]:
        return invariants.faults(self.index, state)
