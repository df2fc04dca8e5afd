"""A few words and some options, each of which leads to another page. The screens and line mode both draw these."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

OpenPage = Callable[[], "MenuPage"]
"""Does something, and returns the page to show next. Raises MaproomError if it is refused."""


class Option(NamedTuple):
    key: str
    """A letter, or nothing for one of a list."""
    label: str
    run: OpenPage
    question: str = ""
    """If there is one, it must be answered with yes before `run` is called."""
    cells: tuple[str, ...] = ()
    """The label again, under the page's `headings`."""


class MenuPage(NamedTuple):
    title: str
    text: str
    options: Sequence[Option] = ()
    back: OpenPage | None = None
    """None leads to the lobby."""
    to_copy: str = ""
    """A line that must not be broken."""
    headings: tuple[str, ...] = ()
    """For a page whose options are the rows of a table."""
