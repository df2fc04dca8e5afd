"""Shows each of a guided game's lessons once, as a page among the reports."""

from collections.abc import Container, Iterable

from maproom.core.display.journal import Report
from maproom.core.display.scene import Card, Note
from maproom.core.engine.scenario import Lesson


class LessonReader:
    def __init__(self) -> None:
        self.current: Lesson | None = None
        """The lesson that is on the screen."""
        self._finished: set[Lesson] = set()

    def open_next(self, due: Iterable[Lesson], plies: int, spaces: Container[str]) -> Report | None:
        """The first of the lessons that is still unread, as a report on the position after that many plies."""
        for lesson in due:
            if lesson not in self._finished:
                self.current = lesson
                card = Card(lesson.title, tuple(Note(line) for line in lesson.text.splitlines()))
                highlighted = tuple(space for space in lesson.spaces if space in spaces)
                return Report((), card, plies, (plies, 0), highlighted)
        return None

    def finish(self) -> None:
        """Marks the current lesson, if there is one, as read."""
        if self.current is not None:
            self._finished.add(self.current)

    def close(self) -> None:
        self.current = None
