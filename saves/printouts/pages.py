"""The text of each printout. One that has nothing to say is still made, so that it replaces the last round's."""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, listings, orders
from maproom.core.tournament.book import Table
from maproom.core.tournament.listings import TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import contents, markup, spreadsheet
from maproom.saves.printouts.templating import render_file


class _Page(NamedTuple):
    title: str
    html: str


class _ResultSlip(NamedTuple):
    table_name: str
    battle: str
    players: list[tuple[str, str]]
    """The name of each side, and of its player."""


def public_files(tournament: Tournament) -> dict[str, str]:
    """Returns the text of each file by its name, with the index page first."""
    pages = {
        "pairings-by-name.html": _pairings(tournament, listings.pairings_by_name(tournament)),
        "pairings-by-table.html": _pairings(tournament, listings.pairings_by_table(tournament)),
        "briefings.html": _briefings(tournament),
        "slips.html": _result_slips(tournament),
        "standings.html": _page(tournament, "standings.html", "Standings", standings=contents.standings(tournament)),
    }
    for side in tournament.sides:
        pages[f"orders-{side}.html"] = _orders(tournament, side)
    campaign_map = contents.campaign_map(tournament)
    exports = {
        "map.svg": markup.svg_file(campaign_map),
        "results.csv": spreadsheet.csv_file(listings.all_results(tournament)),
        "standings.csv": spreadsheet.csv_file(listings.ranking(tournament)),
    }

    links = {name: page.title for name, page in pages.items()}
    links |= {name: name for name in exports}
    title = f"{listings.progress_heading(tournament)}: the campaign"
    cards = contents.campaign_cards(tournament)
    index = _page(tournament, "index.html", title, links=links, map=campaign_map, cards=cards)
    return {"index.html": index.html} | {name: page.html for name, page in pages.items()} | exports


def _page(tournament: Tournament, template_name: str, title: str, **values: object) -> _Page:
    common = {
        "title": title,
        "name": tournament.book.settings.name,
        "scenario_name": tournament.scenario.name,
        "progress": listings.progress_heading(tournament),
        "why_no_games": contents.why_no_games(tournament),
    }
    return _Page(title, render_file(f"sheets/{template_name}", common | values))


def _pairings(tournament: Tournament, grid: TextTable) -> _Page:
    return _page(tournament, "pairings.html", grid.title, pairings=contents.pairings(tournament, grid))


def _briefings(tournament: Tournament) -> _Page:
    cards = [briefings.briefing(tournament, table) for table in tournament.live_tables]
    return _page(tournament, "briefings.html", "Briefings", cards=cards)


def _result_slips(tournament: Tournament) -> _Page:
    slips = [_result_slip(tournament, table) for table in tournament.live_tables]
    has_points = tournament.campaign.scoring is not None
    return _page(tournament, "result_slips.html", "Result slips", slips=slips, has_points=has_points)


def _result_slip(tournament: Tournament, table: Table) -> _ResultSlip:
    battle = table.fixture.title
    if table.mission:
        battle += f" · {table.mission}"
    players = [(tournament.side_name(side), tournament.names[table.seats[side]]) for side in tournament.sides]
    return _ResultSlip(tournament.table_name(table), battle, players)


def _orders(tournament: Tournament, side: Side) -> _Page:
    """One side's priority areas and battle plan, which are secret from the other."""
    given = orders.orders_of(tournament, side)
    labels = {area.id: f"{area.id} {area.name} ({area.vp} VP)" for area in tournament.presenter.map.areas}
    return _page(
        tournament,
        "orders.html",
        f"{tournament.side_name(side)} orders",
        side_name=tournament.side_name(side),
        is_over=tournament.stage == "over",
        in_rounds=tournament.in_rounds,
        priorities=[labels.get(area_id, area_id) for area_id in given.priorities],
        plan=given.plan,
    )
