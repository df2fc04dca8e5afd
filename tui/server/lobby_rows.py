"""What the lobby lists for one member, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.engine.match import HUMAN
from maproom.saves.club.games import Posted, Posting
from maproom.saves.storage.library import LibraryEntry

HEADINGS = ("Game", "Players", "Stands at", "")
HELP = """\
Enter plays one of your games, joins one with a free seat, or watches any other. w only watches.

n sets up a game: against the computer, against a member whom you invite, or with a seat open to anyone. f starts a \
guided first game, and s has your settings.

Leave whenever you like. Every move is saved, and a game can go on for days. A bell rings when it is your move, and c \
in a game chats."""

_GROUPS = ("Your move", "Invitations", "Your other games", "Events", "Open seats", "To watch", "Finished")


class Notice(NamedTuple):
    group: str
    cells: tuple[str, str, str, str]
    thing: Posted | LibraryEntry

    @property
    def calls(self) -> bool:
        """Whether it waits on the member."""
        return self.group in _GROUPS[:2]


def rows(member: str, games: Sequence[Posted], events: Sequence[LibraryEntry]) -> list[Notice]:
    notices = [
        Notice(group, (game.posting.scenario.name, _players(game.posting), game.posting.progress, note), game)
        for game in games
        for group, note in [_standing(member, game.posting)]
        if group
    ]
    notices += (
        Notice("Events", (listing.name or "", listing.scenario.name, listing.progress, ""), tournament)
        for tournament in events
        if (listing := tournament.listing) and tournament.path.suffix != ".bak"
    )
    return sorted(notices, key=lambda notice: _GROUPS.index(notice.group))


def verbs(member: str, posting: Posting) -> tuple[str, str]:
    """What Enter does with a game, and what x does."""
    company = posting.company
    if company.side_of(member):
        alone = len(company.players) == 1
        return ("look", "delete") if posting.finished else ("play", "delete" if alone else "resign")
    if company.seats_for(member, posting.seats):
        return "join", "decline" * (member in company.invited.values())
    return "watch", ""


def _players(posting: Posting) -> str:
    company = posting.company
    return " v ".join(
        company.players.get(side) or (f"({company.invited.get(side, 'open')})" if player == HUMAN else player)
        for side in posting.sides
        for player in [posting.seats.get(side, HUMAN)]
    )


def _standing(member: str, posting: Posting) -> tuple[str, str]:
    """Its group, empty if the member has no business with it; and a word on it."""
    company, mover = posting.company, posting.to_move or ""
    side = company.side_of(member)
    if posting.finished:
        resigned = f"{company.players.get(company.resigned)} resigned" if company.resigned else ""
        return "Finished" * (side is not None and member not in company.gone), resigned
    waits_for = company.players.get(mover) or company.invited.get(mover) or "a player"
    if side:
        # The computer moves only while a player is at the table.
        mine = mover == side or posting.seats.get(mover) != HUMAN
        return ("Your move", "") if mine else ("Your other games", f"for {waits_for}")
    if company.seats_for(member, posting.seats):
        return ("Invitations", f"from {company.host}") if member in company.invited.values() else ("Open seats", "")
    return "To watch", ""
