"""What each document says. One with nothing to say is still made, so that it replaces the last round's."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Card, Gauge
from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, listings, orders, rounds
from maproom.core.tournament.book import Round
from maproom.core.tournament.listings import Grid
from maproom.core.tournament.tournament import Event
from maproom.saves.printouts.markup import tag
from maproom.saves.printouts.paper import Paper, no_games, nothing, prose, sheet, table


def index(event: Event, links: Mapping[str, str], picture: Element) -> Paper:
    title = f"{listings.heading(event)}: the campaign"
    menu = tag("nav", *(tag("a", label, href=name) for name, label in links.items()))
    cards = (tag("div", tag("h2", card.title), *prose(card.blocks)) for card in _state_of_play(event))
    return Paper(title, [sheet(event, title, menu, picture, tag("div", *cards, class_="cards"))])


def pairings(event: Event, grid: Grid) -> Paper:
    return Paper(grid.title, [sheet(event, grid.title, table(grid) if grid.rows else no_games(event))])


def briefing_sheets(event: Event) -> Paper:
    cards = (briefings.briefing(event, each) for each in event.live_tables)
    pages = [sheet(event, card.title, *prose(card.blocks), kind="briefing") for card in cards]
    return Paper("Briefings", pages or [sheet(event, "Briefings", no_games(event))])


def standings(event: Event) -> Paper:
    ranking = listings.ranking(event)
    content = [
        *prose(listings.honours(event)),
        table(ranking) if ranking.rows else nothing("There are no players yet."),
    ]
    closed = [_battles(event, each) for each in event.book.rounds if each.verdicts is not None]
    for grid in closed if event.in_rounds else [listings.pins(event)]:
        content.append(tag("div", tag("h2", grid.title), table(grid), class_="together"))
    return Paper(ranking.title, [sheet(event, f"{listings.heading(event)}: standings", *content)])


def side_orders(event: Event, side: Side) -> Paper:
    title = f"{event.side_name(side)} orders"
    content = [no_games(event)] if event.stage == "over" else _orders(event, side)
    return Paper(title, [sheet(event, f"{listings.heading(event)}: {title}", *content, kind="orders")])


def _orders(event: Event, side: Side) -> Iterator[Element]:
    given = orders.orders_of(event, side)
    yield tag("p", f"Secret: for {event.side_name(side)} commanders only", class_="stamp")
    if event.in_rounds:
        areas = {area.id: f"{area.id} {area.name} ({area.vp} VP)" for area in event.presenter.map.areas}
        marked = [tag("li", areas.get(area, area)) for area in given.priorities]
        yield tag("h2", "Priority areas")
        yield tag("ul", *marked) if marked else nothing("No area is marked yet.")
    yield tag("h2", "Battle plan")
    yield tag("p", given.plan, class_="plan") if given.plan else nothing("No plan is written yet.")


def _state_of_play(event: Event) -> list[Card]:
    if event.stage == "over":
        return [event.presenter.verdict(event.match.view(None))]
    # Odds are those of the dice, and these battles are fought at the tables.
    return [card for card in event.scene.panels if not any(isinstance(block, Gauge) for block in card.blocks)]


def _battles(event: Event, round_: Round) -> Grid:
    rows: list[tuple[str | int, ...]] = []
    for tally in rounds.tallies(event, round_):
        fixture = tally.fixture
        winner = (round_.verdicts or {}).get(fixture.key)
        fate = rounds.consequence(event, round_, fixture, winner) if winner and round_.on_map else "not on the map"
        score = "rolled" if fixture.key in round_.rolls else tally.score
        rows.append((fixture.title, fixture.vp, event.side_name(fixture.attacker), score, fate))
    return Grid(f"Round {round_.number}: battles", ("Battle", "VP", "Attacker", "Won-lost-drawn", "Outcome"), rows)
