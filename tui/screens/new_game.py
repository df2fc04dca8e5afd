"""The form for a new game."""

from contextlib import suppress
from functools import partial

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN, Match
from maproom.scenarios import loader
from maproom.tui.screens import navigation
from maproom.tui.screens.dialogs import game_rows
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.game_rows import DICE_ROW, SCENARIO, SIDE
from maproom.tui.screens.dialogs.setup_form import SetupForm
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session import setup_text
from maproom.tui.session.catalogue import Catalogue
from maproom.tui.session.game_code import match_from
from maproom.tui.session.new_match import new_match, opponents, option_word
from maproom.tui.session.setup_text import Outlook
from maproom.tui.widgets.menu import Action

_CODE_ROW = Row("code", "Game code", note=setup_text.CODE_ABOUT)
_OPPONENT = "opponent"


def new_game_form(navigator: Navigator) -> Form:
    """It starts on the scenario that is being played, if any is. A game code takes the place of every other choice."""
    scenarios = Catalogue().scenarios
    outlook = Outlook(navigator.user.library)

    def rows(values: Values) -> list[Row]:
        with suppress(MaproomError):  # no code, or not yet a whole one
            return [*_rows_that_show(match_from(values.get(_CODE_ROW.id, ""))), _CODE_ROW]
        scenario = scenarios[values[SCENARIO]]
        return [
            game_rows.scenario_row("Scenario", scenarios),
            game_rows.side_row(scenario, pairs=True),
            Row(_OPPONENT, "Opponent", opponents(scenario), note=setup_text.OPPONENT_ABOUT),
            DICE_ROW._replace(note=setup_text.DICE_ABOUT),
            *game_rows.option_rows(scenario),
            _CODE_ROW,
        ]

    def chosen_match(values: Values) -> Match:
        if values[_CODE_ROW.id].strip():
            return match_from(values[_CODE_ROW.id])
        scenario = scenarios[values[SCENARIO]]
        return new_match(
            scenario,
            side=values[SIDE],
            opponent=values[_OPPONENT],
            dice=game_rows.chosen_dice(values),
            options=game_rows.chosen_options(scenario, values),
        )

    def start(values: Values) -> Action:
        return partial(navigator.go, navigation.StartGame(chosen_match(values)))

    def about(values: Values) -> str:
        return scenarios[values[SCENARIO]].about

    def expected(values: Values) -> str:
        match = chosen_match(values)
        return outlook.of(match.game, match.seats, values[SIDE])

    first = loader.DEFAULT
    session = navigator.user.session
    if session and session.match.game.scenario.id in scenarios:
        first = session.match.game.scenario.id
    return SetupForm(rows, start, values={SCENARIO: first}, note=about, outlook=expected)


def _rows_that_show(match: Match) -> list[Row]:
    """A code's game, in rows that can't be changed."""
    scenario = match.game.scenario
    facts = [("Scenario", scenario.name, scenario.about)]
    for side in scenario.sides:
        player = match.seats[side.id]
        facts.append((side.people, "Played at this keyboard" if player == HUMAN else player.capitalize(), ""))
    rows = []
    for number, (label, text, note) in enumerate(facts):
        rows.append(Row(f"coded/{number}", label, {text: text}, note=note or setup_text.CODE_ABOUT))
    for option in scenario.options:
        row = game_rows.option_row(scenario, option)
        word = option_word(option, match.game.options[option.id])
        rows.append(row._replace(id=f"coded/{row.id}", options={word: word}, is_number=False))
    return rows
