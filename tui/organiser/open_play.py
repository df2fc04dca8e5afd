"""The dialogs that start a game in open play."""

from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import open_play
from maproom.core.tournament.book import PlayerId, Seats
from maproom.tui.organiser.map import open_map_if_waiting
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.pickers import pick_two_players
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice


async def start_game(opened: OpenTournament) -> None:
    """Asks who is playing, and on which sides. Raises MaproomError if no game can start now."""
    refusal = open_play.start_refusal(opened.tournament)
    if refusal:
        raise MaproomError(refusal)
    await pick_two_players(
        opened, "Who is playing?", lambda first: f"Who does {first} play?", partial(_settle_sides, opened)
    )


async def _settle_sides(opened: OpenTournament, first: PlayerId, second: PlayerId) -> None:
    """Starts the game, after asking who takes which side if the players' own sides don't decide it."""
    tournament = opened.tournament
    proposed = open_play.choose_seats(tournament, first, second)
    own_side = tournament.player(first).side
    if own_side != tournament.player(second).side:
        start = _start_action(opened, proposed)
        await start()
        return

    other_sides = [side for side in tournament.match.game.sides if side != own_side]
    enemy = other_sides[-1]

    def label(seats: Seats) -> str:
        return f"{tournament.names[seats[enemy]]} plays {tournament.side_name(enemy)}"

    proposed_label = label(proposed)
    if own_side:
        question = f"Both are {tournament.side_name(own_side)}, so they roll for who plays the enemy."
        if tournament.book.settings.dice == "seeded":
            proposed_label += " (as rolled)"
    else:
        question = "Neither has a side."
    swapped = dict(zip(proposed, reversed(proposed.values()), strict=True))
    choices = [
        Choice("", proposed_label, _start_action(opened, proposed)),
        Choice("", label(swapped), _start_action(opened, swapped)),
    ]
    await opened.show(Dialog("Sides", choices, question, classes="wide"))


def _start_action(opened: OpenTournament, seats: Seats) -> Action:
    return opened.action_for(
        lambda tournament: open_play.start(tournament, seats), then=partial(open_map_if_waiting, opened)
    )
