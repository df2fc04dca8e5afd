"""What a member is asked on opening a game in a window that is too narrow for its map."""

from textual.geometry import Size

from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice


def narrow_window_dialog(size: Size, play_in_lines: Action, show_map: Action) -> Dialog:
    text = (
        f"A map needs 80 columns by 24 rows, and this window has {size.width} by {size.height}. "
        "Turn your phone sideways or choose a smaller font, or play in lines of text."
    )
    choices = [Choice("l", "Play in lines", play_in_lines), Choice("m", "Show the map", show_map), Choice("b", "Back")]
    return Dialog("A narrow window", choices, text)
