"""The text of each public printout. One with nothing to say is still made, so that it replaces the last round's."""

from typing import NamedTuple

from maproom.core.tournament import briefings, listings
from maproom.core.tournament.book import Table
from maproom.core.tournament.listings import TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import contents, games, history, markup, spreadsheet
from maproom.saves.printouts.sheets import Page, page
from maproom.saves.storage.site_address import SiteAddress


class _ResultSlip(NamedTuple):
    table_name: str
    battle: str
    players: list[tuple[str, str]]
    """The name of each side, and of its player."""


def public_files(tournament: Tournament, site: SiteAddress | None) -> dict[str, str]:
    """Returns the text of each file by its name, with the index page first."""
    campaign_map = contents.campaign_map(tournament)
    roster = contents.Listing(games.roster(tournament), [], contents.NO_PLAYERS)
    pages = {
        "pairings-by-name.html": _pairings(tournament, listings.pairings_by_name(tournament), site),
        "pairings-by-table.html": _pairings(tournament, listings.pairings_by_table(tournament), site),
        "briefings.html": _briefings(tournament),
        "slips.html": _result_slips(tournament),
        "standings.html": page(
            tournament, "standings.html", "Standings", site, standings=contents.standings(tournament)
        ),
        "results.html": page(tournament, "results.html", "Results", site, grids=games.finished_games(tournament)),
        "commanders.html": page(tournament, "listing.html", roster.grid.title, site, listing=roster),
        "campaign.html": history.campaign_so_far(tournament, campaign_map),
    }
    exports = {
        "map.svg": markup.svg_file(campaign_map),
        "results.csv": spreadsheet.csv_file(listings.all_results(tournament)),
        "standings.csv": spreadsheet.csv_file(listings.ranking(tournament)),
    }
    if not tournament.in_rounds:
        exports["games.csv"] = spreadsheet.csv_file(listings.dated_games(tournament))

    links = {name: each.title for name, each in pages.items()}
    links |= {name: name for name in exports}
    title = f"{listings.progress_heading(tournament)}: the campaign"
    cards = contents.campaign_cards(tournament)
    index = page(tournament, "index.html", title, site, links=links, map=campaign_map, cards=cards)

    # Scripts and bookmarks from the first release know these names, so each says where its orders are now.
    for side in tournament.sides:
        pages[f"orders-{side}.html"] = page(tournament, "orders_moved.html", f"{tournament.side_name(side)} orders")
    return {"index.html": index.html} | {name: each.html for name, each in pages.items()} | exports


def _pairings(tournament: Tournament, grid: TextTable, site: SiteAddress | None) -> Page:
    return page(tournament, "listing.html", grid.title, site, listing=contents.pairings(tournament, grid))


def _briefings(tournament: Tournament) -> Page:
    cards = [briefings.briefing(tournament, table) for table in tournament.live_tables]
    return page(tournament, "briefings.html", "Briefings", cards=cards)


def _result_slips(tournament: Tournament) -> Page:
    slips = [_result_slip(tournament, table) for table in tournament.live_tables]
    has_points = tournament.campaign.scoring is not None
    return page(tournament, "result_slips.html", "Result slips", slips=slips, has_points=has_points)


def _result_slip(tournament: Tournament, table: Table) -> _ResultSlip:
    battle = table.fixture.title
    if table.mission:
        battle += f" · {table.mission}"
    if table.points:
        battle += f" · {table.points} points"
    players = [(tournament.side_name(side), tournament.names[table.seats[side]]) for side in tournament.sides]
    return _ResultSlip(tournament.table_name(table), battle, players)
