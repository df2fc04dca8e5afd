"""Starting and stopping the event's site from the console."""

import asyncio
from functools import partial
from urllib.parse import urlsplit

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.site_address import SiteAddress, site_address
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.web.listening import DEFAULT_PORT, EVERY_ADDRESS, LOOPBACK, Listening
from maproom.tui.web.process import SiteProcess
from maproom.tui.widgets.menu import Action, Choice

_QUESTION = (
    "May the room's network see the site? Anyone on it could then read the players' names, the pairings, "
    "the standings and the map. Battle plans stay secret."
)
_PORT_ROW = Row("port", "Port", limit=5)
_ADDRESS_ROW = Row("address", "Phones open")
_ADDRESS_NOTE = "Leave the second blank to use this computer's address on the network."


class SiteSwitch:
    """Holds the site that this console has started, if it has."""

    def __init__(self, opened: OpenTournament) -> None:
        self._opened = opened
        self._process: SiteProcess | None = None
        self._listening = Listening(port=_last_port(opened))

    async def show_menu(self) -> None:
        """Raises MaproomError on a club server that has no site, since a member may not open a port."""
        opened = self._opened
        address = site_address(opened.file.path)
        if self._process and self._process.is_running:
            choices = [Choice("b", "Back"), Choice("s", "Stop the site", self._stop_and_say)]
            await opened.show(Dialog("The site", choices, f"It is at {self._process.url} until this console closes."))
        elif address and address.is_running:
            opened.show_notice(f"The site is at {address.url}, and is run from elsewhere.")
        elif opened.user.login:
            raise MaproomError("only the server's owner can start its site, with maproom serve --web")
        else:
            await self._offer_to_start()

    def stop(self) -> None:
        if self._process:
            self._process.stop()
            self._process = None

    async def _offer_to_start(self) -> None:
        opened = self._opened
        choices = [
            Choice("b", "Back"),
            Choice("y", "Yes: start it for the room", opened.showing_errors(partial(self._start, EVERY_ADDRESS))),
            Choice("t", "No: start it for this computer", opened.showing_errors(partial(self._start, LOOPBACK))),
            Choice("a", f"Address and port ({self._listening.port})", self._edit_address),
        ]
        await opened.show(Dialog("The site for phones", choices, _QUESTION))

    async def _edit_address(self) -> None:
        def submit(values: Values) -> Action:
            port = values[_PORT_ROW.id].strip() or str(DEFAULT_PORT)
            if not port.isdecimal():
                raise MaproomError("a port is a number")
            listening = Listening(port=int(port), address=values[_ADDRESS_ROW.id].strip())
            listening.url(DEFAULT_PORT)  # which refuses what is no address
            self._listening = listening
            return self._offer_to_start

        values = {_PORT_ROW.id: str(self._listening.port), _ADDRESS_ROW.id: self._listening.address}
        rows = [_PORT_ROW, _ADDRESS_ROW]
        await self._opened.show(Form("The site's address", rows, submit, values=values, note=_ADDRESS_NOTE))

    async def _start(self, host: str) -> None:
        self.stop()
        self._opened.show_notice("Starting the site…")
        listening = self._listening._replace(host=host)
        self._process = await asyncio.to_thread(SiteProcess, self._opened.file.path, listening, is_silent=True)
        url = self._process.url
        if host == EVERY_ADDRESS and SiteAddress(url, is_running=True).is_loopback:
            self._opened.show_notice("This computer is on no network. Join the room's, and start the site again.")
        else:
            self._opened.show_notice(f"The site is at {url} and its QR code is on the wall.")

    async def _stop_and_say(self) -> None:
        await asyncio.to_thread(self.stop)
        self._opened.show_notice("The site has stopped.")


def _last_port(opened: OpenTournament) -> int:
    """Slips may have been printed with it."""
    address = site_address(opened.file.path)
    port = urlsplit(address.url).port if address else None
    return port or DEFAULT_PORT
