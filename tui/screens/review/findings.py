"""A review's findings in words and figures, for the screen and the battle report alike."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from maproom.core.analysis.game_analysis import Analysis, Mistake
from maproom.core.analysis.luck import FAIR, Luck, Tails
from maproom.core.analysis.review import Review
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.scenario import Scenario

COST_NOTE = "A cost estimates the result given up, where 100 is from the worst defeat to the best win."


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str | int]]


def in_points(chance: float) -> str:
    """A chance from 0 to 1 in percentage points, such as "12 points"."""
    return counted(round(100 * chance), "point")


def mistake_table(review: Review, mistakes: Sequence[Mistake]) -> Table:
    rows = []
    for mistake in mistakes:
        people = review.game.scenario.side(mistake.side).people
        rows.append((mistake.turn, people, mistake.played, mistake.better, round(100 * mistake.cost)))
    return Table((review.progress(0).turn_word, "Side", "Played", "Better", "Cost"), rows)


def analysis_status(analysis: Analysis) -> str:
    """How far the analysis has got or, once it is done, how far it can be trusted."""
    if not analysis.done:
        return f"Analysing: {analysis.progress}."
    errors: list[float] = []
    for milestone in analysis.milestones:
        errors += [analysis.wins(milestone, side).error for side in analysis.review.game.sides]
    accuracy = f"Chances are from {analysis.rounds} trials, and good to {in_points(max(errors))}."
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
    for luck in lucks:
        figures = (str(len(luck.dice)), f"{fmean(luck.dice):.2f}", f"{FAIR:.2f}", luck.of_dice.verdict)
        yield Figure(people[luck.side], figures, side=luck.side)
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
