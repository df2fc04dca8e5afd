"""What a member can do about a game, other than move in it. The lobby, the game's menu and line mode all list these."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from maproom.core.club import absence, draws
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match
from maproom.saves.club.game_index import GameEntry
from maproom.tui.server.session import rematch
from maproom.tui.server.session.member import ClubUser

DELETE = "delete"
OFFERS_A_DRAW = "offers a draw"

_SUBSTITUTE_KEYS = "suz"  # one for each seat

_Remedy = Callable[[SharedGame, str, int, set[str]], SharedGame]


@dataclass(frozen=True)
class GameAction:
    word: str
    """What is typed for it in line mode."""
    key: str
    """Never b, h, k, n, q, t, v or y, which menus keep for their own choices."""
    label: str
    question: str
    """To be confirmed first, unless it is empty."""
    function: Callable[..., Path | None]
    """Returns a game to open next, if there is one. Raises MaproomError if the action is no longer allowed."""
    candidates: tuple[str, ...] = ()
    """If there are any, one of these members must be chosen, and passed to `function`."""


def actions_for(user: ClubUser, entry: GameEntry, now: int, match: Match | None = None) -> list[GameAction]:
    """Returns what the member may do now, with the most pressing first. To play the computer again needs `match`."""
    actions = _Actions(user, entry, now)
    if entry.summary.finished:
        return list(actions.once_finished(match))
    return [*actions.remedies(), *actions.draws(), *actions.ways_to_leave(), *actions.substitutions()]


def call_to_act(user: ClubUser, entry: GameEntry, now: int) -> str:
    """Returns what a player has to decide, as in "bo is out of time" or "bo offers a draw". It is empty if nothing."""
    summary = entry.summary
    return "" if summary.finished else call_to_act_in(user, summary.company, summary.seats, now)


def call_to_act_in(user: ClubUser, company: Participants, seats: Mapping[Side, str], now: int) -> str:
    """As `call_to_act`, for an unfinished game that is open."""
    if company.side_of(user.login) is None or len(company.players) < 2:
        return ""
    lapses = absence.remedies(company, seats, user.login, now, removed_members(user)).lapses
    if lapses:
        return absence.describe(company, lapses)
    if company.agreed_to_draw and user.login not in company.agreed_to_draw:
        return f"{company.agreed_to_draw[0]} {OFFERS_A_DRAW}"
    return ""


def removed_members(user: ClubUser) -> set[str]:
    """A name that is merely missing doesn't count, or a lost list of members would forfeit every game."""
    with suppress(MaproomError):
        members = user.club_folder.members.current()
        return {name for name, member in members.items() if not member.may_log_in}
    return set()


def _begin(follow_up: rematch.FollowUp) -> Path:
    return follow_up.begin().path


class _Actions:
    """One member's actions on one game, by kind. Each is checked again, under the file's lock, when it is taken."""

    def __init__(self, user: ClubUser, entry: GameEntry, now: int) -> None:
        self._user = user
        self._login = user.login
        self._entry = entry
        self._company = entry.summary.company
        self._vacant = self._company.vacant_sides(entry.summary.seats)
        self._is_player = self._company.side_of(user.login) is not None
        self._has_opponent = self._is_player and len(self._company.players) > 1
        self._now = now
        self._removed = removed_members(user)

    def once_finished(self, match: Match | None) -> Iterator[GameAction]:
        for follow_up in rematch.follow_ups(self._user, self._entry, match):
            yield GameAction(follow_up.word, follow_up.key, follow_up.label, "", partial(_begin, follow_up))
        if self._is_player and self._login not in self._company.gone:
            yield GameAction(DELETE, "x", "Take it off my list", "Take this game off your list?", self._leave)

    def remedies(self) -> Iterator[GameAction]:
        allowed = absence.remedies(self._company, self._entry.summary.seats, self._login, self._now, self._removed)
        if allowed.may_claim:
            is_rated = "removed" not in allowed.lapses.values()
            question = (
                f"Claim the game? It {'counts as your win' if is_rated else 'is listed as your win, but unrated'}."
            )
            yield GameAction("claim", "c", "Claim the win", question, partial(self._remedy, absence.claim))
        if allowed.may_call_off and self._has_opponent:
            question = "Call the game off? It counts for nobody."
            yield GameAction("call-off", "f", "Call the game off", question, partial(self._remedy, absence.call_off))
        if allowed.may_seat_computer:
            whom = series(self._company.players[side] for side in allowed.lapses)
            deed = f"Let the computer take over from {whom}" if whom else "Give the computer any empty seat"
            question = f"{deed}? It plays to the end of the game."
            yield GameAction("computer", "p", deed, question, partial(self._remedy, absence.seat_computer))

    def draws(self) -> Iterator[GameAction]:
        if not self._has_opponent or self._vacant:
            return
        agreed = self._company.agreed_to_draw
        refuse = partial(self._change, draws.refuse)
        if self._login in agreed:
            yield GameAction("withdraw", "w", "Withdraw from the draw", "", refuse)
        elif agreed:
            question = "Accept the draw? The game ends once every player has."
            yield GameAction("accept", "a", "Accept the draw", question, partial(self._change, draws.accept))
            yield GameAction("decline", "d", "Decline the draw", "", refuse)
        elif draws.offers_left(self._company, self._login) > 0:
            question = "Offer a draw? The offer stands until it is answered, or another player finishes a move."
            yield GameAction("draw", "o", "Offer a draw", question, partial(self._change, draws.offer))

    def ways_to_leave(self) -> Iterator[GameAction]:
        if self._login in self._company.invited.values():
            question = "Decline the invitation? The seat is then open to anyone."
            decline = partial(self._change, SharedGame.decline)
            yield GameAction("decline", "d", "Decline the invitation", question, decline)
        if not self._is_player:
            return
        if self._has_opponent or not self._vacant:
            question = "Resign this game? It can't be undone."
            yield GameAction("resign", "r", "Resign", question, partial(self._change, SharedGame.resign))
        if not self._has_opponent:
            yield GameAction(DELETE, "x", "Delete the game", "Delete this game? It can't be undone.", self._leave)

    def substitutions(self) -> Iterator[GameAction]:
        if len(self._company.players) < 2 or not self._user.is_organiser:
            return
        sides = absence.sides_to_substitute(self._company, self._login, self._now, self._removed)
        logins = self._user.club_logins
        for key, side in zip(_SUBSTITUTE_KEYS, sides, strict=False):
            player = self._company.players[side]
            candidates = tuple(name for name in logins if absence.may_stand_in(self._company, name, side))
            if candidates:
                question = f"Give {player}'s seat to another member? They will see all that {player} could."
                substitute = partial(self._substitute, side)
                yield GameAction(f"replace-{player}", key, f"Substitute for {player}", question, substitute, candidates)

    # Taking them

    def _change(self, change: Callable[[SharedGame, str], SharedGame]) -> None:
        self._user.club_folder.games.file(self._entry.path).update(lambda game: change(game, self._login))

    def _remedy(self, remedy: _Remedy) -> None:
        self._change(lambda game, login: remedy(game, login, int(time.time()), removed_members(self._user)))

    def _substitute(self, side: Side, newcomer: str) -> None:
        if not self._user.is_organiser:
            raise MaproomError("only an organiser can substitute a player")
        if newcomer not in self._user.club_logins:
            raise MaproomError(f"there is no member {newcomer}")
        self._remedy(lambda game, login, now, removed: absence.substitute(game, login, side, newcomer, now, removed))

    def _leave(self) -> None:
        self._user.club_folder.games.leave(self._entry.path, self._login)
