"""The menu of guided starts, here or on a club server."""

from collections.abc import Awaitable, Callable
from functools import partial

from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.session.guided_starts import guided_titles
from maproom.tui.widgets.menu import Choice

_ABOUT = "Play against a gentle opponent, with a lesson at each step. Start at the top if Maproom is new to you."


def guided_menu(start: Callable[[str], Awaitable[None]]) -> Dialog:
    """`start` is given the id of the one that is chosen."""
    choices = [Choice("", title, partial(start, start_id)) for start_id, title in guided_titles().items()]
    return Dialog("Learn which game?", choices, _ABOUT)
