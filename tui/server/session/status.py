"""`ssh HOST status`, the one command that the server answers: what waits for a member."""

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import GameSummary
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.server.session import clock_text
from maproom.tui.server.session.game_actions import call_to_act
from maproom.tui.server.session.member import ClubUser

_STATUS = "status"


def answer_command(club_folder: ClubFolder, member: str, command: str, now: int) -> str:
    """Raises MaproomError for any command but `status`."""
    if command.strip() != _STATUS:
        raise MaproomError(f"this server runs no commands but {_STATUS}: to play, connect with ssh alone")
    return "\n".join(_status_lines(ClubUser(club_folder, member, DisplayOptions()), now))


def _status_lines(user: ClubUser, now: int) -> list[str]:
    """Returns a line for each game that waits for them, the longest awaited first, and then for each invitation."""
    games = []
    invitations = []
    for game in reversed(user.club_folder.games.index.unfinished_of(user.login)):
        summary = game.summary
        to_decide = call_to_act(user, game, now)
        name = f"{summary.scenario.name} against {series(_opponents(summary, user.login))}"
        if summary.awaited == user.login:
            games.append(_move_line(name, summary, to_decide, now))
        elif to_decide:
            games.append(f"Your decision: {name}, as {to_decide}.")
        elif user.login in summary.company.invited.values():
            invitations.append(_invitation_line(summary))
    return [printable(line) for line in games + _event_lines(user) + invitations] or ["No game is waiting for you."]


def _event_lines(user: ClubUser) -> list[str]:
    lines = []
    for entry in user.library.tournaments():
        if entry.summary and not entry.is_backup:
            waits = [wait for wait in entry.summary.awaited_members if wait.login == user.login]
            lines += [f"Your move: {entry.summary.name}, with {wait.opponent}: {wait.call}." for wait in waits]
    return lines


def _move_line(name: str, summary: GameSummary, to_decide: str, now: int) -> str:
    waiting = f"waiting {clock_text.waited(summary.waiting_since, now)}"
    parts = [name, waiting, clock_text.time_left(summary.company, now), to_decide]
    return f"Your move: {', '.join(part for part in parts if part)}."


def _invitation_line(summary: GameSummary) -> str:
    clock_name = clock_text.clock_name(summary.company)
    clock = f" ({clock_name})" if clock_name else ""
    kind = "Invitation to a rematch" if summary.company.rematch_of else "Invitation"
    return f"{kind}: {summary.scenario.name}, from {summary.company.host}{clock}."


def _opponents(summary: GameSummary, member: str) -> list[str]:
    company = summary.company
    names = []
    for side in summary.sides:
        if summary.seats.get(side, HUMAN) == HUMAN:
            names.append(company.players.get(side) or company.invited.get(side) or "an open seat")
        else:
            names.append("the computer")
    return [name for name in dict.fromkeys(names) if name != member]
