"""One player's private link, as text and as a QR code: for a player at the desk, or a member on their own page."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.tournament import private_links
from maproom.core.tournament.book import PlayerId
from maproom.saves.storage.site_address import SiteAddress, site_for_links
from maproom.saves.storage.tournament_file import new_link_secret
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.site_poster import poster_pages
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.menu import Choice

_FOOT_HEIGHT = 2


async def show_private_link(opened: OpenTournament, player_id: PlayerId, *, may_revoke: bool) -> None:
    """Raises MaproomError if the event has no site."""
    site = site_for_links(opened.file.path)
    opened.apply(lambda tournament: private_links.with_links(tournament, new_link_secret()))
    await opened.show(PrivateLinkScreen(opened, player_id, site, may_revoke=may_revoke))


class PrivateLinkScreen(MaproomScreen):
    """Fills the window, so that the player at the desk sees nothing else of the console."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("x", "revoke"), ("q,escape,backspace,enter", "close")])

    def __init__(self, opened: OpenTournament, player_id: PlayerId, site: SiteAddress, *, may_revoke: bool) -> None:
        super().__init__()
        self._opened = opened
        self._player_id = player_id
        self._player_name = opened.tournament.names[player_id]
        self._site = site
        self._may_revoke = may_revoke
        self._drawn_tournament = opened.tournament
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(self._is_outdated, self._catch_up)

    def _is_outdated(self) -> bool:
        return self._opened.may_have_changed() or self._drawn_tournament is not self._opened.tournament

    async def _catch_up(self) -> None:
        self._opened.reload()
        if self._player_id not in self._opened.tournament.players:
            await self.action_close()
            return
        self._drawn_tournament = self._opened.tournament
        self._canvas.repaint()

    async def action_revoke(self) -> None:
        if not self._may_revoke:
            return
        revoke = self._opened.action_for(
            lambda tournament: private_links.revoke(tournament, self._player_id, new_link_secret()), then=self._catch_up
        )
        choices = [Choice("b", "Back"), Choice("y", "Revoke it", revoke)]
        warning = f"It stops working at once, also on their printed slip. {self._player_name} gets a new one."
        await self._opened.show(Dialog("Revoke this link?", choices, warning))

    def _paint(self, width: int, height: int) -> CellGrid:
        link = self._site._replace(url=private_links.link_of(self._drawn_tournament, self._player_id, self._site.url))
        options = self._opened.user.display_options
        poster_height = max(height - _FOOT_HEIGHT, 1)
        poster, *_ = poster_pages(link, options, width, poster_height, heading=f"Private link: {self._player_name}")
        keys = [("x", "revoke"), ("q", "back")] if self._may_revoke else [("q", "back")]

        grid = CellGrid(width, height)
        grid.paste(0, 0, poster)
        grid.paste(0, poster_height, CellGrid.of([self._status(width), key_line(keys, width)], width, _FOOT_HEIGHT))
        return grid

    def _status(self, width: int) -> Line:
        if self._opened.notice:
            text, style = self._opened.notice
        elif not self._site.is_running:
            text, style = "The site is stopped. This is where it last was.", palette.TONES["warning"]
        else:
            text, style = "Anyone who has this link can act for this player.", palette.QUIET
        return [(clipped(f" {text}", width), style)]
