"""Shows each of a guided game's lessons once, as a page among the reports."""

from collections.abc import Collection, Container, Iterable

from maproom.core.display import lessons
from maproom.core.display.journal import Report
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Note
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Lesson


class LessonReader:
    def __init__(self, presenter: AnyPresenter) -> None:
        self._presenter = presenter
        self.current: Lesson | None = None
        """The lesson that is on the screen."""
        self._opened_at = 0
        self._read_at: dict[Lesson, int] = {}
        """How many plies had been played when each was read."""

    def open(self, match: Match, readers: Collection[Side]) -> None:
        """Takes as read the lessons that went with the readers' earlier choices."""
        self._read_at = lessons.first_met(match, self._presenter, readers) | self._read_at

    def due(self, match: Match) -> list[Lesson]:
        """Those that go with the choice now to be made. One that is shown once stays with the choice that it met."""
        plies = len(match.plies)
        fitting = lessons.due(match, self._presenter)
        return [lesson for lesson in fitting if not lesson.is_shown_once or self._read_at.get(lesson, plies) == plies]

    def open_next(self, due: Iterable[Lesson], plies: int, spaces: Container[str]) -> Report | None:
        """The first of the lessons that is still unread, as a report on the position after that many plies."""
        for lesson in due:
            if lesson not in self._read_at:
                self.current = lesson
                self._opened_at = plies
                card = Card(lesson.title, tuple(Note(line) for line in lesson.text.splitlines()))
                highlighted = tuple(space for space in lesson.spaces if space in spaces)
                return Report((), card, plies, (plies, 0), highlighted)
        return None

    def finish(self) -> None:
        """Marks the current lesson, if there is one, as read."""
        if self.current is not None:
            self._read_at[self.current] = self._opened_at

    def close(self) -> None:
        self.current = None
