"""No Retreat!, fitted to the shared search."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import ClassVar

from maproom.core.ai.position_value import Features
from maproom.core.ai.strategy import Aim, Choice, Effort, Plan, Situation, Strategy
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general import aims, decisions, features, marches, standing, tactics
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.ai.weights import WEIGHTS
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

_CHANCE_PER_VP = 0.05
_PLAYOUT_SHARE = 0.5  # of a plan's merit. The rest is its appraisal, which sees less but owes nothing to the dice


class NoRetreatStrategy(Strategy[Position, View]):
    """A plan is a layout for a Movement Phase. It is played out through the battles, to the end of its side's turn."""

    efforts: ClassVar[Mapping[str, Effort]] = {"colonel": Effort(1, 0), "marshal": Effort(6, 18, moves=1200)}
    weights = WEIGHTS

    def __init__(self, game: NoRetreat) -> None:
        super().__init__(game)
        self._rules = game
        self._index = game.index

    def features(self, state: Position) -> Features:
        return features.features(self._index, state)

    def worth(self, state: Position, side: Side, aim: Aim | None) -> float:
        """By points and not by chances, so that a game which looks won or lost is still played well."""
        return _PLAYOUT_SHARE * _CHANCE_PER_VP * standing.after_turn(self._index, state, side, aim)

    def aims(self, side: Side) -> Sequence[Aim]:
        return aims.aims_of(self._index, side)

    def works(self, view: View, aim: Aim) -> bool:
        return aims.works(self._index, view.seen, aim)

    def suitability(self, view: View, aim: Aim) -> float:
        assert view.side is not None
        return aims.suitability(self._index, view.seen, view.side, aim)

    def phase(self, state: Position) -> Hashable:
        return state.turn, state.active

    def is_horizon(self, start: Position, state: Position) -> bool:
        return state.phase == "Reserve" or super().is_horizon(start, state)

    def dice_name(self, state: Position) -> str:
        return " ".join(state.battle.hexes) if state.battle else ""

    def plans(self, situation: Situation[View]) -> Iterator[Plan | None]:
        position = situation.view.seen
        step = position.agenda[0]
        if step.name != "movement":
            return
        appraisal = Appraisal(self._index, position, step.side, situation.aim)
        for layout in marches.layouts(appraisal, situation.random):
            yield _plan_for(appraisal, layout) if layout else None

    def quick(self, situation: Situation[View]) -> Choice:
        return decisions.choose(self._rules, situation)


def _plan_for(appraisal: Appraisal, layout: Layout) -> Plan:
    layout, by_aufrollen = tactics.with_aufrollen(appraisal, layout)
    # A playout's standing leaves out the aim's pull, so that counts here in full.
    value = (1 - _PLAYOUT_SHARE) * appraisal.value(layout) + _PLAYOUT_SHARE * appraisal.progress(layout)
    march = marches.March(appraisal, layout, by_aufrollen)
    return Plan(marches.name_of(appraisal, layout), march.choose, _CHANCE_PER_VP * value)
