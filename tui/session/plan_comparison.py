"""A plan against a better one, in words, for the review, the report and the tutor alike."""

from collections.abc import Sequence

from maproom.core.analysis.performance import JudgedPlan
from maproom.core.display.scene import Note
from maproom.core.engine.english import percent
from maproom.core.engine.game import FINISH, Move, Side
from maproom.tui.session.performance_text import as_clause, differing_moves, plan_text

_REASONS_GIVEN = 2
_MOVES_NAMED = 3


def why_better(reasons: Sequence[str]) -> str:
    """The main reasons, for a reader who has yet to hear of a better plan."""
    return f"A better plan: {'; '.join(map(as_clause, reasons[:_REASONS_GIVEN]))}."


def label_for_played(plan: JudgedPlan, mine: Sequence[Side]) -> str:
    """What to call the moves that were made. Another side's standing orders are secret."""
    return "By standing order" if plan.by_order and plan.side in mine else "Played"


def in_words(plan: JudgedPlan, moves: Sequence[Move], other: Sequence[Move]) -> str:
    """One of a judged plan's two sets of moves. In a long game, only the first few that the other lacks."""
    if plan.titles is None:
        return plan_text(moves)
    titles = list(dict.fromkeys(plan.titles.get(move, move) for move in differing_moves(moves, other)))
    if not titles:
        return "no orders" if list(moves) == [FINISH] else "nothing more"
    unnamed = len(titles) - _MOVES_NAMED
    rest = f"; and {unnamed} more" if unnamed > 0 else ""
    return "; ".join(titles[:_MOVES_NAMED]) + rest


def comparison_notes(plan: JudgedPlan, reasons: Sequence[str], played_label: str = "Played") -> list[Note]:
    """Why the better plan is better, both plans, and the cost."""
    notes = []
    if reasons:
        notes.append(Note(" ".join(reasons[:_REASONS_GIVEN]), "strong"))
    better_label = f"Better ({plan.better_name})" if plan.better_name else "Better"
    notes.append(Note(f"{better_label}: {in_words(plan, plan.better, plan.played)}", side=plan.side))
    notes.append(Note(f"{played_label}: {in_words(plan, plan.played, plan.better)}", side=plan.side))
    notes.append(Note(f"Cost: {percent(plan.cost)} in chances of winning."))
    return notes
