"""The form that sets up a shared game, and the quicker ways to start one."""

from functools import cache, partial

from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.core.engine.scenario import Scenario, SideInfo
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, SIDE, chosen_options, option_rows, scenario_row, side_row
from maproom.tui.screens.dialogs.setup_form import SetupForm
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.session import clock_text, game_setup
from maproom.tui.server.session.game_setup import INVITE, TIME_CONTROLS
from maproom.tui.server.session.member import ClubUser
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.setup_text import Outlook
from maproom.tui.widgets.menu import Action

_OPPONENT_ROW_ID = "opponent"
_CLOCK_ROW = Row(
    "clock",
    "Clock",
    {word: clock_text.control_name(control) for word, control in TIME_CONTROLS.items()},
    explain=lambda word: game_setup.explain_control(TIME_CONTROLS[word]),
)


async def start_quick_game(navigator: Navigator, user: ClubUser) -> None:
    await navigator.show_only(SharedGameScreen(user, game_setup.create_quick_game(user)))


async def start_guided_game(navigator: Navigator, user: ClubUser, start_id: str) -> None:
    await navigator.show_only(SharedGameScreen(user, game_setup.create_guided_game(user, start_id)))


async def show_new_game_form(navigator: Navigator, user: ClubUser) -> None:
    scenarios = Catalogue().scenarios
    outlook = Outlook(user.library, is_at_club=True)

    @cache
    def seat_options(scenario_id: str) -> dict[str, str]:
        return game_setup.seat_options(user, scenarios[scenario_id])

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        seat_rows = []
        for row_id, side in _other_sides(scenario, values).items():
            label = "Opponent" if row_id == _OPPONENT_ROW_ID else side.people
            seat_rows.append(Row(row_id, label, seat_options(values[SCENARIO])))
        if game_setup.is_between_people(_other_players(scenario, values)):
            seat_rows.append(_CLOCK_ROW)
        return [scenario_row("Scenario", scenarios), side_row(scenario), *seat_rows, *option_rows(scenario)]

    def submit(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        options = chosen_options(scenario, values)
        control = TIME_CONTROLS.get(values.get(_CLOCK_ROW.id, ""))
        file = game_setup.create_game(user, scenario, options, _other_players(scenario, values), control)
        return partial(navigator.show_only, SharedGameScreen(user, file))

    def note(values: Values) -> str:
        return scenarios[values[SCENARIO]].about

    def expected(values: Values) -> str:
        scenario = scenarios[values[SCENARIO]]
        seats = {side.id: HUMAN for side in scenario.sides}
        for side, player in _other_players(scenario, values).items():
            if not player.startswith(INVITE):
                seats[side] = player
        return outlook.of(game_for(scenario, chosen_options(scenario, values)), seats, values[SIDE])

    await navigator.show(SetupForm(rows, submit, values={SCENARIO: loader.DEFAULT}, note=note, outlook=expected))


def _other_players(scenario: Scenario, values: Values) -> dict[Side, str]:
    return {side.id: values.get(row_id, HUMAN) for row_id, side in _other_sides(scenario, values).items()}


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
