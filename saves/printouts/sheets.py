"""Fills in a template of templates/sheets with what every sheet of an event says."""

from typing import NamedTuple

from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import contents
from maproom.saves.printouts.templating import render_file
from maproom.saves.storage.site_address import SiteAddress


class Page(NamedTuple):
    title: str
    html: str


def page(
    tournament: Tournament, template_name: str, title: str, site: SiteAddress | None = None, **values: object
) -> Page:
    """Returns one HTML file. With a site, its heading has the address as a QR code."""
    common = {
        "title": title,
        "name": tournament.book.settings.name,
        "scenario_name": tournament.scenario.name,
        "progress": listings.progress_heading(tournament),
        "why_no_games": contents.why_no_games(tournament),
        "site": site,
    }
    return Page(title, render_file(f"sheets/{template_name}", common | values))
