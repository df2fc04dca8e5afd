"""A tournament as rows and columns of text, for the console, the wall display and the printouts."""

from collections import defaultdict

from msgspec import Struct

from maproom.core.display.epilogue import epilogue
from maproom.core.display.scene import Block, Note
from maproom.core.engine.english import series
from maproom.core.engine.user_text import folded
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import awards, dates, results, standings
from maproom.core.tournament.book import Outcome, Player, Round, Table
from maproom.core.tournament.tournament import Tournament

_MOST_NAMES_IN_A_TIE = 3
"""If more players than this tie for best commander, they are counted and not named."""

CellValue = str | int
"""A user's text is always a str, and a number an int, so that they can be aligned and exported differently."""
Row = tuple[CellValue, ...]


class TextTable(Struct, frozen=True):
    """A titled table of text. Each row has a cell for each heading."""

    title: str
    headings: tuple[str, ...]
    rows: list[Row]


def progress_heading(tournament: Tournament) -> str:
    """Returns where the tournament has got to: "Round 2", a phase of open play such as "Breakthrough", or "Final"."""
    if tournament.stage == "over":
        return "Final"
    if tournament.in_rounds:
        return f"Round {tournament.round_number}"
    return tournament.scene.phase


def table_label(tournament: Tournament) -> str:
    """Returns what a game is numbered by: "Table" or, in open play, "Pin"."""
    return "Table" if tournament.in_rounds else "Pin"


def short_result(tournament: Tournament, table: Table) -> str:
    """Returns a table's result in short, as in "German 8-1" or "Draw 3-1"; "" if it has none."""
    if table.outcome is None:
        return ""
    winner = _winner_name(tournament, table.outcome)
    if table.outcome.forfeited:
        return winner
    score = standings.describe_score(tournament, table, table.outcome)
    return f"{winner} {score}".strip()


def pairings_by_table(tournament: Tournament) -> TextTable:
    """Returns a row for each live table."""
    rows: list[Row] = []
    for table in tournament.live_tables:
        names = _player_names(tournament, table)
        rows.append((table.number, table.fixture.title, *names, table.mission, short_result(tournament, table)))
    headings = (table_label(tournament), "Battle", *_side_names(tournament), "Mission", "Result")
    return TextTable(f"{progress_heading(tournament)}: pairings by {table_label(tournament).lower()}", headings, rows)


def pairings_by_name(tournament: Tournament) -> TextTable:
    """Returns a row for each seat at a live table and, during a round, for each player with no game; sorted by name."""
    names = tournament.names
    rows: list[Row] = []
    for table in tournament.live_tables:
        for side, player_id in table.seats.items():
            side_name = tournament.side_name(side)
            opponent = names[table.opponent_of(side)]
            rows.append((names[player_id], table.number, side_name, opponent, table.fixture.title, table.mission))

    round_ = tournament.open_round
    if round_:
        for player in tournament.waiting_players:
            status = "Bye" if player.id in round_.byes else "No game yet"
            rows.append((names[player.id], "", "", status, "", ""))

    rows.sort(key=lambda row: folded(str(row[0])))
    headings = ("Commander", table_label(tournament), "Side", "Opponent", "Battle", "Mission")
    return TextTable(f"{progress_heading(tournament)}: pairings by name", headings, rows)


def ranking(tournament: Tournament) -> TextTable:
    """Returns the standings, best first. They have columns of points and of awards only if there can be any."""
    has_awards = bool(tournament.book.awards)
    has_points = tournament.campaign.scoring is not None or has_awards
    headings = ["Place", "Commander", "Side", "Club", "Won", "Drawn", "Lost"]
    if has_points:
        headings.append("Points")
    headings.append("Opponents' wins")
    if has_awards:
        headings.append("Awards")

    rows: list[Row] = []
    for standing in standings.standings(tournament):
        player = standing.player
        name = tournament.names[player.id]
        if player.dropped:
            name += " (dropped)"
        cells: list[CellValue] = [standing.place, name, tournament.side_name(player.side), player.club or ""]
        cells += [standing.wins, standing.draws, standing.losses]
        if has_points:
            cells.append(standing.points)
        cells.append(standing.opponents_wins)
        if has_awards:
            cells.append("; ".join(map(awards.describe, standing.awards)))
        rows.append(tuple(cells))
    return TextTable("Standings", tuple(headings), rows)


