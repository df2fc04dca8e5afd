"""What an event's public pages say, as plain data for the macros in templates/parts.html. None of it is secret."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.epilogue import epilogue
from maproom.core.display.ruling_story import describe_placings
from maproom.core.display.scene import Block, Card, Gauge, Note
from maproom.core.engine import rulings
from maproom.core.engine.english import counted, series
from maproom.core.maps.area_map import AreaMap
from maproom.core.tournament import closing, dates, ending, listings, results, seating
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.listings import Row, TextTable
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts.map_sheet import map_sheet

NO_PLAYERS = "There are no players yet."


class Listing(NamedTuple):
    """A grid, and the notes that go under it."""

    grid: TextTable
    notes: list[str]
    if_empty: str = ""
    """What stands in place of a grid with no rows."""


class Standings(NamedTuple):
    honours: list[Block]
    ranking: Listing
    details: list[Listing]
    """Each closed round's battles or, in open play, the pins."""


def why_no_games(tournament: Tournament) -> str:
    """Returns a sentence for when no game is being played."""
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        return f"The campaign is over: {verdict.title}."
    if not tournament.book.players:
        return NO_PLAYERS
    if tournament.in_rounds:
        return f"{listings.progress_heading(tournament)} is not paired yet."
    return "No game is being played."


def pairings(tournament: Tournament, grid: TextTable) -> Listing:
    """Returns one of the grids of pairings, with the byes, and any size or day that players have agreed."""
    notes = _byes_note(tournament, tournament.open_round) if tournament.open_round else []
    for table in tournament.live_tables:
        notes += _agreements_notes(tournament, table)
    return Listing(grid, notes, why_no_games(tournament))


def _agreements_notes(tournament: Tournament, table: Table) -> list[str]:
    label = f"{listings.table_label(tournament)} {table.number}"
    notes = []
    if table.points:
        notes.append(f"{label} plays {table.points} points, as its players have agreed.")
    if table.day:
        notes.append(f"{label} is to be played on {dates.in_words(table.day)}.")
    return notes


def standings(tournament: Tournament) -> Standings:
    """Returns the honours and the ranking, and the results that they rest on."""
    details = [battles(tournament, round_) for round_ in tournament.closed_rounds]
    if not tournament.in_rounds:
        details.append(Listing(listings.pins(tournament), _corrections_notes(tournament, round_number=0)))
    ranking = Listing(listings.ranking(tournament), [], NO_PLAYERS)
    return Standings([*listings.honours(tournament), *_rulings_notes(tournament)], ranking, details)


def _rulings_notes(tournament: Tournament) -> list[Note]:
    """Says where the organiser has departed from the rules. Their reasons stay in the log."""
    sentences = []
    if ending.ended_early(tournament):
        sentences.append("The organiser ended the campaign early, with the map as it stood.")
    if tournament.book.scenario_turns and ending.last_turn(tournament) < tournament.book.scenario_turns:
        sentences.append(f"The event is cut short: its last turn is turn {ending.last_turn(tournament)}.")
    for move in tournament.match.record:
        if rulings.is_ruling(move) and move != rulings.END:
            placings = describe_placings(tournament.scenario, rulings.placings_of(move))
            sentences.append(f"The organiser overruled the map: {placings}.")
    return [Note(sentence) for sentence in sentences]


def battles(tournament: Tournament, round_: Round) -> Listing:
    """Returns what came of each battle of a closed round, with its byes and corrections."""
    notes = _byes_note(tournament, round_) + _corrections_notes(tournament, round_.number)
    return Listing(_battles_grid(tournament, round_), notes)


def campaign_map(tournament: Tournament) -> Element:
    """Returns the map as the room may see it, with its heading and legend. It needs map.css."""
    return map_sheet(area_map_of(tournament), tournament.scene, tournament.scenario, tournament.book.settings.name)


def area_map_of(tournament: Tournament) -> AreaMap:
    area_map = tournament.presenter.map
    assert isinstance(area_map, AreaMap), "only games on area maps have events"
    return area_map


def campaign_cards(tournament: Tournament) -> list[Card]:
    """Returns how the campaign stands or, once it is over, its verdict."""
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        return [Card(verdict.title, (*_rulings_notes(tournament), *epilogue(tournament.match), *verdict.blocks))]
    # The odds are those of the dice, and these battles are fought at the tables.
    return [card for card in tournament.scene.panels if not _shows_odds(card)]


def _shows_odds(card: Card) -> bool:
    return any(isinstance(block, Gauge) for block in card.blocks)


def _byes_note(tournament: Tournament, round_: Round) -> list[str]:
    names = [tournament.names[player_id] for player_id in seating.byes_of(tournament, round_)]
    if not names:
        return []
    return [f"Bye: {series(names)}."]


def _corrections_notes(tournament: Tournament, round_number: int) -> list[str]:
    """Says which of a round's results count in the standings though the map doesn't follow them, and why."""
    standings_only = results.corrected_for_standings_only(tournament)
    notes = []
    rewound = 0
    for table in tournament.tables_of(round_number):
        if tournament.is_overruled(table):
            notes.append(f"{tournament.table_name(table)} counts in the standings only: its battle was overruled.")
        elif table.id in standings_only:
            result = results.describe_result(tournament, table, table.outcome)
            notes.append(f"{tournament.table_name(table)} was corrected for the standings only: {result}.")
        if not table.on_map:
            rewound += 1
    if rewound:
        suspended_round = tournament.book.suspended_round
        was_cut_off = suspended_round is not None and suspended_round.number == round_number
        cause = "The early end kept" if was_cut_off else "A rewind took"
        notes.append(f"{cause} {counted(rewound, 'game')} off the map, to count in the standings only.")
    return notes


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
