"""The list of the choices that are not on the map."""

from rich.cells import cell_len

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, justified
from maproom.tui.render.typeset import heading, wrap
from maproom.tui.screens.game.selection import Selection

_FRAME_ROWS = 2  # the heading, and the rule under the list
_INDENT = "  "  # for the later lines of a long option
_SHORT_LIST = 3  # options, while the cursor is on the map


def choice_list(selection: Selection, switch_key: str, width: int, height: int) -> list[Line]:
    """The options round the cursor. It keeps short while the cursor is on the map, from where `switch_key` leads."""
    picker = selection.picker
    if picker is None or selection.mode != "pick" or selection.is_rolling or selection.proposed:
        return []
    options = picker.listed
    if not options:
        return []

    cursor_row = 0
    rows = max(height - _FRAME_ROWS, 1)
    if picker.cursor in options:
        cursor_row = options.index(picker.cursor)
        title = f"Choose: {cursor_row + 1} of {len(options)}" if len(options) > rows else "Choose"
    elif picker.cursor:
        # Leaving out just one option would not be worth it.
        wanted_rows = len(options) if len(options) == _SHORT_LIST + 1 else _SHORT_LIST
        rows = min(height - 1, wanted_rows)
        title = f"Or press {switch_key}: {len(options)} more"
    else:
        title = "Pick with the arrows"

    first = max(0, min(cursor_row - rows // 2, len(options) - rows))
    lines = [heading(title, width)]
    for option in options[first : first + rows]:
        lines += _option_lines(selection.label(option), width, is_picked=option == picker.cursor)
    lines.append([("─" * width, palette.FAINT)])
    return lines


def _option_lines(label: str, width: int, *, is_picked: bool) -> list[Line]:
    pointer = "►" if is_picked else " "
    style = palette.CURSOR if is_picked else palette.TEXT
    if cell_len(label) < width:
        texts = [pointer + label]
    else:
        first, *rest = wrap(label, width - len(_INDENT))
        texts = [pointer + first, *(_INDENT + text for text in rest)]
    return [justified([(text, style)], [], width, style) for text in texts]
