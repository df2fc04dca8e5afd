"""The battle report: a whole game in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from maproom.core.analysis.game_analysis import Analysis, PlanAnalysis, TrialAnalysis
from maproom.core.analysis.review import Review
from maproom.core.display.journal import JournalEntry, write_journal
from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import percent
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.tui.render.plain_text import block_text
from maproom.tui.screens.review import findings
from maproom.tui.session.performance_text import PerformanceText

_MOST_MISTAKES = 10

# What Markdown would obey: anywhere in a line, at the start of one, and in a bare address.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$@]|^[-+=](?!\d+%)|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def battle_report(analysis: Analysis) -> str:
    """The report, with as much of the analysis as has been done."""
    review = analysis.review
    scenario = review.game.scenario
    journal = write_journal(review.match, review.presenter, review.viewer)
    lucks = findings.luck_of_sides(scenario, journal)
    paragraphs = [
        f"# {_escaped(scenario.name)}: battle report",
        _escaped(_players(review)),
        *_verdict(review),
        *_course_of_game(analysis),
        findings.analysis_status(analysis),
        "## The costliest decisions",
        *_costliest_decisions(analysis),
        "## The dice",
        *_paragraphs(findings.luck_blocks(scenario, lucks)),
        "## What happened",
        *(_log(review, journal) or ["Nothing yet."]),
    ]
    return "\n\n".join(paragraphs) + "\n"


def _players(review: Review) -> str:
    sentences = []
    for side, player in review.match.seats.items():
        who = "a player" if player == HUMAN else f"the computer ({player})"
        sentences.append(f"{review.game.scenario.side(side).people}: {who}.")
    return " ".join(sentences)


def _verdict(review: Review) -> list[str]:
    if not review.match.result:
        return ["The game is not over."]
    verdict = review.presenter.verdict(review.match.view(review.viewer))
    return [f"## {_escaped(verdict.title)}", *_paragraphs(verdict.blocks)]


def _course_of_game(analysis: Analysis) -> list[str]:
    if not isinstance(analysis, PlanAnalysis):
        return ["## Score and winning chances", _score_table(analysis)]
    return ["## The score", _score_table(analysis), *_performance(analysis)]


def _performance(analysis: PlanAnalysis) -> list[str]:
    """How the result came about, in all and turn by turn."""
    review = analysis.review
    is_whole = analysis.done
    if analysis.performance is None:
        return []
    text = PerformanceText(review.match, analysis.performance, review.mine)
    rows = [(row.label, row.figure, row.meaning) for row in text.ledger()]
    paragraphs = [f"## {_escaped(text.title)}", _table(("Part", "Chances", "Meaning"), rows)]
    if is_whole:
        paragraphs.append(_escaped(f"{text.summary()} {text.turning_point()}"))

    columns = [*findings.chances_by_turn(analysis), *findings.changes_by_turn(analysis)]
    headings = [_after_turn(review), *(column.label for column in columns)]
    labels = [milestone.label for milestone in analysis.milestones]
    turn_rows = list(zip(labels, *(column.figures for column in columns), strict=False))
    legend = f"Each side's chances, a draw counting half, and what changed {text.whose_chances}:"
    return [*paragraphs, _escaped(legend), _table(headings, turn_rows)]


def _after_turn(review: Review) -> str:
    return f"After {review.progress(0).turn_word.lower()}"


def _score_table(analysis: Analysis) -> str:
    """Each side's score at each milestone, and its chance of winning if there have been trials."""
    sides = analysis.review.game.scenario.sides
    headings = [_after_turn(analysis.review)]
    headings += [f"{side.name} score" for side in sides]
    trials = analysis if isinstance(analysis, TrialAnalysis) and analysis.rounds else None
    if trials:
        headings += [f"{side.name} win" for side in sides]
    rows = []
    for milestone in analysis.milestones:
        row = [milestone.label]
        row += [str(milestone.score[side.id]) for side in sides]
        if trials:
            row += [percent(trials.wins(milestone, side.id).chance) for side in sides]
        rows.append(row)
    return _table(headings, rows)


def _costliest_decisions(analysis: Analysis) -> list[str]:
    table = findings.mistake_table(analysis.review, analysis.mistakes[:_MOST_MISTAKES])
    if not table.rows:
        return ["None found."]
    return [_table(table.headings, table.rows), findings.COST_NOTE]


def _log(review: Review, journal: Sequence[JournalEntry]) -> list[str]:
    """A list of events under each heading. A heading with no event under it is left out."""
    paragraphs = []
    heading = review.progress(0).turn_name
    lines = [entry.story.line for entry in journal]
    for is_heading, run in groupby(lines, key=lambda line: isinstance(line, Heading)):
        texts = [line.text for line in run]
        if is_heading:
            heading = texts[-1]
        else:
            paragraphs.append(f"### {_escaped(heading)}")
            paragraphs.append("\n".join(f"- {_escaped(text)}" for text in texts))
    return paragraphs


def _paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    """A table or a list for each run of figures, and a paragraph for every other block."""
    for is_figure, run in groupby(blocks, key=lambda block: isinstance(block, Figure)):
        if is_figure:
            yield _figures([block for block in run if isinstance(block, Figure)])
        else:
            for block in run:
                yield _escaped(block_text(block))


def _figures(figures: Sequence[Figure]) -> str:
    """A table if the first figure is a quiet row of headings for the rest, and otherwise a list."""
    headings, *rows = [(figure.label, *figure.values) for figure in figures]
    if rows and figures[0].tone == "quiet":
        return _table(headings, rows)
    return "\n".join(f"- {_escaped(block_text(figure))}" for figure in figures)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    lines = [[_escaped(heading) for heading in headings], ["---"] * len(headings)]
    for row in rows:
        lines.append([_escaped(str(cell)) for cell in row])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(text: str) -> str:
    """One line of plain text. A scenario's names are its author's, and must not become links, images or HTML."""
    one_line = printable(" ".join(text.split()))
    without_markup = _MARKUP.sub(r"\\\g<0>", one_line)
    return _LIST_NUMBER.sub(r"\1\\\2", without_markup)
