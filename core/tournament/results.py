"""Entering a result, sending one in to be confirmed, and correcting one."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.tournament import claims, closing, open_play
from maproom.core.tournament.book import Outcome, PlayerId, Table
from maproom.core.tournament.rewind import describe_rewind, rewind_map
from maproom.core.tournament.standings import Standing, describe_score, standings
from maproom.core.tournament.tournament import Tournament

LOSS_COUNTS = range(10)
"""The numbers of lost units that can be entered. The last stands for any more, too."""

# Events from before `Table.map_left_alone` have only this sentence in their audit logs, so it must not change.
_RELEASED_MAP_LEFT_ALONE = " The map stays as it was."


class CorrectionPreview(Struct, frozen=True):
    """What changing a result would do, for the organiser to read before confirming it."""

    changes: tuple[str, ...]
    """Sentences about the result, its battle's tally and the standings."""
    rewind: str | None
    """What a rewind would undo, if the new result disagrees with the map; else None."""


def sides_needing_losses(tournament: Tournament, winner: Side | None) -> list[Side]:
    """Returns the sides whose lost units decide the game points, and so must be entered with the result."""
    if tournament.campaign.scoring is None:
        return []
    if winner:
        return [winner]
    return list(tournament.sides)


def describe_result(tournament: Tournament, table: Table, outcome: Outcome | None) -> str:
    """Returns a result in words: "Ann beat Bo 8-1", "Ann drew with Bo" or "no result"."""
    if outcome is None:
        return "no result"
    first, second = (tournament.names[table.seats[side]] for side in tournament.sides_from(outcome.winner))
    if outcome.forfeited and outcome.winner is None:
        return f"{first} and {second} both forfeited"
    if outcome.forfeited:
        return f"{first} beat {second} by forfeit"
    verb = "beat" if outcome.winner else "drew with"
    score = describe_score(tournament, table, outcome)
    if score:
        return f"{first} {verb} {second} {score}"
    return f"{first} {verb} {second}"


# Entering a result


def enter_result(tournament: Tournament, seen: Table, outcome: Outcome | None, *, rewind: bool = False) -> Tournament:
    """Enters, corrects or (with None) clears a table's result.

    `seen` is the table as it was shown to whoever enters this. A correction changes only the standings, unless
    `rewind` is set and the map disagrees with it.

    Raises MaproomError if the table has changed since it was seen, or to clear a result that the map already has.
    """
    table = tournament.table(seen.id)
    _check_unchanged(tournament, table, seen, outcome)
    if outcome is None and not tournament.is_live(table):
        raise MaproomError("this result is on the map, so it can be changed but not cleared")

    log_line = f"{tournament.table_name(table)}: {describe_result(tournament, table, outcome)}"
    if table.outcome:
        log_line += f" (was: {describe_result(tournament, table, table.outcome)})"
    log_line += "."

    after = _with_outcome(tournament, table, outcome)
    if _disagrees_with_map(tournament, table, outcome):
        if rewind and _can_rewind_to(tournament, table):
            return rewind_map(after.with_log(f"{log_line} The map is rewound."), after.table(table.id))
        after = after.with_tables(replace(after.table(table.id), map_left_alone=True))
        log_line += " The map is left as it was."
    if not tournament.in_rounds and tournament.stage == "map" and tournament.is_live(table):
        log_line += " It reaches the map once the step there is finished."
    return open_play.advance(after.with_log(log_line))


def _check_unchanged(tournament: Tournament, table: Table, seen: Table, outcome: Outcome | None) -> None:
    """Raises MaproomError if entering `outcome` would overwrite something that its author has not seen."""
    if table.outcome != seen.outcome or table.seats != seen.seats:
        latest = (
            describe_result(tournament, table, table.outcome)
            if table.outcome
            else tournament.describe_seats(table.seats)
        )
        raise MaproomError(f"{tournament.table_name(table).lower()} has just been changed elsewhere: {latest}")
    already_seen = [sent.outcome for sent in claims.sent_in(tournament, seen)]
    for sent in claims.sent_in(tournament, table):
        if sent.outcome != outcome and sent.outcome not in already_seen:
            raise MaproomError(
                f"a different result has just been sent in: {describe_result(tournament, table, sent.outcome)}"
            )


