"""A form: rows of typed text and of choices, with a note below."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widget import Widget

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import NAME_LIMIT
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import NARROW_WIDTH, CellGrid, Line, clipped, justified
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.box import SCROLL_KEYS, Box
from maproom.tui.screens.dialogs.option_search import RANDOM_KEY, find_number, find_option
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.field import Field
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.menu import Action
from maproom.tui.widgets.page import Page, paragraph

Values = dict[str, str]
"""What each row holds, by the row's id."""

_MOST_ROWS_SHOWN = 12
_FEWEST_ROWS_SHOWN = 3
_LINES_AROUND_ROWS = 12  # the frame, the note and the keys
_MOST_OPTIONS_UNCOUNTED = 9
_LABEL_PADDING = 3
_ARROWS_WIDTH = 5
_SEARCH_SECONDS = 3  # after so long a pause, a letter starts a new search


class Row(NamedTuple):
    id: str
    label: str
    options: Mapping[str, str] | None = None
    """Each value, and how it reads. Without any, the row takes typed text."""
    limit: int = NAME_LIMIT
    """The most characters that may be typed."""
    note: str = ""
    """Shown in place of the form's note, while the cursor is on this row."""
    explain: Callable[[str], str] | None = None
    """Says what one value means, above the note."""
    is_number: bool = False
    """Whether the options are the numbers from 0 up, so that one can be typed, or picked at random."""

    @property
    def most(self) -> int:
        """The highest value of a number."""
        return len(self.options or ()) - 1


