"""Sets up a shared game. Its dice are always the server's, so there is no seed or dice to choose."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.computer import strongest
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Options, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for
from maproom.saves.club.presence import who_is_on
from maproom.scenarios import loader
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.new_game import chosen_options, option_rows, scenario_row, side_row
from maproom.tui.server.game_screen import SharedGameScreen
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.new_match import new_seed, opponents
from maproom.tui.widgets.menu import Action

if TYPE_CHECKING:
    from maproom.tui.server.app import ClubApp

_INVITE = "@"  # before a member's name; no level or name starts with it


async def quick_game(app: "ClubApp") -> None:
    scenario = loader.load_builtin(loader.DEFAULT)
    await _begun(app, scenario, {}, {side.id: strongest(scenario.game) for side in scenario.sides[1:]})()


async def guided_game(app: "ClubApp") -> None:
    scenario = loader.load_aid("first-game")
    await _begun(app, scenario, {}, {side.id: "cadet" for side in scenario.sides[1:]})()


async def new_table(app: "ClubApp") -> None:
    scenarios, online = Catalogue().scenarios, who_is_on(app.club_folder.online)
    others = sorted((name for name in app.logins if name != app.member), key=lambda name: name not in online)

    def seats(values: Values) -> dict[str, Side]:
        """The label of each seat but the host's."""
        sides = scenarios[values["Scenario"]].sides
        mine = next((side for side in sides if side.id == values.get("Your side")), sides[0])
        return {"Opponent" if len(sides) == 2 else side.people: side.id for side in sides if side is not mine}

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values["Scenario"]]
        computers = {level: label for level, label in opponents(scenario).items() if level != HUMAN}
        invited = {f"{_INVITE}{name}": f"{name}: invite{', on now' * (name in online)}" for name in others}
        players = {HUMAN: "Anyone: leave the seat open", **computers, **invited}
        taken = (Row(label, players) for label in seats(values))
        return [scenario_row("Scenario", scenarios), side_row(scenario), *taken, *option_rows(scenario)]

    def begin(values: Values) -> Action:
        scenario = scenarios[values["Scenario"]]
        return _begun(
            app,
            scenario,
            chosen_options(scenario, values),
            {side: values[label] for label, side in seats(values).items()},
        )

    def about(values: Values) -> str:
        return scenarios[values["Scenario"]].about

    await app.push_screen(Form("New game", rows, begin, values={"Scenario": loader.DEFAULT}, note=about, verb="start"))


def _begun(app: "ClubApp", scenario: Scenario, options: Options, others: Mapping[Side, str]) -> Action:
    invited = {side: player.removeprefix(_INVITE) for side, player in others.items() if player.startswith(_INVITE)}
    if len(set(invited.values())) < len(invited):
        raise MaproomError("a member can have only one seat")
    (mine,) = (side.id for side in scenario.sides if side.id not in others)
    seats = {side: player for side, player in others.items() if side not in invited}
    match = Match.begin(game_for(scenario, options), seed=new_seed(63), seats=seats)
    file = app.club_folder.games.begin(
        SharedGame(match, Participants(host=app.member, players={mine: app.member}, invited=invited))
    )
    return partial(app.show_only, SharedGameScreen(app, file))
