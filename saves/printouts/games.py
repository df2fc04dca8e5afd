"""An event's players and finished games as grids, with all that is known of each."""

from collections.abc import Sequence

from maproom.core.engine.user_text import folded
from maproom.core.tournament import dates, listings, results
from maproom.core.tournament.book import Table
from maproom.core.tournament.listings import Row, TextTable
from maproom.core.tournament.tournament import Tournament


def roster(tournament: Tournament) -> TextTable:
    """Returns a row for each player who hasn't dropped, by name."""
    rows: list[Row] = []
    for player in tournament.book.players:
        if not player.dropped:
            details = [player.nation or "", player.army_list or "", player.club or ""]
            rows.append((tournament.names[player.id], tournament.side_name(player.side), *details))
    rows.sort(key=lambda row: folded(str(row[0])))
    return _without_empty_columns(TextTable("Commanders", ("Commander", "Side", "Nation", "List", "Club"), rows))


def finished_games(tournament: Tournament) -> list[TextTable]:
    """Returns a grid for each round that has a result. Open play has one."""
    finished = [table for table in tournament.book.tables if table.outcome]
    grids = []
    for number in sorted({table.round for table in finished}):
        title = f"Round {number}" if tournament.in_rounds else "Games"
        grids.append(_games_grid(tournament, title, [table for table in finished if table.round == number]))
    return grids


def _games_grid(tournament: Tournament, title: str, tables: Sequence[Table]) -> TextTable:
    rows: list[Row] = []
    for table in sorted(tables, key=lambda table: (table.reported, table.number)):
        result = results.describe_result(tournament, table, table.outcome)
        winner = table.outcome.winner if table.outcome else None
        winning_side = tournament.side_name(winner) if winner else ""
        played = (table.number, table.fixture.title, table.mission, table.points or "")
        day = dates.in_words(table.finished_on) if table.finished_on else ""
        rows.append((*played, result, winning_side, day))
    headings = (listings.table_label(tournament), "Battle", "Mission", "Agreed points", "Result", "Winner", "Date")
    return _without_empty_columns(TextTable(title, headings, rows))


def _without_empty_columns(grid: TextTable) -> TextTable:
    used = [column for column in range(len(grid.headings)) if any(row[column] != "" for row in grid.rows)]
    rows = [tuple(row[column] for column in used) for row in grid.rows]
    return TextTable(grid.title, tuple(grid.headings[column] for column in used), rows)
