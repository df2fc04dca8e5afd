"""What the club offers besides its games. The lobby's menu and line mode both list these."""

from typing import NamedTuple

from maproom.tui.server.session.member import ClubUser


class MenuEntry(NamedTuple):
    id: str
    """One word, which is typed in line mode."""
    key: str
    label: str
    """In up to 34 cells, so that it fits a phone."""
    is_for_organisers: bool = False


_ENTRIES = (
    MenuEntry("ladder", "l", "Ladder"),
    MenuEntry("record", "r", "Your ratings and games"),
    MenuEntry("solo", "o", "Your record against the computer"),
    MenuEntry("finished", "f", "Every finished game"),
    MenuEntry("puzzles", "p", "The daily puzzle, and others"),
    MenuEntry("guided", "a", "Guided games: learn by playing"),
    MenuEntry("notices", "n", "Notices: be told of your move"),
    MenuEntry("computers", "c", "My computers"),
    MenuEntry("settings", "s", "Settings"),
    MenuEntry("lines", "t", "Line mode, for screen readers"),
    MenuEntry("invite", "i", "Invite a friend", is_for_organisers=True),
    MenuEntry("members", "u", "Members", is_for_organisers=True),
    MenuEntry("event", "e", "Begin an event", is_for_organisers=True),
)


def entries_for(user: ClubUser) -> list[MenuEntry]:
    return [entry for entry in _ENTRIES if user.is_organiser or not entry.is_for_organisers]
