"""The tutor in line mode: its command, and its question before a blunder."""

from contextlib import suppress

from msgspec.structs import replace

from maproom.core.display.scene import Card
from maproom.core.engine.errors import MalformedMove, MaproomError
from maproom.core.engine.game import Move
from maproom.saves.storage.settings import SettingsFile
from maproom.tui.linemode.line_io import LineIO, is_quit
from maproom.tui.render.plain_text import card_text
from maproom.tui.session.plan_comparison import comparison_notes
from maproom.tui.session.session import Session
from maproom.tui.session.tutor import Blunder, Tutor

_QUESTION = "Type back, better to see that plan, or play to play on."


class LineTutor:
    def __init__(self, session: Session, settings_file: SettingsFile, io: LineIO) -> None:
        self._session = session
        self._settings_file = settings_file
        self._io = io
        self._tutor = Tutor(session)
        self._is_on = False
        with suppress(MaproomError):  # with a faulty file, the usual settings apply
            self._is_on = self._settings_file.read().tutor

    def switch(self, word: str) -> None:
        """The `tutor` command. It changes the stored setting; with no word, it only says how that stands."""
        if word:
            if word.lower() not in ("on", "off"):
                raise MalformedMove("type tutor on, or tutor off")
            is_on = word.lower() == "on"
            self._settings_file.write(replace(self._settings_file.read(), tutor=is_on))
            self._is_on = is_on
            self.prepare()
        self._io.say(self._tutor.status(is_on=self._is_on))

    def prepare(self) -> None:
        if self._is_on:
            self._tutor.prepare()

    def allows(self, *moves: Move) -> bool:
        """Whether to make legal moves. Before a blunder it asks, and raises EOFError if the player quits."""
        blunder = self._tutor.blunder(*moves) if self._is_on else None
        if blunder is None:
            return True
        self._session.note_assistance()
        self._io.say(f"Tutor: {' '.join(blunder.warning)}")
        return self._plays_on(blunder, ", ".join(moves))

    def _plays_on(self, blunder: Blunder, moves: str) -> bool:
        while True:
            self._io.say(_QUESTION)
            answer = self._io.ask().strip().lower()
            if is_quit(answer):
                raise EOFError
            if answer in ("play", "play on"):
                return True
            if answer in ("back", ""):
                self._io.say(f"Not played: {moves}.")
                return False
            if answer == "better":
                self._io.say(card_text(Card("Tutor", tuple(comparison_notes(blunder.plan, blunder.reasons, "Yours")))))
