"""Makes the computer's moves in the games that no player has open."""

import logging
import time
from typing import NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_index import GameEntry
from maproom.saves.club.presence import who_is_on
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session import advice

log = logging.getLogger(__name__)

UNATTENDED_SECONDS = 10
"""A player's own process moves for the computer sooner than this, if they have the game open."""

_SLICE_SECONDS = 2
_RETRY_SECONDS = 600


class _UnattendedSession(SharedSession):
    """Nobody's session, which moves for the computer as a player's would."""

    @property
    def is_playing(self) -> bool:
        return not self.shared.finished


class _Attempt(NamedTuple):
    """The last time that a game was given its turn."""

    at: float
    revision: int
    """Of the game's file, afterwards."""
    failed: bool


class ComputerMoves:
    """Should it race a player's process for a move, the file's lock lets only one of them make it."""

    def __init__(self, club_folder: ClubFolder) -> None:
        self._club_folder = club_folder
        self._attempts: dict[str, _Attempt] = {}

    def serve_next_game(self, now: float) -> bool:
        """Moves for a short while in the game that has waited longest. Returns False if none needs it."""
        games = self._club_folder.games.index.awaiting_computer()
        self._attempts = {game.id: self._attempts[game.id] for game in games if game.id in self._attempts}
        if not games:
            return False
        online = set(who_is_on(self._club_folder.online))
        ready = [game for game in games if self._is_ready(game, online, now)]
        if not ready:
            return False
        self._serve(min(ready, key=self._last_served), now)
        return True

    def _last_served(self, game: GameEntry) -> float:
        attempt = self._attempts.get(game.id)
        return attempt.at if attempt else game.summary.waiting_since

    def _is_ready(self, game: GameEntry, online: set[str], now: float) -> bool:
        attempt = self._attempts.get(game.id)
        if attempt and attempt.revision == game.summary.revision:  # nobody else has touched it since
            return not attempt.failed or now >= attempt.at + _RETRY_SECONDS
        if online.isdisjoint(game.summary.company.players.values()):
            return True
        return now >= game.summary.saved.timestamp() + UNATTENDED_SECONDS

    def _serve(self, game: GameEntry, now: float) -> None:
        revision = game.summary.revision
        try:
            moves_made = self._play(game)
        except MaproomError as error:
            log.error("the computer can't move in %s: %s", game.id, error)
            moves_made = 0
        except Exception:  # one game's fault must stop no other
            log.exception("the computer crashed in %s", game.id)
            moves_made = 0
        self._attempts[game.id] = _Attempt(now, revision + moves_made, failed=not moves_made)

    def _play(self, game: GameEntry) -> int:
        """Returns how many moves it made. It stops if someone else makes one."""
        session = _UnattendedSession(self._club_folder.games.file(game.path), member="")
        deadline = time.monotonic() + _SLICE_SECONDS
        moves_made = 0
        while session.computer_to_move:
            move = advice.computer_move(session.match, session.computer_to_move)
            if session.follow():
                break
            session.play_for_computer(move)
            moves_made += 1
            if time.monotonic() >= deadline:
                break
        return moves_made
