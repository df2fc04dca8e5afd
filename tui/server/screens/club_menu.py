"""The club's menu, and the screen that each of its entries opens."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.tui.screens import navigation
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.guided_menu import guided_menu
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.screens import club_record, membership, new_game, tournaments
from maproom.tui.server.screens.notices import show_notices
from maproom.tui.server.session.club_menu import entries_for
from maproom.tui.server.session.member import ClubUser
from maproom.tui.widgets.menu import Action, Choice

Show = Callable[[Navigator, ClubUser], Awaitable[None]]
"""Opens a screen, or raises a MaproomError that says why not."""

_ABOUT_LINE_MODE = (
    "The club and its games as sentences and typed words, now and at each login. Typing screen brings you back."
)


async def show_club_menu(navigator: Navigator, user: ClubUser) -> None:
    choices = [Choice("b", "Back")]
    for entry in entries_for(user):
        choices.append(Choice(entry.key, entry.label, partial(show_entry, navigator, user, entry.id)))
    await navigator.show(Dialog("The club", choices))


async def show_entry(navigator: Navigator, user: ClubUser, entry_id: str) -> None:
    await _or_show_refusal(navigator, partial(_SCREENS[entry_id], navigator, user))


async def _or_show_refusal(navigator: Navigator, action: Action) -> None:
    try:
        await action()
    except MaproomError as error:
        await navigator.show(error_dialog(error))


async def _show_guided_games(navigator: Navigator, user: ClubUser) -> None:
    async def start(start_id: str) -> None:
        await _or_show_refusal(navigator, partial(new_game.start_guided_game, navigator, user, start_id))

    await navigator.show(guided_menu(start))


async def _show_settings(navigator: Navigator, user: ClubUser) -> None:
    await navigator.go(navigation.ChangeSettings())


async def _show_line_mode(navigator: Navigator, user: ClubUser) -> None:
    async def switch() -> None:
        user.change_settings(replace(user.settings, line_mode=True))
        await navigator.go(navigation.Quit())  # the visit then goes on in lines

    choices = [Choice("b", "Back"), Choice("y", "Yes, use line mode", partial(_or_show_refusal, navigator, switch))]
    await navigator.show(Dialog("Line mode", choices, _ABOUT_LINE_MODE))


async def _show_new_tournament(navigator: Navigator, user: ClubUser) -> None:
    await tournaments.new_tournament(navigator)


_SCREENS: dict[str, Show] = {
    "ladder": club_record.show_ladder,
    "record": club_record.show_own_page,
    "solo": club_record.show_solo_record,
    "finished": club_record.show_finished_games,
    "puzzles": club_record.show_puzzles,
    "guided": _show_guided_games,
    "notices": show_notices,
    "computers": membership.show_computers,
    "invite": membership.show_invitations,
    "members": membership.show_members,
    "settings": _show_settings,
    "lines": _show_line_mode,
    "event": _show_new_tournament,
}
