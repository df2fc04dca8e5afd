"""Games that two players arrange for themselves, in open play.

A challenge's pin, roll, arrow and stance are only tried out on the map as it stands, and reach it together once all
are chosen. So any number can be under way, and a player who is away holds up nobody but their opponent.
"""

from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Move
from maproom.core.tournament import dates, open_play
from maproom.core.tournament.book import Challenge, Day, Player, PlayerId, Table
from maproom.core.tournament.tournament import Tournament

MOST_UNANSWERED = 5
"""How many unanswered challenges one player may have made."""


class Trial(NamedTuple):
    """How far an accepted challenge gets on the map as it stands."""

    after: Tournament
    moves: tuple[Move, ...]
    """Those of the players' choices that are still legal."""


def in_force(tournament: Tournament) -> list[Challenge]:
    """Returns the challenges that can go on: none once the campaign is over, and none of a player who has dropped."""
    if not tournament.book.settings.runs_itself or tournament.stage == "over":
        return []
    dropped = {player.id for player in tournament.book.players if player.dropped}
    return [challenge for challenge in tournament.book.challenges if dropped.isdisjoint(challenge.players)]


def with_id(tournament: Tournament, challenge_id: int) -> Challenge:
    """Raises MaproomError if the challenge has been called off, or its game has begun."""
    for challenge in tournament.book.challenges:
        if challenge.id == challenge_id:
            return challenge
    raise MaproomError("that game has just begun, or been called off")


def possible_opponents(tournament: Tournament, player_id: PlayerId) -> list[Player]:
    """Returns whom a player may challenge: anyone with whom they are not arranging or playing a game already."""
    if not tournament.book.settings.runs_itself or tournament.stage == "over" or tournament.player(player_id).dropped:
        return []
    own = [challenge for challenge in in_force(tournament) if player_id in challenge.players]
    unanswered = [challenge for challenge in own if challenge.challenger == player_id and challenge.agreed is None]
    if len(unanswered) >= MOST_UNANSWERED:
        return []
    engaged = {player_id}
    for challenge in own:
        engaged.update(challenge.players)
    for table in tournament.live_tables:
        if table.outcome is None and player_id in table.seats.values():
            engaged.update(table.seats.values())
    return [player for player in tournament.book.players if not player.dropped and player.id not in engaged]


def make(tournament: Tournament, challenger: PlayerId, opponent: PlayerId) -> Tournament:
    """Adds a challenge. Raises MaproomError if that opponent can't be challenged now."""
    if tournament.player(opponent) not in possible_opponents(tournament, challenger):
        raise MaproomError(f"{tournament.names[opponent]} can't be challenged just now")
    serial = tournament.book.serial + 1
    challenge = Challenge(id=serial, challenger=challenger, opponent=opponent, logged=0)
    log_line = f"{tournament.names[challenger]} challenges {tournament.names[opponent]}."
    return _with_step(tournament.with_changes(serial=serial), challenge, log_line)


def accept(tournament: Tournament, challenge: Challenge) -> Tournament:
    """Agrees the game, and settles who plays which side."""
    one, other = sorted(challenge.players)
    seats = open_play.choose_seats(tournament, one, other, _roll_name(tournament, challenge, "sides"))
    accepted = replace(challenge, seats=seats, agreed=len(tournament.book.audit))
    names = tournament.names
    log_line = f"{names[challenge.opponent]} accepts the challenge of {names[challenge.challenger]}."
    return _with_step(tournament, accepted, log_line)


def call_off(tournament: Tournament, challenge: Challenge, by: PlayerId | None = None) -> Tournament:
    """Declines or withdraws a challenge, for one of its players or else for the organiser."""
    game = describe(tournament, challenge)
    if by is None:
        log_line = f"{game} is called off."
    elif by == challenge.opponent and challenge.agreed is None:
        log_line = f"{tournament.names[by]} declines the challenge of {tournament.names[challenge.challenger]}."
    else:
        log_line = f"{tournament.names[by]} calls off {game}."
    return _without(tournament, challenge).with_log(log_line)


def describe(tournament: Tournament, challenge: Challenge) -> str:
    """Returns the players' names, as in "Ann v Bo"."""
    if challenge.seats:
        return tournament.describe_seats(challenge.seats)
    return " v ".join(tournament.names[player_id] for player_id in challenge.players)


def try_out(tournament: Tournament, challenge: Challenge) -> Trial | None:
    """Plays an accepted challenge as far as it goes. Returns None if no game can start now."""
    if open_play.start_refusal(tournament):
        return None
    after = open_play.take_pin(tournament, challenge.seats)
    dice = tournament.random(_roll_name(tournament, challenge, "dice"))
    to_make = list(challenge.moves)
    made = []
    while after.stage == "map":
        match = after.match
        if match.to_move == CHANCE:
            after = after.with_move(dice.choices(match.moves, match.game.weights(match.state))[0])
        elif to_make and to_make[0] in match.moves:
            made.append(to_make.pop(0))
            after = after.with_move(made[-1])
        else:
            break
    return Trial(after, tuple(made))


def choose(tournament: Tournament, challenge: Challenge, move: Move | None) -> Tournament:
    """Adds a player's legal move to a challenge, and opens its game if nothing is left to choose."""
    trial = try_out(tournament, challenge)
    assert trial is not None
    if move:
        challenge = replace(challenge, moves=(*trial.moves, move))
        trial = try_out(tournament, challenge)
        assert trial is not None
    if trial.after.stage == "map":
        choice = trial.after.book.audit[-1].text
        return _with_step(tournament, challenge, f"{describe(tournament, challenge)}, being arranged: {choice}")

    opened = open_play.advance(_without(trial.after, challenge))
    table = opened.table(opened.book.serial)
    return opened.with_tables(replace(table, begun_on=challenge.begun_on, day=challenge.day))


def fix_day(tournament: Tournament, game: Table | Challenge, day: Day | None) -> Tournament:
    """Sets the day on which a game is to be played or, with None, clears it."""
    if day == game.day:
        return tournament
    news = f"fixed for {dates.in_words(day)}" if day else "no day is fixed"
    if isinstance(game, Table):
        return tournament.with_tables(replace(game, day=day)).with_log(f"{tournament.table_name(game)}: {news}.")
    changed = _with_challenge(tournament, replace(game, day=day))
    return changed.with_log(f"{describe(tournament, game)}: {news}.")


def _with_challenge(tournament: Tournament, challenge: Challenge) -> Tournament:
    """Adds a challenge, or replaces the one that has its id."""
    by_id = {known.id: known for known in (*tournament.book.challenges, challenge)}
    return tournament.with_changes(challenges=tuple(by_id.values()))


def _with_step(tournament: Tournament, challenge: Challenge, log_line: str) -> Tournament:
    return _with_challenge(tournament, replace(challenge, logged=len(tournament.book.audit))).with_log(log_line)


def _without(tournament: Tournament, challenge: Challenge) -> Tournament:
    others = tuple(other for other in tournament.book.challenges if other.id != challenge.id)
    return tournament.with_changes(challenges=others)


def _roll_name(tournament: Tournament, challenge: Challenge, purpose: str) -> str:
    """Two players keep the same rolls until they have had their game, so calling it off rerolls nothing."""
    one, other = sorted(challenge.players)
    games = sum(set(table.seats.values()) == {one, other} for table in tournament.book.tables)
    return f"challenge/{purpose}/{one}/{other}/{games}"
