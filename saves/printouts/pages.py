"""What each HTML printout says. One that has nothing to say is still made, so that it replaces the last round's."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from maproom.core.display.epilogue import epilogue
from maproom.core.display.scene import Card, Gauge
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Side
from maproom.core.tournament import briefings, closing, listings, orders, results, seating
from maproom.core.tournament.book import Round
from maproom.core.tournament.listings import Row, TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.document import (
    Document,
    no_games_placeholder,
    placeholder,
    render_blocks,
    render_grid,
    sheet,
)
from maproom.saves.printouts.markup import tag


def index_page(tournament: Tournament, links: Mapping[str, str], map_svg: Element) -> Document:
    """Returns the front page: links, the map and the state of the campaign. `links` has a label for each file name."""
    title = f"{listings.progress_heading(tournament)}: the campaign"
    menu = tag("nav")
    for file_name, label in links.items():
        menu.append(tag("a", label, href=file_name))
    cards = tag("div", class_="cards")
    for card in _campaign_cards(tournament):
        cards.append(tag("div", tag("h2", card.title), *render_blocks(card.blocks)))
    return Document(title, [sheet(tournament, title, menu, map_svg, cards)])


def _campaign_cards(tournament: Tournament) -> list[Card]:
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        return [Card(verdict.title, (*epilogue(tournament.match), *verdict.blocks))]
    # The odds are those of the dice, and these battles are fought at the tables.
    return [card for card in tournament.scene.panels if not _shows_odds(card)]


def _shows_odds(card: Card) -> bool:
    return any(isinstance(block, Gauge) for block in card.blocks)


def pairings(tournament: Tournament, grid: TextTable) -> Document:
    """Returns one of the grids of pairings as a page."""
    content = [render_grid(grid) if grid.rows else no_games_placeholder(tournament)]
    if tournament.open_round:
        content += _byes_note(tournament, tournament.open_round)
    return Document(grid.title, [sheet(tournament, grid.title, *content)])


def _byes_note(tournament: Tournament, round_: Round) -> list[Element]:
    names = [tournament.names[player_id] for player_id in seating.byes_of(tournament, round_)]
    if not names:
        return []
    return [tag("p", f"Bye: {series(names)}.")]


def briefing_sheets(tournament: Tournament) -> Document:
    """Returns a page for each live table, with its briefing."""
    title = "Briefings"
    if not tournament.live_tables:
        return Document(title, [sheet(tournament, title, no_games_placeholder(tournament))])
    sheets = []
    for table in tournament.live_tables:
        card = briefings.briefing(tournament, table)
        sheets.append(sheet(tournament, card.title, *render_blocks(card.blocks), css_class="briefing"))
    return Document(title, sheets)


def standings(tournament: Tournament) -> Document:
    """Returns the honours and the ranking, followed by each closed round's battles or, in open play, the pins."""
    ranking = listings.ranking(tournament)
    content = render_blocks(listings.honours(tournament))
    content.append(render_grid(ranking) if ranking.rows else placeholder("There are no players yet."))

    for round_ in tournament.closed_rounds:
        notes = _byes_note(tournament, round_) + _corrections_notes(tournament, round_.number)
        content.append(_titled_grid(_battles_grid(tournament, round_), notes))
    if not tournament.in_rounds:
        content.append(_titled_grid(listings.pins(tournament), _corrections_notes(tournament, round_number=0)))
    return Document(ranking.title, [sheet(tournament, f"{listings.progress_heading(tournament)}: standings", *content)])


def _titled_grid(grid: TextTable, notes: Sequence[Element]) -> Element:
    return tag("div", tag("h2", grid.title), render_grid(grid), *notes, class_="together")


def _corrections_notes(tournament: Tournament, round_number: int) -> list[Element]:
    """Says which of a round's results count in the standings though the map doesn't follow them, and why."""
    standings_only = results.corrected_for_standings_only(tournament)
    notes = []
    rewound = 0
    for table in tournament.tables_of(round_number):
        if table.id in standings_only:
            result = results.describe_result(tournament, table, table.outcome)
            notes.append(f"{tournament.table_name(table)} was corrected for the standings only: {result}.")
        if not table.on_map:
            rewound += 1
    if rewound:
        notes.append(f"A rewind took {counted(rewound, 'game')} off the map, to count in the standings only.")
    return [tag("p", note) for note in notes]


def _battles_grid(tournament: Tournament, round_: Round) -> TextTable:
    verdicts = round_.verdicts or {}
    rows: list[Row] = []
    for tally in closing.tallies(tournament, round_):
        fixture = tally.fixture
        winner = verdicts.get(fixture.key)
        if winner and round_.on_map:
            consequence = closing.describe_consequence(tournament, round_, fixture, winner)
            if tally.winner not in (winner, None):
                consequence += ", before a correction"
        else:
            consequence = "not on the map"
        score = "rolled" if fixture.key in round_.rolls else tally.score
        rows.append((fixture.title, fixture.vp, tournament.side_name(fixture.attacker), score, consequence))
    return TextTable(f"Round {round_.number}: battles", ("Battle", "VP", "Attacker", "Won-lost-drawn", "Outcome"), rows)


def side_orders(tournament: Tournament, side: Side) -> Document:
    """Returns one side's priority areas and battle plan, which are secret from the other."""
    title = f"{tournament.side_name(side)} orders"
    content = _orders_content(tournament, side)
    page = sheet(tournament, f"{listings.progress_heading(tournament)}: {title}", *content, css_class="orders")
    return Document(title, [page])


def _orders_content(tournament: Tournament, side: Side) -> list[Element]:
    if tournament.stage == "over":
        return [no_games_placeholder(tournament)]

    given = orders.orders_of(tournament, side)
    content = [tag("p", f"Secret: for {tournament.side_name(side)} commanders only", class_="stamp")]
    if tournament.in_rounds:
        content.append(tag("h2", "Priority areas"))
        content.append(_priority_list(tournament, given.priorities))
    content.append(tag("h2", "Battle plan"))
    content.append(tag("p", given.plan, class_="plan") if given.plan else placeholder("No plan is written yet."))
    return content


def _priority_list(tournament: Tournament, area_ids: Sequence[str]) -> Element:
    if not area_ids:
        return placeholder("No area is marked yet.")
    labels = {area.id: f"{area.id} {area.name} ({area.vp} VP)" for area in tournament.presenter.map.areas}
    items = [tag("li", labels.get(area_id, area_id)) for area_id in area_ids]
    return tag("ul", *items)
