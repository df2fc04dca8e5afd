"""Dialogs that pick a player or a battle from a list."""

from collections.abc import Awaitable, Callable
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import folded
from maproom.core.tournament.book import PlayerId
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser import tabs
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.widgets.listing import Item


async def pick_player(
    opened: OpenTournament,
    title: str,
    on_pick: Callable[[PlayerId], Awaitable[None]],
    *,
    excluding: PlayerId | None = None,
) -> None:
    """Offers the players who haven't dropped out. Those with no game come first."""

    async def pick(player_id: PlayerId) -> None:
        action = opened.showing_errors(partial(on_pick, player_id))
        await action()

    tournament = opened.tournament
    free = {player.id for player in tournament.waiting_players}
    players = [player for player in tournament.book.players if not player.dropped and player.id != excluding]
    players.sort(key=lambda player: (player.id not in free, folded(player.name)))
    rows = tabs.rows_for_players(tournament, players)
    await opened.show(Finder(title, rows.headings, rows.items, pick))


async def pick_two_players(
    opened: OpenTournament,
    first_title: str,
    second_title: Callable[[str], str],
    on_pick: Callable[[PlayerId, PlayerId], Awaitable[None]],
) -> None:
    """`second_title` is given the first player's name. Raises MaproomError if there aren't two players."""
    if sum(not player.dropped for player in opened.tournament.book.players) < 2:
        raise MaproomError("a game needs two players: a adds one")

    async def pick_second(first: PlayerId) -> None:
        title = second_title(opened.tournament.names[first])
        await pick_player(opened, title, partial(on_pick, first), excluding=first)

    await pick_player(opened, first_title, pick_second)


async def pick_battle(opened: OpenTournament, change: Callable[[Tournament, str], Tournament]) -> None:
    """Offers the open round's battles, and applies `change` with the key of the one that is picked."""
    round_ = opened.tournament.open_round
    fixtures = round_.fixtures if round_ else ()

    async def pick(number: int) -> None:
        action = opened.action_for(lambda tournament: change(tournament, fixtures[number].key))
        await action()

    items = [Item((fixture.title, fixture.vp), number) for number, fixture in enumerate(fixtures)]
    await opened.show(Finder("Which battle?", ("Battle", "VP"), items, pick))
