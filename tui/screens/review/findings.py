"""A review's findings in words and figures, for the screen and the battle report alike."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from maproom.core.analysis.game_analysis import Analysis, PlanAnalysis, TrialAnalysis, ValueAnalysis
from maproom.core.analysis.luck import FAIR, Luck, Tails
from maproom.core.analysis.performance import JudgedPlan
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.game import Move
from maproom.core.engine.scenario import Scenario
from maproom.tui.session.course_text import CourseText
from maproom.tui.session.performance_text import PerformanceText, differing_moves, plan_text, whole_per_cent
from maproom.tui.session.plan_comparison import in_words

COST_NOTE = "A cost is the chance of winning given up, a draw counting half."


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]


class TurnFigures(NamedTuple):
    """One figure for each turn that has been judged."""

    label: str
    figures: list[str]


def mistake_table(analysis: Analysis, mistakes: Sequence[JudgedPlan], *, is_brief: bool = False) -> Table:
    """A row for each plan: its reason, if the game gives any, and the moves in which it and the better plan differ.

    A brief table has the moves only if it has no reasons.
    """
    review = analysis.review
    has_reasons = any(analysis.reasons(mistake) for mistake in mistakes)
    columns: dict[str, list[str]] = {}
    if has_reasons:
        columns["Why another plan was better"] = [_main_reason(analysis, mistake) for mistake in mistakes]
    columns[review.progress(0).turn_word] = [mistake.turn for mistake in mistakes]
    columns["Side"] = [review.game.scenario.side(mistake.side).people for mistake in mistakes]
    if not (is_brief and has_reasons):
        columns["Played"] = [_difference(mistake, mistake.played, mistake.better) for mistake in mistakes]
        columns["Better"] = [_difference(mistake, mistake.better, mistake.played) for mistake in mistakes]
    columns["Cost"] = [percent(mistake.cost).rjust(len("Cost")) for mistake in mistakes]
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def _main_reason(analysis: Analysis, mistake: JudgedPlan) -> str:
    return next(iter(analysis.reasons(mistake)), f"The staff's plan: {mistake.better_name or 'its rules of thumb'}.")


def _difference(mistake: JudgedPlan, plan: Sequence[Move], other: Sequence[Move]) -> str:
    if mistake.titles is not None:
        return in_words(mistake, plan, other)
    moves = differing_moves(plan, other)
    if not moves and plan[:-1]:
        return "nothing more"
    return plan_text(moves)


def chances_by_turn(analysis: PlanAnalysis) -> list[TurnFigures]:
    """Each side's chances after each turn."""
    turns = analysis.turns()
    rows = []
    for side in analysis.review.game.scenario.sides:
        rows.append(TurnFigures(side.name, [percent(turn.performance.result(side.id)) for turn in turns]))
    return rows


def changes_by_turn(analysis: PlanAnalysis) -> list[TurnFigures]:
    """The changes of each turn's own ledger, so that every column adds up. The start has no figure."""
    review = analysis.review
    ledgers = [PerformanceText(review.match, turn.performance, review.mine).ledger() for turn in analysis.turns()]
    rows = []
    for start, *turns in zip(*ledgers, strict=True):
        if start.is_change:
            rows.append(TurnFigures(start.label, ["", *(turn.figure for turn in turns)]))
    return rows


def course_changes(analysis: ValueAnalysis) -> list[TurnFigures]:
    """How each turn of a long game changed the chances that it is told by, and the dice's part once that is known."""
    side = CourseText(analysis.review, analysis.course).side
    changes = [after - before for before, after in pairwise(analysis.course.of(side))]
    rows = [TurnFigures("In all", ["", *map(_signed, changes)])]
    if analysis.done:
        rows.append(TurnFigures("By the dice", ["", *map(_signed, analysis.dice_by_turn(side))]))
    return rows


def dice_in_all(analysis: Analysis) -> list[Note]:
    """What the dice of a long game did to each side's chances, once that is known."""
    if not isinstance(analysis, ValueAnalysis) or not analysis.done:
        return []
    sides = analysis.review.game.scenario.sides
    totals = [f"{side.name} {_signed(sum(analysis.dice_by_turn(side.id)))}" for side in sides]
    return [Note(f"What the dice did to the chances, by the staff's estimate: {', '.join(totals)}.", "strong")]


