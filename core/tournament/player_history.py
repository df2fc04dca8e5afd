"""One player's event so far: each game and bye, and how they stand."""

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import counted
from maproom.core.engine.game import Side
from maproom.core.tournament import listings, seating, standings
from maproom.core.tournament.armies import describe_army
from maproom.core.tournament.book import PlayerId, Round, Table
from maproom.core.tournament.listings import CellValue, TextTable
from maproom.core.tournament.tournament import Tournament

_Line = dict[str, CellValue]
"""A row's cells, by their headings. Any that it lacks are blank."""


def history(tournament: Tournament, player_id: PlayerId) -> TextTable:
    """Returns a row for each of a player's games and byes, in order. Raises MaproomError if they have been deleted."""
    player = tournament.player(player_id)
    by_round: list[tuple[int, _Line]] = []
    for table in tournament.book.tables:
        for side, seated_id in table.seats.items():
            if seated_id == player.id:
                by_round.append((table.round, _game_line(tournament, table, side)))
    for round_ in tournament.book.rounds:
        if player.id in seating.byes_of(tournament, round_):
            by_round.append((round_.number, _bye_line(tournament, round_)))
    by_round.sort(key=lambda entry: entry[0])

    headings = [listings.table_label(tournament), "Battle", "Side", "Opponent", "Result"]
    if tournament.in_rounds:
        headings.insert(0, "Round")
    if tournament.campaign.scoring:
        headings.append("Points")
    rows = [tuple(line.get(heading, "") for heading in headings) for _, line in by_round]
    return TextTable(tournament.names[player_id], tuple(headings), rows)


def _game_line(tournament: Tournament, table: Table, side: Side) -> _Line:
    side_name = tournament.side_name(side)
    line: _Line = {
        "Round": table.round,
        listings.table_label(tournament): table.number,
        "Battle": table.fixture.title,
        "Side": f"{side_name}, lent" if side in table.lent else side_name,
        "Opponent": tournament.names[table.opponent_of(side)],
        "Result": _result(table, side),
    }
    if table.outcome:
        line["Points"] = standings.game_points(tournament.campaign.scoring, table, table.outcome).get(side, "")
    return line


def _result(table: Table, side: Side) -> str:
    outcome = table.outcome
    if outcome is None:
        return "To come"
    if side in outcome.forfeited:
        return "Forfeited"
    if outcome.forfeited:
        return "Won by forfeit"
    if outcome.winner is None:
        return "Drew"
    return "Won" if outcome.winner == side else "Lost"


def _bye_line(tournament: Tournament, round_: Round) -> _Line:
    line: _Line = {"Round": round_.number, "Result": "Bye"}
    scoring = tournament.campaign.scoring
    if scoring and round_.verdicts is not None:
        line["Points"] = scoring.bye
    return line


def profile(tournament: Tournament, player_id: PlayerId) -> list[Block]:
    """Returns a player's side, club and army, and their place in the standings."""
    player = tournament.player(player_id)
    details = [f"Side: {tournament.side_name(player.side)}."]
    if player.club:
        details.append(f"Club: {player.club}.")
    if player.dropped:
        details.append("Dropped out.")
    standing = next(each for each in standings.standings(tournament) if each.player.id == player_id)
    record = f"{standing.wins} won, {standing.draws} drawn, {standing.losses} lost"
    if tournament.campaign.scoring:
        record += f"; {counted(standing.points, 'point')}"
    return [
        Note(" ".join(details), side=player.side),
        Note(f"Army: {describe_army(player) or 'not given'}"),
        Note(f"Place {standing.place} of {len(tournament.book.players)}: {record}.", "strong"),
    ]


def awards(tournament: Tournament, player_id: PlayerId) -> list[Block]:
    """Returns the points that the organiser has given a player or taken away, under a heading; nothing if none."""
    notes = [Note(f"{each.points:+d}: {each.reason}") for each in tournament.book.awards if each.player == player_id]
    return [Heading("Points from the organiser"), *notes] if notes else []
