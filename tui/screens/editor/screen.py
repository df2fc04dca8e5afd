"""The position editor: turns keys on the map into changes to a draft."""

from typing import Any, ClassVar

from textual.binding import BindingType

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame
from maproom.core.engine.match import Match
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.base import Key, bind_keys
from maproom.tui.screens.dialogs.form import Form, Row, Values
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.screens.editor.carrying import CARRYING_KEYS, CarryingScreen
from maproom.tui.screens.editor.draft import Draft, DraftSelection
from maproom.tui.screens.game.sandbox import seating_form
from maproom.tui.widgets.key_line import Keys
from maproom.tui.widgets.menu import Choice

EDITOR_KEYS = (
    *CARRYING_KEYS,
    Key("x", "Take the troop off the map", {"x,delete": "remove"}),
    Key("m", "The turn and the markers", {"m": "markers"}),
    Key("u", "Undo a change", {"u": "undo"}),
    Key("p", "Play from this position", {"p": "play"}),
    Key("t", "Every troop", {"t": "read('Troops')"}),
    Key("k", "Every panel, in full", {"k": "read('Hand')"}),
    Key("?", "These keys", {"question_mark": "read('Keys')"}),
    Key("esc, q", "Let go of the troop, or leave the editor", {"escape,backspace,q": "back"}),
)


class EditorScreen(CarryingScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind_keys(EDITOR_KEYS)
    KEYS = EDITOR_KEYS

    def __init__(
        self, game: AnyGame, state: Any, display_options: DisplayOptions, branch_of: Match | None = None
    ) -> None:
        """`branch_of` is the match that the position was taken from."""
        self._branch_of = branch_of
        self.draft = Draft(game, state)
        super().__init__(DraftSelection(self.draft), display_options, self.draft.hand)

    def key_hints(self) -> Keys:
        if self.hand.held:
            return [("←↑↓→", "carry"), ("enter", "put down"), ("tab", "next"), ("x", "take off"), ("esc", "let go")]
        keys = [("space", "flip")]
        if self.selection.scene.counters:
            keys.append(("enter", "pick up"))
        return [*keys, ("m", "turn, markers"), ("p", "play"), ("u", "undo"), ("?", "help"), ("q", "back")]

    def _change(self, state: Any, description: str) -> None:
        self.draft.change(state, description)
        self._show_new_position()

    def _show_new_position(self) -> None:
        self.selection = DraftSelection(self.draft)
        self.show()

    def put(self, counter: str, space: str | None) -> None:
        """Puts a counter down in a space or, with None, off the map."""
        draft = self.draft
        self.hand.held = None
        description = f"{counter} to {space}" if space else f"{counter} is taken off"
        self._change(draft.editor.put(draft.state, counter, space), description)

    def action_flip(self) -> None:
        draft = self.draft
        self._change(draft.editor.flip(draft.state, self.hand.cursor), f"{self.hand.cursor} changes hands")

    def action_remove(self) -> None:
        counter = self.counter_to_take_off()
        if counter:
            self.put(counter, None)

    def action_undo(self) -> None:
        try:
            self.draft.revert()
        except MaproomError as error:
            self.show(self.error_notice(error))
        else:
            self._show_new_position()

    async def action_markers(self) -> None:
        editor = self.draft.editor
        state = self.draft.state
        settings = editor.settings(state)
        rows = [Row(setting.id, setting.label, setting.options) for setting in settings]
        current = {setting.id: setting.value for setting in settings}

        def apply(values: Values) -> None:
            self._change(editor.settle(state, values), "Turn and markers set")

        note = "Place everything on the map first: the rows here follow from it."
        await self.navigator.show(Form("Turn and markers", rows, apply, values=current, note=note, verb="set"))

    async def action_play(self) -> None:
        try:
            await self.navigator.show(self._play_form())
        except MaproomError as error:
            self.show(self.error_notice(error))

    def _play_form(self) -> Form:
        """Raises a MaproomError if the position can't be played from."""
        draft = self.draft
        faults = draft.faults
        if faults:
            raise MaproomError(faults[0])
        game = draft.match.game
        state = draft.editor.ready(draft.state)
        return seating_form(self.navigator, "Play from here", game, state, self._branch_of)

    async def action_back(self) -> None:
        if self.hand.held:
            self.hand.held = None
            self.show()
        elif self.draft.is_changed:
            choices = [Choice("k", "Keep editing"), Choice("y", "Yes, leave", self.action_close)]
            await self.navigator.show(Dialog("Leave the editor?", choices, "A position is kept only as a game."))
        else:
            await self.action_close()
