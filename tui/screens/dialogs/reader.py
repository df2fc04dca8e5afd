"""Pages to read, with a tab for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.page import Page, PageContent, paragraph
from maproom.tui.widgets.tab_bar import tab_bar

_READ_FROM_THE_END = "Log"


@dataclass(frozen=True)
class EmptyPage:
    """Stands for a page with nothing on it. It has a tab only if it was asked for by name, and then says why."""

    reason: str

    def __call__(self, width: int) -> Sequence[Line]:
        return paragraph(self.reason, palette.QUIET)(width)


class Reader(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("right,tab", "turn(1)"),
            ("left,shift+tab", "turn(-1)"),
            ("escape,backspace,enter,q,question_mark", "close"),
        ]
    )

    def __init__(self, title: str, pages: Mapping[str, PageContent], first: str | None = None) -> None:
        super().__init__()
        self._heading = title
        self._pages = {name: page for name, page in pages.items() if name == first or not isinstance(page, EmptyPage)}
        self._open = first or next(iter(self._pages))

    def compose(self) -> ComposeResult:
        yield Canvas(self._tabs, id="tabs")
        yield Page(self._pages[self._open], at_end=self._open == _READ_FROM_THE_END)
        yield KeyLine([("←→", "other pages"), ("↑↓ space", "scroll"), ("esc", "back")])

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))

    def action_turn(self, by: int) -> None:
        names = list(self._pages)
        self._open = names[(names.index(self._open) + by) % len(names)]
        self.query_one(Page).show(self._pages[self._open], at_end=self._open == _READ_FROM_THE_END)
        self.query_one("#tabs", Canvas).repaint()

    def _tabs(self, width: int, height: int) -> CellGrid:
        return tab_bar(self._heading, list(self._pages), self._open, width)
