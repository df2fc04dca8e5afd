"""Cataclysm for the shared search. A phase is one counter, and the plans are ways of spending an offensive at war."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from maproom.core.ai.position_value import Features
from maproom.core.ai.strategy import Aim, Choice, Effort, Plan, Situation, Strategy
from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.ai import features
from maproom.core.games.cataclysm.ai.general import aims, policy, standing
from maproom.core.games.cataclysm.ai.general.context import Emphasis
from maproom.core.games.cataclysm.ai.general.front import front_of
from maproom.core.games.cataclysm.ai.weights import WEIGHTS
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.state import Position
from maproom.core.games.cataclysm.view import View

_CHANCE_PER_POINT = 0.03
_TRUST_IN_THE_USUAL_PLAN = 0.3 * _CHANCE_PER_POINT
_TARGETS_TRIED = 2
_GAIN_WORTH_A_SEARCH = 4
_CAUTIOUS = 1.8

_OFFENSIVE_STEPS = ("actions", "muster", "deploy")


class CataclysmStrategy(Strategy[Position, View]):
    """The colonel follows the first plan. The marshal plays several out when much is at stake."""

    efforts = {"colonel": Effort(plans=1, playouts=0), "marshal": Effort(plans=4, playouts=24, moves=1500)}
    weights = WEIGHTS

    def __init__(self, game: Cataclysm) -> None:
        super().__init__(game)
        self._game = game
        self._index = game.index

    def features(self, state: Position) -> Features:
        return features.features(self._index, state)

    def worth(self, state: Position, side: Side, aim: Aim | None) -> float:
        """One counter seldom moves the fitted chances by much, so the search goes by the finer reckoning in points."""
        value = _CHANCE_PER_POINT * standing.standing(self._index, state, side, aim)
        if state.agenda:
            return value
        return value + self.chances(state)[side] - 1 / 2

    def aims(self, side: Side) -> Sequence[Aim]:
        return aims.AIMS[side]

    def works(self, view: View, aim: Aim) -> bool:
        return aims.works(view.seen, aim)

    def suitability(self, view: View, aim: Aim) -> float:
        return aims.wars_begun(view.seen, aim)

    def phase(self, state: Position) -> Hashable:
        """While a power is spending military actions, the phase is that power. All the rest has no plans."""
        for step in state.agenda:
            if step.name in _OFFENSIVE_STEPS:
                return step.side
        if state.operation:
            return state.operation.power
        return state.turn, len(state.cup)

    def is_horizon(self, start: Position, state: Position) -> bool:
        """A playout goes on through any stability tests, until the next counter is due."""
        return state.agenda[0].name in ("draw", "interrupt") or state.turn != start.turn

    def plans(self, situation: Situation[View]) -> Iterator[Plan]:
        position = situation.view.seen
        step = position.agenda[0]
        if step.name != "actions" or not position.cards[step.side].enemies:
            return
        yield self._plan("take the best chances on every front", Emphasis(), _TRUST_IN_THE_USUAL_PLAN)
        timetable = aims.timetable(self._index, step.side, situation.aim)
        front = front_of(self._index, position, step.side, timetable, Emphasis())
        targets = sorted(front.targets.in_reach(), key=front.targets.attack_value, reverse=True)
        if step.count < 2 or not targets or front.targets.attack_value(targets[0]) < _GAIN_WORTH_A_SEARCH:
            return
        yield self._plan("secure the home front first", Emphasis(caution=_CAUTIOUS))
        for target in targets[:_TARGETS_TRIED]:
            yield self._plan(f"throw everything at {self._index.names[target]}", Emphasis(focus=target))

    def _plan(self, name: str, emphasis: Emphasis, bonus: float = 0) -> Plan:
        return Plan(name, partial(policy.choose, self._game, emphasis=emphasis), bonus)

    def quick(self, situation: Situation[View]) -> Choice:
        return policy.choose(self._game, situation, Emphasis())

    def dice_name(self, state: Position) -> str:
        return state.operation.target if state.operation else state.agenda[0].side


class MarshalsStrategy(CataclysmStrategy):
    """The marshal has the same aims, but prefers those that win to those that history took."""

    def aims(self, side: Side) -> Sequence[Aim]:
        return aims.MARSHALS_AIMS[side]
