"""The club's memory in lines: its ladders, a member's record, and the finished games."""

from pathlib import Path

from maproom.core.analysis.record import Record
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.server.linemode.words import numbered
from maproom.tui.server.session import club_record, result_text
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.record_text import record_lines
from maproom.tui.session.thinking import think

_GAMES_READ_OUT = 5
_PLACES_READ_OUT = 10


def read_ladders(user: ClubUser, io: LineIO, word: str) -> None:
    """Says the top of each and the member's own place or, for the word "all", every place."""
    ladders = club_record.ladders(user)
    if not ladders:
        io.say(club_record.NO_LADDER)
    for ladder in ladders:
        rows = ladder.rows
        if word.lower() != "all":
            rows = [row for row in rows if row.place <= _PLACES_READ_OUT or row.member == user.login]
        io.say(f"{ladder.name}.", *(f"  {row.sentence}" for row in rows))
        if len(rows) < len(ladder.rows):
            io.say(f"  Type ladder all for all {len(ladder.rows)} places.")


def read_record(user: ClubUser, io: LineIO, name: str) -> None:
    """Says another member's standing and the head-to-head or, with no name, the user's own record."""
    member = _members_named(user, name or user.login)[0]
    io.say(*club_record.member_lines(user, member))


def read_solo_record(user: ClubUser, io: LineIO) -> None:
    games = think(user.library.record_keeper().judged_games)
    io.say(*record_lines(Record(games), _GAMES_READ_OUT))


def choose_finished_game(user: ClubUser, io: LineIO, names: str) -> Path | None:
    """Reads out the games of those members, or of all, a page at a time. Returns any that is to be opened."""
    members = _members_named(user, names)
    number = 1
    while True:
        page = club_record.games_page(user, members, number, _GAMES_READ_OUT)
        if not page.results:
            io.say(club_record.NO_GAMES)
            return None
        for place, result in enumerate(page.results, 1):
            io.say(f"  {place}. {result_text.description(user.club_folder.results, result)}")
        more = ", more for older ones" if page.number < page.pages else ""
        io.say(f"Type a number for that game's log and report{more}, or back.")
        answer = io.ask().strip().lower()
        if not answer or io.means_leave(answer):
            return None
        if answer != "more":
            return user.club_folder.games.index.path_of(numbered(page.results, answer, "game").id)
        number += 1


def _members_named(user: ClubUser, names: str) -> list[str]:
    members = names.lower().split()
    if len(members) > 2:
        raise MaproomError("name one member, or two")
    for member in members:
        if member not in (user.login, *user.club_logins) and not user.club_folder.results.count(member):
            raise MaproomError(f"there is no member {quoted(member)}")
    return members
