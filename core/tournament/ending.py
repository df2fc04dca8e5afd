"""Ending an event sooner than its rules would: now, or with an earlier turn."""

from msgspec.structs import replace

from maproom.core.engine import rulings
from maproom.core.engine.english import counted
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.match import Match
from maproom.core.extensions.campaign import OpenCampaign, TurnCampaign
from maproom.core.tournament import open_play, seating
from maproom.core.tournament.reasons import logged
from maproom.core.tournament.tournament import Tournament

# Ending now


def end_now(tournament: Tournament, reason: str) -> Tournament:
    """Ends the event with the map as it stands. Raises MaproomError if it is over, or for a bad reason.

    Finished games that have not reached the map count in the standings only. The rest are kept for `resume`.
    """
    was_going_on = tournament.stage != "over"
    if tournament.book.starting:
        tournament = open_play.call_off_start(tournament)
    tournament = open_play.release_waiting_results(tournament)
    if was_going_on and tournament.stage == "over":  # those results were the last
        return logged(tournament, "The campaign is over", reason)
    match = tournament.match.overruled(rulings.END)
    live = tournament.live_tables
    finished = [replace(table, on_map=False) for table in live if table.outcome]
    unfinished = [table for table in live if table.outcome is None]

    round_ = tournament.open_round
    if round_:
        byes = seating.byes_of(tournament, round_) if finished else ()
        tournament = tournament.with_round(replace(round_.with_byes(byes), on_map=False, verdicts={}))
    tournament = tournament.with_tables(*finished).without_tables(unfinished)
    tournament = tournament.with_changes(match, suspended=tuple(live), suspended_round=round_, clock=None)
    left = f", with {counted(len(unfinished), 'game')} unfinished" if unfinished else ""
    return logged(tournament, f"The campaign is ended early{left}", reason)


def preview_end(tournament: Tournament) -> list[str]:
    """Returns the result that `end_now` would give, and what it would do to the games under way."""
    ended = end_now(tournament, "preview")
    title = ended.presenter.verdict(ended.match.view(None)).title
    score = ", ".join(f"{ended.side_name(side)} {points}" for side, points in ended.scene.progress.score.items())
    lines = [f"The map decides it as it stands. {title}: {score}."]
    waiting = sum(open_play.awaits_winner(tournament, table) for table in tournament.live_tables)
    unfinished = sum(table.outcome is None for table in tournament.live_tables)
    finished = len(tournament.live_tables) - unfinished - waiting
    if waiting:
        lines.append(f"The map first gets {counted(waiting, 'result')} without the winner's choice.")
    if tournament.open_round:
        lines.append(
            f"None of round {tournament.round_number}'s battles reaches the map. Close it first if they should."
        )
    if finished:
        lines.append(f"The standings keep its {counted(finished, 'finished game')}, and any bye.")
    if unfinished:
        lines.append(f"{counted(unfinished, 'unfinished game')} will count for nothing.")
    if tournament.book.starting:
        lines.append("The game that is being started is called off.")
    return [*lines, "You can resume the event afterwards."]


def ended_early(tournament: Tournament) -> bool:
    """Whether the organiser has ended the event before its rules did."""
    return _length_before_end(tournament) is not None


def _length_before_end(tournament: Tournament) -> int | None:
    if tournament.stage != "over":
        return None
    ends = [rulings.END]
    if isinstance(tournament.campaign, OpenCampaign):
        ends.append(tournament.campaign.end)  # as released events have it
    return next((length for length, move in enumerate(tournament.match.record) if move in ends), None)


def resume(tournament: Tournament, reason: str) -> Tournament:
    """Takes back an early end, and opens its games again. Raises MaproomError if it was not ended early."""
    length = _length_before_end(tournament)
    if length is None:
        raise MaproomError("the campaign was not ended early")
    book = tournament.book
    if length + 1 < tournament.match.length:
        raise MaproomError("the map has been overruled since the end: take that back first")

    # A finished game stayed in the book, where it may have been corrected.
    in_book = {table.id: table for table in book.tables}
    tables = [replace(in_book.get(table.id, table), on_map=True) for table in book.suspended]
    tournament = tournament.with_changes(tournament.match.back_to(length), suspended=(), suspended_round=None)
    tournament = logged(tournament.with_tables(*tables), "The campaign goes on", reason)
    round_ = book.suspended_round
    if round_:
        return tournament.with_round(round_.with_byes(bye for bye in round_.byes if bye in tournament.players))
    if tournament.in_rounds:
        return tournament
    return open_play.advance(open_play.release_unused_pins(tournament))


# Fewer turns


def most_turns(tournament: Tournament) -> int:
    """Returns the scenario's own last turn. Raises MaproomError in open play."""
    return tournament.book.scenario_turns or _campaign(tournament).last_turn


def last_turn(tournament: Tournament) -> int:
    """Returns the turn that the event ends with. Raises MaproomError in open play."""
    return _campaign(tournament).last_turn


def set_last_turn(tournament: Tournament, turn: int, reason: str) -> Tournament:
    """Has the event end with this turn. Raises MaproomError if it is past the scenario's last, or has been played."""
    most = most_turns(tournament)
    if not 1 <= turn <= most:
        raise MaproomError(f"the last turn must be from 1 to {most}")
    if turn == last_turn(tournament):
        raise MaproomError(f"the event ends with turn {turn} already")
    campaign = _campaign(tournament).with_last_turn(turn)
    match = _replayed(tournament.match, campaign)
    if match is None:
        raise MaproomError(f"the map has gone past turn {turn}: choose a later one, or end the event now")
    shortened = Tournament(campaign, match, tournament.book).with_changes(scenario_turns=most)
    return logged(shortened, f"The event ends with turn {turn} of {most}", reason)


def _replayed(old: Match, campaign: TurnCampaign) -> Match | None:
    """Returns the same moves, played in another campaign's game; None if they don't fit it."""
    moves = [ply.move for ply in old.plies]
    try:
        match = Match.begin(campaign.game, seed=old.seed, dice=old.dice, origin=old.origin, moves=moves)
    except IllegalMove:
        return None
    return None if any(campaign.game.faults(match.state)) else match


def preview_last_turn(tournament: Tournament, turn: int) -> list[str]:
    """Returns what `set_last_turn` would do. Raises as that does."""
    after = set_last_turn(tournament, turn, "preview")
    lines = [f"The event ends with turn {turn}, not turn {last_turn(tournament)}."]
    if after.stage == "over":
        lines.append(f"So it is over: {after.presenter.verdict(after.match.view(None)).title}.")
    return [*lines, "The levels of victory stay as they are. Troops and arrows that are due later never come."]


def _campaign(tournament: Tournament) -> TurnCampaign:
    if not isinstance(tournament.campaign, TurnCampaign):
        raise MaproomError("open play has no turns")
    return tournament.campaign
