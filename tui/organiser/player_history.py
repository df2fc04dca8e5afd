"""The page that a player's row opens."""

from functools import partial

from maproom.core.display.scene import Note
from maproom.core.tournament import player_history
from maproom.core.tournament.book import PlayerId
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import roster, tabs
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.document import Document
from maproom.tui.widgets.listing import tabulated
from maproom.tui.widgets.menu import Choice


async def show_history(opened: OpenTournament, player_id: PlayerId) -> None:
    """Raises MaproomError if the player has been deleted."""
    tournament = opened.tournament
    player = tournament.player(player_id)
    choices = [
        Choice("enter", "edit", opened.showing_errors(partial(roster.edit_player, opened, player_id))),
        Choice("e", "more", opened.showing_errors(partial(roster.show_player_menu, opened, player_id))),
    ]
    await opened.show(Document(tournament.names[player.id], partial(_page, tournament, player_id), choices))


def _page(tournament: Tournament, player_id: PlayerId, width: int) -> list[Line]:
    typesetter = Typesetter(tournament.scenario)
    games = tabs.rows_for_grid(player_history.history(tournament, player_id))
    lines = [*typesetter.blocks(player_history.profile(tournament, player_id), width), []]
    if games.items:
        lines += tabulated(games.headings, games.items, width)
    else:
        lines += typesetter.blocks([Note("No games yet.", "quiet")], width)
    return [*lines, [], *typesetter.blocks(player_history.awards(tournament, player_id), width)]
