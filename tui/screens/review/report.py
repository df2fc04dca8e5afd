"""The battle report: what it says of a whole game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from maproom.core.analysis.game_analysis import Analysis, PlanAnalysis, TrialAnalysis, ValueAnalysis
from maproom.core.analysis.performance import JudgedDice, JudgedPlan
from maproom.core.analysis.review import Review
from maproom.core.display.epilogue import epilogue
from maproom.core.display.journal import JournalEntry, write_journal
from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import percent
from maproom.core.engine.match import HUMAN
from maproom.tui.render.plain_text import block_text
from maproom.tui.screens.review import findings, report_maps
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report_markdown import as_markdown
from maproom.tui.screens.review.report_parts import Bullets, Chart, Part, Title
from maproom.tui.session.course_text import ONLY_AN_ESTIMATE, CourseText
from maproom.tui.session.performance_text import PerformanceText

_MOST_MISTAKES = 10


def battle_report(analysis: Analysis, appendix: Sequence[Part] = (), *, ascii_maps: bool = False) -> str:
    """The report in Markdown, with as much of the analysis as has been done."""
    return as_markdown(analysis.review, [*_parts(analysis), *appendix], ascii_maps=ascii_maps)


def battle_report_html(analysis: Analysis, appendix: Sequence[Part] = ()) -> str:
    """The same report, as a page for a browser."""
    from maproom.tui.screens.review.report_html import as_html  # here, as the printouts are slow to import

    return as_html(analysis.review, [*_parts(analysis), *appendix])


def _parts(analysis: Analysis) -> list[Part]:
    review = analysis.review
    journal = write_journal(review.match, review.presenter, review.viewer)
    log = _log(review, journal) or ["Nothing yet."]
    return [*parts_before_log(analysis, journal), Title(2, "What happened"), *log]


def parts_before_log(analysis: Analysis, journal: Sequence[JournalEntry]) -> list[Part]:
    review = analysis.review
    scenario = review.game.scenario
    lucks = findings.luck_of_sides(scenario, journal)
    return [
        Title(1, f"{scenario.name}: battle report"),
        _players(review),
        *_verdict(review),
        *report_maps.last_position(review),
        *_course_of_game(analysis),
        findings.analysis_status(analysis),
        Title(2, "The costliest decisions"),
        *_costliest_decisions(analysis),
        Title(2, "The dice"),
        *_paragraphs([*findings.dice_in_all(analysis), *findings.luck_blocks(scenario, lucks)]),
    ]


def _players(review: Review) -> str:
    sentences = []
    for side, player in review.match.seats.items():
        who = "a player" if player == HUMAN else f"the computer ({player})"
        sentences.append(f"{review.game.scenario.side(side).people}: {who}.")
    return " ".join(sentences)


def _verdict(review: Review) -> list[Part]:
    if not review.match.result:
        return ["The game has not been played to its end."]
    verdict = review.presenter.verdict(review.match.view(review.viewer))
    return [Title(2, verdict.title), *_paragraphs((*verdict.blocks, *epilogue(review.match)))]


def _course_of_game(analysis: Analysis) -> list[Part]:
    if isinstance(analysis, ValueAnalysis):
        return [*_chances_by_value(analysis), Title(2, "The score"), _score_table(analysis)]
    if not isinstance(analysis, PlanAnalysis):
        return [Title(2, "Score and winning chances"), _score_table(analysis)]
    return [Title(2, "The score"), _score_table(analysis), *_performance(analysis)]


def _chances_by_value(analysis: ValueAnalysis) -> list[Part]:
    review = analysis.review
    text = CourseText(review, analysis.course)
    columns = {_after_turn(review): [milestone.label for milestone in analysis.milestones]}
    for side in review.game.scenario.sides:
        columns[side.name] = [percent(chance) for chance in analysis.course.of(side.id)]
    columns.update(findings.course_changes(analysis))
    return [
        Title(2, "Chances of winning"),
        Chart(analysis),
        f"{text.turning_point()} {ONLY_AN_ESTIMATE}",
        f"Each side's chances, and what changed {text.whose_chances}:",
        Table(list(columns), list(zip(*columns.values(), strict=True))),
    ]


def _performance(analysis: PlanAnalysis) -> list[Part]:
    """How the result came about, in all and turn by turn."""
    review = analysis.review
    is_whole = analysis.done
    if analysis.performance is None:
        return []
    text = PerformanceText(review.match, analysis.performance, review.mine)
    rows = [(row.label, row.figure, row.meaning) for row in text.ledger()]
    paragraphs: list[Part] = [Title(2, text.title), Table(("Part", "Chances", "Meaning"), rows)]
    if is_whole:
        paragraphs.append(f"{text.summary()} {text.turning_point()}")
        paragraphs += report_maps.turning_point(review, _turning_point(analysis))

    columns = [*findings.chances_by_turn(analysis), *findings.changes_by_turn(analysis)]
    headings = [_after_turn(review), *(column.label for column in columns)]
    labels = [milestone.label for milestone in analysis.milestones]
    turn_rows = list(zip(labels, *(column.figures for column in columns), strict=False))
    legend = f"Each side's chances, a draw counting half, and what changed {text.whose_chances}:"
    return [*paragraphs, legend, Table(headings, turn_rows)]


def _after_turn(review: Review) -> str:
    return f"After {review.progress(0).turn_word.lower()}"


def _score_table(analysis: Analysis) -> Table:
    """Each side's score at each milestone, and its chance of winning if there have been enough trials."""
    sides = analysis.review.game.scenario.sides
    headings = [_after_turn(analysis.review)]
    scoring_sides = analysis.review.scoring_sides
    headings += [f"{side.name} score" for side in scoring_sides]
    trials = analysis if isinstance(analysis, TrialAnalysis) and analysis.has_chances else None
    if trials:
        headings += [f"{side.name} win" for side in sides]
    rows = []
    for milestone in analysis.milestones:
        row = [milestone.label]
        row += [str(milestone.score[side.id]) for side in scoring_sides]
        if trials:
            row += [percent(trials.wins(milestone, side.id).chance) for side in sides]
        rows.append(row)
    return Table(headings, rows)


