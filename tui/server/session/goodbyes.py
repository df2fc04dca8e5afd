"""Why a member's visit ends, as they are told it."""

from maproom.core.engine.english import counted
from maproom.tui.server.session.member import ClubUser

GOODBYE = "Goodbye. Your moves are saved."


def idle_goodbye(idle_minutes: float) -> str:
    return f"No key was pressed for {counted(idle_minutes, 'minute')}. Your moves are saved."


def access_goodbye(user: ClubUser) -> str | None:
    """Returns None unless the member has lost their access, or a role that they were using, or the club is restored."""
    if user.club_folder.has_been_restored():
        return "The club has been restored from a backup. Please connect again."
    if not user.is_admitted:
        return "The club has changed your access."
    if user.was_demoted:
        return "The club has changed your access. You may connect again."
    return None
