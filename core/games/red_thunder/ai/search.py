"""Expectimax over whole battles, a pin at a time, down to the fast model's value of a position."""

from collections.abc import Callable
from typing import NamedTuple

from maproom.core.ai.budget import Budget
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.ai.fast_model import FastModel, is_pact_area
from maproom.core.games.red_thunder.rules import pins
from maproom.core.games.red_thunder.rules.odds import Odds
from maproom.core.games.red_thunder.state import State

_ARROWS_TRIED = 6  # of a side's arrows, by their rough gain
_BONUS_AREAS_TRIED = 3  # in the last battle searched; earlier ones try only the area with most VP


class SearchedArrow(NamedTuple):
    """An attack, with the value that the search found for it."""

    value: float
    origin: int
    target: int


class _Outcomes(NamedTuple):
    """The value of each way in which a battle can be decided."""

    target_falls: float
    target_holds: float
    origin_falls: float

    def mean(self, odds: Odds) -> float:
        """A drawn battle is fought again, so only decided ones count."""
        total = odds.attacker_wins * self.target_falls
        total += (odds.defender_wins - odds.origin_falls) * self.target_holds
        total += odds.origin_falls * self.origin_falls
        return total / odds.decided


class Search:
    """Finds the values of positions and moves, always for the Pact: from -1 to 1.

    `depth` is how many more battles to search after the present one. Every method raises BudgetSpent when the budget
    runs out.
    """

    def __init__(self, model: FastModel, budget: Budget, value: Callable[[int, int], float] | None = None) -> None:
        """`value` stands in for the model's own value of a position, and sets the scale of every other."""
        self._model = model
        self._value = value or model.value
        self._budget = budget
        self._known_values: dict[tuple[int, int, int], float] = {}

    def move_value(self, state: State, move: Move, depth: int) -> float:
        """The value of a move in a real state. For any but an arrow, a stance or a bonus area, that of the state."""
        numbers = self._model.areas.index
        pact = self._model.areas.mask(state.pact_areas)
        pins_won = pins.count_won(state)
        battle = state.current
        match move.split():
            case ["attack", origin, target]:
                return self._arrow_value(pact, pins_won, numbers[origin], numbers[target], depth)
            case ["stance", stance] if battle:
                return self._stance_value(pact, pins_won, numbers[battle.origin], numbers[battle.target], stance, depth)
            case ["take", area]:
                return self.position_value(pact | 1 << numbers[area], pins_won, depth)
        return self.position_value(pact, pins_won, depth)

    def position_value(self, pact: int, pins_won: int, depth: int) -> float:
        """The value of a position between battles, before the roll for the arrow."""
        key = (pact, pins_won, depth)
        if key in self._known_values:
            return self._known_values[key]

        self._budget.spend()
        model = self._model
        if depth == 0 or pins_won == model.pin_count:
            value = self._value(pact, pins_won)
        else:
            pact_chance = model.pact_arrow_chances[pins_won]
            value = pact_chance * self._attack_value(pact, pins_won, True, depth - 1)
            if pact_chance < 1:
                value += (1 - pact_chance) * self._attack_value(pact, pins_won, False, depth - 1)
        self._known_values[key] = value
        return value

    def best_arrow(self, pact: int, pins_won: int, for_pact: bool, depth: int) -> SearchedArrow | None:
        """A side's best arrow. If it has none, the enemy's likeliest; and if neither side has one, None."""
        candidates = self._model.arrows(pact, for_pact)[:_ARROWS_TRIED]
        if not candidates:
            candidates = self._model.arrows(pact, not for_pact)[:1]
        if not candidates:
            return None
        searched = [
            SearchedArrow(self._arrow_value(pact, pins_won, origin, target, depth), origin, target)
            for _, origin, target in candidates
        ]
        return max(searched) if for_pact else min(searched)

    def _attack_value(self, pact: int, pins_won: int, for_pact: bool, depth: int) -> float:
        """The value of a position in which a side has won the arrow."""
        arrow = self.best_arrow(pact, pins_won, for_pact, depth)
        if arrow is None:  # the campaign ends here
            return self._value(pact, self._model.pin_count)
        return arrow.value

    def _arrow_value(self, pact: int, pins_won: int, origin: int, target: int, depth: int) -> float:
        """The value of an arrow that the defender meets with its best stance."""
        outcomes = self._outcomes(pact, pins_won, origin, target, depth)
        odds = self._model.odds(pact, origin, target)
        values = [outcomes.mean(odds[stance]) for stance in self._model.dice_stances]
        return min(values) if is_pact_area(pact, origin) else max(values)

    def _stance_value(self, pact: int, pins_won: int, origin: int, target: int, stance: str, depth: int) -> float:
        odds = self._model.odds(pact, origin, target)[stance]
        return self._outcomes(pact, pins_won, origin, target, depth).mean(odds)

    def _outcomes(self, pact: int, pins_won: int, origin: int, target: int, depth: int) -> _Outcomes:
        return _Outcomes(
            target_falls=self._victory_value(pact, pins_won + 1, origin, target, depth),
            target_holds=self.position_value(pact, pins_won + 1, depth),
            origin_falls=self.position_value(pact ^ 1 << origin, pins_won + 1, depth),
        )

    def _victory_value(self, pact: int, pins_won: int, origin: int, target: int, depth: int) -> float:
        """The value of the target changing hands and, if the Pact attacked, of its best bonus area too."""
        after = pact ^ 1 << target
        bonus_areas = self._model.bonus_areas(after, target) if is_pact_area(pact, origin) else []
        if not bonus_areas:
            return self.position_value(after, pins_won, depth)
        tried = _BONUS_AREAS_TRIED if depth == 0 else 1
        return max(self.position_value(after | 1 << area, pins_won, depth) for area in bonus_areas[:tried])