def _costliest_decisions(analysis: Analysis) -> list[Part]:
    mistakes = analysis.mistakes[:_MOST_MISTAKES]
    if not mistakes:
        return ["None found."]
    drawn_already = _turning_point(analysis)
    maps = report_maps.decisions(analysis, [mistake for mistake in mistakes if mistake is not drawn_already])
    return [findings.mistake_table(analysis, mistakes), findings.COST_NOTE, *maps]


def _turning_point(analysis: Analysis) -> JudgedPlan | JudgedDice | None:
    if isinstance(analysis, PlanAnalysis) and analysis.done and analysis.performance:
        return analysis.performance.turning_point()
    return None


def _log(review: Review, journal: Sequence[JournalEntry]) -> list[Part]:
    """A list of events under each heading. A heading with no event under it is left out."""
    paragraphs: list[Part] = []
    heading = review.progress(0).turn_name
    lines = [entry.story.line for entry in journal]
    for is_heading, run in groupby(lines, key=lambda line: isinstance(line, Heading)):
        texts = [line.text for line in run]
        if is_heading:
            heading = texts[-1]
        else:
            paragraphs.append(Title(3, heading))
            paragraphs.append(Bullets(texts))
    return paragraphs


def _paragraphs(blocks: Iterable[Block]) -> Iterator[Part]:
    """A table or a list for each run of figures, and a paragraph for every other block."""
    for is_figure, run in groupby(blocks, key=lambda block: isinstance(block, Figure)):
        if is_figure:
            yield _figures([block for block in run if isinstance(block, Figure)])
        else:
            for block in run:
                yield block_text(block)


def _figures(figures: Sequence[Figure]) -> Part:
    """A table if the first figure is a quiet row of headings for the rest, and otherwise a list."""
    headings, *rows = [(figure.label, *figure.values) for figure in figures]
    if rows and figures[0].tone == "quiet":
        return Table(headings, rows)
    return Bullets([block_text(figure) for figure in figures])
