"""The ways into the console: the list of tournaments, and the form for a new one."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from maproom.core.engine.scenario import Scenario
from maproom.core.extensions.campaign import TurnCampaign
from maproom.core.registry import campaign_for
from maproom.core.tournament import ending
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser import settings
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.screen import Console
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import SCENARIO, chosen_options, option_rows, scenario_row
from maproom.tui.screens.dialogs.recovery import offering_backup
from maproom.tui.screens.load import LoadScreen
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.catalogue import Catalogue, tournament_refusal
from maproom.tui.session.new_match import new_seed
from maproom.tui.widgets.menu import Action, Choice


async def choose_tournament(navigator: Navigator) -> None:
    """Lists the user's tournaments or, if there are none, goes straight to the form for a new one."""
    library = navigator.user.library

    async def open_file(path: Path) -> None:
        await open_console(navigator, library.open_tournament(path))

    async def open_path(path: Path) -> None:
        await offering_backup(navigator, partial(open_file, path))

    if next(library.tournaments(), None) is None:
        await new_tournament(navigator)
        return
    new = Choice("n", "New event", partial(new_tournament, navigator))
    await navigator.show(LoadScreen("Events", library.tournaments, open_path, [new]))


async def open_console(navigator: Navigator, file: TournamentFile) -> None:
    """Raises SaveError if the file can't be read."""
    await navigator.show_only(Console(OpenTournament(navigator, file)))


async def new_tournament(navigator: Navigator, path: Path | None = None, only: Scenario | None = None) -> None:
    """Shows the form for a new tournament, which is saved at `path` or else in the user's library.

    It offers `only` that scenario or, by default, all that can be played with miniatures.
    """
    scenarios = {only.id: only} if only else _tournament_scenarios()

    def rows(values: Values) -> list[Row]:
        scenario = scenarios[values[SCENARIO]]
        return [
            settings.NAME_ROW,
            scenario_row("Campaign", scenarios),
            *option_rows(_with_event_options(scenario)),
            *settings.rule_rows(values, in_rounds=_is_played_in_rounds(scenario)),
            *_last_turn_rows(scenario),
        ]

    def submit(values: Values) -> Action:
        scenario = scenarios[values[SCENARIO]]
        name = values[settings.NAME_ROW.id].strip() or scenario.name
        chosen = settings.from_values(values | {settings.NAME_ROW.id: name})
        if _is_played_in_rounds(scenario):
            chosen = replace(chosen, runs_itself=False)
        options = chosen_options(_with_event_options(scenario), values)
        tournament = Tournament.begin(scenario, chosen, seed=new_seed(), options=options)
        if tournament.in_rounds and int(values[_last_turn_id(scenario)]) != ending.last_turn(tournament):
            tournament = ending.set_last_turn(tournament, int(values[_last_turn_id(scenario)]), "chosen at the start")
        file = navigator.user.library.start_tournament(tournament, path)
        return partial(open_console, navigator, file)

    def note(values: Values) -> str:
        if _is_played_in_rounds(scenarios[values[SCENARIO]]):
            return (
                "A tournament: everyone plays at once, a round for each turn of the map. Settings can be changed later."
            )
        return "A club campaign: two players start a game whenever they meet. One board suits 6 to 12 players."

    values = settings.to_values(Settings(name="", runs_itself=True))
    values[SCENARIO] = next(iter(scenarios))
    await navigator.show(Form("New event", rows, submit, values=values, note=note, verb="begin"))


def _tournament_scenarios() -> dict[str, Scenario]:
    return {key: scenario for key, scenario in Catalogue().scenarios.items() if not tournament_refusal(scenario)}


def _with_event_options(scenario: Scenario) -> Scenario:
    """The scenario with only the options that an event may use, for the form to offer."""
    return replace(scenario, options=tuple(option for option in scenario.options if option.in_events))


def _last_turn_rows(scenario: Scenario) -> list[Row]:
    """Returns a row for the last turn, which starts at the scenario's own; none for open play."""
    campaign = campaign_for(scenario)
    if not isinstance(campaign, TurnCampaign):
        return []
    turns = {str(turn): str(turn) for turn in range(campaign.last_turn, 0, -1)}
    return [Row(_last_turn_id(scenario), "Last turn", turns)]


def _last_turn_id(scenario: Scenario) -> str:
    return f"last-turn/{scenario.id}"


def _is_played_in_rounds(scenario: Scenario) -> bool:
    return isinstance(campaign_for(scenario), TurnCampaign)
