"""The games that can follow one that has ended at the club."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from maproom.core.club.shared_game import SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN, Match
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.game_index import GameEntry
from maproom.saves.storage.errors import StaleSave
from maproom.tui.server.session.game_setup import INVITE, create_game, create_solo_game
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.rematch import Rematch, rematches

_SUFFIX_LENGTH = 12
_MOST_ATTEMPTS = 10  # at one rematch; after that the last is opened, whatever became of it


class FollowUp(NamedTuple):
    key: str
    word: str
    """What is typed in line mode."""
    label: str
    begin: Callable[[], SharedGameFile]
    """Returns the game to open. Raises MaproomError if it can't be begun."""


def follow_ups(user: ClubUser, game: GameEntry, match: Match | None = None) -> list[FollowUp]:
    """Returns none unless the user has finished the game. Those against the computer need its `match`."""
    participants = game.summary.company
    if not game.summary.finished or participants.side_of(user.login) is None:
        return []
    if len(participants.players) > 1:
        return [FollowUp("a", "rematch", _rematch_label(user, game), partial(begin_rematch, user, game))]
    if match is None or list(match.seats.values()).count(HUMAN) > 1:
        return []
    # The server rolls afresh for each move, so no game can have the same dice as another.
    offered = [each for each in rematches(match, user.library) if each.word != "same"]
    return [FollowUp(each.key, each.word, each.label, partial(_begin_follow_up, user, each)) for each in offered]


def begin_rematch(user: ClubUser, game: GameEntry) -> SharedGameFile:
    """Invites the other players to a rematch or, if one of them has asked first, takes the user's seat in theirs."""
    games = user.club_folder.games
    rematch_id = _rematch_id(user, game)
    if games.index.entry(rematch_id) is None:
        _refuse_if_a_player_has_left(user, game)
        with suppress(StaleSave):  # another player asked at the same moment
            return _invite(user, game, rematch_id)
    file = games.file(games.index.path_of(rematch_id))
    file.update(partial(_seated, user.login))
    return file


def _rematch_label(user: ClubUser, game: GameEntry) -> str:
    rematch = user.club_folder.games.index.entry(_rematch_id(user, game))
    if rematch is None:
        return "Rematch, sides swapped"
    return "Go to the rematch" if rematch.summary.company.side_of(user.login) else "Accept the rematch"


def _rematch_id(user: ClubUser, game: GameEntry) -> str:
    """It follows from the game's, so all the players find the same one. One that came to nothing is passed over."""
    scenario_id, _, _ = game.id.rpartition("-")
    players = set(game.summary.company.players.values())
    unused_ids = []
    for attempt in range(_MOST_ATTEMPTS):
        suffix = sha256(f"{game.id}/{attempt}".encode()).hexdigest()[:_SUFFIX_LENGTH]
        rematch_id = f"{scenario_id}-{suffix}"
        rematch = user.club_folder.games.index.entry(rematch_id)
        if rematch is None:
            unused_ids.append(rematch_id)
        elif _still_stands(rematch, players):
            return rematch_id
    return unused_ids[0] if unused_ids else rematch_id


def _still_stands(rematch: GameEntry, players: set[str]) -> bool:
    """Whether it has been neither declined nor given up before it began, nor called off."""
    participants = rematch.summary.company
    seated = set(participants.players.values())
    outcome = rematch.summary.outcome
    if outcome:
        return outcome.counts and seated == players
    return seated | set(participants.invited.values()) == players


def _first_of_pair(user: ClubUser, game: GameEntry) -> str | None:
    """Returns the game's id if a rematch would make a pair with it. One that has ended a pair begins no other."""
    results = user.club_folder.results
    result = results.result(game.id)
    if result is None or result.unrated or len(result.seats) > 2 or results.pair_ended_by(result):
        return None
    return game.id


def _refuse_if_a_player_has_left(user: ClubUser, game: GameEntry) -> None:
    logins = user.club_logins
    for player in game.summary.company.players.values():
        if logins and player not in logins:
            raise MaproomError(f"{player} is no longer a member")


def _seated(member: str, game: SharedGame) -> SharedGame:
    for side, invited in game.participants.invited.items():
        if invited == member:
            return game.join(member, side)
    return game


def _invite(user: ClubUser, game: GameEntry, rematch_id: str) -> SharedGameFile:
    """Begins a game on the same terms, in which each player has the next side."""
    finished = user.club_folder.games.file(game.path).read()
    rules = finished.match.game
    others = {}
    for side, next_side in zip(rules.sides, [*rules.sides[1:], rules.sides[0]], strict=True):
        member = finished.participants.players.get(side)
        if member != user.login:
            others[next_side] = INVITE + member if member else finished.match.seats[side]
    clock = finished.participants.clock
    control = clock.control if clock else None
    first = _first_of_pair(user, game)
    return create_game(user, rules.scenario, rules.options, others, control, rematch_of=first, game_id=rematch_id)


def _begin_follow_up(user: ClubUser, follow_up: Rematch) -> SharedGameFile:
    return create_solo_game(user, follow_up.begin())
