"""The screens on which a member turns their notices on and off, and tests them."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.notices.addresses import ADDRESS_LIMIT
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.notice_settings import NoticeSettings
from maproom.tui.widgets.menu import Action, Choice
from maproom.tui.widgets.page import Page, paragraph

_SERVICE = "service"
_ADDRESS = "address"
_POLL_SECONDS = 0.5


async def show_notices(navigator: Navigator, user: ClubUser) -> None:
    await navigator.show(NoticesDialog(NoticeSettings(user.club_folder, user.login)))


class NoticesDialog(Dialog):
    """Its text follows a test on its way."""

    def __init__(self, settings: NoticeSettings) -> None:
        self._settings = settings
        self._status = settings.status(int(time.time()))
        self._services = settings.services()
        choices = [Choice("b", "Back")]
        if settings.subscription:
            choices.append(Choice("t", "Send me a test", partial(self._do_and_reopen, self._send_test)))
            if self._services:
                choices.append(Choice("c", "Change where they go", self._show_form))
            choices.append(Choice("o", "Turn them off", partial(self._do_and_reopen, settings.turn_off)))
        elif self._services:
            choices.append(Choice("o", "Turn them on", self._show_form))
        super().__init__("Notices", choices, self._status)

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._follow_status)

    def _follow_status(self) -> None:
        with suppress(MaproomError):  # the member's next choice says what is wrong
            status = self._settings.status(int(time.time()))
            if status != self._status:
                self._status = status
                self.query_one(Page).show(paragraph(status))

    def _send_test(self) -> None:
        self._settings.send_test(int(time.time()))

    async def _do_and_reopen(self, change: Callable[[], None] = lambda: None) -> None:
        try:
            change()
            await self.navigator.show(NoticesDialog(self._settings))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))

    async def _show_form(self) -> None:
        services = self._services

        def note(values: Values) -> str:
            kind = services[values[_SERVICE]]
            return f"Give your {kind.noun}, such as {kind.example}. {kind.advice}"

        def submit(values: Values) -> Action:
            self._settings.turn_on(values[_SERVICE], values[_ADDRESS])
            return self._do_and_reopen

        rows = [Row(_SERVICE, "By", {name: name for name in services}), Row(_ADDRESS, "To", limit=ADDRESS_LIMIT)]
        present = self._settings.subscription
        values = {_SERVICE: present.service, _ADDRESS: present.address} if present else {}
        first_row = 0 if len(services) > 1 else 1
        await self.navigator.show(Form("Notices", rows, submit, values=values, note=note, at=first_row))
