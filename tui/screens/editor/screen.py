"""The position editor: turns keys on the map into changes to a draft."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import BindingType

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame
from maproom.tui.render.look import Look
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.editor.draft import Draft, Drafting
from maproom.tui.screens.game.read_only_screen import ReadOnlyScreen
from maproom.tui.screens.game.sandbox import seating_form
from maproom.tui.session.new_match import seating
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

if TYPE_CHECKING:
    pass

EDITOR_KEYS = (
    Key(
        "arrows",
        "Move over the map",
        {"left": "move(-1, 0)", "right": "move(1, 0)", "up": "move(0, -1)", "down": "move(0, 1)"},
    ),
    Key("space", "Hand the area to the other side", {"space": "flip"}),
    Key("enter", "Pick up a troop, or put it down. Again in the same area: the next troop there", {"enter": "lift"}),
    Key(
        "tab, shift+tab",
        "Pick up each troop in turn, on the map or off it",
        {"tab": "step(1)", "shift+tab": "step(-1)"},
    ),
    Key("x", "Take the troop off the map", {"x,delete": "remove"}),
    Key("m", "The turn and the markers", {"m": "markers"}),
    Key("u", "Undo a change", {"u": "undo"}),
    Key("p", "Play from this position", {"p": "play"}),
    Key("t", "Every troop", {"t": "read('Troops')"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc, q", "Let go of the troop, or leave the editor", {"escape,backspace,q": "back"}),
)


class EditorScreen(ReadOnlyScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(EDITOR_KEYS)
    KEYS = EDITOR_KEYS
    selection: Drafting

    def __init__(self, game: AnyGame, state: Any, look: Look) -> None:
        self.draft = Draft(game, state)
        super().__init__(Drafting(self.draft), look)

    def key_hints(self) -> Keys:
        if self.draft.held:
            return [("←↑↓→", "carry"), ("enter", "put down"), ("tab", "next"), ("x", "take off"), ("esc", "let go")]
        troops = [("enter", "pick up")] * bool(self.selection.scene.counters)
        rest = [("m", "turn, markers"), ("p", "play"), ("u", "undo"), ("?", "help"), ("q", "back")]
        return [("space", "flip"), *troops, *rest]

    def _change(self, state: Any, said: str) -> None:
        self.draft.change(state, said)
        self._redraw()

    def _redraw(self) -> None:
        self.selection = Drafting(self.draft)
        self.show()

    def _put(self, counter: str, space: str | None) -> None:
        self.draft.held = None
        self._change(
            self.draft.editor.put(self.draft.state, counter, space),
            f"{counter} to {space}" if space else f"{counter} is taken off",
        )

    def action_move(self, dx: int, dy: int) -> None:
        draft, selection = self.draft, self.selection
        draft.cursor = (
            self.game_layout.viewport.toward(selection.scene, draft.cursor, selection.spaces, (dx, dy)) or draft.cursor
        )
        self.show()

    def action_flip(self) -> None:
        self._change(self.draft.editor.flip(self.draft.state, self.draft.cursor), f"{self.draft.cursor} changes hands")

    def action_lift(self) -> None:
        draft, here = self.draft, self.selection.here
        if draft.held and draft.held not in here:
            self._put(draft.held, draft.cursor)
        else:
            draft.held = _beside(draft.held, here, 1)
            self.show(None if here else "There is no troop here.")

    def action_step(self, by: int) -> None:
        draft, selection = self.draft, self.selection
        draft.held = _beside(draft.held, [counter.id for counter in selection.scene.counters], by)
        draft.cursor = selection.counters.get(draft.held or "", draft.cursor)
        self.show()

    def action_remove(self) -> None:
        if counter := self.draft.held or next(iter(self.selection.here), None):
            self._put(counter, None)
        else:
            self.show("There is no troop here.")

    def action_undo(self) -> None:
        try:
            self.draft.revert()
        except MaproomError as error:
            self.show(error)
        else:
            self._redraw()

    async def action_markers(self) -> None:
        editor, state = self.draft.editor, self.draft.state
        settings = editor.settings(state)
        rows = [Row(setting.id, setting.label, setting.options) for setting in settings]
        now = {setting.id: setting.value for setting in settings}

        def settle(values: Values) -> None:
            self._change(editor.settle(state, values), "Turn and markers set")

        note = "Place everything on the map first: the rows here follow from it."
        await self.navigator.show(Form("Turn and markers", rows, settle, values=now, note=note, verb="set"))

    async def action_play(self) -> None:
        draft, game = self.draft, self.draft.match.game
        try:
            if faults := draft.faults:
                raise MaproomError(faults[0])
            state, seats = draft.editor.ready(draft.state), seating(game, None, None)
            await self.navigator.show(seating_form(self.navigator, "Play from here", game, state, seats))
        except MaproomError as error:
            self.show(error)

    async def action_back(self) -> None:
        if self.draft.held:
            self.draft.held = None
            self.show()
        elif self.draft.changed:
            choices = [Choice("k", "Keep editing"), Choice("y", "Yes, leave", self.action_close)]
            await self.navigator.show(Dialog("Leave the editor?", choices, "A position is kept only as a game."))
        else:
            await self.action_close()


def _beside(counter: str | None, counters: Sequence[str], by: int) -> str | None:
    """Going round, with empty hands between the last and the first."""
    ring = [None, *counters]
    return ring[(ring.index(counter) + by) % len(ring)]
