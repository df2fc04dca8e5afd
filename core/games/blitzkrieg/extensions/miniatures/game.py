"""The same turns as the General's Wargame, with each battle's winner reported and not rolled."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Grammar, Move, Options, Tell
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules import battle, sequence
from maproom.core.games.blitzkrieg.rules.events import BattleReported
from maproom.core.games.blitzkrieg.scenario import ENEMY, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State


class Tabletop(GeneralsWargame):
    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        super().__init__(scenario, options)
        verbs = {verb: nouns for verb, nouns in self.grammar.verbs.items() if verb != "roll"}
        nouns = {**self.grammar.nouns, "side": {side: side for side in ENEMY}}
        self.grammar = Grammar(verbs | {"result": ("area", "side")}, nouns)

    def moves(self, state: State) -> Sequence[Move]:
        if state.step == "roll":
            return [f"result {state.battles[len(state.winners)]} {side}" for side in ENEMY]
        return super().moves(state)

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        if state.step != "roll":
            return super().apply(state, move, tell)
        _, area, winner = move.split()
        if tell:
            tell(BattleReported(area, winner, battle.outcome(state, area, winner)))
        state = replace(state, winners=(*state.winners, winner))
        if len(state.winners) < len(state.battles):
            return state
        outcomes = {a: battle.outcome(state, a, side) for a, side in zip(state.battles, state.winners, strict=True)}
        return sequence.open_strategic_phase(self.index, state, outcomes, tell)

    def refusal(self, state: State, move: Move) -> str:
        return "the battles are being fought at the tables" if state.step == "roll" else super().refusal(state, move)
