"""Open play: two players take a pin whenever they meet, and results reach the map as they are reported."""

from msgspec.structs import replace

from maproom.core.engine.dice import draw
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, FINISH
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import pairing
from maproom.core.tournament.book import PlayerId, Seats, StartingGame, Table
from maproom.core.tournament.briefings import new_table
from maproom.core.tournament.tournament import Tournament

# Starting a game, and calling one off


def choose_seats(tournament: Tournament, one: PlayerId, other: PlayerId, roll: str | None = None) -> Seats:
    """Returns the seats for two players who want a game. Two of one side roll for who plays the enemy.

    `roll` names that roll, as for `Tournament.random`. Without it, the roll is new after each move on the map.
    """
    first = tournament.player(one)
    second = tournament.player(other)
    if first.side and first.side == second.side:
        player_ids = [one, other]
        tournament.random(roll or f"sides/{tournament.match.length}").shuffle(player_ids)
        return dict(zip(tournament.sides_from(first.side), player_ids, strict=True))
    return pairing.History(tournament).assign_sides(first, second)


def start_refusal(tournament: Tournament) -> str | None:
    """Returns why no game can be started now, or None if one can."""
    if tournament.stage == "playing" and _campaign(tournament).start not in tournament.match.moves:
        return "no game can start until a result comes in: there is no free pin, or no legal arrow"
    return _stage_refusal(tournament)


def start(tournament: Tournament, seats: Seats) -> Tournament:
    """Takes the next pin for two players. Their game gets its table once they have placed its arrow on the map.

    Raises MaproomError if no game can start now, or if the seats don't hold two different players.
    """
    refusal = start_refusal(tournament)
    if refusal:
        raise MaproomError(refusal)
    tournament.check_seats(seats)
    return advance(take_pin(tournament, seats))


def take_pin(tournament: Tournament, seats: Seats) -> Tournament:
    """Makes the first move of a new game, and rolls no die. The caller has checked that a game can start."""
    campaign = _campaign(tournament)
    match = tournament.match
    pin = campaign.next_pin(match.state)
    tournament = tournament.with_changes(
        match.play(campaign.start), starting=StartingGame(seats=seats, at=match.length)
    )
    return tournament.with_log(f"Pin {pin}: {tournament.describe_seats(seats)}.")


def call_off_start(tournament: Tournament) -> Tournament:
    """Gives back the pin of the game that is being started. Raises MaproomError if there is no such game."""
    starting = tournament.book.starting
    if starting is None:
        raise MaproomError("no game is being started")
    tournament = tournament.with_changes(tournament.match.back_keeping_rulings(starting.at), starting=None)
    return advance(tournament.with_log(f"{tournament.describe_seats(starting.seats)} give their pin back."))


def call_off(tournament: Tournament, table_id: int) -> Tournament:
    """Cancels a game and gives its pin back. Raises MaproomError if it has a result, or the map is busy."""
    table = tournament.unplayed_table(table_id)
    _check_stage(tournament)
    match = tournament.match.play(tournament.campaign.result_move(table.fixture, None))
    tournament = tournament.with_changes(match).without_tables([table])
    return advance(tournament.with_log(f"{tournament.table_name(table)} is called off."))


def release_unused_pins(tournament: Tournament) -> Tournament:
    """Gives back the pin of any game that is open on the map but has no table, as can happen when the map goes back."""
    match = tournament.match
    keys_with_table = {table.fixture.key for table in tournament.live_tables}
    for fixture in tournament.campaign.fixtures(match.state):
        if fixture.key not in keys_with_table:
            match = match.play(tournament.campaign.result_move(fixture, None))
    return tournament.with_changes(match)


# Results that wait for their winner, so that the map need not


def after_result(tournament: Tournament, table: Table) -> Tournament:
    """Returns the tournament once the map has this table's result, and Maproom has rolled any dice that follow."""
    tournament = _apply_result(tournament, table)
    while _waits_for_seeded_die(tournament):
        tournament = _roll_die(tournament)
    return tournament


def awaits_winner(tournament: Tournament, table: Table) -> bool:
    """Whether a live table's result is being kept off the map, because its winner has something to choose or roll."""
    if not (table.outcome and table.waits_for_winner and tournament.book.settings.runs_itself):
        return False
    return tournament.stage == "playing" and after_result(tournament, table).stage == "map"


