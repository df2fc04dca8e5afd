"""Entering a result, and correcting one."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import open_play, rounds, seating
from maproom.core.tournament.book import Claim, Outcome, Round, Table
from maproom.core.tournament.standings import game_points, standings
from maproom.core.tournament.tournament import Tournament


class Correction(Struct, frozen=True):
    """What a changed result would do."""

    changes: tuple[str, ...]
    rewind: str | None
    """What a rewind would cost, if the map rests on the old result; else None."""


def losses_needed(tournament: Tournament, winner: Side | None) -> list[Side]:
    """The sides whose lost units decide the game points."""
    if tournament.campaign.scoring is None:
        return []
    return [winner] if winner else list(tournament.match.game.sides)


def told(tournament: Tournament, table: Table, outcome: Outcome | None) -> str:
    if outcome is None:
        return "no result"
    one, other = sorted(tournament.match.game.sides, key=lambda side: side != outcome.winner)
    points = game_points(tournament.campaign.scoring, table, outcome)
    score = f" {points[one]}-{points[other]}" if points else ""
    verb = "beat" if outcome.winner else "drew with"
    return f"{tournament.names[table.seats[one]]} {verb} {tournament.names[table.seats[other]]}{score}"


def record(tournament: Tournament, seen: Table, outcome: Outcome | None, *, rewind: bool = False) -> Tournament:
    """`seen` is the table as the person entering this saw it. Without `rewind`, a past result leaves the map alone."""
    table = tournament.table(seen.id)
    name = tournament.table_name(table)
    if (table.outcome, table.seats) != (seen.outcome, seen.seats):
        now = told(tournament, table, table.outcome) if table.outcome else tournament.versus(table.seats)
        raise MaproomError(f"{name.lower()} has just been changed elsewhere: {now}")
    if table.claim not in (seen.claim, None) and table.claim and table.claim.outcome != outcome:
        raise MaproomError(f"a different result has just been sent in: {told(tournament, table, table.claim.outcome)}")
    if outcome is None and not tournament.is_live(table):
        raise MaproomError("this result is on the map, so it can be changed but not cleared")
    flips = _flips(tournament, table, outcome)
    after = _entered(tournament, table, outcome)
    note = f"{name}: {told(tournament, table, outcome)}"
    if table.outcome:
        note += f" (was: {told(tournament, table, table.outcome)})"
    if flips and rewind:
        return _rewound(after.noted(f"{note}. The map is rewound."), after.table(table.id))
    queued = " It reaches the map once the step there is finished." * (
        not table.round and tournament.stage == "map" and tournament.is_live(table)
    )
    return open_play.settled(after.noted(f"{note}.{' The map stays as it was.' * flips}{queued}"))


def claim(tournament: Tournament, seen: Table, outcome: Outcome | None, login: str) -> Tournament:
    """A commander sends in the result of their own game."""
    table, player = seating.unplayed(tournament, seen.id), tournament.logged_in(login)
    if player is None or player.id not in table.seats.values() or table.seats != seen.seats:
        raise MaproomError("your table has just been changed: look again")
    earlier = (table.claim.disputes if table.claim.by == login else table.claim.outcome) if table.claim else None
    sent = outcome and Claim(outcome=outcome, by=login, disputes=earlier if earlier != outcome else None)
    tournament = tournament.with_tables(replace(table, claim=sent))
    return tournament.noted(
        f"{tournament.table_name(table)}, sent in to be confirmed: {told(tournament, table, outcome)}."
    )


def correction(tournament: Tournament, table: Table, outcome: Outcome | None) -> Correction:
    after = _entered(tournament, table, outcome)
    changes = (
        f"Was: {told(tournament, table, table.outcome)}.",
        f"Now: {told(tournament, table, outcome)}.",
        *_tally_change(tournament, after, table),
        *_standings_change(tournament, after, table),
    )
    if not _flips(tournament, table, outcome):
        return Correction(changes, None)
    later = _later_tables(tournament, table)
    played = sum(each.outcome is not None for each in later)
    since = f"turn {tournament.round(table.round).turn}'s battles" if table.round else f"pin {table.number}'s result"
    costs = [
        f"A rewind takes the map back to {since}"
        + (
            ", and every move since must be made again."
            if table.round
            else ". Games that were open then keep their results."
        ),
        f"{counted(played, 'later game')} would count in the standings only." * bool(played),
        f"{counted(len(later) - played, 'game')} now under way would be called off." * (len(later) > played),
    ]
    return Correction(changes, " ".join(filter(None, costs)))


def _entered(tournament: Tournament, table: Table, outcome: Outcome | None) -> Tournament:
    reported = len(tournament.book.audit) if tournament.is_live(table) and not tournament.in_rounds else table.reported
    return tournament.with_tables(replace(table, outcome=outcome, claim=None, reported=reported))


def _tally(tournament: Tournament, table: Table) -> rounds.Tally:
    return next(
        each
        for each in rounds.tallies(tournament, tournament.round(table.round))
        if each.fixture.key == table.fixture.key
    )


def _flips(tournament: Tournament, table: Table, outcome: Outcome | None) -> bool:
    """Whether the result would give the map a different verdict from the one that it has."""
    if tournament.is_live(table) or not table.on_map or outcome is None or tournament.match.state_at(table.at) is None:
        return False
    if table.applied is not None:
        return tournament.match.record[table.applied] != tournament.campaign.verdict(table.fixture, outcome.winner)
    verdicts = tournament.round(table.round).verdicts or {}
    return _tally(_entered(tournament, table, outcome), table).winner != verdicts[table.fixture.key]


def _later_tables(tournament: Tournament, table: Table) -> list[Table]:
    since = table.at if table.applied is None else table.applied
    return [each for each in tournament.book.tables if each.on_map and each.at > since]


def _rewound(tournament: Tournament, table: Table) -> Tournament:
    later = _later_tables(tournament, table)
    tournament = tournament.with_tables(*(replace(each, on_map=False) for each in later)).changed(
        starting=None, clock=None, suspended=()
    )
    tournament = tournament.without_tables(each for each in later if each.outcome is None)
    if table.applied is not None:
        # Games that were open then are open again, and their results follow in the order reported.
        again = (t for t in tournament.book.tables if t.on_map and t.applied is not None and t.applied >= table.applied)
        tournament = tournament.with_tables(
            *(_reopened(tournament, each) for each in again), replace(table, applied=None, sequel=())
        )
        tournament = tournament.changed(tournament.match.back_to(table.applied))
        return open_play.settled(open_play.without_orphans(tournament))
    last = max(each.round for each in tournament.book.tables)
    kept = [r if r.number <= table.round else _struck(r) for r in tournament.book.rounds[:last]]
    tournament = tournament.changed(
        rounds=tuple(kept), orders=tuple(each for each in tournament.book.orders if each.round <= last)
    )
    round_, winner = tournament.round(table.round), _tally(tournament, table).winner or table.fixture.defender
    return rounds.sent_to_map(
        tournament, replace(round_, verdicts={**(round_.verdicts or {}), table.fixture.key: winner})
    )


def _struck(round_: Round) -> Round:
    """A round that was never closed gives no bye."""
    return replace(round_, on_map=False, verdicts={}, byes=() if round_.verdicts is None else round_.byes)


def _reopened(tournament: Tournament, table: Table) -> Table:
    """Its result is to reach the map again, with the roll or the choice that followed it."""
    match, after = tournament.match, (table.applied or 0) + 1
    moves = takewhile(lambda index: not tournament.campaign.at_rest(match.state_at(index)), range(after, match.length))
    return replace(table, applied=None, sequel=tuple(match.record[index] for index in moves))


def _tally_change(before: Tournament, after: Tournament, table: Table) -> Iterator[str]:
    if not table.round or not table.on_map:
        return

    def said(tournament: Tournament) -> str:
        tally = _tally(tournament, table)
        fate = tally.winner and rounds.consequence(
            tournament, tournament.round(table.round), table.fixture, tally.winner
        )
        return f"{tally.score} {fate or 'open'}"

    if said(before) != said(after):
        yield f"{table.fixture.title}: {said(before)} becomes {said(after)}."


def _standings_change(before: Tournament, after: Tournament, table: Table) -> Iterator[str]:
    old, new = ({record.player.id: record for record in standings(each)} for each in (before, after))
    for player in table.seats.values():
        was, now = old[player], new[player]
        figures = (("wins", was.wins, now.wins), ("points", was.points, now.points), ("place", was.place, now.place))
        if moved := [f"{what} {a} to {b}" for what, a, b in figures if a != b]:
            yield f"{before.names[player]}: {', '.join(moved)}."
    if others := sum(old[p].place != new[p].place for p in old if p not in table.seats.values()):
        yield f"The place of {counted(others, 'other player')} changes."
