"""Reads out a game's battle report, without its maps and charts."""

from functools import partial

from maproom.core.analysis.game_analysis import Analysis, analysis_of
from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.review.findings import Table
from maproom.tui.screens.review.report import parts_before_log
from maproom.tui.screens.review.report_parts import PLAN_LEGEND, Bullets, Part, Title
from maproom.tui.server.linemode.tables import table_lines
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session.thinking import deadline_in, search_deadline, think

_ANALYSIS_SECONDS = 15  # nothing can be typed meanwhile; the report says how far the analysis got


def read_report(session: SharedSession, io: LineIO) -> None:
    """Raises MaproomError if the game may not be analysed."""
    if session.advice_refusal:
        raise MaproomError(session.advice_refusal)
    has_ended_early = session.participants.ended_early
    analysis = analysis_of(Review(session.match, session.viewer, session.humans, has_ended_early=has_ended_early))
    session.note_assistance()
    with io.saying_if_slow("The staff is going over the game."):
        think(partial(_analyse, analysis))
    for part in parts_before_log(analysis, session.journal):
        for line in _lines(part):
            io.say(line)


def _analyse(analysis: Analysis) -> None:
    is_time_up = deadline_in(_ANALYSIS_SECONDS)
    for _ in analysis.work(search_deadline):
        if is_time_up():
            return


def _lines(part: Part) -> list[str]:
    match part:
        case Title(_, text):
            return [sentence(text)]
        case Bullets(items):
            return [f"  {item}" for item in items]
        case Table():
            return table_lines(part.headings, part.rows)
        case str() if part != PLAN_LEGEND:
            return [part]
        case _:
            return []
