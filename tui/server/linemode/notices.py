"""A member's notices in lines: where they go, a test, and turning them off."""

import time
from collections.abc import Callable
from functools import partial

from maproom.tui.linemode.line_io import LineIO
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.server.linemode.words import ask_for_text, say_paragraphs
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.notice_settings import NoticeSettings


def change_notices(user: ClubUser, io: LineIO) -> None:
    """Raises EOFError if the member goes back from a question, and MaproomError if a change is refused."""
    settings = NoticeSettings(user.club_folder, user.login)
    say_paragraphs(io, settings.status(int(time.time())))
    choices: list[Choice[Callable[[], None] | None]] = []
    for service in settings.services():
        choices.append(Choice(f"Get notices by {service}", partial(_turn_on, settings, service, io)))
    if settings.subscription:
        choices.append(Choice("Send a test", lambda: settings.send_test(int(time.time()))))
        choices.append(Choice("Turn notices off", settings.turn_off))
    if not choices:
        return
    change = choose(io, "Do what?", [*choices, Choice("Back", None)])
    if change:
        change()
        say_paragraphs(io, settings.status(int(time.time())))


def _turn_on(settings: NoticeSettings, service: str, io: LineIO) -> None:
    kind = settings.services()[service]
    settings.turn_on(service, ask_for_text(io, f"Type your {kind.noun}, such as {kind.example}. {kind.advice}".strip()))
