"""What each document says. One with nothing to say is still made, so that it replaces the last round's."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Card, Gauge
from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, listings, orders, rounds
from maproom.core.tournament.book import Round
from maproom.core.tournament.listings import Grid
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.paper import Paper, no_games, nothing, prose, sheet, table


def index(tournament: Tournament, links: Mapping[str, str], picture: Element) -> Paper:
    title = f"{listings.heading(tournament)}: the campaign"
    menu = tag("nav", *(tag("a", label, href=name) for name, label in links.items()))
    cards = (tag("div", tag("h2", card.title), *prose(card.blocks)) for card in _state_of_play(tournament))
    return Paper(title, [sheet(tournament, title, menu, picture, tag("div", *cards, class_="cards"))])


def pairings(tournament: Tournament, grid: Grid) -> Paper:
    return Paper(grid.title, [sheet(tournament, grid.title, table(grid) if grid.rows else no_games(tournament))])


def briefing_sheets(tournament: Tournament) -> Paper:
    cards = (briefings.briefing(tournament, each) for each in tournament.live_tables)
    pages = [sheet(tournament, card.title, *prose(card.blocks), kind="briefing") for card in cards]
    return Paper("Briefings", pages or [sheet(tournament, "Briefings", no_games(tournament))])


def standings(tournament: Tournament) -> Paper:
    ranking = listings.ranking(tournament)
    content = [
        *prose(listings.honours(tournament)),
        table(ranking) if ranking.rows else nothing("There are no players yet."),
    ]
    closed = [_battles(tournament, each) for each in tournament.book.rounds if each.verdicts is not None]
    for grid in closed if tournament.in_rounds else [listings.pins(tournament)]:
        content.append(tag("div", tag("h2", grid.title), table(grid), class_="together"))
    return Paper(ranking.title, [sheet(tournament, f"{listings.heading(tournament)}: standings", *content)])


def side_orders(tournament: Tournament, side: Side) -> Paper:
    title = f"{tournament.side_name(side)} orders"
    content = [no_games(tournament)] if tournament.stage == "over" else _orders(tournament, side)
    return Paper(title, [sheet(tournament, f"{listings.heading(tournament)}: {title}", *content, kind="orders")])


def _orders(tournament: Tournament, side: Side) -> Iterator[Element]:
    given = orders.orders_of(tournament, side)
    yield tag("p", f"Secret: for {tournament.side_name(side)} commanders only", class_="stamp")
    if tournament.in_rounds:
        areas = {area.id: f"{area.id} {area.name} ({area.vp} VP)" for area in tournament.presenter.map.areas}
        marked = [tag("li", areas.get(area, area)) for area in given.priorities]
        yield tag("h2", "Priority areas")
        yield tag("ul", *marked) if marked else nothing("No area is marked yet.")
    yield tag("h2", "Battle plan")
    yield tag("p", given.plan, class_="plan") if given.plan else nothing("No plan is written yet.")


def _state_of_play(tournament: Tournament) -> list[Card]:
    if tournament.stage == "over":
        return [tournament.presenter.verdict(tournament.match.view(None))]
    # Odds are those of the dice, and these battles are fought at the tables.
    return [card for card in tournament.scene.panels if not any(isinstance(block, Gauge) for block in card.blocks)]


def _battles(tournament: Tournament, round_: Round) -> Grid:
    rows: list[tuple[str | int, ...]] = []
    for tally in rounds.tallies(tournament, round_):
        fixture = tally.fixture
        winner = (round_.verdicts or {}).get(fixture.key)
        fate = rounds.consequence(tournament, round_, fixture, winner) if winner and round_.on_map else "not on the map"
        score = "rolled" if fixture.key in round_.rolls else tally.score
        rows.append((fixture.title, fixture.vp, tournament.side_name(fixture.attacker), score, fate))
    return Grid(f"Round {round_.number}: battles", ("Battle", "VP", "Attacker", "Won-lost-drawn", "Outcome"), rows)
