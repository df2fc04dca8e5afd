"""The campaign so far, as a spectator may know it: a chapter for each turn or, in open play, for each game."""

from bisect import bisect_left
from typing import NamedTuple

from maproom.core.display import journal
from maproom.core.display.scene import Note, Scene
from maproom.core.tournament.book import Round, Table
from maproom.core.tournament.tournament import Tournament


class Chapter(NamedTuple):
    """A run of the map's moves. Its bounds count moves, as `Table.at` does."""

    title: str
    start: int
    fought_at: int
    """When its battles stood on the map, undecided."""
    end: int
    tables: list[Table]
    round: Round | None = None


def chapters(tournament: Tournament) -> list[Chapter]:
    """Returns those that have been decided and that the map still follows, oldest first."""
    if tournament.in_rounds:
        return _turns(tournament)
    return _games(tournament)


def scene_at(tournament: Tournament, length: int) -> Scene:
    """Returns the map as a spectator saw it after that many moves."""
    return tournament.presenter.scene(tournament.match.view(None, after=_plies(tournament, length)))


def story(tournament: Tournament, chapter: Chapter) -> list[Note]:
    """Returns a sentence for each thing of note that happened on the map."""
    start = _plies(tournament, chapter.start)
    end = _plies(tournament, chapter.end)
    notes = []
    for entry in journal.write_journal(tournament.match, tournament.presenter, None, start=start):
        line = entry.story.line
        if entry.ply < end and isinstance(line, Note) and entry.story.weight != "minor":
            notes.append(line)
    return notes


def captures(tournament: Tournament) -> dict[int, list[str]]:
    """Returns, by table id, a sentence for each area that changed hands after a game of open play."""
    if tournament.in_rounds:
        return {}
    entries = journal.write_journal(tournament.match, tournament.presenter, None, start=0)
    # Of the stories that name an area, only its capture has this weight.
    taken = [
        (entry.ply, entry.story.line.text)
        for entry in entries
        if entry.story.weight == "move" and entry.story.spaces and isinstance(entry.story.line, Note)
    ]
    by_table = {}
    for game in _games(tournament):
        plies = range(_plies(tournament, game.start), _plies(tournament, game.end))
        by_table[game.tables[0].id] = [text for ply, text in taken if ply in plies]
    return by_table


def _turns(tournament: Tournament) -> list[Chapter]:
    turns = []
    start = 0
    for round_ in tournament.closed_rounds:
        if round_.on_map and tournament.match.state_at(round_.at) is not None:
            end = _end_of_turn(tournament, round_.at)
            title = scene_at(tournament, round_.at).progress.turn_name
            turns.append(Chapter(title, start, round_.at, end, tournament.tables_of(round_.number), round_))
            start = end
    return turns


def _end_of_turn(tournament: Tournament, during: int) -> int:
    turn = scene_at(tournament, during).progress.turn
    lengths = range(during, tournament.match.length)
    return during + bisect_left(lengths, turn + 1, key=lambda length: scene_at(tournament, length).progress.turn)


def _games(tournament: Tournament) -> list[Chapter]:
    tables = {table.applied: table for table in tournament.book.tables if table.on_map and table.applied is not None}
    games = []
    for applied, table in sorted(tables.items()):
        if tournament.match.state_at(applied) is not None:
            title = f"{tournament.table_name(table)}: {table.fixture.title}"
            games.append(Chapter(title, applied, applied, _end_of_game(tournament, applied), [table]))
    return games


def _end_of_game(tournament: Tournament, applied: int) -> int:
    """A result may be followed by moves of its own, such as the taking of an extra area."""
    match = tournament.match
    for length in range(applied + 1, match.length):
        if tournament.campaign.waits_for_tables(match.state_at(length)):
            return length
    return match.length


def _plies(tournament: Tournament, length: int) -> int:
    """Moves that were made under earlier rules are counted, but not replayed."""
    return max(length - len(tournament.match.origin.moves), 0)
