"""One player's own part in a tournament, for their page in the club and for their private link."""

from maproom.core.engine.game import Side
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.tournament import Tournament


def live_tables_of(tournament: Tournament, player: Player) -> list[Table]:
    return [table for table in tournament.live_tables if player.id in table.seats.values()]


def finished_tables_of(tournament: Tournament, player: Player) -> list[Table]:
    """Returns the player's games that have a result, the earliest first."""
    return [table for table in tournament.book.tables if table.outcome and player.id in table.seats.values()]


def seat_of(table: Table, player: Player) -> Side:
    """Returns the side that a player has at one of their tables."""
    (side,) = (side for side, player_id in table.seats.items() if player_id == player.id)
    return side


def side_for_orders(tournament: Tournament, player: Player) -> Side | None:
    """Returns the side whose orders a player may read.

    That is their own, even while they are lent to the enemy. One who plays either reads those of the side they sit for.
    """
    own_side = player.high_command or player.side
    if own_side:
        return own_side
    tables = live_tables_of(tournament, player)
    return seat_of(tables[0], player) if tables else None


def why_no_game(tournament: Tournament, player: Player) -> str:
    """Returns a clause that suits both the player's own page and the one that anyone may read."""
    if player.dropped:
        return "dropped out"
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        return f"the campaign is over: {verdict.title}"
    if tournament.open_round and player.id in tournament.open_round.byes:
        return f"a bye in round {tournament.round_number}"
    if tournament.open_round:
        return "no game yet, so ask the organiser"
    if tournament.in_rounds:
        return f"round {tournament.round_number} is not paired yet"
    return "no game just now"
