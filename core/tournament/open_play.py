"""Open play: two players take a pin whenever they meet, and results reach the map as they are reported."""

from msgspec.structs import replace

from maproom.core.engine.dice import draw
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import pairing
from maproom.core.tournament.book import PlayerId, Seats, Start
from maproom.core.tournament.briefings import set_table
from maproom.core.tournament.seating import checked, unplayed
from maproom.core.tournament.tournament import Tournament


def sides_for(tournament: Tournament, one: PlayerId, other: PlayerId) -> Seats:
    """Two players of one side roll for who plays the enemy."""
    players = [tournament.player(one), tournament.player(other)]
    if players[0].side and players[0].side == players[1].side:
        tournament.random(f"sides/{tournament.match.length}").shuffle(players)
        sides = sorted(tournament.match.game.sides, key=lambda side: side != players[0].side)
        return {side: player.id for side, player in zip(sides, players, strict=True)}
    return pairing.History(tournament).seats(*players)


def start_refusal(tournament: Tournament) -> str | None:
    if tournament.stage == "playing" and _campaign(tournament).start not in tournament.match.moves:
        return "no game can start until a result comes in: there is no free pin, or no legal arrow"
    return _busy(tournament)


def start(tournament: Tournament, seats: Seats) -> Tournament:
    """Takes the pin. The game has its table once the map has its arrow."""
    if refusal := start_refusal(tournament):
        raise MaproomError(refusal)
    campaign, match = _campaign(tournament), tournament.match
    note = f"{tournament.versus(checked(tournament, seats))} take pin {campaign.next_pin(match.state)}."
    return settled(
        tournament.changed(match.play(campaign.start), starting=Start(seats=seats, at=match.length)).noted(note)
    )


def call_off_start(tournament: Tournament) -> Tournament:
    starting = tournament.book.starting
    if starting is None:
        raise MaproomError("no game is being started")
    note = f"{tournament.versus(starting.seats)} give their pin back."
    return settled(tournament.changed(tournament.match.back_to(starting.at), starting=None).noted(note))


def call_off(tournament: Tournament, table_id: int) -> Tournament:
    """The pin goes back, and the game counts for nothing."""
    table = unplayed(tournament, table_id)
    if refusal := _busy(tournament):
        raise MaproomError(refusal)
    match = tournament.match.play(tournament.campaign.verdict(table.fixture, None))
    return settled(
        tournament.changed(match).without_tables([table]).noted(f"{tournament.table_name(table)} is called off.")
    )


def end(tournament: Tournament) -> Tournament:
    if refusal := _busy(tournament):
        raise MaproomError(refusal)
    dropped = f", with {counted(len(tournament.live_tables), 'game')} unfinished" * bool(tournament.live_tables)
    tournament = tournament.changed(
        tournament.match.play(_campaign(tournament).end), suspended=tuple(tournament.live_tables)
    ).without_tables(tournament.live_tables)
    return tournament.noted(f"The campaign is ended early{dropped}.")


def resume(tournament: Tournament) -> Tournament:
    """Takes back an early end."""
    if not ended_early(tournament):
        raise MaproomError("the campaign was not ended early")
    tournament = tournament.changed(tournament.match.back_to(tournament.match.length - 1), suspended=()).with_tables(
        *tournament.book.suspended
    )
    return without_orphans(tournament).noted("The campaign goes on.")


def without_orphans(tournament: Tournament) -> Tournament:
    """Gives back the pin of any game on the map whose table has been called off."""
    match, seated = tournament.match, {table.fixture.key for table in tournament.live_tables}
    for fixture in tournament.campaign.fixtures(match.state):
        if fixture.key not in seated:
            match = match.play(tournament.campaign.verdict(fixture, None))
    return tournament.changed(match)


def ended_early(tournament: Tournament) -> bool:
    return isinstance(tournament.campaign, OpenCampaign) and tournament.match.record[-1:] == (tournament.campaign.end,)


def settled(tournament: Tournament) -> Tournament:
    """After all that needs nobody: Maproom's dice, the table of a game just started, and results that waited."""
    while not tournament.in_rounds:
        match, starting = tournament.match, tournament.book.starting
        reported = [table for table in tournament.live_tables if table.outcome]
        if tournament.stage == "map" and match.to_move == CHANCE and tournament.book.settings.dice == "seeded":
            roll = match.moves[draw(match.seed, match.length, match.game.weights(match.state))]
            tournament = tournament.played(roll)
        elif tournament.stage == "playing" and starting:
            *_, fixture = tournament.campaign.fixtures(match.state)
            table = set_table(tournament, int(fixture.key), fixture, starting.seats)
            tournament = tournament.changed(starting=None).with_tables(table)
            tournament = tournament.noted(f"{tournament.table_name(table)} is open: {fixture.title}.")
        elif tournament.stage == "playing" and reported:
            table = min(reported, key=lambda each: each.reported)
            verdict = tournament.campaign.verdict(table.fixture, table.outcome.winner if table.outcome else None)
            tournament = tournament.played(verdict).with_tables(replace(table, applied=match.length, sequel=()))
            for move in table.sequel:
                tournament = (
                    tournament.played(move)
                    if tournament.stage == "map" and move in tournament.match.moves
                    else tournament
                )
        else:
            break
    return tournament


def _busy(tournament: Tournament) -> str | None:
    return {"over": "the campaign is over", "map": "finish the step on the map first"}.get(tournament.stage)


def _campaign(tournament: Tournament) -> OpenCampaign:
    assert isinstance(tournament.campaign, OpenCampaign)
    return tournament.campaign