def _with_outcome(tournament: Tournament, table: Table, outcome: Outcome | None) -> Tournament:
    """Writes the result in the book, and does nothing else."""
    entered = replace(table, outcome=outcome, claim=None)
    if tournament.is_live(table) and not tournament.in_rounds:
        entered = replace(entered, reported=len(tournament.book.audit))
    return tournament.with_tables(entered)


def _disagrees_with_map(tournament: Tournament, table: Table, outcome: Outcome | None) -> bool:
    """Whether this result would give the table's battle a different verdict from the one that the map has."""
    if outcome is None or tournament.is_live(table) or not table.on_map or tournament.is_overruled(table):
        return False
    if table.applied is not None:
        verdict_on_map = tournament.match.record[table.applied]
        return verdict_on_map != tournament.campaign.result_move(table.fixture, outcome.winner)
    verdicts = tournament.round(table.round).verdicts or {}
    new_tally = closing.tally_for(_with_outcome(tournament, table, outcome), table)
    return new_tally.winner != verdicts[table.fixture.key]


def _can_rewind_to(tournament: Tournament, table: Table) -> bool:
    """The map can't go back to a game that was played under earlier rules."""
    return tournament.match.state_at(table.at) is not None


def corrected_for_standings_only(tournament: Tournament) -> set[int]:
    """Returns the ids of the tables that the map doesn't follow, after a correction or an overrule."""
    if tournament.in_rounds:
        # Several games share a verdict, so disagreeing with it doesn't show which of them was corrected.
        tables = [table for table in _left_alone(tournament) if not _supports_verdict(tournament, table)]
    else:
        tables = list(tournament.book.tables)
    corrected = {table.id for table in tables if _disagrees_with_map(tournament, table, table.outcome)}
    return corrected | {table.id for table in tournament.book.tables if tournament.is_overruled(table)}


def _left_alone(tournament: Tournament) -> list[Table]:
    """Returns the tables that have had a correction which the map didn't follow."""
    released_lines = [entry.text for entry in tournament.book.audit if entry.text.endswith(_RELEASED_MAP_LEFT_ALONE)]
    logged_names = {line.partition(":")[0] for line in released_lines}
    tables = tournament.book.tables
    return [table for table in tables if table.map_left_alone or tournament.table_name(table) in logged_names]


def _supports_verdict(tournament: Tournament, table: Table) -> bool:
    """Whether a game in a round went the way that its battle did on the map. A draw is a failed attack."""
    verdicts = tournament.round(table.round).verdicts or {}
    winner = table.outcome.winner if table.outcome else None
    return (winner or table.fixture.defender) == verdicts.get(table.fixture.key)


# Results that players send in


def send_in_result(tournament: Tournament, seen: Table, outcome: Outcome | None, sender: PlayerId | str) -> Tournament:
    """Sends in a player's result of their own game. None withdraws it, and sending the same again changes nothing.

    `sender` is the player, or their login. If the opponent has sent in the same, and the settings say so, it counts.

    Raises MaproomError if the table has another result, or its players have changed since it was `seen`.
    """
    table = tournament.table(seen.id)
    player = tournament.player_with_login(sender) if isinstance(sender, str) else tournament.players.get(sender)
    if player is None or player.id not in table.seats.values() or table.seats != seen.seats:
        raise MaproomError("your table has just been changed: look again")
    if outcome and outcome == table.outcome:
        return tournament
    table = tournament.unplayed_table(table.id)
    if outcome == claims.sent_by(tournament, table, player.id):
        return tournament

    claimed = replace(table, claim=claims.claim_after(tournament, table, player.id, outcome))
    tournament = tournament.with_tables(claimed).with_log(_describe_sending(tournament, claimed, player.id, outcome))
    if claims.state_of(claimed) == "agreed" and tournament.book.settings.runs_itself:
        return enter_result(tournament.with_tables(replace(claimed, waits_for_winner=True)), claimed, outcome)
    if claims.state_of(claimed) == "agreed" and tournament.book.settings.agreed_results_count:
        return enter_result(tournament, claimed, outcome)
    return tournament


