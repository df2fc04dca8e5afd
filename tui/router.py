"""Opens the screen for each destination of tui/screens/navigation.py.

Each screen is imported only when it is first opened, to keep the first frame quick.
"""

from functools import partial
from typing import TYPE_CHECKING

from textual.screen import Screen

from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import Settings
from maproom.tui.screens import navigation
from maproom.tui.screens.navigation import Destination, Navigator
from maproom.tui.session.saved import SavedSession

if TYPE_CHECKING:
    from maproom.tui.widgets.menu import Action


async def open_destination(navigator: Navigator, destination: Destination) -> None:
    """Raises a MaproomError if it can't be opened, and then leaves the screens as they were."""
    library = navigator.user.library
    match destination:
        case navigation.Home():
            from maproom.tui.screens.home import HomeScreen

            await navigator.show_only(HomeScreen())
        case navigation.StartGame(match):
            await _play(navigator, SavedSession.start(library, match))
        case navigation.StartQuickGame():
            from maproom.tui.session.quick_game import next_quick_game

            await _play(navigator, SavedSession.start(library, next_quick_game(library).begin()))
        case navigation.OpenSave(path):
            await _play(navigator, SavedSession.open(library, path))
        case navigation.Play(session):
            await _play(navigator, session)
        case navigation.SolvePuzzle(puzzle_session):
            from maproom.tui.screens.puzzles.screen import PuzzleScreen

            await navigator.show_only(PuzzleScreen(puzzle_session, navigator.user.display_options))
        case navigation.ReviewSave(path):
            await _review_save(navigator, SaveFile(path))
        case navigation.Organise():
            from maproom.tui.organiser.opening import choose_tournament

            await choose_tournament(navigator)
        case _:
            await navigator.show(_overlaid_screen(navigator, destination))


async def _review_save(navigator: navigation.Navigator, file: SaveFile) -> None:
    from maproom.core.analysis.review import Review
    from maproom.tui.screens.review.screen import ReviewScreen

    match = file.read()
    screen = ReviewScreen(Review.of_save(match).keeping_secrets(), navigator.user.display_options)
    if match.result is None:
        screen.live_session = SavedSession(match, file)
    await navigator.show(screen)


async def _play(navigator: Navigator, session: SavedSession) -> None:
    from maproom.tui.screens.game.screen import GameScreen

    await navigator.show_only(GameScreen(session, navigator.user.display_options))
    navigator.user.session = session


def _overlaid_screen(navigator: Navigator, destination: Destination) -> Screen[None]:
    """The screen for a destination that opens over the present one."""
    user = navigator.user
    match destination:
        case navigation.NewGame():
            from maproom.tui.screens.new_game import new_game_form

            return new_game_form(navigator)
        case navigation.LoadGame():
            from maproom.tui.screens.load import saved_games

            return saved_games(navigator)
        case navigation.ShowRecord():
            from maproom.tui.screens.record.screen import record_screen

            return record_screen(navigator)
        case navigation.ChoosePuzzle():
            from maproom.tui.screens.puzzles.menu import puzzle_menu

            return puzzle_menu(navigator)
        case navigation.BoxedGames():
            from maproom.tui.screens.boxed_games.menu import boxed_games_menu

            return boxed_games_menu(navigator)
        case navigation.Rules(game):
            from maproom.tui.screens.game.help_pages import rules_reader

            return rules_reader(game)
        case navigation.ReviewGame(review):
            from maproom.tui.screens.review.screen import ReviewScreen

            return ReviewScreen(review, user.display_options)
        case navigation.WhatIf(review, plies):
            from maproom.tui.screens.game.sandbox import forked, seating_form

            return seating_form(navigator, "What if", review.game, forked(review, plies), review.match)
        case navigation.SetUpPosition():
            from maproom.tui.screens.editor.choose_scenario import choose_scenario

            return choose_scenario(navigator)
        case navigation.EditPosition(review, plies):
            from maproom.tui.screens.editor.screen import EditorScreen
            from maproom.tui.screens.game.sandbox import forked

            return EditorScreen(review.game, forked(review, plies), user.display_options, review.match)
        case navigation.ChangeSettings(then):
            from maproom.tui.screens.settings import settings_form

            keep = partial(_change_settings, navigator, then)
            return settings_form(user.settings, keep)
    raise TypeError(f"there is no screen for {destination!r}")


def _change_settings(navigator: Navigator, then: "Action | None", settings: Settings) -> "Action":
    """A screen takes its look as it is made, so this returns the action that makes the present one again."""
    user = navigator.user
    user.change_settings(settings)
    if then is not None:
        return then
    return partial(navigator.go, navigation.Play(user.session) if user.session else navigation.Home())
