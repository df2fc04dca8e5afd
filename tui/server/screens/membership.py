"""Draws the pages for a member's computers, and for an organiser's invitations and members."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from maproom.core.engine.errors import MaproomError
from maproom.tui.screens.base import bind
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.screens.line_to_copy import LineToCopy
from maproom.tui.server.session import membership_pages
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.menu_page import MenuPage, OpenPage, Option
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice


class _PageDialog(Dialog):
    """Esc goes back a page, as its first choice does."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("escape,backspace", "choose('b')")])


async def show_computers(navigator: Navigator, user: ClubUser) -> None:
    await _show(navigator, membership_pages.computers_page(user))


async def show_invitations(navigator: Navigator, user: ClubUser) -> None:
    await _show(navigator, membership_pages.invitations_page(user))


async def show_members(navigator: Navigator, user: ClubUser) -> None:
    await _show(navigator, membership_pages.members_page(user))


async def _show(navigator: Navigator, page: MenuPage) -> None:
    go_back = partial(_open, navigator, page.back) if page.back else None

    async def choose(place: int) -> None:
        await _choose(navigator, page, page.options[place])

    if page.to_copy:
        await navigator.show(LineToCopy(page.title, page.to_copy, page.text, go_back))
    elif page.headings:
        items = [Item(option.cells, place) for place, option in enumerate(page.options)]
        await navigator.show(Finder(page.title, page.headings, items, choose))
    else:
        choices = [
            Choice(option.key, _label(option), partial(choose, place)) for place, option in enumerate(page.options)
        ]
        await navigator.show(_PageDialog(page.title, [Choice("b", "Back", go_back), *choices], page.text, "wide"))


def _label(option: Option) -> str:
    """One that has no key is set in line with those that have."""
    return option.label if option.key else f"-  {option.label}"


async def _choose(navigator: Navigator, page: MenuPage, option: Option) -> None:
    run = partial(_open, navigator, option.run, page)
    if option.question:
        choices = [Choice("b", "No, go back", partial(_show, navigator, page)), Choice("y", "Yes", run)]
        await navigator.show(_PageDialog("Are you sure?", choices, option.question, "wide"))
    else:
        await run()


async def _open(navigator: Navigator, open_page: OpenPage, if_refused: MenuPage | None = None) -> None:
    try:
        await _show(navigator, open_page())
    except MaproomError as error:
        if if_refused:
            await _show(navigator, if_refused)
        await navigator.show(error_dialog(error))
