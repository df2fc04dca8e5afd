"""The game screen, for a puzzle: it has no advice, and judges the plan where a game would play on."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.binding import BindingType
from textual.worker import get_current_worker

from maproom.core.display.scene import Arrow
from maproom.core.engine.errors import MaproomError
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens import navigation
from maproom.tui.screens.base import Key, bind, bind_keys
from maproom.tui.screens.choices import home_and_quit, link
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.game.keys import GAME_KEYS, SHORTCUT_KEYS
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.puzzles.game_search import search_games
from maproom.tui.session.puzzles.session import PuzzleSession
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

_OWN_KEYS = (
    Key("d", "Done: have your plan judged", {"d": "finish"}),
    Key("g", "Try again from the start, with the goal", {"g": "try_again"}),
    Key("a", "See the answer. If that gives the puzzle up, you are asked first", {"a": "answer"}),
    Key("n", "Go to the next puzzle", {"n": "next"}),
    Key("q", "Menu: all the puzzles, home, or quit", {"q": "menu"}),
)
_KEYS_LEFT_OUT = ("d", "q", "h", "e", "v", "w", "p", "s", *(key.shown for key in SHORTCUT_KEYS))
_PUZZLE_KEYS = (*_OWN_KEYS, *(key for key in GAME_KEYS if key.shown not in _KEYS_LEFT_OUT))
_KEYS_AFTER_JUDGING = (("g", "try again"), ("a", "answer"), ("n", "next"))
_COST_OF_GIVING_UP = "If you see the answer, solving this puzzle today won't count. It comes back tomorrow."


class PuzzleSelection(Selection):
    """Names the puzzle in the prompt, and draws a whole plan on the map."""

    def __init__(self, session: PuzzleSession) -> None:
        super().__init__(session)
        self._session = session
        self._orders = [move.split()[1:] for move in session.drawn_plan]
        colours = {counter.id: counter.colour for counter in self.scene.counters}
        arrows = []
        for nouns in self._orders:
            if len(nouns) > 1 and nouns[0] in self.counters:
                arrows.append(Arrow(self.space_of(nouns[0]), nouns[-1], colours[nouns[0]]))
        self.scene = replace(self.scene, arrows=(*self.scene.arrows, *arrows))

    def prompt(self) -> Prompt:
        usual = super().prompt()
        if self.browsing:
            return usual
        instructions = {
            "goal": "press Enter to begin.",
            "planned": "your plan is complete. Have it judged, or undo.",
            "passed": "solved. Your plan is on the map.",
            "failed": "not solved yet. Your plan is on the map.",
            "answer": "the best plan is on the map.",
        }
        return Prompt(self._session.puzzle.title, instructions.get(self._session.stage, usual.instruction))

    def highlights(self) -> Highlights:
        if self.browsing or not self._orders:
            return super().highlights()
        held = frozenset(nouns[0] for nouns in self._orders if nouns)
        return Highlights(held=held, reported=frozenset(nouns[-1] for nouns in self._orders if nouns))


class PuzzleScreen(GameScreen, inherit_bindings=False):
    # The keys for advice stay bound, to say that there is none.
    BINDINGS: ClassVar[list[BindingType]] = [*bind_keys(_PUZZLE_KEYS), *bind([("h,e", "refuse_advice")])]
    KEYS: ClassVar[Sequence[Key]] = _PUZZLE_KEYS
    LAST_KEYS = (("a", "answer"), ("?", "help"), ("q", "menu"))

    session: PuzzleSession

    def __init__(self, session: PuzzleSession, display_options: DisplayOptions) -> None:
        super().__init__(session, display_options)
        self._is_settled = False
        """Whether it has been solved or given up, so that seeing the answer costs nothing."""
        self._select_afresh()

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._search_games, thread=True)

    def _search_games(self) -> None:
        """Runs in a thread, so that the player's latest mistakes are ready for when they go on to the next."""
        worker = get_current_worker()
        for _ in search_games(self.session.collection.library, lambda: worker.is_cancelled):
            pass

    def _select_afresh(self) -> None:
        self.selection = PuzzleSelection(self.session)
        self.selection.carry_on()
        if self.session.stage in ("passed", "answer"):
            self._is_settled = True

    def _judge_new_moves(self) -> None:
        """A puzzle has no end screen to prepare for."""

    def key_hints(self) -> Keys:
        stage = self.session.stage
        if self.selection.browsing or stage == "planning":
            return super().key_hints()
        shown = self._keymap.shown
        keys = {
            "goal": [("enter", "begin"), ("n", "next")],
            "planned": [(shown("d"), "judge it"), (shown("u"), "undo")],
            "answer": [hint for hint in _KEYS_AFTER_JUDGING if hint[0] != "a"],
        }.get(stage, list(_KEYS_AFTER_JUDGING))
        if stage == "failed":
            keys.append((shown("u"), "undo"))
        return [*keys, (shown("i"), "look"), ("?", "help"), (shown("q"), "menu")]

    def bound_key(self, event: events.Key) -> str:
        """Once the plan is judged, the puzzle's keys come before any that the player has chosen for moving."""
        if self.session.is_judged and not self.selection.browsing and event.key in dict(_KEYS_AFTER_JUDGING):
            return event.key
        return super().bound_key(event)

    # The plan

    async def play(self, text: str) -> None:
        await super().play(text)
        if self.session.is_finished_by_choice:
            await self._work_out(self.session.judge)

    async def action_finish(self) -> None:
        if self.session.stage == "planned":
            await self._work_out(self.session.judge)
        else:
            await super().action_finish()

    async def action_answer(self) -> None:
        show_answer = partial(self._work_out, self.session.show_answer)
        if self._is_settled:
            await show_answer()
            return
        choices = [Choice("b", "Back to the puzzle"), Choice("y", "Yes, show the answer", show_answer)]
        await self.navigator.show(Dialog("Give up?", choices, _COST_OF_GIVING_UP))

    async def _work_out(self, work: Callable[[], None]) -> None:
        try:
            await asyncio.to_thread(work)
        except MaproomError as error:
            self.show(self.error_notice(error))
        else:
            await self.refresh_from_session()

    async def action_try_again(self) -> None:
        self.session.try_again()
        await self.refresh_from_session()

    async def action_next(self) -> None:
        collection = self.session.collection
        try:
            session = PuzzleSession(collection, collection.open_next())
        except MaproomError as error:
            self.show(self.error_notice(error))
        else:
            await self.navigator.go(navigation.SolvePuzzle(session))

    # Other screens

    def action_refuse_advice(self) -> None:
        self.show(self.error_notice(MaproomError(self.session.advice_refusal)))

    async def action_save_as(self) -> None:
        self.show("A puzzle is not saved: you can open it again at any time.")

    async def action_menu(self) -> None:
        navigator = self.navigator
        settings = navigation.ChangeSettings(partial(navigator.go, navigation.SolvePuzzle(self.session)))
        choices = [
            Choice("b", "Back to the puzzle"),
            Choice("g", "Try again", self.action_try_again),
            Choice("a", "See the answer", self.action_answer),
            Choice("n", "Next puzzle", self.action_next),
            link(navigator, "z", "All the puzzles", navigation.ChoosePuzzle()),
            link(navigator, "t", "Settings", settings),
            *home_and_quit(navigator),
        ]
        await navigator.show(Dialog("Puzzle", choices))
