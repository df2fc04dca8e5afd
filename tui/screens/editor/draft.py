"""A position that is being edited, and what the desk shows of it."""

from typing import Any

from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Block, Card, Note, Story
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Side
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import definition_for
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.game.selection import Mode, Selection
from maproom.tui.session.read_only import ReadOnlySession


class Draft(ReadOnlySession):
    def __init__(self, game: AnyGame, state: Any) -> None:
        editor = definition_for(game.scenario.game).editor
        if editor is None:
            raise MaproomError(f"{game.scenario.name} has no position editor")
        self.editor = editor(game)
        # Not Match.begin, which would play any forced moves.
        super().__init__(Match(game, 0, "typed", {}, Origin(self.editor.draft(state))))
        self._earlier: list[Match] = []
        self.cursor = self.presenter.map.areas[0].id
        self.held: str | None = None
        """The counter that has been picked up."""

    @property
    def viewer(self) -> Side | None:
        return None

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def faults(self) -> list[str]:
        return list(self.editor.faults(self.state))

    @property
    def changed(self) -> bool:
        return bool(self._earlier)

    def change(self, state: Any, said: str) -> None:
        if state != self.state:
            self.journal.append(JournalEntry((len(self._earlier), 0), Story(Note(f"{said}."), said), True))
            self._earlier.append(self.match)
            self.match = Match(self.match.game, 0, "typed", {}, Origin(state))

    def revert(self) -> None:
        if not self._earlier:
            raise MaproomError("there is no change to undo")
        self.match = self._earlier.pop()
        self.journal.pop()


class Drafting(Selection):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._draft, self._faults = draft, draft.faults

    @property
    def mode(self) -> Mode:
        return "report"

    @property
    def here(self) -> list[str]:
        """The counters under the cursor."""
        return [counter for counter, space in self.counters.items() if space == self._draft.cursor]

    def card(self) -> Card:
        scenario, cursor = self.match.game.scenario, self._draft.cursor
        owner = next(space.owner for space in self.scene.spaces if space.id == cursor)
        blocks: list[Block] = [Note(f"{scenario.side(owner).name}-held" if owner else "Held by nobody", side=owner)]
        blocks += (Note(sentence(fault), "warning") for fault in self._faults)
        if away := [f"{each.id} ({each.status})" for each in self.scene.counters if not each.space]:
            blocks.append(Note(f"Off the map: {', '.join(away)}", "quiet"))
        blocks += () if self.scene.counters else self.scene.hand.blocks
        name = next(area.name for area in self.session.presenter.map.areas if area.id == cursor)
        return Card(f"{cursor} {name}", tuple(blocks))

    def prompt(self) -> tuple[str, str]:
        if held := self._draft.held:
            return "Editing", f"take {held} to its area, and press Enter."
        if self._faults:
            return "Editing", f"{counted(len(self._faults), 'thing')} to put right before you can play."
        return "Editing", "match your map, then press p to play from it."

    def highlights(self) -> Highlights:
        cursor, held = self._draft.cursor, self._draft.held
        return Highlights(cursor, held=frozenset([held] if held else []))
