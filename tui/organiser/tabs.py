"""The rows of each of the console's tabs."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from maproom.core.engine.user_text import folded
from maproom.core.tournament import listings
from maproom.core.tournament.book import Player, Table
from maproom.core.tournament.tournament import Tournament
from maproom.tui.render import palette
from maproom.tui.widgets.listing import Item, has_words

Rows = tuple[Sequence[str], Sequence[Item]]

_BRIEF = {"Place": "#", "Won": "W", "Drawn": "D", "Lost": "L", "Points": "Pts", "Opponents' wins": "Opp", "Table": "#"}
_DONE = palette.QUIET


def of_grid(grid: listings.Grid, *without: str) -> Rows:
    kept = [index for index, heading in enumerate(grid.headings) if heading not in without]
    items = [Item([row[index] for index in kept], key) for key, row in enumerate(grid.rows)]
    return [_BRIEF.get(grid.headings[index], grid.headings[index]) for index in kept], items


def tables(tournament: Tournament) -> Rows:
    """Those being played come first, then the rest from the latest."""
    sides = tournament.match.game.sides

    def item(table: Table) -> Item:
        players = [tournament.players[table.seats[side]] for side in sides]
        names = [
            "!" * (p.dropped and not table.outcome) + "~" * (s in table.lent) + tournament.names[p.id]
            for s, p in zip(sides, players, strict=True)
        ]
        result = (
            listings.result_brief(tournament, table)
            or ("disputed" if table.claim and table.claim.disputes else "to confirm" * bool(table.claim))
            or "pinned" * table.pinned
        )
        group = f"Round {table.round}" if table.round else "Finished"
        group = "" if tournament.is_live(table) else group + ", off the map" * (not table.on_map)
        return Item(
            (table.number, table.fixture.area, *names, result),
            table.id,
            _DONE if table.outcome else palette.TEXT,
            group,
        )

    past = (table for table in tournament.book.tables if not tournament.is_live(table))
    order = [*tournament.live_tables, *sorted(past, key=lambda table: (-table.round, not table.on_map, table.number))]
    return ("#" if tournament.in_rounds else "Pin", "Area", *map(tournament.side_name, sides), "Result"), list(
        map(item, order)
    )


def finds_table(item: Item, text: str) -> bool:
    return str(item.cells[0]) == text.strip() if text.strip().isdecimal() else has_words(item, text)


def players(tournament: Tournament, only: Iterable[Player] | None = None) -> Rows:
    seated = {player: table.number for table in tournament.live_tables for player in table.seats.values()}
    byes = tournament.open_round.byes if tournament.open_round else ()
    linked = any(player.login or player.commands for player in tournament.book.players)

    def item(player: Player) -> Item:
        where = f"{listings.table_word(tournament).lower()} {seated[player.id]}" if player.id in seated else ""
        where = "dropped" if player.dropped else where or "bye" * (player.id in byes)
        cells = (
            tournament.names[player.id],
            tournament.side_name(player.side),
            player.club or "",
            where,
            *[_login(player)] * linked,
        )
        return Item(cells, player.id, _DONE if player.dropped else palette.TEXT)

    order = sorted(tournament.book.players, key=lambda player: folded(player.name)) if only is None else only
    return ("Name", "Side", "Club", "Now", *["Login"] * linked), list(map(item, order))


def _login(player: Player) -> str:
    return f"{player.login or ''}{f' ({player.commands} command)' * bool(player.commands)}"


def log(tournament: Tournament) -> Rows:
    entries = reversed(list(enumerate(tournament.book.audit)))
    return ("Time", "Entry"), [
        Item((f"{datetime.fromtimestamp(max(e.time, 0)):%d %b %H:%M}", f"{e.by}: " * bool(e.by) + e.text), -key)
        for key, e in entries
    ]


def tabs_of(tournament: Tournament) -> dict[str, Callable[[Tournament], Rows]]:
    return {
        "Tables": tables,
        "Players": players,
        "Standings": lambda tournament: of_grid(listings.ranking(tournament)),
        **({} if tournament.in_rounds else {"Pins": lambda tournament: of_grid(listings.pins(tournament))}),
        "Log": log,
    }
