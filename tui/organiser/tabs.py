"""The console's tabs, and the rows of each."""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament import claims, dates, listings, results, standings, waiting
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.render import palette
from maproom.tui.widgets.listing import Item, has_words

TABLES = "Tables"
PLAYERS = "Players"
STANDINGS = "Standings"
PINS = "Pins"
LOG = "Log"

_NATION_COLUMN = 2  # after the side
_SHORT_HEADINGS = {
    "Place": "#",
    "Won": "W",
    "Drawn": "D",
    "Lost": "L",
    "Points": "Pts",
    "Opponents' wins": "Opp",
    "Table": "#",
}

_STYLES_BY_RESULT_STATE = {"counted": palette.QUIET, "disputed": palette.TONES["warning"]}


class Rows(NamedTuple):
    headings: Sequence[str]
    items: Sequence[Item]


def names_for(tournament: Tournament) -> list[str]:
    """Returns the names of a tournament's tabs, in order."""
    if tournament.in_rounds:
        return [TABLES, PLAYERS, STANDINGS, LOG]
    return [TABLES, PLAYERS, STANDINGS, PINS, LOG]


def rows_for_tab(tournament: Tournament, tab: str) -> Rows:
    """The key of an item is the id of its table or player, on the tabs that list those."""
    if tab == TABLES:
        return _table_rows(tournament)
    if tab == PLAYERS:
        return rows_for_players(tournament, sorted(tournament.book.players, key=lambda player: folded(player.name)))
    if tab == STANDINGS:
        return _standings_rows(tournament)
    if tab == PINS:
        return rows_for_grid(listings.pins(tournament))
    return _log_rows(tournament)


def rows_for_grid(grid: listings.TextTable, without: Container[str] = ()) -> Rows:
    """Fits a listing that is meant for print to the screen: it shortens the headings, and leaves some columns out."""
    columns = [column for column, heading in enumerate(grid.headings) if heading not in without]
    headings = [_SHORT_HEADINGS.get(heading, heading) for heading in grid.headings if heading not in without]
    items = [Item([row[column] for column in columns], number) for number, row in enumerate(grid.rows)]
    return Rows(headings, items)


# Tables


def is_table_found(item: Item, text: str) -> bool:
    """Whether a search finds a row of the Tables tab. A number finds only the tables that have that number."""
    if text.strip().isdecimal():
        table_number = item.cells[0]
        return str(table_number) == text.strip()
    return has_words(item, text)


def _table_rows(tournament: Tournament) -> Rows:
    """Those being played come first, then the rest from the latest round back."""
    past = [table for table in tournament.book.tables if not tournament.is_live(table)]
    past.sort(key=lambda table: (-table.round, not table.on_map, table.number))
    side_names = [tournament.side_name(side) for side in tournament.match.game.sides]
    headings = ["#" if tournament.in_rounds else "Pin", "Area", *side_names, "Result"]
    if not tournament.in_rounds:
        headings.append("Date")
    standings_only = results.corrected_for_standings_only(tournament)
    items = [_table_item(tournament, table, table.id in standings_only) for table in tournament.live_tables + past]
    return Rows(headings, items)


def _table_item(tournament: Tournament, table: Table, is_standings_only: bool) -> Item:
    names = [_marked_name(tournament, table, side) for side in tournament.match.game.sides]
    result = _result_cell(tournament, table)
    if tournament.is_overruled(table):
        result += ", overruled"
    elif is_standings_only:
        result += ", corrected"
    cells: list[str | int] = [table.number, table.fixture.area, *names, result]
    if not tournament.in_rounds:
        cells.append(dates.latest(table))
    style = _STYLES_BY_RESULT_STATE.get(claims.state_of(table), palette.TEXT)
    return Item(cells, table.id, style, _table_group(tournament, table))


def _marked_name(tournament: Tournament, table: Table, side: Side) -> str:
    """Returns a seat's player, after ! if they have dropped out mid-game, and ~ if they are lent to that side."""
    player = tournament.players[table.seats[side]]
    marks = ""
    if player.dropped and not table.outcome:
        marks += "!"
    if side in table.lent:
        marks += "~"
    return marks + tournament.names[player.id]


def _result_cell(tournament: Tournament, table: Table) -> str:
    result = listings.short_result(tournament, table)
    if result:
        return result
    if table.claim:
        return claims.state_of(table)
    notes = ["pinned"] if table.pinned else []
    if table.points:
        notes.append(f"at {table.points} pts")
    return ", ".join(notes)


def _table_group(tournament: Tournament, table: Table) -> str:
    if tournament.is_live(table):
        return ""
    group = f"Round {table.round}" if table.round else "Finished"
    return group if table.on_map else f"{group}, off the map"


# Players


def rows_for_players(tournament: Tournament, players: Iterable[Player]) -> Rows:
    """Lists the players in the order given. Nations and logins have a column if anyone has one."""
    whereabouts = _whereabouts(tournament)
    shows_logins = any(player.login or player.high_command for player in tournament.book.players)
    headings = ["Name", "Side", "Club", "Now"]
    shows_nations = any(player.nation for player in tournament.book.players)
    if shows_nations:
        headings.insert(_NATION_COLUMN, "Nation")
    if shows_logins:
        headings.append("Login")
    items = []
    for player in players:
        where = "dropped" if player.dropped else whereabouts.get(player.id, "")
        cells = [tournament.names[player.id], tournament.side_name(player.side), player.club or "", where]
        if shows_nations:
            cells.insert(_NATION_COLUMN, player.nation or "")
        if shows_logins:
            cells.append(_login_cell(player))
        items.append(Item(cells, player.id, palette.QUIET if player.dropped else palette.TEXT))
    return Rows(headings, items)


def _standings_rows(tournament: Tournament) -> Rows:
    headings, items = rows_for_grid(listings.ranking(tournament))
    ranked = zip(items, standings.standings(tournament), strict=True)
    return Rows(headings, [item._replace(key=standing.player.id) for item, standing in ranked])


def _whereabouts(tournament: Tournament) -> dict[int, str]:
    """Returns "bye", a table or "awaited", by the id of each player who has one of those."""
    byes = tournament.open_round.byes if tournament.open_round else ()
    whereabouts = dict.fromkeys(byes, "bye")
    noun = listings.table_label(tournament).lower()
    for table in tournament.live_tables:
        for player_id in table.seats.values():
            whereabouts[player_id] = f"{noun} {table.number}"
    whereabouts.update({wait.player: "awaited" for wait in waiting.waits(tournament)})
    return whereabouts


def _login_cell(player: Player) -> str:
    login = player.login or ""
    return f"{login} ({player.high_command} command)" if player.high_command else login


# The audit log


def _log_rows(tournament: Tournament) -> Rows:
    """The latest entry comes first."""
    items = []
    for number, entry in enumerate(tournament.book.audit):
        time = datetime.fromtimestamp(max(entry.time, 0))
        text = f"{entry.by}: {entry.text}" if entry.by else entry.text
        # Its key is never that of a table or a player, which the cursor may be sent to.
        items.append(Item((f"{time:%d %b %H:%M}", text), key=-number))
    items.reverse()
    return Rows(("Time", "Entry"), items)