def all_results(tournament: Tournament) -> TextTable:
    """Returns a row for each game and bye that counts in the standings: by round, then by table, then the byes."""
    side_names = _side_names(tournament)
    headings = ["Round", table_label(tournament), "Battle", "Mission", *side_names, "Winner"]
    headings += [f"{name} points" for name in side_names]
    headings += [f"{name} units lost" for name in side_names]
    headings.append("On the map")

    standings_only = results.corrected_for_standings_only(tournament)
    rows_by_round: dict[int, list[Row]] = defaultdict(list)
    for table in sorted(tournament.book.tables, key=lambda table: table.number):
        if table.outcome:
            on_map = table.on_map and table.id not in standings_only
            rows_by_round[table.round].append(_result_row(tournament, table, table.outcome, on_map))
    for round_ in tournament.closed_rounds:
        for player_id in round_.byes:
            rows_by_round[round_.number].append(_bye_row(tournament, round_, tournament.players[player_id]))

    rows: list[Row] = []
    for number in sorted(rows_by_round):
        rows += rows_by_round[number]
    return TextTable("Results", tuple(headings), rows)


def dated_games(tournament: Tournament) -> TextTable:
    """Returns a row for each game of open play, finished or not, with its dates; in the order that they were opened."""
    rows: list[Row] = []
    for table in sorted(tournament.book.tables, key=lambda table: table.id):
        winner = _winner_name(tournament, table.outcome) if table.outcome else ""
        days = [day or "" for day in dates.of_game(table)]
        rows.append(
            (table.number, table.fixture.title, table.mission, *_player_names(tournament, table), winner, *days)
        )
    return TextTable("Games", ("Pin", "Battle", "Mission", *_side_names(tournament), "Winner", *dates.HEADINGS), rows)


def _result_row(tournament: Tournament, table: Table, outcome: Outcome, on_map: bool) -> Row:
    points = standings.game_points(tournament.campaign.scoring, table, outcome)
    cells: list[CellValue] = [table.round or "", table.number, table.fixture.title, table.mission]
    cells += _player_names(tournament, table)
    cells.append(_winner_name(tournament, outcome))
    cells += [points.get(side, "") for side in tournament.sides]
    cells += [outcome.losses.get(side, "") for side in tournament.sides]
    cells.append("yes" if on_map else "no")
    return tuple(cells)


def _bye_row(tournament: Tournament, round_: Round, player: Player) -> Row:
    """The player stands in their own side's column or, if they will play either, in the first."""
    own_side = player.side or tournament.sides[0]
    scoring = tournament.campaign.scoring
    cells: list[CellValue] = [round_.number, "", "Bye", ""]
    cells += [tournament.names[player.id] if side == own_side else "" for side in tournament.sides]
    cells.append("Bye")
    cells += [scoring.bye if scoring and side == own_side else "" for side in tournament.sides]
    cells += [""] * len(tournament.sides)  # no units lost
    cells.append("no")
    return tuple(cells)


def honours(tournament: Tournament) -> list[Block]:
    """Returns the campaign's outcome and its story, once it has one, and a line for each side's best commander."""
    blocks: list[Block] = []
    if tournament.stage == "over":
        verdict = tournament.presenter.verdict(tournament.match.view(None))
        blocks.append(Note(f"{verdict.title}.", "strong"))
        blocks += epilogue(tournament.match)
    for side in tournament.sides:
        best = [tournament.names[standing.player.id] for standing in standings.best_commanders(tournament, side)]
        if best:
            who = series(best) if len(best) <= _MOST_NAMES_IN_A_TIE else f"{len(best)} are level"
            blocks.append(Note(f"Best {tournament.side_name(side)} commander: {who}", side=side))
    return blocks


def pins(tournament: Tournament) -> TextTable:
    """Returns a row for each pin, with who holds it or is playing for it. Only for open play."""
    assert isinstance(tournament.campaign, OpenCampaign)
    held_by = _pin_winners(tournament)
    for table in tournament.live_tables:
        held_by[table.number] = f"in play: {tournament.describe_seats(table.seats)}"

    rows: list[Row] = []
    for pin in tournament.campaign.pins(tournament.match.state):
        side_name = tournament.side_name(pin.holder) if pin.holder else ""
        rows.append((pin.number, pin.block, side_name, held_by.get(pin.number, "")))
    return TextTable("Victory pins", ("Pin", "Block", "Side", "Held by"), rows)


def _pin_winners(tournament: Tournament) -> dict[int, str]:
    """Returns the name of each pin's winner. It goes by the map, which a corrected result may have left as it was."""
    record = tournament.match.record
    winners = {}
    for table in tournament.book.tables:
        if not table.on_map or table.applied is None:
            continue
        for side, player_id in table.seats.items():
            if record[table.applied] == tournament.campaign.result_move(table.fixture, side):
                winners[table.number] = tournament.names[player_id]
    return winners


def _side_names(tournament: Tournament) -> list[str]:
    return [tournament.side_name(side) for side in tournament.sides]


def _player_names(tournament: Tournament, table: Table) -> list[str]:
    return [tournament.names[table.seats[side]] for side in tournament.sides]


def _winner_name(tournament: Tournament, outcome: Outcome) -> str:
    if outcome.forfeited:
        return f"{tournament.side_name(outcome.winner)}, forfeit" if outcome.winner else "Both forfeit"
    return tournament.side_name(outcome.winner) if outcome.winner else "Draw"
