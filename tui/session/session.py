"""A match being played at this keyboard. The screen and line mode both drive one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Self

from maproom.core.computer import advice_refusal, advise, suggest
from maproom.core.display import journal, lessons
from maproom.core.display.journal import Bookmark, JournalEntry, Pace, Report
from maproom.core.display.scene import Card, Note
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, Move, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Lesson
from maproom.core.registry import presenter_for
from maproom.saves.storage.library import Library
from maproom.saves.storage.save_file import SaveError, SaveFile, StaleSave
from maproom.tui.session.thinking import think, within


class Session(ABC):
    """A match as it is seen and played from one keyboard. `match` changes only once the change is on disk."""

    def __init__(self, match: Match) -> None:
        self.presenter = presenter_for(match.game)
        self.places = {area.id: area.name for area in self.presenter.map.areas}
        self.report: Report | None = None
        self._read: Bookmark = (0, 0)
        self._seated: Side | None = None
        """Of players with secrets, the one who has the keyboard."""
        self._left_off: dict[Side, Bookmark] = {}
        self._pace: Pace = "steady"
        self._taught: set[Lesson] = set()
        self._lesson: Lesson | None = None
        """The one that is being read."""
        self._load(match)

    @abstractmethod
    def _make(self, move: Move) -> None:
        """Saves a move, and adopts the match that comes of it."""

    @abstractmethod
    def _take_back(self) -> None: ...

    @abstractmethod
    def follow(self) -> bool:
        """Catches up with moves made elsewhere, and says whether there were any."""

    @property
    def can_undo(self) -> bool:
        return not self.next_player and self.match.undo_refusal(self._undoer) is None

    @property
    def _undoer(self) -> Side | None:
        return self.viewer if len(self.humans) == 1 or self.secretive else None

    @property
    def waiting(self) -> str | None:
        """Why no move can be made here now, if it is not for the computer's or the game's end."""
        return "the keyboard has yet to be passed on" if self.next_player else None

    @property
    def secretive(self) -> bool:
        """Whether players who have secrets from each other share this keyboard."""
        return self.match.game.has_secrets and len(self.humans) > 1

    @property
    def next_player(self) -> Side | None:
        """The side that the keyboard must be passed to, before anything of theirs is shown."""
        mover = self.match.to_move
        return mover if self.secretive and mover in self.humans and mover != self._seated else None

    @property
    def hand_over(self) -> str:
        return f"Pass the keyboard to the {self.match.game.scenario.side(self.next_player or '').people}"

    @property
    def humans(self) -> list[Side]:
        """The sides that are played at this keyboard."""
        return [side for side, player in self.match.seats.items() if player == HUMAN]

    @property
    def viewer(self) -> Side | None:
        """The side whose eyes the screen has: a spectator's, between the moves of several players."""
        if len(self.humans) == 1:
            return self.humans[0]
        if self.secretive:
            return self._seated
        return self.match.to_move if self.match.to_move in self.humans else None

    @property
    def computer(self) -> str | None:
        """The level of the computer player whose move it is."""
        player = self.match.seats.get(self.match.to_move or CHANCE, HUMAN)
        return None if player == HUMAN else player

    def view(self) -> Any:
        """The position that goes with what is being read, which may be behind the match."""
        return self.match.view(self.viewer, self.report.plies if self.report else None)

    def log(self) -> list[JournalEntry]:
        """The journal as far as it has been read, so that it gives no report away."""
        if self.report is None:
            return self.journal
        return self.journal[: journal.place_in(self.journal, self.report.end)]

    @property
    def lessons(self) -> list[Lesson]:
        """Those that go with the choice to be made here."""
        return [] if self.computer or self.waiting else lessons.due(self.match, self.presenter)

    def keep_pace(self, pace: Pace) -> None:
        self._pace = pace
        if pace != "steady":
            self._find_report()

    def outcome(self) -> str:
        """A word to a lone player, to go before the verdict."""
        result = self.match.result
        if result is None or result.winner is None or len(self.humans) != 1:
            return ""
        return "You win: " if result.winner in self.humans else "You lose: "

    def check(self, text: str) -> Move:
        """The move that the text means, if it may be made from the keyboard now."""
        if self.computer:
            raise IllegalMove("it is the computer's move")
        if self.waiting:
            raise IllegalMove(self.waiting)
        if self.report:
            raise IllegalMove("there are reports to read first")
        return self.match.check(text)

    def play(self, text: str) -> Move:
        move = self.check(text)
        self._make(move)
        return move

    @property
    def advice_refusal(self) -> str | None:
        """Why the computer may not help here."""
        return advice_refusal(self.match.game.scenario.game)

    def think(self, level: str) -> Move:
        """The computer's move. Like `advise`, it is slow enough to be run in a thread."""
        return think(lambda: suggest(self.match, level, within()))

    def advise(self) -> Sequence[Move]:
        if self.advice_refusal:
            raise MaproomError(self.advice_refusal)
        if not self.computer and self.waiting:
            raise MaproomError(self.waiting)
        return think(lambda: advise(self.match, within()))

    def play_for_computer(self, move: Move) -> None:
        self._make(move)

    def undo(self) -> Move:
        """Returns the move that was taken back."""
        if self.secretive and self._seated is None:
            raise IllegalMove("undo stops where the keyboard is passed on")
        before = self.match
        self._take_back()
        return before.plies[len(self.match.plies)].move

    def turn_page(self) -> None:
        if self.report:
            self._read, self._briefed = self.report.end, True
            self._taught.update(filter(None, [self._lesson]))
            self._find_report()

    def skip_reports(self) -> None:
        """A lesson is not a report: it is skipped only when it is the page being read."""
        self.turn_page()
        while self.report and not self._lesson:
            self.turn_page()

    def take_keyboard(self) -> None:
        """The next player sits down, and reads on from where they left off."""
        if side := self.next_player:
            self._seated = side
            self._open_journal()
            if side in self._left_off:
                self._read, self._briefed = self._left_off[side], True
                self._find_report()

    @property
    def _readers(self) -> list[Side]:
        """The sides that the reports are for."""
        return [side for side in self.humans if side == self._seated or not self.secretive]

    def _load(self, match: Match) -> None:
        self.match = match
        self._seated, self._left_off = None, {}
        self._open_journal()

    def _open_journal(self) -> None:
        match = self.match
        self.journal: list[JournalEntry] = journal.write_journal(match, self.presenter, self.viewer, self._readers)
        chosen = journal.last_choice(match, self._readers)
        self._briefed = chosen is not None or match.result is not None or bool(match.origin.moves)
        self._read = (chosen or 0, 0)
        if match.result or match.to_move == CHANCE:
            self._read = (len(match.plies), 0)
        self._find_report()

    def _adopt(self, match: Match) -> None:
        viewer, old = self.viewer, self.match
        pairs = enumerate(zip(old.plies, match.plies, strict=False))
        kept = next((index for index, (a, b) in pairs if a.move != b.move), min(len(old.plies), len(match.plies)))
        if kept < len(old.plies):
            self._read = (kept, 0)
        self.match = match
        if self._seated and self.next_player:
            self._left_off[self._seated], self._seated = self._read, None
        kept = kept if viewer == self.viewer else 0
        self.journal = self.journal[: journal.place_in(self.journal, (kept, 0))]
        self.journal += journal.write_journal(match, self.presenter, self.viewer, self._readers, kept)
        self._find_report()

    def _find_report(self) -> None:
        self._lesson = None
        if not self._readers:
            self.report = None  # a spectator sees it as it happens
        elif self._briefed:
            self.report = self._next_report() or self._next_lesson()
        else:
            self.report = Report((), self._briefing(), 0, self._read)

    def _next_report(self) -> Report | None:
        others = bool(self.computer or self.waiting) and self.match.to_move != CHANCE
        while report := journal.next_report(self.journal, self._read, more_to_come=others):
            if report.is_shown_at(self._pace):
                return report
            self._read = report.end
        return None

    def _next_lesson(self) -> Report | None:
        self._lesson = lesson = next((each for each in self.lessons if each not in self._taught), None)
        if lesson is None:
            return None
        card, plies = Card(lesson.title, tuple(map(Note, lesson.text.splitlines()))), len(self.match.plies)
        return Report((), card, plies, (plies, 0), tuple(filter(self.places.__contains__, lesson.spaces)))

    def _briefing(self) -> Card:
        scenario = self.match.game.scenario
        if len(self._readers) != 1:
            return Card("Briefing", (Note(scenario.about), Note("Take turns at the keyboard.")))
        side = scenario.side(self._readers[0])
        paragraphs = (Note(line) for line in side.briefing.splitlines())
        return Card("Briefing", (Note(f"You lead the {side.people}.", "strong", side.id), *paragraphs))


class SavedSession(Session):
    """A game with a save of its own."""

    def __init__(self, match: Match, file: SaveFile) -> None:
        self.file = file
        super().__init__(match)

    @classmethod
    def start(cls, library: Library, match: Match) -> Self:
        return cls(match, library.start(match))

    def follow(self) -> bool:
        with suppress(MaproomError):
            if self.file.changed() and (match := self._reread()) is not self.match:
                self._adopt(match)
                return True
        return False

    def _make(self, move: Move) -> None:
        self._advance(self.match.play(move))

    def _take_back(self) -> None:
        self._advance(self.match.undo(self._undoer))

    def _advance(self, match: Match) -> None:
        try:
            self.file.write(match)
        except StaleSave as error:
            self._load(self._reread())
            raise MaproomError(f"{error}, so that move was not made. This is the position now") from None
        except SaveError as error:
            raise MaproomError(f"the move was not made, as it can't be saved: {error.cause}") from None
        self._adopt(match)

    def _reread(self) -> Match:
        file = copy(self.file)
        match = file.read()
        if match.game.scenario != self.match.game.scenario:
            raise MaproomError("this game's file now holds another game. Save this one by name")
        self.file = file
        return match
