"""Taking the map back to a result that has been corrected.

Games that were set after that result lose their battles. Those that are finished stay in the book and the standings,
with `on_map` false, and the rest are called off.
"""

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.rulings import is_ruling
from maproom.core.tournament import closing, open_play
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.tournament import Tournament


def describe_rewind(tournament: Tournament, table: Table) -> str:
    """Returns a warning of what a rewind to this table's result would undo."""
    if table.round:
        turn = tournament.round(table.round).turn
        sentences = [f"A rewind takes the map back to turn {turn}'s battles, and every move since must be made again."]
    else:
        sentences = [
            f"A rewind takes the map back to pin {table.number}'s result.",
            "Games that were open then keep their results.",
        ]

    later = _later_tables(tournament, table)
    finished = sum(later_table.outcome is not None for later_table in later)
    unfinished = len(later) - finished
    if finished:
        sentences.append(f"{counted(finished, 'later game')} would count in the standings only.")
    if unfinished:
        sentences.append(f"{counted(unfinished, 'game')} now under way would be called off.")
    later_rulings = sum(map(is_ruling, tournament.match.record[_result_at(tournament, table) :]))
    if later_rulings:
        sentences.append(f"{counted(later_rulings, 'later overrule')} would be undone.")
    return " ".join(sentences)


def rewind_map(tournament: Tournament, corrected: Table) -> Tournament:
    """Takes the map back to a table whose new result is already in the book, and gives the map that result."""
    later = _later_tables(tournament, corrected)
    off_map = [replace(table, on_map=False) for table in later]
    unfinished = [table for table in later if table.outcome is None]
    tournament = tournament.with_tables(*off_map).without_tables(unfinished)
    tournament = tournament.with_changes(starting=None, clock=None, suspended=(), suspended_round=None)
    if corrected.applied is None:
        return _rewind_rounds(tournament, corrected)
    return _rewind_open_play(tournament, corrected, corrected.applied)


def _later_tables(tournament: Tournament, corrected: Table) -> list[Table]:
    """Returns the games that were set after the map got this table's result."""
    result_at = _result_at(tournament, corrected)
    return [table for table in tournament.book.tables if table.on_map and table.at > result_at]


def _result_at(tournament: Tournament, table: Table) -> int:
    """Returns how many moves the map had before it got this table's result."""
    return tournament.round(table.round).at if table.applied is None else table.applied


def _rewind_rounds(tournament: Tournament, corrected: Table) -> Tournament:
    """Takes the later rounds off the map, and closes the corrected table's round with its new verdict."""
    book = tournament.book
    last_played = max(table.round for table in book.tables)
    kept_rounds = []
    for round_ in book.rounds[:last_played]:
        kept_rounds.append(round_ if round_.number <= corrected.round else _taken_off_map(round_))
    kept_orders = [orders for orders in book.orders if orders.round <= last_played]
    tournament = tournament.with_changes(rounds=tuple(kept_rounds), orders=tuple(kept_orders))

    round_ = tournament.round(corrected.round)
    verdicts = dict(round_.verdicts or {})
    verdicts[corrected.fixture.key] = closing.tally_for(tournament, corrected).winner or corrected.fixture.defender
    return closing.send_verdicts_to_map(tournament, replace(round_, verdicts=verdicts))


def _taken_off_map(round_: Round) -> Round:
    # A round that was never closed gives no bye.
    byes = () if round_.verdicts is None else round_.byes
    return replace(round_.with_byes(byes), on_map=False, verdicts={})


def _rewind_open_play(tournament: Tournament, corrected: Table, length: int) -> Tournament:
    """Goes back to `length` moves. Games that were open then get their results again, in the order reported."""
    reopened = []
    for table in tournament.book.tables:
        if table.on_map and table.applied is not None and table.applied >= length:
            reopened.append(replace(table, applied=None, sequel=_moves_after_result(tournament, table.applied)))
    tournament = tournament.with_tables(*reopened)
    # What followed the wrong result is not repeated.
    tournament = tournament.with_tables(replace(corrected, applied=None, sequel=()))
    tournament = tournament.with_changes(tournament.match.back_to(length))
    return open_play.advance(open_play.release_unused_pins(tournament))


def _moves_after_result(tournament: Tournament, result_at: int) -> tuple[str, ...]:
    """Returns the rolls and choices that followed a result, until the map was waiting for the tables again."""
    match = tournament.match
    moves = []
    for length in range(result_at + 1, match.length):
        if tournament.campaign.waits_for_tables(match.state_at(length)):
            break
        moves.append(match.record[length])
    return tuple(moves)
