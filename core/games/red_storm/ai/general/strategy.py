"""Red Storm Rising, fitted to the shared search."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import ClassVar

from maproom.core.ai.strategy import Aim, Choice, Effort, Plan, Situation, Strategy
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.ai.general import (
    aims,
    escalation,
    features,
    fighting,
    manoeuvre,
    orders,
    plans,
    stages,
)
from maproom.core.games.red_storm.ai.general.fitted_doctrines import DOCTRINES
from maproom.core.games.red_storm.ai.general.ground import Command
from maproom.core.games.red_storm.ai.weights import WEIGHTS
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.scenario import NATO, PACT, WarAim
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View

_WORTH_OF_A_VP = 0.03  # in chance of winning, so that a game which is as good as won or lost is still played well
_NUCLEAR_EFFORT = Effort(plans=2, playouts=12)
_NO_SEARCH = Effort(plans=1, playouts=1)
_EFFORT_OF_LATE_ORDERS = Effort(plans=2, playouts=24)
_EFFORT_OF_EARLY_ADVANCE = Effort(plans=5, playouts=15)
_LATE_TURNS = 1  # still to come, after this one


class RedStormStrategy(Strategy[Position, View]):
    efforts: ClassVar[Mapping[str, Effort]] = {"colonel": _NO_SEARCH, "marshal": Effort(12, 120, moves=13_000)}
    weights = WEIGHTS

    def __init__(self, game: RedStorm) -> None:
        super().__init__(game)
        self._index = game.index
        self.doctrines = DOCTRINES

    def features(self, state: Position) -> dict[str, float]:
        return features.features(self._index, state)

    def worth(self, state: Position, side: Side, aim: Aim | None) -> float:
        sign = 1 if side == PACT else -1
        return self.chances(state)[side] + sign * _WORTH_OF_A_VP * self._expected_margin(state)

    def _expected_margin(self, state: Position) -> float:
        """The Pact's, in VP, at the end of the game."""
        if not state.agenda:
            return features.margin(self._index, state)
        weights = self.weights[PACT]
        log_odds = sum(weights.get(name, 0) * amount for name, amount in self.features(state).items())
        return log_odds * features.spread(self._index, state) / weights["margin"]

    def aims(self, side: Side) -> Sequence[Aim]:
        return [Aim(aim.id, aim.name, aim.share) for aim in self._index.armies[side].aims]

    def works(self, view: View, aim: Aim) -> bool:
        assert view.side is not None
        return aims.works(view.seen, view.side, self._war_aim(view.side, aim))

    def suitability(self, view: View, aim: Aim) -> float:
        assert view.side is not None
        if not aim.share:
            return 0
        return aims.strength_near(self._index, view.seen, view.side, self._war_aim(view.side, aim))

    def phase(self, state: Position) -> Hashable:
        return state.turn, state.active, state.phase

    def plans(self, situation: Situation[View]) -> Iterable[Plan | None]:
        return plans.plans(self._index, situation.view.seen, self._command(situation))

    def quick(self, situation: Situation[View]) -> Choice:
        index = self._index
        position = situation.view.seen
        command = self._command(situation)
        match position.agenda[0].name:
            case "movement":
                return manoeuvre.march(index, position, command)
            case "attacks":
                return fighting.attack(index, position, command)
            case "second-attack":
                return Choice(situation.moves[0], "costs nothing, and goes on to the unit behind")
            case "commit":
                return fighting.commit(index, position, command, situation.moves)
            case "strikes":
                return fighting.strike(index, position, command, situation.moves)
            case "breakthrough":
                return manoeuvre.break_through(index, position, command, situation.moves)
            case "retreat" | "hit-or-retreat":
                return manoeuvre.retreat(index, position, command, situation.moves)
            case "enter" | "land":
                return manoeuvre.place(index, position, command, situation.moves)
            case "orders":
                return orders.give(index, position, command, situation.moves)
            case "allot":
                return orders.allot(position, command, situation.random)
            case "announce":
                return escalation.launch(index, position, command, situation.moves)
            case "convoy-loss":
                return orders.convoy_loss(position, situation.moves)
        return orders.convoy_asset()

    def effort(self, view: View, level: str) -> Effort:
        """Even the colonel tries nuclear war out before it declares one.

        The marshal's work goes where plans differ by more than the dice do: to NATO's line, and to the last turns.
        """
        if view.seen.phase == "Attack":
            return _NUCLEAR_EFFORT
        effort = self.efforts[level]
        if effort == _NO_SEARCH:
            return effort
        is_late = self._index.scenario.turns - view.seen.turn <= _LATE_TURNS
        if view.seen.phase == "Orders":
            return _EFFORT_OF_LATE_ORDERS if is_late else _NO_SEARCH
        return effort if view.side == NATO or is_late else _EFFORT_OF_EARLY_ADVANCE

    def is_horizon(self, start: Position, state: Position) -> bool:
        """Orders are judged at the end of the side's own turn, and all else after the enemy's reply."""
        if start.phase == "Attack" or self._index.scenario.turns - start.turn <= _LATE_TURNS:
            return False  # nuclear war and the last turns are played out to the end
        if start.phase == "Orders":
            return state.active != start.active
        return state.turn > start.turn and state.active == start.active

    def dice_name(self, state: Position) -> str:
        step = state.agenda[0]
        attacker = step.subject[0] if step.name == "attack-roll" else ""
        return f"{state.turn} {step.side} {step.name} {attacker}"

    def _command(self, situation: Situation[View]) -> Command:
        side = situation.view.side
        assert side is not None
        position = situation.view.seen
        turns_left = self._index.scenario.turns - position.turn
        is_nuclear_war = position.declarer is not None
        doctrine = stages.adjusted(self.doctrines[side], side, position.turn, turns_left, is_nuclear_war=is_nuclear_war)
        return Command(side, doctrine, self._war_aim(side, situation.aim) if situation.aim else None)

    def _war_aim(self, side: Side, aim: Aim) -> WarAim:
        return next(war_aim for war_aim in self._index.armies[side].aims if war_aim.id == aim.id)