def _describe_sending(tournament: Tournament, claimed: Table, sender: PlayerId, outcome: Outcome | None) -> str:
    table_name = tournament.table_name(claimed)
    name = tournament.names[sender]
    if outcome is None:
        return f"{table_name}: {name} withdraws what they sent in."
    sentence = f"{table_name}, sent in by {name}: {describe_result(tournament, claimed, outcome)}."
    state = claims.state_of(claimed)
    return sentence if state == "waiting" else f"{sentence} It is {state}."


def agreed_tables(tournament: Tournament) -> list[Table]:
    """Returns the tables whose players agree on a result that doesn't count yet."""
    return [table for table in tournament.live_tables if claims.state_of(table) == "agreed"]


def confirm_agreed(tournament: Tournament, seen: Iterable[Table]) -> Tournament:
    """Enters the agreed result of each of these tables, but for any that has changed since it was seen."""
    for table in seen:
        if table.claim and table in agreed_tables(tournament):
            tournament = enter_result(tournament, table, table.claim.outcome)
    return tournament


def describe_claims(tournament: Tournament, table: Table) -> list[str]:
    """Returns a sentence for each player who has sent in a result, the earlier first."""
    sentences = []
    for sent in claims.sent_in(tournament, table):
        # Different losses can give the same score, and then only they show what is disputed.
        describe = describe_with_losses if claims.is_disputed(table) else describe_result
        result = describe(tournament, table, sent.outcome)
        sentences.append(f"{sent.name} sent in: {result}.")
    return sentences


def describe_with_losses(tournament: Tournament, table: Table, outcome: Outcome) -> str:
    """Returns a result with any losses that it records: "Ann beat Bo 7-2 (units lost: German 2)"."""
    result = describe_result(tournament, table, outcome)
    losses = [f"{tournament.side_name(side)} {units}" for side, units in outcome.losses.items()]
    return f"{result} (units lost: {', '.join(losses)})" if losses else result


# Previewing a correction


def preview_correction(tournament: Tournament, table: Table, outcome: Outcome | None) -> CorrectionPreview:
    """Returns what would change if the table had this result, without changing anything."""
    after = _with_outcome(tournament, table, outcome)
    changes = [
        f"Was: {describe_result(tournament, table, table.outcome)}.",
        f"Now: {describe_result(tournament, table, outcome)}.",
    ]
    if table.round and table.on_map and not tournament.is_overruled(table):
        old_tally = _describe_tally(tournament, table)
        new_tally = _describe_tally(after, table)
        if old_tally != new_tally:
            changes.append(f"{table.fixture.title}: {old_tally} becomes {new_tally}.")
    changes += _describe_standings_changes(tournament, after, table)

    rewind = None
    if _disagrees_with_map(tournament, table, outcome) and _can_rewind_to(tournament, table):
        rewind = describe_rewind(tournament, table)
    return CorrectionPreview(tuple(changes), rewind)


def _describe_tally(tournament: Tournament, table: Table) -> str:
    """Returns how the table's battle stands, as in "2-1-0 taken" or "1-1-0 open"."""
    tally = closing.tally_for(tournament, table)
    if tally.winner is None:
        return f"{tally.score} open"
    consequence = closing.describe_consequence(tournament, tournament.round(table.round), table.fixture, tally.winner)
    return f"{tally.score} {consequence}"


def _describe_standings_changes(before: Tournament, after: Tournament, table: Table) -> list[str]:
    """Returns a sentence for each of the table's players whose standing changes, and one for everyone else."""
    old = {standing.player.id: standing for standing in standings(before)}
    new = {standing.player.id: standing for standing in standings(after)}
    sentences = []
    for player_id in table.seats.values():
        differences = _describe_differences(old[player_id], new[player_id])
        if differences:
            sentences.append(f"{before.names[player_id]}: {differences}.")

    others = old.keys() - table.seats.values()
    others_moved = sum(old[player_id].place != new[player_id].place for player_id in others)
    if others_moved:
        sentences.append(f"The place of {counted(others_moved, 'other player')} changes.")
    return sentences


def _describe_differences(old: Standing, new: Standing) -> str:
    figures = [
        ("wins", old.wins, new.wins),
        ("points", old.points, new.points),
        ("place", old.place, new.place),
    ]
    return ", ".join(f"{label} {before} to {after}" for label, before, after in figures if before != after)
