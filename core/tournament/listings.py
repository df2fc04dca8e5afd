"""The event as rows and columns of text. The console, the wall and the printouts all show these."""

from msgspec import Struct

from maproom.core.display.scene import Block, Note
from maproom.core.engine.english import series
from maproom.core.engine.user_text import folded
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import standings
from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Event


class Grid(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str | int, ...]]
    """A user's text is always a str, and a number an int."""


def heading(event: Event) -> str:
    """Where the event has got to: "Round 2", "Breakthrough"."""
    if event.stage == "over":
        return "Final"
    return f"Round {event.round_number}" if event.in_rounds else event.scene.phase


def table_word(event: Event) -> str:
    return "Table" if event.in_rounds else "Pin"


def result_brief(event: Event, table: Table) -> str:
    """ "German 8-1", "Draw 3-1": the points alone never say who won."""
    if table.outcome is None:
        return ""
    winner = table.outcome.winner
    points = standings.game_points(event.campaign.scoring, table, table.outcome)
    order = sorted(event.match.game.sides, key=lambda side: side != winner)
    score = "-".join(str(points[side]) for side in order if points)
    return f"{event.side_name(winner) if winner else 'Draw'} {score}".strip()


def pairings_by_table(event: Event) -> Grid:
    sides = event.match.game.sides
    rows: list[tuple[str | int, ...]] = [
        (t.number, t.fixture.title, *(event.names[t.seats[side]] for side in sides), t.mission, result_brief(event, t))
        for t in event.live_tables
    ]
    headings = (table_word(event), "Battle", *map(event.side_name, sides), "Mission", "Result")
    return Grid(f"{heading(event)}: pairings by {table_word(event).lower()}", headings, rows)


def pairings_by_name(event: Event) -> Grid:
    names, round_ = event.names, event.open_round
    rows: list[tuple[str | int, ...]] = [
        (names[player], table.number, event.side_name(side), names[other], table.fixture.title, table.mission)
        for table in event.live_tables
        for side, player in table.seats.items()
        for other in table.seats.values()
        if other != player
    ]
    if round_:
        rows += ((names[p.id], "", "", "Bye" if p.id in round_.byes else "No game yet", "", "") for p in event.waiting)
    rows.sort(key=lambda row: folded(str(row[0])))
    headings = ("Commander", table_word(event), "Side", "Opponent", "Battle", "Mission")
    return Grid(f"{heading(event)}: pairings by name", headings, rows)


def ranking(event: Event) -> Grid:
    scored = event.campaign.scoring is not None
    rows: list[tuple[str | int, ...]] = [
        (
            *(r.place, event.names[r.player.id] + " (dropped)" * r.player.dropped),
            *(event.side_name(r.player.side), r.player.club or ""),
            *(r.wins, r.draws, r.losses, *[r.points] * scored, r.opponents_wins),
        )
        for r in standings.standings(event)
    ]
    headings = ("Place", "Commander", "Side", "Club", "Won", "Drawn", "Lost", *["Points"] * scored, "Opponents' wins")
    return Grid("Standings", headings, rows)


def all_results(event: Event) -> Grid:
    sides = event.match.game.sides
    rows: list[tuple[str | int, ...]] = []
    for table in sorted(event.book.tables, key=lambda each: (each.round, each.number)):
        if outcome := table.outcome:
            points = standings.game_points(event.campaign.scoring, table, outcome)
            rows.append(
                (
                    *(table.round or "", table.number, table.fixture.title, table.mission),
                    *(event.names[table.seats[side]] for side in sides),
                    event.side_name(outcome.winner) if outcome.winner else "Draw",
                    *(column.get(side, "") for column in (points, outcome.losses) for side in sides),
                    "yes" if table.on_map else "no",
                )
            )
    named = [event.side_name(side) for side in sides]
    figures = (f"{side} {what}" for what in ("points", "units lost") for side in named)
    headings = ("Round", table_word(event), "Battle", "Mission", *named, "Winner", *figures, "On the map")
    return Grid("Results", headings, rows)


def honours(event: Event) -> list[Block]:
    """The campaign's outcome, once it has one, and each side's best commander."""
    blocks: list[Block] = []
    if event.stage == "over":
        blocks.append(Note(f"{event.presenter.verdict(event.match.view(None)).title}.", "strong"))
    for side in event.match.game.sides:
        best = [event.names[record.player.id] for record in standings.best_commanders(event, side)]
        if best:
            who = series(best) if len(best) <= 3 else f"{len(best)} are level"
            blocks.append(Note(f"Best {event.side_name(side)} commander: {who}", side=side))
    return blocks


def pins(event: Event) -> Grid:
    """Who holds each pin of open play, or is playing for it."""
    assert isinstance(event.campaign, OpenCampaign)
    record = event.match.record
    winners = {
        table.number: event.names[table.seats[side]]
        for table in event.book.tables
        for side in table.seats
        if table.on_map and table.applied is not None
        if record[table.applied] == event.campaign.verdict(table.fixture, side)
    }
    playing = {table.number: f"in play: {event.versus(table.seats)}" for table in event.live_tables}
    rows: list[tuple[str | int, ...]] = [
        (
            pin.number,
            pin.block,
            event.side_name(pin.holder) if pin.holder else "",
            (winners | playing).get(pin.number, ""),
        )
        for pin in event.campaign.pins(event.match.state)
    ]
    return Grid("Victory pins", ("Pin", "Block", "Side", "Held by"), rows)
