"""Fits the stories that go with a turn's battles into the rows that are left, the weightiest first."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.scene import Heading, Note, Story
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter

_ROWS_KEPT_FOR_MOVES = 2  # the map shows them too


class Fitted(NamedTuple):
    lines: list[list[Line]]
    """For each story; none for one that is left out."""
    is_whole: bool
    """Whether every story is told in full."""
    lacks_news: bool


class Dispatches:
    """A story with a card is a battle, and one with a fate is in the headlines, so neither needs a row here."""

    def __init__(self, stories: Sequence[Story], typesetter: Typesetter, width: int) -> None:
        self._stories = stories
        self._told = [number for number, story in enumerate(stories) if not story.card]
        self._full = {number: typesetter.blocks([stories[number].line], width) for number in self._told}
        self._brief = {
            number: min(self._full[number], typesetter.blocks([_in_brief(stories[number])], width), key=len)
            for number in self._told
        }

    @property
    def rows_needed(self) -> int:
        """For the news in brief, a few of the moves, and the row that offers the rest."""
        news = _count([self._brief[number] for number in self._of_weight("news")])
        moves = _count([self._brief[number] for number in self._of_weight("move")])
        return min(news + min(moves, _ROWS_KEPT_FOR_MOVES) + 1, _count(list(self._full.values())))

    def fitted(self, rows: int) -> Fitted:
        """Unless all fit in full, one of the rows is left free, to offer the rest."""
        if _count(list(self._full.values())) <= rows:
            return Fitted(self._in_order(self._full), is_whole=True, lacks_news=False)
        shown: dict[int, list[Line]] = {}

        def add(numbers: Sequence[int], form: dict[int, list[Line]]) -> None:
            for number in numbers:
                if _count(list({**shown, number: form[number]}.values())) >= rows:
                    return
                shown[number] = form[number]

        news, moves, minor = self._of_weight("news"), self._of_weight("move"), self._of_weight("minor")
        add([*news, *moves], self._brief)
        if len(shown) == len(news) + len(moves):
            add([*news, *moves], self._full)
            add(minor, self._brief)
        return Fitted(self._in_order(shown), is_whole=False, lacks_news=any(number not in shown for number in news))

    def _of_weight(self, weight: str) -> list[int]:
        """No heading, since the stories under it may be left out."""
        stories = {number: self._stories[number] for number in self._told}
        return [
            number
            for number, story in stories.items()
            if story.weight == weight and not story.fate and not story.is_heading
        ]

    def _in_order(self, lines: dict[int, list[Line]]) -> list[list[Line]]:
        return [lines.get(number, []) for number in range(len(self._stories))]


def _in_brief(story: Story) -> Note | Heading:
    return replace(story.line, text=story.brief or story.line.text)


def _count(paragraphs: Sequence[list[Line]]) -> int:
    return sum(map(len, paragraphs))
