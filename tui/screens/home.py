"""The home screen."""

from functools import partial

from textual.app import ComposeResult

from maproom.core.computer import strongest
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.screens.dialogs.menus import Dialog, MenuScreen
from maproom.tui.session.new_match import new_companion, new_guided_game, new_match
from maproom.tui.session.save_summary import describe
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.menu import Choice, Menu

_WORDMARK = (
    "┏┳┓┏━┓┏━┓┏━┓┏━┓┏━┓┏┳┓",
    "┃┃┃┣━┫┣━┛┣┳┛┃ ┃┃ ┃┃┃┃",
    "╹ ╹╹ ╹╹  ╹┗╸┗━┛┗━┛╹ ╹",
)
_PLAIN_WORDMARK = ("", "M A P R O O M", "")
_MENU_WIDTH = 25  # with its margin; maproom.tcss places the menu
_MOTTO = ("Map wargames, with", "the rules enforced")


class Home(MenuScreen):
    def compose(self) -> ComposeResult:
        self._game = game_for(loader.load_builtin(loader.DEFAULT))
        presenter = presenter_for(self._game)
        self._scene = presenter.scene(self._game.view(self._game.start(), None))
        self._viewport = viewport_for(presenter.map, self._game.scenario, self.maproom.look)
        yield Canvas(self._wall)
        yield Menu()
        yield KeyLine([("↑↓", "pick"), ("enter", "choose"), ("q", "quit")])

    def on_mount(self) -> None:
        self._offer()

    def on_screen_resume(self) -> None:
        if self._latest != self.maproom.library.to_continue():
            self._offer()

    def _offer(self) -> None:
        app, scenario = self.maproom, self._game.scenario
        self._latest = app.library.to_continue()
        choices = [
            Choice("g", "Quick game", self._quick_game, f"{scenario.sides[0].name} v {strongest(scenario.game)}"),
            Choice("n", "New game", app.new_game),
            Choice("l", "Load a game", app.load_game),
            Choice("p", "Set up a position", app.set_up_position),
            Choice("o", "Organise", app.organise),
            Choice("b", "For boxed games", self._boxed_games),
            Choice("r", "Rules", partial(app.show_rules, self._game)),
            Choice("s", "Settings", app.action_settings),
            Choice("q", "Quit", app.action_quit),
        ]
        guided = Choice("f", "First game, guided", lambda: app.start(new_guided_game()))
        if app.library.is_new:
            choices.insert(0, guided._replace(detail="Learn as you play"))
        else:
            choices.insert(-3, guided)
        if latest := self._latest:
            title, standing = describe(latest)
            progress, _, players = standing.rpartition(", ")
            detail = f"{title}\n{progress}\n{players}" if latest.listing else "Can't be opened;\nsee Load for a copy"
            choices.insert(0, Choice("c", "Continue", partial(app.open_save, latest.path), detail))
        self.menu.offer(choices)

    async def _quick_game(self) -> None:
        await self.maproom.start(new_match(self._game.scenario))

    async def _boxed_games(self) -> None:
        app = self.maproom
        choices = [
            Choice("n", "No Retreat! battle odds", app.work_out_odds),
            Choice("c", "Cataclysm companion", lambda: app.start(new_companion())),
        ]
        await app.push_screen(Dialog("For boxed games", choices))

    def _wall(self, width: int, height: int) -> CellGrid:
        """The wordmark, and the flagship's map beside the menu."""
        mark = _PLAIN_WORDMARK if self.maproom.look.ascii else _WORDMARK
        lines: list[Line] = [[], *([(f" {row}", palette.TITLE)] for row in mark)]
        lines += ([(f" {row}", palette.QUIET)] for row in _MOTTO)
        grid = CellGrid.of(lines, width, height)
        room = max(width - _MENU_WIDTH, 1)
        board = self._viewport.draw(self._scene, Highlights(), room, max(height, 1))
        grid.paste(_MENU_WIDTH + (room - board.width) // 2, (height - board.height) // 2, board)
        return grid
