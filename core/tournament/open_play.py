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
from maproom.core.tournament.tournament import Event


def sides_for(event: Event, one: PlayerId, other: PlayerId) -> Seats:
    """Two players of one side roll for who plays the enemy."""
    players = [event.player(one), event.player(other)]
    if players[0].side and players[0].side == players[1].side:
        event.random(f"sides/{event.match.length}").shuffle(players)
        sides = sorted(event.match.game.sides, key=lambda side: side != players[0].side)
        return {side: player.id for side, player in zip(sides, players, strict=True)}
    return pairing.History(event).seats(*players)


def start_refusal(event: Event) -> str | None:
    if event.stage == "playing" and _campaign(event).start not in event.match.moves:
        return "no game can start until a result comes in: there is no free pin, or no legal arrow"
    return _busy(event)


def start(event: Event, seats: Seats) -> Event:
    """Takes the pin. The game has its table once the map has its arrow."""
    if refusal := start_refusal(event):
        raise MaproomError(refusal)
    campaign, match = _campaign(event), event.match
    note = f"{event.versus(checked(event, seats))} take pin {campaign.next_pin(match.state)}."
    return settled(event.changed(match.play(campaign.start), starting=Start(seats=seats, at=match.length)).noted(note))


def call_off_start(event: Event) -> Event:
    starting = event.book.starting
    if starting is None:
        raise MaproomError("no game is being started")
    note = f"{event.versus(starting.seats)} give their pin back."
    return settled(event.changed(event.match.back_to(starting.at), starting=None).noted(note))


def call_off(event: Event, table_id: int) -> Event:
    """The pin goes back, and the game counts for nothing."""
    table = unplayed(event, table_id)
    if refusal := _busy(event):
        raise MaproomError(refusal)
    match = event.match.play(event.campaign.verdict(table.fixture, None))
    return settled(event.changed(match).without_tables([table]).noted(f"{event.table_name(table)} is called off."))


def end(event: Event) -> Event:
    if refusal := _busy(event):
        raise MaproomError(refusal)
    dropped = f", with {counted(len(event.live_tables), 'game')} unfinished" * bool(event.live_tables)
    event = event.changed(event.match.play(_campaign(event).end), suspended=tuple(event.live_tables)).without_tables(
        event.live_tables
    )
    return event.noted(f"The campaign is ended early{dropped}.")


def resume(event: Event) -> Event:
    """Takes back an early end."""
    if not ended_early(event):
        raise MaproomError("the campaign was not ended early")
    event = event.changed(event.match.back_to(event.match.length - 1), suspended=()).with_tables(*event.book.suspended)
    return without_orphans(event).noted("The campaign goes on.")


def without_orphans(event: Event) -> Event:
    """Gives back the pin of any game on the map whose table has been called off."""
    match, seated = event.match, {table.fixture.key for table in event.live_tables}
    for fixture in event.campaign.fixtures(match.state):
        if fixture.key not in seated:
            match = match.play(event.campaign.verdict(fixture, None))
    return event.changed(match)


def ended_early(event: Event) -> bool:
    return isinstance(event.campaign, OpenCampaign) and event.match.record[-1:] == (event.campaign.end,)


def settled(event: Event) -> Event:
    """After all that needs nobody: Maproom's dice, the table of a game just started, and results that waited."""
    while not event.in_rounds:
        match, starting = event.match, event.book.starting
        reported = [table for table in event.live_tables if table.outcome]
        if event.stage == "map" and match.to_move == CHANCE and event.book.settings.dice == "seeded":
            roll = match.moves[draw(match.seed, match.length, match.game.weights(match.state))]
            event = event.played(roll)
        elif event.stage == "playing" and starting:
            *_, fixture = event.campaign.fixtures(match.state)
            table = set_table(event, int(fixture.key), fixture, starting.seats)
            event = event.changed(starting=None).with_tables(table)
            event = event.noted(f"{event.table_name(table)} is open: {fixture.title}.")
        elif event.stage == "playing" and reported:
            table = min(reported, key=lambda each: each.reported)
            verdict = event.campaign.verdict(table.fixture, table.outcome.winner if table.outcome else None)
            event = event.played(verdict).with_tables(replace(table, applied=match.length, sequel=()))
            for move in table.sequel:
                event = event.played(move) if event.stage == "map" and move in event.match.moves else event
        else:
            break
    return event


def _busy(event: Event) -> str | None:
    return {"over": "the campaign is over", "map": "finish the step on the map first"}.get(event.stage)


def _campaign(event: Event) -> OpenCampaign:
    assert isinstance(event.campaign, OpenCampaign)
    return event.campaign
