"""The event as rows and columns of text. The console, the wall and the printouts all show these."""

from msgspec import Struct

from maproom.core.display.scene import Block, Note
from maproom.core.engine.english import series
from maproom.core.engine.user_text import folded
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import standings
from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Tournament


class Grid(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str | int, ...]]
    """A user's text is always a str, and a number an int."""


def heading(tournament: Tournament) -> str:
    """Where the event has got to: "Round 2", "Breakthrough"."""
    if tournament.stage == "over":
        return "Final"
    return f"Round {tournament.round_number}" if tournament.in_rounds else tournament.scene.phase


def table_word(tournament: Tournament) -> str:
    return "Table" if tournament.in_rounds else "Pin"


def result_brief(tournament: Tournament, table: Table) -> str:
    """ "German 8-1", "Draw 3-1": the points alone never say who won."""
    if table.outcome is None:
        return ""
    winner = table.outcome.winner
    points = standings.game_points(tournament.campaign.scoring, table, table.outcome)
    order = sorted(tournament.match.game.sides, key=lambda side: side != winner)
    score = "-".join(str(points[side]) for side in order if points)
    return f"{tournament.side_name(winner) if winner else 'Draw'} {score}".strip()


def pairings_by_table(tournament: Tournament) -> Grid:
    sides = tournament.match.game.sides
    rows: list[tuple[str | int, ...]] = [
        (
            t.number,
            t.fixture.title,
            *(tournament.names[t.seats[side]] for side in sides),
            t.mission,
            result_brief(tournament, t),
        )
        for t in tournament.live_tables
    ]
    headings = (table_word(tournament), "Battle", *map(tournament.side_name, sides), "Mission", "Result")
    return Grid(f"{heading(tournament)}: pairings by {table_word(tournament).lower()}", headings, rows)


def pairings_by_name(tournament: Tournament) -> Grid:
    names, round_ = tournament.names, tournament.open_round
    rows: list[tuple[str | int, ...]] = [
        (names[player], table.number, tournament.side_name(side), names[other], table.fixture.title, table.mission)
        for table in tournament.live_tables
        for side, player in table.seats.items()
        for other in table.seats.values()
        if other != player
    ]
    if round_:
        rows += (
            (names[p.id], "", "", "Bye" if p.id in round_.byes else "No game yet", "", "") for p in tournament.waiting
        )
    rows.sort(key=lambda row: folded(str(row[0])))
    headings = ("Commander", table_word(tournament), "Side", "Opponent", "Battle", "Mission")
    return Grid(f"{heading(tournament)}: pairings by name", headings, rows)


def ranking(tournament: Tournament) -> Grid:
    scored = tournament.campaign.scoring is not None
    rows: list[tuple[str | int, ...]] = [
        (
            *(r.place, tournament.names[r.player.id] + " (dropped)" * r.player.dropped),
            *(tournament.side_name(r.player.side), r.player.club or ""),
            *(r.wins, r.draws, r.losses, *[r.points] * scored, r.opponents_wins),
        )
        for r in standings.standings(tournament)
    ]
    headings = ("Place", "Commander", "Side", "Club", "Won", "Drawn", "Lost", *["Points"] * scored, "Opponents' wins")
    return Grid("Standings", headings, rows)


def all_results(tournament: Tournament) -> Grid:
    sides = tournament.match.game.sides
    rows: list[tuple[str | int, ...]] = []
    for table in sorted(tournament.book.tables, key=lambda each: (each.round, each.number)):
        if outcome := table.outcome:
            points = standings.game_points(tournament.campaign.scoring, table, outcome)
            rows.append(
                (
                    *(table.round or "", table.number, table.fixture.title, table.mission),
                    *(tournament.names[table.seats[side]] for side in sides),
                    tournament.side_name(outcome.winner) if outcome.winner else "Draw",
                    *(column.get(side, "") for column in (points, outcome.losses) for side in sides),
                    "yes" if table.on_map else "no",
                )
            )
    named = [tournament.side_name(side) for side in sides]
    figures = (f"{side} {what}" for what in ("points", "units lost") for side in named)
    headings = ("Round", table_word(tournament), "Battle", "Mission", *named, "Winner", *figures, "On the map")
    return Grid("Results", headings, rows)


def honours(tournament: Tournament) -> list[Block]:
    """The campaign's outcome, once it has one, and each side's best commander."""
    blocks: list[Block] = []
    if tournament.stage == "over":
        blocks.append(Note(f"{tournament.presenter.verdict(tournament.match.view(None)).title}.", "strong"))
    for side in tournament.match.game.sides:
        best = [tournament.names[record.player.id] for record in standings.best_commanders(tournament, side)]
        if best:
            who = series(best) if len(best) <= 3 else f"{len(best)} are level"
            blocks.append(Note(f"Best {tournament.side_name(side)} commander: {who}", side=side))
    return blocks


def pins(tournament: Tournament) -> Grid:
    """Who holds each pin of open play, or is playing for it."""
    assert isinstance(tournament.campaign, OpenCampaign)
    record = tournament.match.record
    winners = {
        table.number: tournament.names[table.seats[side]]
        for table in tournament.book.tables
        for side in table.seats
        if table.on_map and table.applied is not None
        if record[table.applied] == tournament.campaign.verdict(table.fixture, side)
    }
    playing = {table.number: f"in play: {tournament.versus(table.seats)}" for table in tournament.live_tables}
    rows: list[tuple[str | int, ...]] = [
        (
            pin.number,
            pin.block,
            tournament.side_name(pin.holder) if pin.holder else "",
            (winners | playing).get(pin.number, ""),
        )
        for pin in tournament.campaign.pins(tournament.match.state)
    ]
    return Grid("Victory pins", ("Pin", "Block", "Side", "Held by"), rows)
