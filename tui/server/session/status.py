"""`ssh HOST status`, the one command that the server answers: what waits for a member."""

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import GameSummary
from maproom.tui.server.session import clock_text

_STATUS = "status"


def answer_command(club_folder: ClubFolder, member: str, command: str, now: int) -> str:
    """Raises MaproomError for any command but `status`."""
    if command.strip() != _STATUS:
        raise MaproomError(f"this server runs no commands but {_STATUS}: to play, connect with ssh alone")
    return "\n".join(status_lines(club_folder, member, now))


def status_lines(club_folder: ClubFolder, member: str, now: int) -> list[str]:
    """Returns a line for each move that is theirs, the longest awaited first, and then one for each invitation."""
    moves = []
    invitations = []
    for game in reversed(club_folder.games.index.unfinished_of(member)):
        summary = game.summary
        if summary.awaited == member:
            moves.append(_move_line(summary, member, now))
        elif summary.company.side_of(member) is None:
            invitations.append(_invitation_line(summary))
    return [printable(line) for line in moves + invitations] or ["No game is waiting for you."]


def _move_line(summary: GameSummary, member: str, now: int) -> str:
    parts = [
        f"{summary.scenario.name} against {series(_opponents(summary, member))}",
        f"waiting {clock_text.waited(summary.waiting_since, now)}",
        clock_text.time_left(summary.company, now),
    ]
    return f"Your move: {', '.join(part for part in parts if part)}."


def _invitation_line(summary: GameSummary) -> str:
    clock_name = clock_text.clock_name(summary.company)
    clock = f" ({clock_name})" if clock_name else ""
    return f"Invitation: {summary.scenario.name}, from {summary.company.host}{clock}."


def _opponents(summary: GameSummary, member: str) -> list[str]:
    company = summary.company
    names = []
    for side in summary.sides:
        if summary.seats.get(side, HUMAN) == HUMAN:
            names.append(company.players.get(side) or company.invited.get(side) or "an open seat")
        else:
            names.append("the computer")
    return [name for name in dict.fromkeys(names) if name != member]
