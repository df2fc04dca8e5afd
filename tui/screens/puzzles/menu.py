"""The menu of puzzles: today's, the next, the player's own mistakes, or any from the list."""

from collections.abc import Callable
from functools import partial

from textual.worker import get_current_worker

from maproom.core.engine.errors import MaproomError
from maproom.core.puzzles import choosing
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.scenarios.puzzle_sets import today
from maproom.tui.screens import navigation
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.dialogs.recovery import puzzles_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.puzzles import listing
from maproom.tui.session.puzzles.collection import Collection, OpenPuzzle
from maproom.tui.session.puzzles.game_search import search_games
from maproom.tui.session.puzzles.session import PuzzleSession
from maproom.tui.widgets.listing import Item
from maproom.tui.widgets.menu import Choice


def puzzle_menu(navigator: Navigator) -> Dialog:
    """The menu or, if the progress won't open, the ways to mend that."""
    try:
        return PuzzleMenu(navigator, Collection(navigator.user.library))
    except UnopenableFile as error:
        return puzzles_dialog(navigator, error, partial(navigator.go, navigation.ChoosePuzzle()))


class PuzzleMenu(Dialog):
    """While it is open, a thread searches the player's finished games for more of their own."""

    def __init__(self, navigator: Navigator, collection: Collection) -> None:
        self._navigator = navigator  # a choice is acted on after the dialog has closed
        self._collection = collection
        self._is_searching = True
        progress = collection.progress
        summary = [listing.solved_sentence(progress), listing.streak_sentence(progress, today())]
        summary += listing.solvers_sentences(collection.library, today())
        super().__init__("Puzzles", self._offered(), "\n".join(summary))

    def on_mount(self) -> None:
        self.run_worker(self._search_games, thread=True)

    def _search_games(self) -> None:
        worker = get_current_worker()
        for _ in search_games(self._collection.library, lambda: worker.is_cancelled):
            self.call_later(self._offer_afresh, is_searching=True)
        self.call_later(self._offer_afresh, is_searching=False)

    def _offer_afresh(self, *, is_searching: bool) -> None:
        self._is_searching = is_searching
        self._collection.reread()
        if self.is_current:
            self.menu.offer(self._offered(), self.menu.highlighted)

    def _offered(self) -> list[Choice]:
        collection = self._collection
        progress = collection.progress
        daily = listing.row_of(collection.daily, progress, today())
        daily_detail = f"{daily.title}: {'solved' if today() in progress.daily_days else daily.difficulty}"
        due = len(choosing.due(collection.puzzles, progress, today()))
        next_detail = f"{due} that you missed, then new ones" if due else "A new one, to suit your level"
        open_own = partial(collection.open_next, own_only=True)
        return [
            Choice("d", "Daily puzzle", partial(self._solve, collection.open), daily_detail),
            Choice("n", "Next puzzle", partial(self._solve, collection.open_next), next_detail),
            Choice("m", "Your own mistakes", partial(self._solve, open_own), self._own_detail()),
            Choice("l", "List them all", self._list),
            Choice("b", "Back"),
        ]

    def _own_detail(self) -> str:
        waiting = len(choosing.own_waiting(self._collection.progress, today()))
        if waiting:
            return f"{waiting} waiting, from your games"
        return "Looking through your games…" if self._is_searching else "None waiting: finish a game for more"

    async def _solve(self, open_puzzle: Callable[[], OpenPuzzle]) -> None:
        try:
            session = PuzzleSession(self._collection, open_puzzle())
        except MaproomError as error:
            await self._navigator.show(error_dialog(error))
        else:
            await self._navigator.go(navigation.SolvePuzzle(session))

    async def _list(self) -> None:
        collection = self._collection
        puzzles = collection.puzzles

        async def solve(number: int) -> None:
            await self._solve(partial(collection.open, puzzles[number].id))

        rows = [listing.row_of(puzzle, collection.progress, today()) for puzzle in puzzles]
        items = [Item(row, number) for number, row in enumerate(rows)]
        await self._navigator.show(Finder("Puzzles", listing.HEADINGS, items, solve))
