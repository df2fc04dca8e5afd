"""Sets up a shared game. Its dice are always the server's, so there is no seed or dice to choose."""

from collections.abc import Mapping
from functools import partial

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.computer import strongest
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Options, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.registry import game_for
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.presence import who_is_on
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, SIDE, chosen_options, option_rows, scenario_row, side_row
from maproom.tui.screens.dialogs.setup_form import SetupForm
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.shared_session import SEED_BITS
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.new_match import new_seed, opponents
from maproom.tui.session.setup_text import Outlook
from maproom.tui.widgets.menu import Action

_OPPONENT_ROW_ID = "opponent"
_INVITE = "@"  # before a member's name; no level or name starts with it


async def start_quick_game(navigator: Navigator, user: ClubUser) -> None:
    """Starts the usual scenario against the strongest computer player."""
    scenario = loader.load_builtin(loader.DEFAULT)
    await _start_against_computer(navigator, user, scenario, scenario.sides[0].id, strongest(scenario.game))


async def start_guided_game(navigator: Navigator, user: ClubUser, start_id: str) -> None:
    scenario = loader.load_aid(start_id)
    assert scenario.guide is not None
    await _start_against_computer(navigator, user, scenario, scenario.guide.side, scenario.guide.opponent)


async def _start_against_computer(
    navigator: Navigator, user: ClubUser, scenario: Scenario, own_side: Side, level: str
) -> None:
    others = {side.id: level for side in scenario.sides if side.id != own_side}
    file = _create_game(user, scenario, {}, others)
    await navigator.show_only(SharedGameScreen(user, file))


async def show_new_game_form(navigator: Navigator, user: ClubUser) -> None:
    scenarios = Catalogue().scenarios
    invitations = _invitation_options(user)
    outlook = Outlook(library=None)

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        computers = {level: label for level, label in opponents(scenario).items() if level != HUMAN}
        players = {HUMAN: "Anyone: leave the seat open"} | computers | invitations
        seat_rows = []
        for row_id, side in _other_sides(scenario, values).items():
            label = "Opponent" if row_id == _OPPONENT_ROW_ID else side.people
            seat_rows.append(Row(row_id, label, players))
        return [scenario_row("Scenario", scenarios), side_row(scenario), *seat_rows, *option_rows(scenario)]

    def submit(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        others = {side.id: values[row_id] for row_id, side in _other_sides(scenario, values).items()}
        file = _create_game(user, scenario, chosen_options(scenario, values), others)
        return partial(navigator.show_only, SharedGameScreen(user, file))

    def note(values: Values) -> str:
        return scenarios[values[SCENARIO]].about

    def expected(values: Values) -> str:
        scenario = scenarios[values[SCENARIO]]
        seats = {side.id: HUMAN for side in scenario.sides}
        for row_id, side in _other_sides(scenario, values).items():
            if not values[row_id].startswith(_INVITE):
                seats[side.id] = values[row_id]
        return outlook.of(game_for(scenario, chosen_options(scenario, values)), seats, values[SIDE])

    await navigator.show(SetupForm(rows, submit, values={SCENARIO: loader.DEFAULT}, note=note, outlook=expected))


def _invitation_options(user: ClubUser) -> dict[str, str]:
    """Returns an option for each other member. Those who are online come first."""
    online = who_is_on(user.club_folder.online)
    others = [name for name in user.club_logins if name != user.login]
    present = {_INVITE + name: f"{name}: invite, on now" for name in others if name in online}
    absent = {_INVITE + name: f"{name}: invite" for name in others if name not in online}
    return present | absent


def _other_sides(scenario: Scenario, values: Values) -> dict[str, SideInfo]:
    """Returns each side but the host's, by the id of its row.

    A lone opponent's row has the same id whichever side it is, so that its choice outlasts a change of side.
    """
    sides = {side.id: side for side in scenario.sides}
    host_side = sides.get(values.get(SIDE, ""), scenario.sides[0])
    others = [side for side in scenario.sides if side is not host_side]
    if len(others) == 1:
        return {_OPPONENT_ROW_ID: others[0]}
    return {f"seat/{side.id}": side for side in others}


def _create_game(user: ClubUser, scenario: Scenario, options: Options, others: Mapping[Side, str]) -> SharedGameFile:
    """Saves a new game with the user as its host. Raises MaproomError if it isn't allowed.

    `others` gives each side but the host's a computer level, an invitation, or HUMAN for an open seat.
    """
    invited = {side: player.removeprefix(_INVITE) for side, player in others.items() if player.startswith(_INVITE)}
    if len(set(invited.values())) < len(invited):
        raise MaproomError("a member can have only one seat")
    (host_side,) = (side.id for side in scenario.sides if side.id not in others)
    seats = {side: player for side, player in others.items() if side not in invited}
    match = Match.begin(game_for(scenario, options), seed=new_seed(SEED_BITS), seats=seats)
    participants = Participants(host=user.login, players={host_side: user.login}, invited=invited)
    return user.club_folder.games.begin(SharedGame(match, participants))
