"""The ways from the lobby into a tournament."""

from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser import opening
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.limits import TOURNAMENT_LIMIT
from maproom.tui.server.screens.player_screen import PlayerScreen


async def new_tournament(navigator: Navigator) -> None:
    """Shows the form for a new tournament. Raises MaproomError unless the member may begin one."""
    user = navigator.user
    if not user.is_organiser:
        raise MaproomError("only an organiser can begin an event. The server's owner grants that role")
    if len(list(user.library.tournaments())) >= TOURNAMENT_LIMIT:
        raise MaproomError(f"this server holds {TOURNAMENT_LIMIT} events, which is its limit")
    await opening.new_tournament(navigator)


async def open_tournament(navigator: Navigator, path: Path) -> None:
    """Opens the console for an organiser, and their own page for anyone else. Raises SaveError if it can't."""
    file = TournamentFile(path)
    if navigator.user.is_organiser:
        await opening.open_console(navigator, file)
    else:
        await navigator.show_only(PlayerScreen(OpenTournament(navigator, file)))