class Form(MaproomScreen, ModalScreen[None]):
    """The rows are drawn on one canvas, and a single field is laid over whichever is being typed in."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("down,tab", "step(1)"),
            ("up,shift+tab", "step(-1)"),
            ("right", "change(1)"),
            ("left", "change(-1)"),
            ("backspace", "leave"),
            ("enter", "submit"),
            ("escape", "close"),
            *SCROLL_KEYS,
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
        """`rows` and `note` may be functions of the values so far. The cursor starts on row number `at`.

        `submit` refuses with a MaproomError, or returns what to do once the form has closed.
        """
        super().__init__()
        self._heading = title
        self._rows_for = rows
        self._submit = submit
        self._note = note
        self._verb = verb
        self._at = at
        self._values = dict(values or {})
        self._chosen = dict(self._values)
        """What was given or chosen. Any other row shows its first option, whatever it showed before."""
        self._letters = ""
        """What has been typed so far, to find one of this row's options."""
        self._last_key_at = 0.0
        self._field = Field(0)
        self._update_rows()

    def compose(self) -> ComposeResult:
        with Box(self._heading):
            yield Canvas(self._paint_rows, id="rows")
            yield self._field
            yield Page(paragraph(""))
            yield from self.compose_below_note()
            yield Canvas(self._paint_keys, id="keys")

    def compose_below_note(self) -> Iterator[Widget]:
        yield from ()

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        """A shorter window shows fewer rows."""
        place_in_text = self._field.cursor_position
        self._keep_typed_text()
        self._show()
        self._field.cursor_position = place_in_text

    # Keys

    @property
    def takes_text(self) -> bool:
        return True

    def take_text(self, text: str) -> None:
        if self._row.options is None:
            self._field.add(text)
        elif self._row.is_number:
            self._choose_by_digits(text)
        else:
            self._choose_by_letters(text, self._row.options)

    async def take_key(self, event: events.Key) -> None:
        if event.time - self._last_key_at > _SEARCH_SECONDS:
            self._letters = ""
        self._last_key_at = event.time
        if event.key == "backspace" and self._letters:
            self._letters = self._letters[:-1]
            if self._row.is_number:
                self._choose(self._letters or "0")
            return
        if not event.is_printable:
            self._letters = ""
        await super().take_key(event)

    def on_click(self, event: events.Click) -> None:
        rows = self.query_one("#rows").region
        line = event.screen_y - rows.y
        if rows.contains_point(event.screen_offset) and line < self._most_rows_shown:
            self.run_between_keys(partial(self._go_to_row, self._first_shown + line))

    async def _go_to_row(self, number: int) -> None:
        if number != self._at and number < len(self._rows):
            self._letters = ""
            self.action_step(number - self._at)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In typed text, the keys for these two actions are the field's own."""
        return action not in ("change", "leave") or self._row.options is not None

    def action_step(self, by: int) -> None:
        self._keep_typed_text()
        self._at = (self._at + by) % len(self._rows)
        self._show()

    def action_change(self, by: int) -> None:
        options = list(self._row.options or ())
        place = options.index(self._values[self._row.id])
        self._choose(options[(place + by) % len(options)])

    def action_scroll(self, pages: int) -> None:
        self.query_one(Box).scroll_text(pages)

    async def action_leave(self) -> None:
        await self.action_close()

    async def action_submit(self) -> None:
        self._keep_typed_text()
        try:
            then = self._submit({row.id: self._values[row.id] for row in self._rows})
        except MaproomError as error:
            self.query_one(Page).show(paragraph(sentence(str(error)), palette.TONES["warning"]))
            return
        await self.action_close()
        if then:
            await then()

    # Values

    @property
    def _row(self) -> Row:
        return self._rows[self._at]

    def _choose(self, value: str) -> None:
        self._values[self._row.id] = value
        self._chosen[self._row.id] = value
        self._show()

    def _choose_by_letters(self, text: str, options: Mapping[str, str]) -> None:
        self._letters, value = find_option(options, self._values[self._row.id], self._letters, text)
        self._choose(value)

    def _choose_by_digits(self, text: str) -> None:
        self._letters, value = find_number(self._row.most, self._values[self._row.id], self._letters, text)
        self._choose(value)

    def follow_typed_text(self) -> None:
        """Makes the rows afresh for the text as it stands. The cursor keeps to its row, and its place in the text."""
        row = self._row
        if row.options is not None or self._values[row.id] == self._field.value:
            return
        place_in_text = self._field.cursor_position
        self._keep_typed_text()
        self._update_rows()
        self._at = self._rows.index(row)
        self._show()
        self._field.cursor_position = place_in_text

    def _keep_typed_text(self) -> None:
        if self._row.options is None:
            self._values[self._row.id] = self._field.value

    def _update_rows(self) -> None:
        """One choice may change the rows that follow it."""
        self._rows = self._rows_for(self._values) if callable(self._rows_for) else self._rows_for
        for row in self._rows:
            if not row.options:
                self._values.setdefault(row.id, "")
            elif self._chosen.get(row.id) in row.options:
                self._values[row.id] = self._chosen[row.id]
            else:
                self._values[row.id] = next(iter(row.options))
        self._at = min(self._at, len(self._rows) - 1)

    # Drawing

    @property
    def _most_rows_shown(self) -> int:
        return max(min(self.app.size.height - _LINES_AROUND_ROWS, _MOST_ROWS_SHOWN), _FEWEST_ROWS_SHOWN)

    @property
    def _first_shown(self) -> int:
        """The row at the top, so that the cursor keeps to the middle of a long form."""
        return max(0, min(self._at - self._most_rows_shown // 2, len(self._rows) - self._most_rows_shown))

    @property
    def _label_width(self) -> int:
        return max(cell_len(row.label) for row in self._rows) + _LABEL_PADDING

    def _show(self) -> None:
        self._update_rows()
        self._place_field()
        self.query_one("#rows").styles.height = min(len(self._rows), self._most_rows_shown) + 1
        self.query_one(Page).show(self._note_lines)
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _place_field(self) -> None:
        field = self._field
        field.display = self._row.options is None
        if not field.display:
            self.set_focus(None)
            return
        field.hold(self._values[self._row.id], self._row.limit)
        field.styles.offset = (self._label_width, self._at - self._first_shown)
        field.styles.margin = (0, self._label_width + 1, 0, 0)
        self.set_focus(field)

    def _note_lines(self, width: int) -> list[Line]:
        row = self._row
        explanation = row.explain(self._values[row.id]) if row.explain else ""
        return [
            *paragraph(self._choice_if_cut_short())(width),
            *paragraph(explanation)(width),
            *paragraph(self._present_note(), palette.QUIET)(width),
        ]

    def _choice_if_cut_short(self) -> str:
        """The option under the cursor, if it is too long for its row."""
        if not self._row.options:
            return ""
        text = self._row.options[self._values[self._row.id]]
        width = self.query_one("#rows").size.width
        return text if width and cell_len(text) > self._value_width(width) else ""

    def _value_width(self, width: int) -> int:
        return width - self._label_width - _ARROWS_WIDTH

    def _present_note(self) -> str:
        if self._row.note:
            return self._row.note
        return self._note(self._values) if callable(self._note) else self._note

    def _paint_rows(self, width: int, height: int) -> CellGrid:
        after_last_shown = self._first_shown + self._most_rows_shown
        lines = [self._line_for(row, width) for row in self._rows[self._first_shown : after_last_shown]]
        if after_last_shown < len(self._rows):
            lines.append([(" ▼ more", palette.KEY)])
        return CellGrid.of(lines, width, height)

    def _line_for(self, row: Row, width: int) -> Line:
        has_cursor = row is self._row
        label = justified([(f" {row.label}", palette.KEY if has_cursor else palette.QUIET)], [], self._label_width)
        value = self._values[row.id]
        whole_text = row.options[value] if row.options else value
        if not (has_cursor and row.options):
            return [*label, (clipped(f" {whole_text}", width - self._label_width), palette.TEXT)]
        text = clipped(whole_text, self._value_width(width))
        if len(row.options) == 1:
            return [*label, (f" {text}", palette.CURSOR)]
        text = f"◄ {text} ►"
        if row.is_number:
            return [*label, (text, palette.CURSOR), (f"  0 to {row.most}", palette.QUIET)]
        if len(row.options) > _MOST_OPTIONS_UNCOUNTED:
            count = f" {list(row.options).index(value) + 1}/{len(row.options)}"
            if self._label_width + cell_len(text + count) <= width:
                text += count
        return [*label, (text, palette.CURSOR)]

    def _paint_keys(self, width: int, height: int) -> CellGrid:
        keys = []
        is_crowded = self.app.size.width < NARROW_WIDTH and self._row.options
        if len(self._rows) > 1 and not is_crowded:
            keys.append(("↑↓", "row"))
        if self._row.options:
            keys.append(("←→", "change"))
        if self._row.is_number:
            keys += [("0-9", "type"), (RANDOM_KEY, "random")]
        keys += [("enter", self._verb), ("esc", "back")]
        return CellGrid.of([key_line(keys, width)], width, height)
