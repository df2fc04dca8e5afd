"""The Textual app: its screens, and the ways between them."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from maproom.core.analysis.review import Review
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame
from maproom.core.engine.match import Match
from maproom.core.registry import definition_for, presenter_for
from maproom.saves.storage.library import Library
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import Settings, SettingsFile
from maproom.tui.render.filters import Ascii, Recolour
from maproom.tui.render.keymap import Keymap
from maproom.tui.render.look import Look
from maproom.tui.render.minimal_update import MinimalUpdate
from maproom.tui.render.palette import COLOUR_BLIND
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.session import Session
from maproom.tui.widgets.menu import Action, Choice

_QUIT_KEYS = ("ctrl+c", "ctrl+q")


class MaproomApp(App[None], inherit_bindings=False):
    """Screens are imported as they are needed, to keep the first frame quick."""

    TITLE = "Maproom"
    CSS_PATH = "maproom.tcss"
    ENABLE_COMMAND_PALETTE = False

    member = ""
    """Who is logged in, on a club server."""

    def __init__(self, library: Library, opening: "Opening | None" = None, *, ascii_only: bool = False) -> None:
        super().__init__(ansi_color=True)  # so that the palette's 256 colours are sent as they are
        self.animation_level = "none"
        self.library, self._opening = library, opening or type(self).go_home
        self.session: SavedSession | None = None
        self._terminal = Look(colour=not self.no_color, ascii=ascii_only)
        self._settings_fault: MaproomError | None = None
        try:
            self._adopt(self.settings_file.read())
        except MaproomError as error:
            self._adopt(Settings())
            self._settings_fault = MaproomError(f"{error}. The usual settings apply")

    async def on_mount(self) -> None:
        await self._opening(self)
        if self._settings_fault:
            await self.complain(self._settings_fault)

    @property
    def settings_file(self) -> SettingsFile:
        return self.library.settings

    def _adopt(self, settings: Settings) -> None:
        """A setting can take colour or characters away, but can't give a terminal what it lacks."""
        self.settings = settings
        self.no_color = not self._terminal.colour or settings.theme == "monochrome"
        self.look = Look(
            not self.no_color, self._terminal.ascii or settings.ascii, settings.pace, Keymap.of(settings.keys)
        )
        self._extra_filters: list[LineFilter] = [
            *[NoColor()] * self.no_color,
            *[Recolour(COLOUR_BLIND)] * (settings.theme == "colour-blind"),
            *[Ascii()] * self.look.ascii,
        ]

    @property
    def logins(self) -> list[str]:
        """The members of the club server."""
        return []

    @property
    def is_organiser(self) -> bool:
        return True

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    async def on_event(self, event: events.Event) -> None:
        """Finishes with each key before it takes the next.

        Textual queues keys at the focused widget, so those typed ahead over a slow link would go to
        the screen that the first of them has just closed.
        """
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        add = getattr(self.focused, "add", None) or getattr(self.screen, "typing", None)
        if isinstance(event, events.Paste):
            if take := getattr(self.screen, "take_paste", None):
                await take(event.text)
            elif add:
                add(event.text)
        elif event.key in _QUIT_KEYS:  # not bindings, which a dialog would hide
            self.exit()
        elif add and event.is_printable:
            add(event.character)
        elif active := self.screen.active_bindings.get(self._meant_by(event)):
            await self.run_action(active.binding.action, active.node)

    def _meant_by(self, event: events.Key) -> str:
        return (getattr(self.screen, "HAS_CHOSEN_KEYS", False) and self.look.keys.meant(event.character)) or event.key

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = MinimalUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = 1
        super().panic(*renderables)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local. The command line reports `failure`."""

    @property
    def failure(self) -> Exception | None:
        """What ended the app, if it crashed."""
        return self._exception or (RuntimeError("the terminal's input broke") if self.return_code else None)

    # Games

    async def start(self, match: Match) -> None:
        try:
            await self.play(SavedSession.start(self.library, match))
        except MaproomError as error:
            await self.complain(error)

    async def open_save(self, path: Path) -> None:
        try:
            await self.play(SavedSession(*self.library.open(path)))
        except MaproomError as error:
            await self.complain(error)

    def is_playing(self, path: Path) -> bool:
        return self.session is not None and self.session.file.path.resolve() == path.resolve()

    async def play(self, session: SavedSession) -> None:
        from maproom.tui.screens.game.screen import GameScreen

        await self.show_only(GameScreen(session, self.look))
        self.session = session

    async def show_only(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.session = None
        await self.push_screen(screen)

    # Looking back, and branching off

    def study_of(self, session: Session) -> Review:
        return _discreet(Review(session.match, session.viewer, session.humans, refusal=session.advice_refusal))

    def ways_to_study(self, study: Review) -> list[Choice]:
        editable = definition_for(study.match.game.scenario.game).editor is not None
        return [
            Choice("v", "Review the game", partial(self.review, study)),
            Choice("w", "What if", partial(self.what_if, study)),
            *[Choice("p", "Edit the position", partial(self.edit, study))] * editable,
        ]

    async def review(self, study: Review) -> None:
        from maproom.tui.screens.review.screen import ReviewScreen

        await self.push_screen(ReviewScreen(study, self.look))

    async def review_save(self, path: Path) -> None:
        try:
            await self.review(_discreet(Review.of_save(SaveFile(path).read())))
        except MaproomError as error:
            await self.complain(error)

    async def what_if(self, study: Review, plies: int | None = None) -> None:
        from maproom.tui.screens.game.sandbox import forked, seating_form

        try:
            await self.push_screen(seating_form(self, "What if", study.game, forked(study, plies), {}))
        except MaproomError as error:
            await self.complain(error)

    async def edit(self, study: Review, plies: int | None = None) -> None:
        from maproom.tui.screens.editor.screen import EditorScreen
        from maproom.tui.screens.game.sandbox import forked

        try:
            await self.push_screen(EditorScreen(study.game, forked(study, plies), self.look))
        except MaproomError as error:
            await self.complain(error)

    async def set_up_position(self) -> None:
        from maproom.tui.screens.editor.screen import choose_scenario

        await self.push_screen(choose_scenario(self))

    # Other screens

    async def go_home(self) -> None:
        from maproom.tui.screens.home import Home

        await self.show_only(Home())

    async def new_game(self) -> None:
        from maproom.tui.screens.new_game import new_game

        await self.push_screen(new_game(self))

    async def action_settings(self, then: Action | None = None) -> None:
        from maproom.tui.screens.settings import settings_form

        await self.push_screen(settings_form(self.settings, partial(self._settle_on, then)))

    def _settle_on(self, then: Action | None, settings: Settings) -> Action:
        """A screen takes its look as it is made, so the one below is made again."""
        self.settings_file.write(settings)
        self._adopt(settings)
        return then or (partial(self.play, self.session) if self.session else self.go_home)

    async def work_out_odds(self) -> None:
        from maproom.tui.screens.odds import odds_form

        await self.push_screen(odds_form(self))

    async def organise(self) -> None:
        from maproom.tui.organiser.opening import choose_tournament

        await choose_tournament(self)

    async def load_game(self) -> None:
        from maproom.tui.screens.load import Load

        await self.push_screen(Load("Load a game", self.library.games, self.open_save, review=self.review_save))

    async def show_rules(self, game: AnyGame) -> None:
        from maproom.tui.screens.dialogs.reader import Reader
        from maproom.tui.screens.game.help_pages import rules_pages

        await self.push_screen(Reader("Rules", rules_pages(game.scenario, presenter_for(game))))

    async def show_menu(self, save_as: Action) -> None:
        choices = [
            Choice("b", "Back to the game"),
            Choice("s", "Save by name", save_as),
            Choice("l", "Load a game", self.load_game),
            *(self.ways_to_study(self.study_of(self.session)) if self.session else ()),
            *[Choice("t", "Settings", self.action_settings)] * bool(self.session),
            *self.ways_out(),
        ]
        await self.push_screen(Dialog("Menu", choices, "Every move is saved, so you can leave at any time."))

    async def show_ending(self, session: Session) -> None:
        from maproom.tui.screens.game.ending import ending

        review = self.ways_to_study(self.study_of(session))[0]
        await self.push_screen(ending(session, [Choice("b", "Back to the map"), review, *self.ways_out()]))

    async def complain(self, error: MaproomError) -> None:
        await self.push_screen(Dialog("Sorry", [Choice("b", "Back")], sentence(str(error)), classes="wide"))

    def ways_out(self) -> list[Choice]:
        return [
            Choice("n", "New game", self.new_game),
            Choice("h", "Home", self.go_home),
            Choice("q", "Quit", self.action_quit),
        ]


def _discreet(study: Review) -> Review:
    """Analysis names the moves that each player could have made, and so what they hold."""
    if study.match.game.has_secrets and len(study.mine) > 1 and study.match.result is None:
        return replace(study, refusal="there is no analysis until a game with secrets is over")
    return study


Opening = Callable[[MaproomApp], Awaitable[None]]
"""Puts up the first screen."""
