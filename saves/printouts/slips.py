"""Result slips, to cut out and leave on the tables."""

from xml.etree.ElementTree import Element

from maproom.core.engine.game import Side
from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.paper import Paper, no_games, sheet

_TITLE = "Result slips"


def slips(tournament: Tournament) -> Paper:
    return Paper(
        _TITLE,
        [_slip(tournament, each) for each in tournament.live_tables]
        or [sheet(tournament, _TITLE, no_games(tournament))],
    )


def _slip(tournament: Tournament, table: Table) -> Element:
    blanks = {"tick": "Winner", "count": "Own units lost", "signature": "Signature"}
    if tournament.campaign.scoring is None:
        del blanks["count"]

    def row(side: Side) -> Element:
        who = tag("td", tag("small", tournament.side_name(side)), tag("bdi", tournament.names[table.seats[side]]))
        return tag("tr", who, *(tag("td", tag("span", class_=kind)) for kind in blanks))

    headings = tag("tr", tag("th", "Commander"), *(tag("th", label, class_=kind) for kind, label in blanks.items()))
    draw = tag("tr", tag("td", "Draw"), tag("td", tag("span", class_="tick")), class_="draw")
    battle = " · ".join(filter(None, (table.fixture.title, table.mission)))
    return tag(
        "section",
        tag(
            "header",
            tag("h2", tournament.table_name(table)),
            tag("p", battle),
            tag("bdi", tournament.book.settings.name),
        ),
        tag("table", headings, *map(row, tournament.match.game.sides), draw),
        class_="slip",
    )
