"""The list of the choices that are not on the map."""

from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped, spread
from maproom.tui.render.typeset import heading
from maproom.tui.screens.game.selection import Selection

_UNATTENDED_ROWS = 4


def choices(selection: Selection, key: str, width: int, height: int) -> list[Line]:
    """It keeps short while the cursor is on the map, from where `key` leads to it."""
    picker = selection.picker
    if picker is None or selection.mode != "pick" or selection.rolling or selection.proposed or not picker.listed:
        return []
    words = picker.listed
    if picker.cursor in words:
        at, rows = words.index(picker.cursor), max(height - 2, 1)
        title = "Choose" + f": {at + 1} of {len(words)}" * (len(words) > rows)
    elif not picker.cursor:
        at, rows, title = 0, max(height - 2, 1), "Pick with the arrows"
    else:
        at, rows = 0, min(height, _UNATTENDED_ROWS + (len(words) == _UNATTENDED_ROWS)) - 1
        title = f"Or press {key}: {len(words)} more"
    top = max(0, min(at - rows // 2, len(words) - rows))
    lines = [heading(title, width)]
    for word in words[top : top + rows]:
        mark, ink = ("►", palette.CURSOR) if word == picker.cursor else (" ", palette.TEXT)
        lines.append(spread([(mark + clipped(selection.label(word), width - 1), ink)], [], width, ink))
    return [*lines, [("─" * width, palette.FAINT)]]
