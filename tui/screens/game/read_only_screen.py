"""The base of the screens whose position is there to be looked at, and not played."""

from functools import partial

from maproom.tui.screens.dialogs.reader import Reader
from maproom.tui.screens.game.help_pages import help_pages, key_list
from maproom.tui.screens.game.position_screen import PositionScreen


class ReadOnlyScreen(PositionScreen):
    async def action_read(self, page: str) -> None:
        """Opens the game's help, without what it says of making moves."""
        pages = help_pages(self.selection, self.game_layout, self.user.display_options, keys=())
        del pages["Now"]
        pages["Keys"] = partial(key_list, self.KEYS)
        await self.navigator.show(Reader("Help", pages, page))
