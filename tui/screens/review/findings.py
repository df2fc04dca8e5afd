"""A review's findings in words and figures, for the screen and the battle report alike."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from maproom.core.analysis.game_analysis import Analysis, Mistake
from maproom.core.analysis.luck import FAIR, Luck, Tails
from maproom.core.analysis.review import Review
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.scenario import Scenario

COST = "A cost estimates the result given up, where 100 is from the worst defeat to the best win."


def points(cost: float) -> str:
    return counted(round(100 * cost), "point")


def slip_table(review: Review, mistakes: Sequence[Mistake]) -> tuple[tuple[str, ...], list[tuple[str | int, ...]]]:
    rows: list[tuple[str | int, ...]] = [
        (
            mistake.turn,
            review.game.scenario.side(mistake.side).people,
            mistake.played,
            mistake.better,
            round(100 * mistake.cost),
        )
        for mistake in mistakes
    ]
    return (review.progress(0).turn_word, "Side", "Played", "Better", "Cost"), rows


def standing(analysis: Analysis) -> str:
    """How far the analysis has got, or how far it can be trusted."""
    if not analysis.done:
        return f"Analysing: {analysis.progress}."
    error = max(analysis.wins(each, side).error for each in analysis.milestones for side in analysis.review.game.sides)
    chances = f"Chances are from {analysis.rounds} trials, and good to {points(error)}."
    return f"{counted(analysis.weighed, 'decision')} weighed. {chances}"


def lucks(scenario: Scenario, journal: Sequence[JournalEntry]) -> list[Luck]:
    every = (Luck.of(side.id, (told.story for told in journal)) for side in scenario.sides)
    return [luck for luck in every if luck.dice or luck.chances]


def luck_blocks(scenario: Scenario, lucks: Sequence[Luck]) -> Iterator[Block]:
    if not lucks:
        yield Note("No battle has been decided by Maproom's dice, or by dice typed in.", "quiet")
        return
    people = {side.id: side.people for side in scenario.sides}
    yield Figure("Battle dice", ("Rolled", "Mean", "Expected", "Luck"), "quiet")
    for luck in (each for each in lucks if each.dice):
        figures = str(len(luck.dice)), f"{fmean(luck.dice):.2f}", f"{FAIR:.2f}", luck.of_dice.verdict
        yield Figure(people[luck.side], figures, side=luck.side)
    yield _how_often({people[each.side]: each.of_dice for each in lucks if each.dice})
    yield Figure("Contests", ("Fought", "Won", "Expected", "Luck"), "quiet")
    for luck in lucks:
        figures = str(len(luck.chances)), str(luck.won), f"{sum(luck.chances):.1f}", luck.of_contests.verdict
        yield Figure(people[luck.side], figures, side=luck.side)
    yield _how_often({people[each.side]: each.of_contests for each in lucks})


def _how_often(tails: Mapping[str, Tails]) -> Note:
    odds = (
        f"{people} do this {'well' if each.as_well <= each.as_badly else 'badly'} in {percent(min(each))}"
        for people, each in tails.items()
    )
    return Note(f"{series(odds)} of games.", "quiet")
