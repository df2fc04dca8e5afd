"""The advisor behind Red Thunder's hints, estimates and review. It works on the fast model."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random

from maproom.core.ai.advisor import Advisor, RunningTrial, Trial
from maproom.core.ai.budget import Budget, IsTimeUp
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_thunder.ai.chances import Chances
from maproom.core.games.red_thunder.ai.fast_model import FastModel, capture, shared_model
from maproom.core.games.red_thunder.ai.search import Search
from maproom.core.games.red_thunder.display.names import area_title
from maproom.core.games.red_thunder.game import RedThunder
from maproom.core.games.red_thunder.rules import pins
from maproom.core.games.red_thunder.rules.odds import THROWS
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.state import State
from maproom.core.games.red_thunder.view import View, state_of


class RedThunderAdvisor(Advisor):
    """Values moves by the value network at the end of the battle, and plays trials out by the arrows' rough gains."""

    trials = 3000
    knows_chances = True
    game: RedThunder

    @property
    def _model(self) -> FastModel:
        return shared_model(self.game.index)

    @cached_property
    def _chances(self) -> Chances:
        return Chances(self.game, self._model)

    def plan_to_judge_by(
        self, view: View, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
    ) -> Sequence[Move]:
        return [self._chances.best_move(state_of(view), moves)]

    def winning_chance(self, state: State, side: Side, random: Random, is_time_up: IsTimeUp | None = None) -> float:
        pacts = self._chances.of(state)
        return pacts if side == PACT else 1 - pacts

    def move_values(self, view: View, moves: Sequence[Move], random: Random) -> list[float]:
        state = state_of(view)
        search = Search(self._model, Budget(inf))
        sign = 1 if view.to_move == PACT else -1
        return [sign * search.move_value(state, move, depth=0) for move in moves]

    def trial(self, state: State, random: Random, *, as_planned: bool = False) -> RunningTrial:
        """Plays the campaign out. The trial's facts are the areas taken in the battles that are under way."""
        yield  # a trial is so short that one pause is enough
        model = self._model
        pact_before = model.areas.mask(state.pact_areas)
        pins_won = model.pin_count if state.step == "over" else pins.count_won(state)

        pact = self._finish_decided_battle(state, pact_before, random)
        for battle in state.undecided_battles:
            origin = model.areas.index[battle.origin]
            target = model.areas.index[battle.target]
            odds = model.odds(pact, origin, target)[battle.stance or model.dice_stances[0]]
            if random.random() < odds.decided / THROWS:  # after a draw, the pin is fought for afresh
                pact = model.fight(pact, battle.attacker == PACT, origin, target, battle.stance, random)
                pins_won += 1
        facts = self._facts("The Pact takes", pact & ~pact_before) | self._facts("NATO takes", pact_before & ~pact)

        pact_attacks_first = (state.mover == PACT) if state.step == "arrow" else None
        pact = model.play_out(pact, pins_won, random, pact_attacks_first)
        return Trial(model.result(pact), facts)

    def _finish_decided_battle(self, state: State, pact: int, random: Random) -> int:
        """The Pact's areas after the bonus or the counterattack, if the state is waiting for one."""
        model = self._model
        battle = state.current
        if battle and state.step == "bonus":
            return model.take_best_bonus(pact, model.areas.index[battle.target])
        if battle and state.step == "counterattack":
            die = random.choice(FACES)
            if die >= self.game.index.stance_of(battle).captures:
                return capture(pact, model.areas.index[battle.origin], by_pact=battle.attacker != PACT)
        return pact

    def _facts(self, heading: str, mask: int) -> frozenset[tuple[str, str]]:
        areas = self._model.areas
        return frozenset((heading, area_title(self.game.index, areas.names[area])) for area in areas.members(mask))
