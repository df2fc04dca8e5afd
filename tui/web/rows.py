"""An event's games and players as short rows, since a phone has no room for the printouts' grids."""

from typing import NamedTuple

from maproom.core.engine.user_text import folded
from maproom.core.tournament import own_games, standings
from maproom.core.tournament.book import Player, PlayerId, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.render.plain_text import sentence


class Score(NamedTuple):
    side_name: str
    vp: int


class Seat(NamedTuple):
    """A game, as one of its players sees it."""

    table: Table
    side_name: str
    opponent: str
    result: str
    """Such as "Won 8-1"; "" until there is one."""


class Whereabouts(NamedTuple):
    """Where a player is to play, and what they have played."""

    player: Player
    name: str
    seats: list[Seat]
    why_no_seat: str
    earlier: list[Seat]
    bye_rounds: list[int]
    standing: standings.Standing


def players_named(tournament: Tournament, search: str = "") -> list[Player]:
    """Returns the players in whose name each word is found, whatever its case and accents; sorted by name."""
    names = {player.id: folded(tournament.names[player.id]) for player in tournament.book.players}
    words = folded(search).split()
    found = [player for player in tournament.book.players if all(word in names[player.id] for word in words)]
    return sorted(found, key=lambda player: names[player.id])


def live_numbers(tournament: Tournament) -> dict[PlayerId, list[int]]:
    """Returns the numbers of each seated player's tables."""
    numbers: dict[PlayerId, list[int]] = {}
    for table in tournament.live_tables:
        for player_id in table.seats.values():
            numbers.setdefault(player_id, []).append(table.number)
    return numbers


def whereabouts(tournament: Tournament, player: Player) -> Whereabouts:
    tables = [table for table in tournament.book.tables if player.id in table.seats.values()]
    live = [_seat(tournament, table, player) for table in tables if tournament.is_live(table)]
    earlier = [_seat(tournament, table, player) for table in tables if table.outcome and not tournament.is_live(table)]
    standing = next(standing for standing in standings.standings(tournament) if standing.player.id == player.id)
    byes = [round_.number for round_ in tournament.closed_rounds if player.id in round_.byes]
    why_no_seat = sentence(own_games.why_no_game(tournament, player))
    return Whereabouts(player, tournament.names[player.id], live, why_no_seat, earlier[::-1], byes, standing)


def _seat(tournament: Tournament, table: Table, player: Player) -> Seat:
    side = own_games.seat_of(table, player)
    result = ""
    if table.outcome:
        verb = {side: "Won", None: "Drew"}.get(table.outcome.winner, "Lost")
        if side in table.outcome.forfeited:
            verb = "Forfeited"
        points = standings.game_points(tournament.campaign.scoring, table, table.outcome)
        result = f"{verb} {points[side]}-{points[table.other_side(side)]}" if points else verb
    return Seat(table, tournament.side_name(side), tournament.names[table.opponent_of(side)], result)


def scores(tournament: Tournament, score: dict[str, int]) -> list[Score]:
    return [Score(tournament.side_name(side), score.get(side, 0)) for side in tournament.sides]
