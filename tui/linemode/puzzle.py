"""Solves puzzles in line mode."""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import FINISH
from maproom.tui.linemode.commands import Command, Commands
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import card_text, sentence
from maproom.tui.session.puzzles.game_search import search_latest_games
from maproom.tui.session.puzzles.session import PuzzleSession

_WHAT_NEXT = {
    "planned": "Your plan is complete. Type done to have it judged, or undo.",
    "passed": "Type next, answer, again or quit.",
    "failed": "Type again, undo, answer, next or quit.",
    "answer": "Type next, again or quit.",
}


def solve_puzzles(session: PuzzleSession, io: LineIO) -> None:
    """Goes from one puzzle to the next until the player quits. Raises EOFError if the input ends."""
    io.say("Type help for help, or quit.")
    following: PuzzleSession | None = session
    while following:
        following = _LinePuzzle(following, io).run()


class _LinePuzzle(Commands):
    """The commands of a game, less those for advice and saving, and with a puzzle's own."""

    QUIT_HELP = "leave"

    _session: PuzzleSession

    def __init__(self, session: PuzzleSession, io: LineIO) -> None:
        super().__init__(session, session.collection.library, io)
        self._following: PuzzleSession | None = None
        self._commands |= {
            "again": Command(lambda _: session.try_again(), "go back to the start, and the goal"),
            "answer": Command(lambda _: session.show_answer(), "the best plan, and why"),
            "next": Command(self._next, "the next puzzle"),
        }
        for name in ("hint", "estimate", "save"):
            self._commands[name] = Command(self._refuse, "not in a puzzle")

    def run(self) -> PuzzleSession | None:
        """Returns the next puzzle, or None if the player quits."""
        session = self._session
        announced = None
        while self._following is None:
            if announced != (session.report, session.match):
                self._announce()
                announced = (session.report, session.match)
            line = self._io.ask()
            if self._io.means_leave(line):
                break
            try:
                self._obey(line)
            except MaproomError as error:
                self._io.say(sentence(str(error)))
        return self._following

    def _announce(self) -> None:
        session = self._session
        if session.report:
            self._io.say(card_text(session.report.card))
        if session.stage == "goal":
            session.finish_report()
            self._status("")
        if session.stage == "planning":
            people = session.match.game.scenario.side(session.humans[0]).people
            self._io.say(f"{people}: {self._presenter.prompt(session.view(), ())}")
            self.list_moves()
        else:
            self._io.say(_WHAT_NEXT[session.stage])

    def _obey(self, line: str) -> None:
        session = self._session
        first_word, _, rest = line.strip().partition(" ")
        command = self.find(first_word)
        if command:
            command.run(rest.strip())
        elif session.stage == "planned" and first_word.lower() == FINISH:
            session.judge()
        else:
            session.play(line)
            if session.is_finished_by_choice:
                session.judge()

    def _next(self, _: str) -> None:
        collection = self._session.collection
        search_latest_games(collection.library)
        self._following = PuzzleSession(collection, collection.open_next())

    def _refuse(self, _: str) -> None:
        raise MaproomError(f"{self._session.advice_refusal}, and is not saved")
