"""Whom each game of a campaign that runs itself waits for, and what for."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from maproom.core.engine.game import CHANCE, Move
from maproom.core.extensions.campaign import OpenCampaign
from maproom.core.tournament import challenges, claims, dates, open_play
from maproom.core.tournament.book import Challenge, PlayerId, Seats, Table
from maproom.core.tournament.tournament import Tournament

ANSWER_CHALLENGE = "answer a challenge"
BEGIN = "begin the game"


class Wait(NamedTuple):
    """A player whom a game waits for."""

    player: PlayerId
    opponent: PlayerId
    call: str
    occasion: str
    """Tells this wait from every other in the tournament."""
    game_id: int | None = None
    """That of the table or the challenge; None if it is the map itself that waits."""


class GameUnderWay(NamedTuple):
    """A game that is being arranged or played, as anyone may see it."""

    game: Table | Challenge
    players: str
    state: str
    when: str


class MapStep(NamedTuple):
    """A choice or a real die that a player owes, on the map or on a trial of it."""

    player: PlayerId
    opponent: PlayerId
    position: Tournament
    play: Callable[[Move], Tournament]

    @property
    def call(self) -> str:
        campaign = self.position.campaign
        assert isinstance(campaign, OpenCampaign)
        return campaign.call(self.position.match.state)


def waits(tournament: Tournament) -> list[Wait]:
    """Returns everyone who is awaited, and what for. Nobody is, unless the campaign runs itself."""
    if not tournament.book.settings.runs_itself:
        return []
    found = []
    for challenge in challenges.in_force(tournament):
        for player_id, call in _challenge_calls(tournament, challenge):
            opponent = other_player(challenge.players, player_id)
            found.append(Wait(player_id, opponent, call, challenge_key(challenge), challenge.id))
    for table in tournament.live_tables:
        step = winners_step(tournament, table)
        if step:
            found.append(Wait(step.player, step.opponent, step.call, table_key(table), table.id))
        for player_id in claims.yet_to_confirm(tournament, table):
            call = f"confirm the result of pin {table.number}"
            opponent = other_player(table.seats.values(), player_id)
            found.append(Wait(player_id, opponent, call, f"{table.id}-result", table.id))
    step = step_on_map(tournament)
    if step:
        found.append(Wait(step.player, step.opponent, step.call, map_key(tournament)))
    return found


def games_under_way(tournament: Tournament) -> list[GameUnderWay]:
    """Returns the open games, and then those that are being arranged. In rounds, there are none."""
    if tournament.in_rounds:
        return []
    awaited = {wait.game_id: f"{tournament.names[wait.player]} to {wait.call}" for wait in waits(tournament)}
    games = []
    for table in tournament.live_tables:
        state = awaited.get(table.id, f"{tournament.table_name(table)}: {table.fixture.title}")
        when = dates.latest(table)
        games.append(GameUnderWay(table, tournament.describe_seats(table.seats), state, when))
    for challenge in challenges.in_force(tournament):
        state = awaited.get(challenge.id, "Agreed, and can't start yet")
        when = dates.latest(challenge)
        games.append(GameUnderWay(challenge, challenges.describe(tournament, challenge), state, when))
    return games


def _challenge_calls(tournament: Tournament, challenge: Challenge) -> Iterator[tuple[PlayerId, str]]:
    if challenge.agreed is None:
        yield challenge.opponent, ANSWER_CHALLENGE
        return
    trial = challenges.try_out(tournament, challenge)
    if trial is None:
        return
    step = challenge_step(tournament, challenge, trial)
    if step:
        yield step.player, step.call
    else:
        yield challenge.challenger, BEGIN


def other_player(players: Iterable[PlayerId], player_id: PlayerId) -> PlayerId:
    return next(other for other in players if other != player_id)


def challenge_key(challenge: Challenge) -> str:
    return f"{challenge.id}-{challenge.logged}"


def table_key(table: Table) -> str:
    return f"{table.id}-{table.reported}"


def map_key(tournament: Tournament) -> str:
    return f"map-{tournament.match.length}"


def challenge_step(tournament: Tournament, challenge: Challenge, trial: challenges.Trial) -> MapStep | None:
    if trial.after.stage != "map":
        return None
    mover = challenge.seats[trial.after.match.to_move or ""]
    return MapStep(
        mover, other_player(challenge.players, mover), trial.after, partial(challenges.choose, tournament, challenge)
    )


def winners_step(tournament: Tournament, table: Table) -> MapStep | None:
    if not open_play.awaits_winner(tournament, table):
        return None
    return _step_after_result(open_play.after_result(tournament, table), table)


def _step_after_result(position: Tournament, table: Table) -> MapStep | None:
    """A real die is the winner's to enter."""
    side = position.match.to_move
    if side == CHANCE:
        side = table.outcome.winner if table.outcome else None
    return _step_for(position, table.seats, side)


def step_on_map(tournament: Tournament) -> MapStep | None:
    """The map itself waits only after the organiser has begun a game, entered a result or rewound."""
    if tournament.stage != "map":
        return None
    if tournament.book.starting:
        return _step_for(tournament, tournament.book.starting.seats, tournament.match.to_move)
    applied = [table for table in tournament.book.tables if table.on_map and table.applied is not None]
    if not applied:
        return None
    return _step_after_result(tournament, max(applied, key=lambda table: table.applied or 0))


def _step_for(position: Tournament, seats: Seats, side: str | None) -> MapStep | None:
    if side is None or side not in seats:
        return None
    opponent = other_player(seats.values(), seats[side])
    return MapStep(seats[side], opponent, position, lambda move: open_play.advance(position.with_move(move)))
