"""The home screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.worker import get_current_worker

from maproom.core.registry import game_for, presenter_for
from maproom.saves.storage.listing import LibraryEntry
from maproom.scenarios import guided, loader
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.screens import navigation
from maproom.tui.screens.base import bind
from maproom.tui.screens.choices import link
from maproom.tui.screens.dialogs.menus import MenuScreen
from maproom.tui.session.new_match import new_guided_game
from maproom.tui.session.save_summary import describe
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.menu import Choice, Menu

_WORDMARK = (
    "┏┳┓┏━┓┏━┓┏━┓┏━┓┏━┓┏┳┓",
    "┃┃┃┣━┫┣━┛┣┳┛┃ ┃┃ ┃┃┃┃",
    "╹ ╹╹ ╹╹  ╹┗╸┗━┛┗━┛╹ ╹",
)
_ASCII_WORDMARK = ("", "M A P R O O M", "")
_MOTTO = ("Map wargames, with", "the rules enforced")
_MENU_WIDTH = 25  # with its margin; maproom.tcss places the menu
_QUICK_KEY = "g"
_QUICK_DELAY_SECONDS = 0.1  # lets the first frame, and any keys typed ahead, go first
_QUICK_UNTIL_KNOWN = "An even contest,\nfrom your record"


class HomeScreen(MenuScreen):
    """The menu, beside the opening map of the default scenario."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("q", "quit")])

    def compose(self) -> ComposeResult:
        self._quick_detail = _QUICK_UNTIL_KNOWN
        self._game = game_for(loader.load_builtin(loader.DEFAULT))
        presenter = presenter_for(self._game)
        self._scene = presenter.scene(self._game.view(self._game.start(), None))
        self._viewport = viewport_for(presenter.map, self._game.scenario, self.user.display_options)
        yield Canvas(self._paint_background)
        yield Menu()
        yield KeyLine([("↑↓", "pick"), ("enter", "choose"), ("q", "quit")])

    def on_mount(self) -> None:
        self._fill_menu()

    def on_screen_resume(self) -> None:
        if self._latest != self.user.library.to_continue():
            self._fill_menu()
        self.set_timer(_QUICK_DELAY_SECONDS, self._start_foreseeing)

    async def action_quit(self) -> None:
        await self.navigator.go(navigation.Quit())

    def _start_foreseeing(self) -> None:
        self.run_worker(self._foresee_quick_game, thread=True, exclusive=True)

    def _foresee_quick_game(self) -> None:
        """Runs in a thread, after the first frame, since it reads the record and may have old saves to enter."""
        from maproom.tui.session.quick_game import next_quick_game

        worker = get_current_worker()
        quick_game = next_quick_game(self.user.library, lambda: worker.is_cancelled)
        if not worker.is_cancelled:
            self.call_later(self._describe_quick_game, f"{quick_game.pairing}\n{quick_game.terms.capitalize()}")

    def _describe_quick_game(self, detail: str) -> None:
        self._quick_detail = detail
        for menu in self.query(Menu):
            choices = [each._replace(detail=detail) if each.key == _QUICK_KEY else each for each in menu.choices]
            menu.offer(choices, menu.highlighted)

    def _fill_menu(self) -> None:
        navigator = self.navigator
        is_first_start = self.user.library.is_new
        self._latest = self.user.library.to_continue()

        choices = []
        if self._latest:
            destination = navigation.OpenSave(self._latest.path)
            choices.append(link(navigator, "c", "Continue", destination, _continue_detail(self._latest)))
        if is_first_start:
            choices.append(Choice("f", "First game, guided", self._start_guided_game, "Learn as you play"))
        choices += [
            link(navigator, _QUICK_KEY, "Quick game", navigation.StartQuickGame(), self._quick_detail),
            link(navigator, "n", "New game", navigation.NewGame()),
            link(navigator, "l", "Load a game", navigation.LoadGame()),
            link(navigator, "z", "Puzzles", navigation.ChoosePuzzle()),
            link(navigator, "e", "Record", navigation.ShowRecord()),
            link(navigator, "p", "Set up a position", navigation.SetUpPosition()),
            link(navigator, "o", "Organise", navigation.Organise()),
            link(navigator, "b", "For boxed games", navigation.BoxedGames()),
        ]
        if is_first_start:
            choices.append(Choice("a", "All guided games", self._choose_guided_game))
        else:
            choices.append(Choice("f", "Guided games", self._choose_guided_game))
        choices += [
            link(navigator, "r", "Rules", navigation.Rules(self._game)),
            link(navigator, "s", "Settings", navigation.ChangeSettings()),
        ]
        self.menu.offer(choices)

    async def _choose_guided_game(self) -> None:
        from maproom.tui.screens.guided_menu import guided_menu  # imported here to keep start-up quick

        await self.navigator.show(guided_menu(self._start_guided_game))

    async def _start_guided_game(self, start_id: str = guided.FIRST) -> None:
        await self.navigator.go(navigation.StartGame(new_guided_game(start_id)))

    def _paint_background(self, width: int, height: int) -> CellGrid:
        wordmark = _ASCII_WORDMARK if self.user.display_options.ascii else _WORDMARK
        lines: list[Line] = [[]]
        lines += [[(f" {row}", palette.TITLE)] for row in wordmark]
        lines += [[(f" {row}", palette.QUIET)] for row in _MOTTO]
        grid = CellGrid.of(lines, width, height)
        room = max(width - _MENU_WIDTH, 1)
        picture = self._viewport.draw(self._scene, Highlights(), room, max(height, 1))
        grid.paste(_MENU_WIDTH + (room - picture.width) // 2, (height - picture.height) // 2, picture)
        return grid


def _continue_detail(save: LibraryEntry) -> str:
    if not save.summary:
        return "Can't be opened;\nit has a backup" if save.backup() else "Can't be opened"
    title, standing = describe(save)
    progress, _, _ = standing.rpartition(", ")
    return f"{title}\n{progress}"
