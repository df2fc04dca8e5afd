"""The home menu of line mode."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from maproom.core.analysis.record import Record
from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import Library
from maproom.saves.storage.listing import LibraryEntry
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import Choice, choose, choose_key
from maproom.tui.linemode.new_game import ask_for_match
from maproom.tui.linemode.puzzle import solve_puzzles
from maproom.tui.render.plain_text import sentence
from maproom.tui.session.guided_starts import guided_titles
from maproom.tui.session.new_match import new_guided_game
from maproom.tui.session.puzzles.collection import Collection
from maproom.tui.session.puzzles.session import PuzzleSession
from maproom.tui.session.quick_game import QuickGame, next_quick_game
from maproom.tui.session.record_text import record_lines
from maproom.tui.session.save_summary import BACKUP_OFFER, RESTORE_LABEL, describe
from maproom.tui.session.saved import SavedSession

_Action = Callable[[], SavedSession | None]

_GAMES_READ_OUT = 10


class HomeMenu:
    """Lets the player start a game or load one."""

    def __init__(self, library: Library, io: LineIO) -> None:
        self._library = library
        self._io = io

    def choose_game(self) -> SavedSession | None:
        """Returns the game to play, or None for Quit. Raises EOFError if "quit" is typed or the input ends."""
        while True:
            actions = self._actions()
            try:
                action = choose(self._io, "Maproom.", actions)
                return action()
            except MaproomError as error:
                self._io.say(sentence(str(error)))

    def _actions(self) -> list[Choice[_Action]]:
        actions: list[Choice[_Action]] = []
        latest = self._library.to_continue()
        if latest:
            actions.append(Choice(f"Continue {_summary(latest)}", partial(self._open, latest.path)))
        quick_game = next_quick_game(self._library)
        actions += [
            Choice(f"Quick game: {quick_game.pairing}, {quick_game.terms}", partial(self._start, quick_game)),
            Choice("New game", self._start_new_game),
            Choice("Load a game", self._load_game),
            Choice("First game, guided", self._start_guided_game),
            Choice("Record", self._read_record),
            Choice("Puzzles", self._solve_puzzles),
            Choice("Quit", lambda: None),
        ]
        return actions

    def _start(self, quick_game: QuickGame) -> SavedSession:
        return SavedSession.start(self._library, quick_game.begin())

    def _read_record(self) -> SavedSession | None:
        """Reads it out, and goes back to the menu."""
        keeper = self._library.record_keeper()
        try:
            games = keeper.judged_games()
        except UnopenableFile as error:
            if not error.has_good_backup:
                raise
            self._offer_backup(error)
            games = keeper.judged_games()
        self._io.say(*record_lines(Record(games), _GAMES_READ_OUT))
        return self.choose_game()

    def _solve_puzzles(self) -> SavedSession | None:
        """Starts with the daily one, and goes back to the menu."""
        collection = Collection(self._library)
        solve_puzzles(PuzzleSession(collection, collection.open()), self._io)
        return self.choose_game()

    def _start_guided_game(self) -> SavedSession:
        start_id = choose_key(self._io, "Learn which game?", guided_titles())
        return SavedSession.start(self._library, new_guided_game(start_id))

    def _start_new_game(self) -> SavedSession:
        return SavedSession.start(self._library, ask_for_match(self._io, self._library))

    def _load_game(self) -> SavedSession:
        saves = [Choice(f"{_summary(save)}, {save.modified:%d %B %H:%M}", save.path) for save in self._library.games()]
        if not saves:
            raise MaproomError("there are no saved games yet")
        return self._open(choose(self._io, "Which game?", saves))

    def _open(self, path: Path) -> SavedSession:
        try:
            match, file = self._library.open(path)
        except UnopenableFile as error:
            if not error.has_good_backup:
                raise
            self._offer_backup(error)
            match, file = self._library.open(path)
        return SavedSession(match, file, self._library)

    def _offer_backup(self, error: UnopenableFile) -> None:
        """Restores the backup if the player agrees, and otherwise raises MaproomError."""
        self._io.say(sentence(error.problem))
        if not choose_key(self._io, BACKUP_OFFER, {False: "Back", True: RESTORE_LABEL}):
            raise MaproomError("it is left as it is")
        error.file.restore_backup()


def _summary(save: LibraryEntry) -> str:
    title, standing = describe(save)
    return f"{title}: {standing}"
