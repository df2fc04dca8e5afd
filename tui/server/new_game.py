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
from maproom.saves.club.presence import who_is_on
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, SIDE, chosen_options, option_rows, scenario_row, side_row
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.game_screen import SharedGameScreen
from maproom.tui.server.member import ClubUser
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.new_match import new_seed, opponents
from maproom.tui.widgets.menu import Action

_OPPONENT = "opponent"
_INVITE = "@"  # before a member's name; no level or name starts with it


async def quick_game(navigator: Navigator, user: ClubUser) -> None:
    scenario = loader.load_builtin(loader.DEFAULT)
    await _begun(navigator, user, scenario, {}, {side.id: strongest(scenario.game) for side in scenario.sides[1:]})()


async def guided_game(navigator: Navigator, user: ClubUser) -> None:
    scenario = loader.load_aid("first-game")
    await _begun(navigator, user, scenario, {}, {side.id: "cadet" for side in scenario.sides[1:]})()


async def new_table(navigator: Navigator, user: ClubUser) -> None:
    scenarios, online = Catalogue().scenarios, who_is_on(user.club_folder.online)
    others = sorted((name for name in user.club_logins if name != user.login), key=lambda name: name not in online)

    def seats(values: Values) -> dict[str, SideInfo]:
        """Each side but the host's, by the id of its row. A lone opponent's choice outlasts a change of side."""
        sides = scenarios[values[SCENARIO]].sides
        mine = next((side for side in sides if side.id == values.get(SIDE)), sides[0])
        return {_OPPONENT if len(sides) == 2 else f"seat/{side.id}": side for side in sides if side is not mine}

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        computers = {level: label for level, label in opponents(scenario).items() if level != HUMAN}
        invited = {f"{_INVITE}{name}": f"{name}: invite{', on now' * (name in online)}" for name in others}
        players = {HUMAN: "Anyone: leave the seat open", **computers, **invited}
        taken = (
            Row(row, "Opponent" if row == _OPPONENT else side.people, players) for row, side in seats(values).items()
        )
        return [scenario_row("Scenario", scenarios), side_row(scenario), *taken, *option_rows(scenario)]

    def begin(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        return _begun(
            navigator,
            user,
            scenario,
            chosen_options(scenario, values),
            {side.id: values[row] for row, side in seats(values).items()},
        )

    def about(values: Values) -> str:
        return scenarios[values[SCENARIO]].about

    await navigator.show(Form("New game", rows, begin, values={SCENARIO: loader.DEFAULT}, note=about, verb="start"))


def _begun(
    navigator: Navigator, user: ClubUser, scenario: Scenario, options: Options, others: Mapping[Side, str]
) -> Action:
    invited = {side: player.removeprefix(_INVITE) for side, player in others.items() if player.startswith(_INVITE)}
    if len(set(invited.values())) < len(invited):
        raise MaproomError("a member can have only one seat")
    (mine,) = (side.id for side in scenario.sides if side.id not in others)
    seats = {side: player for side, player in others.items() if side not in invited}
    match = Match.begin(game_for(scenario, options), seed=new_seed(63), seats=seats)
    file = user.club_folder.games.begin(
        SharedGame(match, Participants(host=user.login, players={mine: user.login}, invited=invited))
    )
    return partial(navigator.show_only, SharedGameScreen(user, file))
