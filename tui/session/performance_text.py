"""A match's par, dice and mistakes in words and whole per cent, for the end screen, line mode and the review alike."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.analysis.performance import JudgedDice, JudgedPlan, Performance, reasons_for
from maproom.core.display.prospects import CLOSE_CALL
from maproom.core.engine.english import capitalised, percent
from maproom.core.engine.game import FINISH, Move, Side, verb_of
from maproom.core.engine.match import Match
from maproom.core.registry import presenter_for

_NEAR_PAR = 5  # per cent


class LedgerRow(NamedTuple):
    label: str
    per_cent: int
    is_change: bool
    """Whether it adds to the rows above. The others are par and the result."""
    meaning: str = ""

    @property
    def figure(self) -> str:
        return f"{self.per_cent:+d}%" if self.is_change and self.per_cent else f"{self.per_cent}%"


def whole_per_cent(chance: float) -> int:
    return round(100 * chance)


def _chance_per_cent(chance: float) -> int:
    """As every other chance is shown: only a certainty is 0 or 100."""
    return int(percent(chance).removesuffix("%"))


def plan_text(moves: Sequence[Move]) -> str:
    """A plan with its verb said once: "attack XIX F3, XV F2"."""
    orders = [move for move in moves if move != FINISH]
    if not orders:
        return "no orders"
    first, *rest = orders
    return ", ".join([first, *(move.removeprefix(f"{verb_of(first)} ") for move in rest)])


def differing_moves(plan: Sequence[Move], other: Sequence[Move]) -> list[Move]:
    """The moves of a plan that another lacks."""
    return [move for move in plan if move not in other and move != FINISH]


def as_clause(sentence: str) -> str:
    """A reason, to follow a colon."""
    return sentence[:1].lower() + sentence[1:].removesuffix(".")


def _improvement(plan: JudgedPlan) -> str:
    better = differing_moves(plan.better, plan.played)
    played = differing_moves(plan.played, plan.better)
    if not better:
        return f"It was better without {plan_text(played)}"
    if len(better) == len(played) == 1:
        return f"Better was {better[0]}, not {played[0].removeprefix(f'{verb_of(better[0])} ')}"
    return f"Better was {plan_text(better)}"


class PerformanceText:
    """Tells a match from one side: that of its lone player, who is "you", or else the winner's."""

    def __init__(self, match: Match, performance: Performance, mine: Sequence[Side]) -> None:
        self._match = match
        self._performance = performance
        self._you = mine[0] if len(mine) == 1 else None
        winner = match.result.winner if match.result else None
        self.side = self._you or winner or match.game.sides[0]
        [self._other_side] = [side for side in match.game.sides if side != self.side]

    @property
    def whose_chances(self) -> str:
        return f"{self._whose(self.side)} chances"

    @property
    def title(self) -> str:
        return f"{capitalised(self.whose_chances)} of winning"

    def ledger(self) -> list[LedgerRow]:
        """Par, what changed it, and the result. The figures add up exactly, as the last change takes the rounding."""
        performance = self._performance
        side = self.side
        par = _chance_per_cent(performance.par(side))
        result = _chance_per_cent(performance.result(side))
        dice = whole_per_cent(performance.luck(side))
        given_to = whole_per_cent(performance.given_to(side))
        given_up = whole_per_cent(performance.given_up(side))
        unexplained = result - (par + dice + given_to - given_up)
        return [
            LedgerRow("Par", par, False, "if both play their best"),
            LedgerRow("The dice", dice, True, "against average rolls"),
            self._mistakes_row(self._other_side, given_to),
            self._mistakes_row(side, -given_up),
            LedgerRow("Unexplained", unexplained, True, "error in these figures"),
            self._result_row(result),
        ]

    def summary(self) -> str:
        """The result against par, and which of skill and luck did more, as a sentence."""
        par, dice, given_to, given_up, _, result = (row.per_cent for row in self.ledger())
        who = capitalised(self._who(self.side))
        if abs(result - par) < _NEAR_PAR:
            return f"{who} finished at about par."
        direction = 1 if result > par else -1
        outcome = f"{who} beat par by" if result > par else f"{who} missed par by"
        by_dice = direction * dice
        by_play = direction * (given_to + given_up)
        if 2 * max(by_dice, by_play) < abs(result - par):
            return f"{outcome} {abs(result - par)}%."
        more, less = ("the dice", "the play") if self._performance.dice_did_more else ("the play", "the dice")
        if min(by_dice, by_play) <= -_NEAR_PAR:
            return f"{outcome} {abs(result - par)}%, because of {more} and in spite of {less}."
        return f"{outcome} {abs(result - par)}%, more by {more} than by {less}."

    def _mistakes_row(self, side: Side, per_cent: int) -> LedgerRow:
        return LedgerRow(f"{capitalised(self._whose(side))} mistakes", per_cent, True, "against the best plans")

    def _result_row(self, per_cent: int) -> LedgerRow:
        result = self._match.result
        if result is None or self._performance.plies < len(self._match.plies):
            return LedgerRow("So far", per_cent, False)
        if result.winner is None:
            return LedgerRow("Result", per_cent, False, "a draw counts half")
        return LedgerRow("Result", per_cent, False, "a win" if result.winner == self.side else "a loss")

    def turning_point(self) -> str:
        """The plan or the turn's dice that did most to take the result away from par, as a sentence or two."""
        point = self._performance.turning_point()
        if point is None:
            return "No one plan or roll turned the game."
        turn = presenter_for(self._match.game).progress(self._match.view(None, point.ply)).turn_name
        if isinstance(point, JudgedDice):
            return f"Turning point: {self._dice_clause(point, turn)}."
        return f"Turning point: {self._plan_clause(point, turn)}."

    def costliest_plan(self) -> str | None:
        """The lone player's, unless it was the turning point."""
        mistakes = self._performance.mistakes(self._you) if self._you else []
        if not mistakes or mistakes[0] is self._performance.turning_point():
            return None
        plan = mistakes[0]
        turn = presenter_for(self._match.game).progress(self._match.view(None, plan.ply)).turn_name
        return f"To learn from: {self._plan_clause(plan, turn)}."

    def _dice_clause(self, dice: JudgedDice, turn: str) -> str:
        favour = "gave" if dice.side == self.side else "cost"
        return f"the dice of {turn.lower()} {favour} {self._who(self.side)} {whole_per_cent(dice.gain)}%"

    def _plan_clause(self, plan: JudgedPlan, turn: str) -> str:
        article = "" if plan.side == self._you else "the "
        maker = "standing order" if plan.by_order and plan.side == self._you else "plan"
        cost = f"{article}{self._whose(plan.side)} {maker} in {turn.lower()} gave up {whole_per_cent(plan.cost)}%"
        reasons = reasons_for(self._match.game, plan)
        if not reasons or reasons[0] == CLOSE_CALL:
            return f"{cost}. {_improvement(plan)}"
        return f"{cost}. {_improvement(plan)}: {as_clause(reasons[0])}"

    def _who(self, side: Side) -> str:
        return "you" if side == self._you else f"the {self._match.game.scenario.side(side).people}"

    def _whose(self, side: Side) -> str:
        return "your" if side == self._you else self._match.game.scenario.side(side).name
