"""The same turns as the General's Wargame, with each battle's winner reported and not rolled."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.game import Grammar, Move, Options, Tell
from maproom.core.engine.rulings import is_ruling
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.rules import battle, overrule, sequence
from maproom.core.games.blitzkrieg.rules.events import BattleReported
from maproom.core.games.blitzkrieg.scenario import SIDES, BlitzkriegScenario
from maproom.core.games.blitzkrieg.state import State


class MiniaturesGame(GeneralsWargame):
    """In place of the dice, chance has one move for each battle: "result AREA WINNER"."""

    def __init__(self, scenario: BlitzkriegScenario, options: Options) -> None:
        super().__init__(scenario, options)
        verbs = {verb: nouns for verb, nouns in self.grammar.verbs.items() if verb != "roll"}
        nouns = {**self.grammar.nouns, "side": {side: side for side in SIDES}}
        self.grammar = Grammar(verbs | {"result": ("area", "side")}, nouns)

    def moves(self, state: State) -> Sequence[Move]:
        if state.step == "roll":
            next_battle = state.battles[len(state.winners)]
            return [f"result {next_battle} {side}" for side in SIDES]
        return super().moves(state)

    def apply(self, state: State, move: Move, tell: Tell = None) -> State:
        if is_ruling(move):
            return overrule.apply(self.index, state, move, tell)
        if state.step != "roll":
            return super().apply(state, move, tell)
        _, area, winner = move.split()
        if tell:
            tell(BattleReported(area, winner, battle.outcome(state, area, winner)))
        state = replace(state, winners=(*state.winners, winner))
        if len(state.winners) < len(state.battles):
            return state
        winners = dict(zip(state.battles, state.winners, strict=True))
        outcomes = {area: battle.outcome(state, area, side) for area, side in winners.items()}
        return sequence.go_to_strategic_phase(self.index, state, outcomes, tell)

    def refusal(self, state: State, move: Move) -> str:
        if state.step == "roll":
            return "the battles are being fought at the tables"
        return super().refusal(state, move)

    def ruling_refusal(self, state: State, ruling: Move) -> str | None:
        return overrule.refusal(self.index, state, ruling)
