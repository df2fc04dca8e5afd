"""What a tournament is waiting for, and how its battles stand."""

from typing import NamedTuple

from maproom.core.display.scene import Block, Figure, Heading
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import CHANCE
from maproom.core.tournament import claims, closing, listings, open_play, waiting
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.tournament import Tournament

# As many as the status line has room for.
_MOST_TABLES_NAMED = 5
_MOST_TABLES_NAMED_BESIDE_A_WARNING = 3

_CLAIM_WORDS = {"disputed": "disputed", "agreed": "agreed, to confirm", "waiting": "waiting for the opponent"}
"""For each state of a result that has been sent in, the most urgent first."""


class NextStep(NamedTuple):
    status: str
    """The console's status line: what must happen before the tournament can go on."""
    key_label: str
    """What the key line says of n."""


def next_step(tournament: Tournament) -> NextStep:
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        return NextStep(f"The campaign is over: {verdict.title}.", "standings")
    if not tournament.book.players:
        return NextStep("No players yet: a adds one, i imports a sheet, or paste a list.", "go on")
    if tournament.stage == "map":
        return NextStep(_map_status(tournament), "map")
    key_label = "close round" if tournament.in_rounds else "start a game"
    claimed = [table for table in tournament.live_tables if table.claim]
    if claimed:
        return NextStep(_claims_status(tournament, claimed), key_label)
    if tournament.stage == "pairing":
        return NextStep(_pairing_status(tournament), "pair")
    if tournament.in_rounds:
        return NextStep(_round_status(tournament), key_label)
    return NextStep(_open_play_status(tournament), key_label)


def _map_status(tournament: Tournament) -> str:
    match = tournament.match
    mover = "the dice" if match.to_move == CHANCE else f"the {tournament.side_name(match.to_move)} side"
    return f"The map waits for {mover}: {tournament.presenter.prompt(match.view(None), ())}"


def _claims_status(tournament: Tournament, claimed: list[Table]) -> str:
    """Names the tables whose results most need the organiser, and counts the others."""
    by_state = {state: [table for table in claimed if claims.state_of(table) == state] for state in _CLAIM_WORDS}
    most_urgent, *other_states = [state for state, tables in by_state.items() if tables]
    tables = by_state[most_urgent]
    label = listings.table_label(tournament).lower()
    noun = label if len(tables) == 1 else f"{label}s"
    numbers = _numbers(tables[:_MOST_TABLES_NAMED])
    status = f"{counted(len(tables), 'result')} {_CLAIM_WORDS[most_urgent]}: {noun} {numbers}."
    others = ", ".join(f"{len(by_state[state])} {state}" for state in other_states)
    return f"{status} Also {others}." if others else status


def _pairing_status(tournament: Tournament) -> str:
    players = counted(len(tournament.waiting_players), "player")
    fixtures = counted(len(tournament.campaign.fixtures(tournament.match.state)), "battle")
    return f"Round {tournament.round_number} is not paired: {players}, {fixtures}. o gives orders; n pairs."


def _open_play_status(tournament: Tournament) -> str:
    games = counted(len(tournament.live_tables), "game")
    waits = waiting.waits(tournament)
    if waits:
        others = f", and for {len(waits) - 1} more" if len(waits) > 1 else ""
        return f"{games} open. Waiting for {tournament.names[waits[0].player]} to {waits[0].call}{others}."
    if open_play.start_refusal(tournament):
        return f"{games} open; no pin or arrow is free until one ends."
    return f"{games} open; {counted(len(tournament.waiting_players), 'player')} free. n starts one."


def _round_status(tournament: Tournament) -> str:
    unfinished = [table for table in tournament.live_tables if table.outcome is None]
    for table in unfinished:
        if any(tournament.players[player].dropped for player in table.seats.values()):
            return f"Table {table.number} has a player who dropped: enter a result, or e to swap or remove."
    warning = _unseated_warning(tournament)
    if unfinished:
        return _results_to_come(tournament, unfinished, warning)
    areas_to_roll = len(closing.battles_to_roll(tournament))
    dice = f" and rolls {counted(areas_to_roll, 'area')}" if areas_to_roll else ""
    return f"All results are in. n closes the round{dice}.{warning}"


def _unseated_warning(tournament: Tournament) -> str:
    """Returns a sentence, after a space, if anyone has neither a game nor a bye."""
    byes = tournament.open_round.byes if tournament.open_round else ()
    if all(player.id in byes for player in tournament.waiting_players):
        return ""
    if len(tournament.players_to_pair) == 1:
        return " 1 has no game or bye."
    return f" {len(tournament.players_to_pair)} have no game: s seats them."


def _results_to_come(tournament: Tournament, unfinished: list[Table], warning: str) -> str:
    to_come = f"{counted(len(unfinished), 'result')} to come"
    most_named = _MOST_TABLES_NAMED_BESIDE_A_WARNING if warning else _MOST_TABLES_NAMED
    if len(unfinished) <= most_named:
        noun = "table" if len(unfinished) == 1 else "tables"
        return f"{to_come}: {noun} {_numbers(unfinished)}.{warning}"
    has_begun = tournament.book.clock is not None or len(unfinished) < len(tournament.live_tables)
    if warning or has_begun:
        return f"{to_come}.{warning}"
    return f"{to_come}. p prints the sheets; c starts the clock."


def _numbers(tables: list[Table]) -> str:
    return series(str(table.number) for table in tables)


def battles(tournament: Tournament) -> list[Block]:
    """Returns the side panel: the battles to be paired, the latest round's tallies or, in open play, the pins."""
    if not tournament.in_rounds:
        pins = tournament.scene.hand
        return [Heading(pins.title), *pins.blocks]
    if tournament.stage == "pairing":
        fixtures = tournament.campaign.fixtures(tournament.match.state)
        figures = [Figure(fixture.title, (f"{fixture.vp} VP",), side=fixture.attacker) for fixture in fixtures]
        return [Heading("Battles"), *figures]
    rounds_on_map = [round_ for round_ in tournament.book.rounds if round_.on_map]
    if not rounds_on_map:
        return []
    latest = rounds_on_map[-1]
    figures = [_tally_figure(tournament, latest, tally) for tally in closing.tallies(tournament, latest)]
    return [Heading(f"Round {latest.number}: W-L-D"), *figures]


def _tally_figure(tournament: Tournament, round_: Round, tally: closing.Tally) -> Figure:
    fixture = tally.fixture
    verdicts = round_.verdicts or {}
    winner = verdicts.get(fixture.key, tally.winner)
    if winner:
        progress = closing.describe_consequence(tournament, round_, fixture, winner)
    elif tally.games:
        progress = f"{tally.to_come} left"
    else:
        progress = "to roll"
    score = tally.score if tally.games else "dice"
    return Figure(fixture.area, (score, progress), "strong" if winner else "plain", fixture.attacker)