def _signed(change: float) -> str:
    per_cent = whole_per_cent(change)
    return f"{per_cent:+d}%" if per_cent else "0%"


def analysis_status(analysis: Analysis) -> str:
    """How far the analysis has got or, once it is done, how far it can be trusted."""
    if not analysis.done:
        return f"Analysing: {analysis.progress}."
    if isinstance(analysis, ValueAnalysis):
        if analysis.review.viewer is None and not analysis.review.knows_all:
            return "No decision is weighed until the game is over: it would give secrets away."
        decisions = counted(analysis.decisions, "decision")
        if analysis.weighed < analysis.decisions:
            return f"Of {decisions}, the staff weighed the {analysis.weighed} likeliest to be costly."
        return f"The staff weighed {decisions}."
    if not isinstance(analysis, TrialAnalysis):
        return "Every plan is judged. The chances are the staff's estimates, with best play."
    errors: list[float] = []
    for milestone in analysis.milestones:
        errors += [analysis.wins(milestone, side).error for side in analysis.review.game.sides]
    accuracy = f"Chances are from {analysis.rounds} trials, and good to {whole_per_cent(max(errors))}%."
    return f"{counted(analysis.weighed, 'decision')} weighed. {accuracy}"


def luck_of_sides(scenario: Scenario, journal: Sequence[JournalEntry]) -> list[Luck]:
    """The luck of each side that has rolled a die or fought a contest."""
    stories = [entry.story for entry in journal]
    lucks = [Luck.of(side.id, stories) for side in scenario.sides]
    return [luck for luck in lucks if luck.dice or luck.chances]


def luck_blocks(scenario: Scenario, lucks: Sequence[Luck]) -> Iterator[Block]:
    """A table of the sides' dice and one of their contests, if they have any, each with a note on how unusual."""
    if not lucks:
        yield Note("No battle has been decided by Maproom's dice, or by dice typed in.", "quiet")
        return
    people = {side.id: side.people for side in scenario.sides}

    with_dice = [luck for luck in lucks if luck.dice]
    if with_dice:
        yield from _dice_blocks(people, with_dice)
    with_contests = [luck for luck in lucks if luck.chances]
    if with_contests:
        yield from _contest_blocks(people, with_contests)


def _dice_blocks(people: Mapping[str, str], lucks: Sequence[Luck]) -> Iterator[Block]:
    yield Figure("Battle dice", ("Rolled", "Mean", "Expected", "Luck"), "quiet")
    are_weighted = any(luck.has_weighted_dice for luck in lucks)
    for luck in lucks:
        verdict = "weighted" if are_weighted else luck.of_dice.verdict
        figures = (str(len(luck.dice)), f"{fmean(luck.dice):.2f}", f"{FAIR:.2f}", verdict)
        yield Figure(people[luck.side], figures, side=luck.side)
    if are_weighted:
        yield Note("Low luck weights the dice to even out each turn, so judge luck by the contests.", "quiet")
    else:
        yield _how_often({people[luck.side]: luck.of_dice for luck in lucks})


def _contest_blocks(people: Mapping[str, str], lucks: Sequence[Luck]) -> Iterator[Block]:
    yield Figure("Contests", ("Fought", "Won", "Expected", "Luck"), "quiet")
    for luck in lucks:
        figures = (str(len(luck.chances)), str(luck.won), f"{sum(luck.chances):.1f}", luck.of_contests.verdict)
        yield Figure(people[luck.side], figures, side=luck.side)
    yield _how_often({people[luck.side]: luck.of_contests for luck in lucks})


def _how_often(tails_by_people: Mapping[str, Tails]) -> Note:
    clauses = []
    for people, tails in tails_by_people.items():
        if tails.as_well <= tails.as_badly:
            clauses.append(f"{people} do this well in {percent(tails.as_well)}")
        else:
            clauses.append(f"{people} do this badly in {percent(tails.as_badly)}")
    return Note(f"{series(clauses)} of games.", "quiet")
