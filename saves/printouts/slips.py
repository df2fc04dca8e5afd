"""Result slips, to cut out and leave on the tables."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.document import Document, no_games_placeholder, sheet
from maproom.saves.printouts.markup import tag


class _Blank(NamedTuple):
    """A column of spaces for the players to fill in."""

    heading: str
    css_class: str


_WINNER = _Blank("Winner", "tick")
_LOSSES = _Blank("Own units lost", "count")
_SIGNATURE = _Blank("Signature", "signature")


def result_slips(tournament: Tournament) -> Document:
    """Returns a slip for each live table."""
    title = "Result slips"
    if not tournament.live_tables:
        return Document(title, [sheet(tournament, title, no_games_placeholder(tournament))])
    return Document(title, [_slip(tournament, table) for table in tournament.live_tables])


def _slip(tournament: Tournament, table: Table) -> Element:
    battle = table.fixture.title
    if table.mission:
        battle += f" · {table.mission}"
    header = tag(
        "header",
        tag("h2", tournament.table_name(table)),
        tag("p", battle),
        tag("bdi", tournament.book.settings.name),
    )
    return tag("section", header, _form(tournament, table), class_="slip")


def _form(tournament: Tournament, table: Table) -> Element:
    """Returns the part to fill in: a row for each player, and one to tick for a draw."""
    has_points = tournament.campaign.scoring is not None
    blanks = [_WINNER, _LOSSES, _SIGNATURE] if has_points else [_WINNER, _SIGNATURE]

    headings = [tag("th", blank.heading, class_=blank.css_class) for blank in blanks]
    rows = [tag("tr", tag("th", "Commander"), *headings)]
    for side in tournament.sides:
        name = tournament.names[table.seats[side]]
        player = tag("td", tag("small", tournament.side_name(side)), tag("bdi", name))
        spaces = [_empty_cell(blank) for blank in blanks]
        rows.append(tag("tr", player, *spaces))
    rows.append(tag("tr", tag("td", "Draw"), _empty_cell(_WINNER), class_="draw"))
    return tag("table", *rows)


def _empty_cell(blank: _Blank) -> Element:
    return tag("td", tag("span", class_=blank.css_class))
