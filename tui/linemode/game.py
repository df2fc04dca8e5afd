"""Plays a game in line mode: says what has happened, asks for a line, and obeys it."""

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.saves.storage.library import Library
from maproom.tui.linemode.commands import Commands
from maproom.tui.linemode.ending import LineEnding
from maproom.tui.linemode.line_io import LineIO, is_quit
from maproom.tui.linemode.turns import LineTurns
from maproom.tui.render.plain_text import card_text, sentence
from maproom.tui.session.background_judge import BackgroundJudge
from maproom.tui.session.session import Session


class LineGame:
    """Drives a session by typed lines, as the game screen does by keys."""

    def __init__(self, session: Session, library: Library, io: LineIO) -> None:
        self._session = session
        self._library = library
        self._io = io
        self._judging = BackgroundJudge(session.match)
        self._turns = LineTurns(session, Commands(session, library, io), library.settings, io)
        # Piped input is a script, which expects every question that it has given no order for.
        session.has_default_orders = io.is_terminal

    def run(self) -> Match | None:
        """Plays until the game ends or the player quits. Returns any game that they ask to play next.

        Raises EOFError if the input ends, or if a player quits instead of taking the keyboard.
        """
        try:
            return self._play_to_end()
        finally:
            self._judging.stop()

    def _play_to_end(self) -> Match | None:
        session = self._session
        self._io.say(f"{session.match.game.scenario.name}. Type help for help, or quit. Every move is saved.")
        announced_plies = None
        while True:
            self._advance_to_decision()
            if session.match.result:
                return LineEnding(session, self._judging, self._library, self._io).run()
            if session.match.plies is not announced_plies:
                announced_plies = session.match.plies
                self._turns.announce_decision()
                self._judging.follow(session.match)
            line = self._io.ask()
            self._judging.give_way()
            if is_quit(line):
                return None
            try:
                self._turns.obey(line)
            except MaproomError as error:
                self._io.say(sentence(str(error)))

    def _advance_to_decision(self) -> None:
        """Passes the keyboard, reads out reports and lets the computer move, until a player has a choice."""
        session = self._session
        is_thought_announced = False
        while True:
            session.finish_needless_steps()
            if session.next_player:
                self._pass_keyboard()
            elif session.report:
                self._io.say(card_text(session.report.card))
                session.finish_report()
            elif session.computer_to_move:
                is_thought_announced = self._turns.play_for_computer(session.computer_to_move, is_thought_announced)
            else:
                return

    def _pass_keyboard(self) -> None:
        self._io.clear_screen()
        self._io.say(f"{self._session.hand_over_prompt}, and press Enter.")
        if is_quit(self._io.ask()):
            raise EOFError
        self._session.take_keyboard()
        self._turns.forget_warnings()
