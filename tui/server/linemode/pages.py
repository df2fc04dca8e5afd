"""Reads out pages of options, such as a member's computers or the club's members, and follows the member's choices."""

from maproom.core.engine.errors import MaproomError
from maproom.tui.linemode.menu import Choice, choose
from maproom.tui.render.plain_text import sentence
from maproom.tui.server.linemode.member_io import MemberIO
from maproom.tui.server.linemode.words import say_paragraphs
from maproom.tui.server.session.menu_page import MenuPage, Option


def follow_pages(first: MenuPage, io: MemberIO) -> None:
    """Goes from page to page, until the member goes back from one that leads to the lobby."""
    page: MenuPage | None = first
    while page:
        say_paragraphs(io, f"{page.title}.\n{page.text}")
        if page.to_copy:
            io.say_unbroken(page.to_copy)
        if not page.options:
            return  # or the next page would be read out over a line that is to be copied
        page = _next_page(page, io)


def _next_page(page: MenuPage, io: MemberIO) -> MenuPage | None:
    choices: list[Choice[Option | None]] = [Choice(option.label, option) for option in page.options]
    try:
        option = choose(io, "Choose one.", [*choices, Choice("Back", None)])
    except EOFError:
        return None
    if option is None:
        return page.back() if page.back else None
    if option.question and not io.confirms(option.question):
        return page
    try:
        return option.run()
    except MaproomError as error:
        io.say(sentence(str(error)))
        return page
