"""Open play: two players take a pin whenever they meet, and results reach the map as they are reported."""

from msgspec.structs import replace

from maproom.core.engine.dice import draw
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import pairing
from maproom.core.tournament.book import PlayerId, Seats, StartingGame, Table
from maproom.core.tournament.briefings import new_table
from maproom.core.tournament.tournament import Tournament

# Starting a game, and calling one off


def choose_seats(tournament: Tournament, one: PlayerId, other: PlayerId) -> Seats:
    """Returns the seats for two players who want a game. Two of one side roll for who plays the enemy."""
    first = tournament.player(one)
    second = tournament.player(other)
    if first.side and first.side == second.side:
        player_ids = [one, other]
        tournament.random(f"sides/{tournament.match.length}").shuffle(player_ids)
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

    campaign = _campaign(tournament)
    match = tournament.match
    pin = campaign.next_pin(match.state)
    tournament = tournament.with_changes(
        match.play(campaign.start), starting=StartingGame(seats=seats, at=match.length)
    )
    return advance(tournament.with_log(f"{tournament.describe_seats(seats)} take pin {pin}."))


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


# What happens by itself


def advance(tournament: Tournament) -> Tournament:
    """Does all that needs nobody's input, until the map waits for someone. In rounds, it does nothing.

    That is: rolling Maproom's dice, opening the table of a game whose arrow has been placed, and giving the map
    the results that came in while it was busy.
    """
    if tournament.in_rounds:
        return tournament
    while True:
        reported = [table for table in tournament.live_tables if table.outcome]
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
    applied = replace(table, applied=tournament.match.length, sequel=())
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
