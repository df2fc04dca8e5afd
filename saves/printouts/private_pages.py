"""The text of each secret printout: a side's orders, and the players' private links."""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament import orders, private_links
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.sheets import Page, page
from maproom.saves.storage.site_address import SiteAddress


class _PlayerSlip(NamedTuple):
    player_name: str
    link: str


def private_files(tournament: Tournament, site: SiteAddress | None) -> dict[str, str]:
    """Returns the text of each file by its name, with the index page first. With a site, the event must have links."""
    pages = {f"orders-{side}.html": _orders(tournament, side) for side in tournament.sides}
    pages["player-slips.html"] = _player_slips(tournament, site)
    links = {name: each.title for name, each in pages.items()}
    index = page(tournament, "private_index.html", "Secret sheets", links=links)
    return {"index.html": index.html} | {name: each.html for name, each in pages.items()}


def _orders(tournament: Tournament, side: Side) -> Page:
    """One side's priority areas and battle plan, which are secret from the other."""
    given = orders.orders_of(tournament, side)
    labels = {area.id: f"{area.id} {area.name} ({area.vp} VP)" for area in tournament.presenter.map.areas}
    return page(
        tournament,
        "orders.html",
        f"{tournament.side_name(side)} orders",
        side_name=tournament.side_name(side),
        is_over=tournament.stage == "over",
        in_rounds=tournament.in_rounds,
        priorities=[labels.get(area_id, area_id) for area_id in given.priorities],
        plan=given.plan,
    )


def _player_slips(tournament: Tournament, site: SiteAddress | None) -> Page:
    """A slip for each player who hasn't dropped, by name. A link needs an address, so with no site there are none."""
    slips = []
    if site:
        for player in tournament.book.players:
            if not player.dropped:
                link = private_links.link_of(tournament, player.id, site.url)
                slips.append(_PlayerSlip(tournament.names[player.id], link))
    slips.sort(key=lambda slip: folded(slip.player_name))
    return page(tournament, "player_slips.html", "Players' slips", site, slips=slips)
