"""A form: rows of typed text and of choices, with a note below."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import folded
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped, spread
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import paragraph
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.field import Field
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.menu import Action
from maproom.tui.widgets.page import Page

Values = dict[str, str]

_MOST_ROWS = 12
_FEW = 9  # choices that need no count


class Row(NamedTuple):
    label: str
    options: Mapping[str, str] | None = None
    """Each value, and how it reads. Without any, the row takes typed text."""
    limit: int = 60
    note: str = ""
    """Shown in place of the form's, while the cursor is on this row."""


class Form(MaproomScreen, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("down,tab", "step(1)"),
            ("up,shift+tab", "step(-1)"),
            ("right", "change(1)"),
            ("left", "change(-1)"),
            ("backspace", "leave"),
            ("enter", "submit"),
            ("escape", "close"),
        ]
    )

    def __init__(
        self,
        title: str,
        rows: Sequence[Row] | Callable[[Values], Sequence[Row]],
        submit: Callable[[Values], Action | None],
        *,
        values: Mapping[str, str] | None = None,
        note: str | Callable[[Values], str] = "",
        verb: str = "save",
        at: int = 0,
    ) -> None:
        """Values are keyed by label. `submit` refuses with an error, or returns what to do once the form has closed."""
        super().__init__()
        self._heading, self._layout, self._submit, self._note, self._verb = title, rows, submit, note, verb
        self._values, self._at = dict(values or {}), at
        self._wished = dict(self._values)
        """What was given or chosen. Any other row shows its first option, whatever it showed before."""
        self._settle()

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Text(self._heading)
            yield Canvas(self._paint, id="rows")
            yield Field(0)
            yield Page(paragraph(""))
            yield Canvas(self._keys, id="keys")

    def on_mount(self) -> None:
        self._show()

    def typing(self, text: str) -> None:
        """On a row of choices, a letter picks the next that starts with it."""
        options = list((self._row.options or {}).items())
        here = [value for value, _ in options].index(self._values[self._row.label])
        for value, reads in (*options[here + 1 :], *options[: here + 1]):
            if text == " " or folded(reads).removeprefix("the ").startswith(folded(text)):
                self._values[self._row.label] = self._wished[self._row.label] = value
                break
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In typed text, these keys are the field's own."""
        return action not in ("change", "leave") or self._row.options is not None

    def action_step(self, by: int) -> None:
        self._keep()
        self._at = (self._at + by) % len(self._rows)
        self._show()

    def action_change(self, by: int) -> None:
        values, label = list(self._row.options or ()), self._row.label
        self._values[label] = self._wished[label] = values[(values.index(self._values[label]) + by) % len(values)]
        self._show()

    async def action_leave(self) -> None:
        await self.action_close()

    async def action_submit(self) -> None:
        self._keep()
        try:
            then = self._submit({row.label: self._values[row.label] for row in self._rows})
        except MaproomError as error:
            self.query_one(Page).show(paragraph(sentence(str(error)), palette.TONES["warning"]))
            return
        await self.action_close()
        if then:
            await then()

    @property
    def _row(self) -> Row:
        return self._rows[self._at]

    @property
    def _top(self) -> int:
        return max(0, min(self._at - _MOST_ROWS // 2, len(self._rows) - _MOST_ROWS))

    @property
    def _indent(self) -> int:
        return max(cell_len(row.label) for row in self._rows) + 3

    def _keep(self) -> None:
        if self._row.options is None:
            self._values[self._row.label] = self.query_one(Field).value

    def _settle(self) -> None:
        """One choice may change the rows that follow it."""
        self._rows = self._layout(self._values) if callable(self._layout) else self._layout
        for label, options, *_ in self._rows:
            if options:
                wish = self._wished.get(label)
                self._values[label] = wish if wish is not None and wish in options else next(iter(options))
            self._values.setdefault(label, "")
        self._at = min(self._at, len(self._rows) - 1)

    def _show(self) -> None:
        self._settle()
        field, row = self.query_one(Field), self._row
        field.display = row.options is None
        if field.display:
            field.hold(self._values[row.label], row.limit)
            field.styles.offset = (self._indent, self._at - self._top)
            field.styles.margin = (0, self._indent + 1, 0, 0)
        self.set_focus(field if field.display else None)
        self.query_one("#rows").styles.height = min(len(self._rows), _MOST_ROWS) + 1
        self.query_one(Page).show(
            paragraph(row.note or (self._note(self._values) if callable(self._note) else self._note), palette.QUIET)
        )
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _paint(self, width: int, height: int) -> CellGrid:
        lines: list[Line] = []
        for row in self._rows:
            value = self._values[row.label]
            reads = clipped(row.options[value] if row.options else value, width - self._indent - 5)
            if row.options is None or len(row.options) == 1:
                reads = f" {reads}"
            else:
                place = f" {[*row.options].index(value) + 1}/{len(row.options)}" * (len(row.options) > _FEW)
                reads = f"◄ {reads} ►{place}" if row is self._row else f" {reads}"
            label = spread([(f" {row.label}", palette.KEY if row is self._row else palette.QUIET)], [], self._indent)
            lines.append([*label, (reads, palette.CURSOR if row is self._row and row.options else palette.TEXT)])
        shown = lines[self._top : self._top + _MOST_ROWS]
        more = [[(" ▼ more", palette.KEY)]] * (self._top + _MOST_ROWS < len(lines))
        return CellGrid.of([*shown, *more], width, height)

    def _keys(self, width: int, height: int) -> CellGrid:
        keys = [*[("↑↓", "row")] * (len(self._rows) > 1), *[("←→", "change")] * bool(self._row.options)]
        return CellGrid.of([key_line([*keys, ("enter", self._verb), ("esc", "back")], width)], width, height)