def hand_to_organiser(tournament: Tournament, table_id: int) -> Tournament:
    """Gives the map a result that waits for its winner, so that the map asks for the choice."""
    table = replace(tournament.table(table_id), waits_for_winner=False)
    log_line = f"{tournament.table_name(table)}: the organiser takes over the winner's choice."
    return advance(tournament.with_tables(table).with_log(log_line))


def go_on_without_winner(tournament: Tournament, table: Table) -> Tournament:
    """Gives the map a result that waits for its winner. They forgo any choice, and Maproom rolls any die."""
    tournament = tournament.with_log(f"{tournament.table_name(table)} goes on the map without its winner's choice.")
    tournament = after_result(tournament, table)
    while tournament.stage == "map":
        is_die = tournament.match.to_move == CHANCE
        tournament = _roll_die(tournament) if is_die else tournament.with_move(FINISH)
    return advance(tournament)


def release_waiting_results(tournament: Tournament) -> Tournament:
    """Gives the map every result that waits for its winner."""
    while True:
        waiting = [table for table in tournament.live_tables if awaits_winner(tournament, table)]
        if not waiting:
            return tournament
        tournament = go_on_without_winner(tournament, min(waiting, key=lambda table: table.reported))


# What happens by itself


def advance(tournament: Tournament) -> Tournament:
    """Does all that needs nobody's input, until the map waits for someone. In rounds, it does nothing.

    That is: rolling Maproom's dice, opening the table of a game whose arrow has been placed, and giving the map
    the results that came in while it was busy.
    """
    if tournament.in_rounds:
        return tournament
    while True:
        reported = [table for table in tournament.live_tables if table.outcome and not awaits_winner(tournament, table)]
        if _waits_for_seeded_die(tournament):
            tournament = _roll_die(tournament)
        elif tournament.stage == "playing" and tournament.book.starting:
            tournament = _open_table(tournament, tournament.book.starting)
        elif tournament.stage == "playing" and reported:
            earliest = min(reported, key=lambda table: table.reported)
            tournament = _apply_result(tournament, earliest)
        else:
            return tournament


def _waits_for_seeded_die(tournament: Tournament) -> bool:
    waits_for_die = tournament.stage == "map" and tournament.match.to_move == CHANCE
    return waits_for_die and tournament.book.settings.dice == "seeded"


def _roll_die(tournament: Tournament) -> Tournament:
    match = tournament.match
    drawn = draw(match.seed, match.length, match.game.weights(match.state))
    return tournament.with_move(match.moves[drawn])


def _open_table(tournament: Tournament, starting: StartingGame) -> Tournament:
    fixture = tournament.campaign.fixtures(tournament.match.state)[-1]
    pin = int(fixture.key)
    table = new_table(tournament, pin, fixture, starting.seats)
    tournament = tournament.with_changes(starting=None).with_tables(table)
    return tournament.with_log(f"{tournament.table_name(table)} is open: {fixture.title}.")


def _apply_result(tournament: Tournament, table: Table) -> Tournament:
    """Gives the map a table's result and, after a rewind, the moves that followed that result before."""
    assert table.outcome is not None
    verdict = tournament.campaign.result_move(table.fixture, table.outcome.winner)
    applied = replace(table, applied=tournament.match.length, sequel=(), waits_for_winner=False)
    tournament = tournament.with_move(verdict).with_tables(applied)
    for move in table.sequel:
        if tournament.stage == "map" and move in tournament.match.moves:
            tournament = tournament.with_move(move)
    return tournament


def _stage_refusal(tournament: Tournament) -> str | None:
    """Returns why no game can be started or stopped at this stage, or None if one can."""
    if tournament.stage == "over":
        return "the campaign is over"
    if tournament.stage == "map":
        return "finish the step on the map first"
    return None


def _check_stage(tournament: Tournament) -> None:
    refusal = _stage_refusal(tournament)
    if refusal:
        raise MaproomError(refusal)


def _campaign(tournament: Tournament) -> OpenCampaign:
    assert isinstance(tournament.campaign, OpenCampaign)
    return tournament.campaign
