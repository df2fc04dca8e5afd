"""No Retreat!, fitted to the game contract."""

from collections.abc import Iterator, Sequence
from random import Random

from maproom.core.dice import FACES
from maproom.core.game import CHANCE, Game, Grammar, Move, Options, Result, Side, Tell
from maproom.core.games.no_retreat import blitzkrieg, checks, combat, declaring, refusals, setup, turn, victory
from maproom.core.games.no_retreat.agenda import DECISIONS, DONE, Play
from maproom.core.games.no_retreat.box import Box
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, NoRetreatScenario
from maproom.core.games.no_retreat.state import State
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
    DONE: (),
}


class NoRetreat(Game[State, View]):
    rules_version = 1
    has_secrets = True
    state_type = State

    def __init__(self, scenario: NoRetreatScenario, options: Options) -> None:
        super().__init__(scenario, options)
        self.box = box = Box(scenario)
        board = box.board
        nouns = {
            "unit": {unit.id: unit.name for unit in box.units.values()},
            "hex": {place: board.city_at[place].name if place in board.city_at else place for place in board.bit},
            "card": {card: f"{box.halves[GERMAN][card].name} / {box.halves[ALLIED][card].name}" for card in box.deck},
            "marker": {**{str(marker.id): marker.name for marker in scenario.markers}, "airborne": "Airborne"},
            "plan": {plan.id: plan.name for plan in scenario.plans},
            "table": {str(table.id): table.name for table in scenario.tables},
            "nation": {nation.id: nation.name for nation in scenario.nations},
            "die": {str(face): str(face) for face in FACES},
        }
        self.grammar = Grammar(_VERBS, nouns)

    def start(self) -> State:
        return setup.start(self.box)

    def to_move(self, state: State) -> Side | None:
        for step in state.agenda[:1]:
            return CHANCE if DECISIONS[step.name].by_chance else step.side
        return None

    def moves(self, state: State) -> Sequence[Move]:
        for step in state.agenda[:1]:
            decision = DECISIONS[step.name]
            if not decision.by_chance and decision.takes_all(self.box, state, step):
                return decision.moves(self.box, state, step)[:1]
            return [*decision.moves(self.box, state, step), *[DONE] * decision.can_finish(self.box, state, step)]
        return []

    def weights(self, state: State) -> Sequence[int]:
        return DECISIONS[state.agenda[0].name].weights(self.box, state, state.agenda[0])

    def drawn_unseen(self, state: State) -> bool:
        return not self.moves(state)[0].startswith("roll")

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        play, step = Play(self.box, state, tell), state.agenda[0]
        play.now.agenda = state.agenda[1:]
        if move == DONE:
            DECISIONS[step.name].finish(play, step)
        else:
            DECISIONS[step.name].make(play, step, *move.split())
        return play.settled()

    def refusal(self, state: State, move: Move) -> str:
        return refusals.refusal(self.box, state, move, self.moves(state))

    def result(self, state: State) -> Result | None:
        return None if state.agenda else victory.result(self.box, state)

    def view(self, state: State, viewer: Side | None) -> View:
        return view_of(state, viewer)

    def shown(self, state: State, move: Move, viewer: Side | None) -> Move:
        step = state.agenda[0]
        return move.split()[0] if DECISIONS[step.name].unseen and viewer != step.side else move

    def resample(self, view: View, random: Random) -> State:
        return resample(self.box, view, random)

    def faults(self, state: State) -> Iterator[str]:
        return checks.state_faults(self.box, state)
