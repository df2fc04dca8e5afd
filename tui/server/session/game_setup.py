"""Makes a shared game. Its dice are always the server's, so there is no seed or dice to choose."""

from collections.abc import Mapping
from typing import Final

from maproom.core.club.clock import DAY, HOUR, MINUTE, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Options, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.presence import who_is_on
from maproom.scenarios import loader
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SEED_BITS
from maproom.tui.session.new_match import new_seed, opponents
from maproom.tui.session.quick_game import next_quick_game

INVITE: Final = "@"
"""Comes before the name of a member who is to be invited. No level or name starts with it."""

TIME_CONTROLS: Final[Mapping[str, TimeControl | None]] = {
    "none": None,
    "1+5": TimeControl("live", MINUTE, increment=5),
    "10+15": TimeControl("live", 10 * MINUTE, increment=15),
    "30+30": TimeControl("live", 30 * MINUTE, increment=30),
    "120+30": TimeControl("live", 2 * HOUR, increment=30),
    "1d": TimeControl("days", DAY),
    "3d": TimeControl("days", 3 * DAY),
    "7d": TimeControl("days", 7 * DAY),
}
"""Those on offer, each by a word that can be typed."""


def explain_control(control: TimeControl | None) -> str:
    if control is None:
        return "The game waits for as long as it must."
    if control.is_live:
        return "For one sitting: a bank each, which grows whenever you pass the game on. It starts when all are there."
    return "For play by turns: so long each time that the game comes to you. It starts when every seat is taken."


def seat_options(user: ClubUser, scenario: Scenario) -> dict[str, str]:
    """Returns what may be chosen for a seat, and how each reads. Members who are online come before the rest."""
    computers = {level: label for level, label in opponents(scenario).items() if level != HUMAN}
    online = who_is_on(user.club_folder.online)
    others = [name for name in user.club_logins if name != user.login]
    present = {INVITE + name: f"{name}: invite, on now" for name in others if name in online}
    absent = {INVITE + name: f"{name}: invite" for name in others if name not in online}
    return {HUMAN: "Anyone: leave the seat open"} | computers | present | absent


def is_between_people(others: Mapping[Side, str]) -> bool:
    """Whether a game with these seats can have a clock."""
    return any(player == HUMAN or player.startswith(INVITE) for player in others.values())


def create_game(
    user: ClubUser,
    scenario: Scenario,
    options: Options,
    others: Mapping[Side, str],
    control: TimeControl | None = None,
    *,
    rematch_of: str | None = None,
    game_id: str | None = None,
) -> SharedGameFile:
    """Saves a new game with the user as its host. Raises MaproomError if it isn't allowed.

    `others` gives each side but the host's a computer level, an invitation, or HUMAN for an open seat.
    """
    invited = {side: player.removeprefix(INVITE) for side, player in others.items() if player.startswith(INVITE)}
    if len({user.login, *invited.values()}) <= len(invited):
        raise MaproomError("a member can have only one seat")
    (host_side,) = (side.id for side in scenario.sides if side.id not in others)
    seats = {side: player for side, player in others.items() if side not in invited}
    match = Match.begin(game_for(scenario, options), seed=new_seed(SEED_BITS), seats=seats)
    participants = Participants(
        host=user.login,
        players={host_side: user.login},
        invited=invited,
        clock=Clock(control) if control and is_between_people(others) else None,
        rematch_of=rematch_of,
    )
    return user.club_folder.games.begin(SharedGame(match, participants), game_id)


def create_quick_game(user: ClubUser) -> SharedGameFile:
    """It is fitted to the user's record against the computer."""
    return create_solo_game(user, next_quick_game(user.library).begin())


def create_solo_game(user: ClubUser, planned: Match) -> SharedGameFile:
    """Saves a game with the setup, seats and marks of a new match against the computer, but the server's own seed."""
    match = Match.begin(planned.game, seed=new_seed(SEED_BITS), seats=planned.seats)
    for mark in planned.marks:
        match = match.marked(mark)
    players = {side: user.login for side, player in match.seats.items() if player == HUMAN}
    return user.club_folder.games.begin(SharedGame(match, Participants(host=user.login, players=players)))


def create_guided_game(user: ClubUser, start_id: str) -> SharedGameFile:
    scenario = loader.load_aid(start_id)
    assert scenario.guide is not None
    return _create_against_computer(user, scenario, scenario.guide.side, scenario.guide.opponent)


def _create_against_computer(user: ClubUser, scenario: Scenario, own_side: Side, level: str) -> SharedGameFile:
    others = {side.id: level for side in scenario.sides if side.id != own_side}
    return create_game(user, scenario, {}, others)
