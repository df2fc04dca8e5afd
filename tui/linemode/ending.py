"""The end of a game in line mode: what the end screen says, and the same choices as words."""

from maproom.core.analysis.performance import Performance, reasons_for
from maproom.core.analysis.review import Review
from maproom.core.display.epilogue import epilogue
from maproom.core.engine.match import Match
from maproom.saves.storage.library import Library
from maproom.tui.linemode.line_io import LineIO, is_quit
from maproom.tui.render.plain_text import block_text, card_text
from maproom.tui.screens.review import findings
from maproom.tui.session import ending
from maproom.tui.session.background_judge import BackgroundJudge
from maproom.tui.session.performance_text import PerformanceText
from maproom.tui.session.plan_comparison import comparison_notes, label_for_played
from maproom.tui.session.record_text import ending_line
from maproom.tui.session.rematch import rematches
from maproom.tui.session.session import Session

_REVIEW = "review"
_MOST_MISTAKES = 5


def tell_result(session: Session, io: LineIO) -> None:
    """Says how a game that was played to its end came out. It takes no search."""
    io.say(session.verdict_prefix() + card_text(session.presenter.verdict(session.view())))
    for note in epilogue(session.match):
        io.say(note.text)
    for block in ending.chances_by_turn(session):
        io.say(block_text(block))


class LineEnding:
    def __init__(self, session: Session, judging: BackgroundJudge, library: Library, io: LineIO) -> None:
        self._session = session
        self._match = session.match
        self._judging = judging
        self._library = library
        self._io = io

    def run(self) -> Match | None:
        """Tells the result, and returns any game that the player asks for next. Raises EOFError as `ask` does."""
        tell_result(self._session, self._io)
        performance = self._judged()
        if performance:
            self._tell_performance(performance)
        record_line = ending_line(self._library, self._match)
        if record_line:
            self._io.say(f"{record_line}.")
        code_sentence = ending.code_sentence(self._match)
        if code_sentence:
            self._io.say(code_sentence)
        return self._offer_choices(performance)

    def _judged(self) -> Performance | None:
        if not ending.is_judged(self._session):
            return None
        self._judging.follow(self._match)
        self._judging.wait()
        performance = self._judging.performance
        assert performance is not None
        ending.record_performance(self._library, self._match, performance)
        return performance

    def _tell_performance(self, performance: Performance) -> None:
        text = PerformanceText(self._match, performance, self._session.humans)
        self._io.say(f"{text.title}.")
        for row in text.ledger():
            self._io.say(f"  {row.label}: {row.figure}, {row.meaning}.")
        self._io.say(text.summary(), text.turning_point())
        lesson = text.costliest_plan()
        if lesson:
            self._io.say(lesson)

    def _offer_choices(self, performance: Performance | None) -> Match | None:
        offered = {rematch.word: rematch for rematch in rematches(self._match, self._library)}
        words = [f"{word} ({rematch.label.lower()})" for word, rematch in offered.items()]
        while True:
            self._io.say(f"Type {', '.join([*words, _REVIEW])} or quit.")
            answer = self._io.ask().strip().lower()
            if answer in offered:
                return offered[answer].begin()
            if answer == _REVIEW:
                self._review(performance)
            elif is_quit(answer) or (answer and not self._io.is_terminal):
                return None  # a script that has moves left over ends with the game

    def _review(self, performance: Performance | None) -> None:
        session = self._session
        review = Review(self._match, session.viewer, session.humans)
        scenario = self._match.game.scenario
        blocks = [
            *ending.score_by_turn(session),
            *findings.luck_blocks(scenario, findings.luck_of_sides(scenario, session.journal)),
        ]
        self._io.say(*(block_text(block) for block in blocks))
        if performance:
            turn_word = review.progress(0).turn_word
            for mistake in performance.mistakes()[:_MOST_MISTAKES]:
                self._io.say(f"{turn_word} {mistake.turn}, the {scenario.side(mistake.side).people}.")
                label = label_for_played(mistake, self._session.humans)
                notes = comparison_notes(mistake, reasons_for(self._match.game, mistake), label)
                self._io.say(*(f"  {block_text(note)}" for note in notes))
        if session.advice_refusal is None:
            self._io.say("For the whole analysis, run maproom report on this game's save.")
