"""A position that is being edited, and what the screen shows of it."""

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
from maproom.tui.screens.editor.carrying import Hand
from maproom.tui.screens.game.cursor_state import Mode
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.read_only import ReadOnlySession


class Draft(ReadOnlySession):
    """The position, the changes that led to it, and the editor's cursor. Its journal lists the changes."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        """Raises a MaproomError if the game has no editor."""
        make_editor = definition_for(game.scenario.game).editor
        if make_editor is None:
            raise MaproomError(f"{game.scenario.name} has no position editor")
        self.editor = make_editor(game)
        super().__init__(match_at(game, self.editor.draft(state)))
        self._history: list[Match] = []
        self.hand = Hand(self.presenter.map.areas[0].id)

    @property
    def viewer(self) -> Side | None:
        return None

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def faults(self) -> list[str]:
        """What must be put right before the position can be played from."""
        return list(self.editor.faults(self.state))

    @property
    def is_changed(self) -> bool:
        return bool(self._history)

    def change(self, state: Any, description: str) -> None:
        """Goes on to a new state and logs the change, unless it changes nothing."""
        if state == self.state:
            return
        story = Story(Note(f"{description}."), description)
        self.journal.append(JournalEntry((len(self._history), 0), story, chosen=True))
        self._history.append(self.match)
        self.match = match_at(self.match.game, state)

    def revert(self) -> None:
        """Takes back the last change. Raises a MaproomError if there is none."""
        if not self._history:
            raise MaproomError("there is no change to undo")
        self.match = self._history.pop()
        self.journal.pop()


def match_at(game: AnyGame, state: Any) -> Match:
    """A match that stands at exactly this state. Match.begin would play any forced moves."""
    return Match(game, seed=0, dice="typed", seats={}, origin=Origin(state))


class DraftSelection(Selection):
    """Shows the area under the editor's cursor, and what is wrong with the position."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._draft = draft
        self._faults = draft.faults

    @property
    def mode(self) -> Mode:
        """The sidebar is laid out as for a report, which gives the card the most room."""
        return "report"

    def card(self) -> Card:
        cursor = self._draft.hand.cursor
        blocks: list[Block] = [self._owner_note(cursor)]
        blocks += [Note(sentence(fault), "warning") for fault in self._faults]
        off_map = [f"{counter.id} ({counter.status})" for counter in self.scene.counters if not counter.space]
        if off_map:
            blocks.append(Note(f"Off the map: {', '.join(off_map)}", "quiet"))
        if not self.scene.counters:
            blocks += self.scene.hand.blocks
        return Card(f"{cursor} {self.spaces[cursor]}", tuple(blocks))

    def _owner_note(self, space_id: str) -> Note:
        owner = next(space.owner for space in self.scene.spaces if space.id == space_id)
        if owner is None:
            return Note("Held by nobody")
        return Note(f"{self.match.game.scenario.side(owner).name}-held", side=owner)

    def prompt(self) -> Prompt:
        if self._draft.hand.held:
            return Prompt("Editing", f"take {self._draft.hand.held} to its area, and press Enter.")
        if self._faults:
            return Prompt("Editing", f"{counted(len(self._faults), 'thing')} to put right before you can play.")
        return Prompt("Editing", "match your map, then press p to play from it.")

    def highlights(self) -> Highlights:
        held = [self._draft.hand.held] if self._draft.hand.held else []
        return Highlights(self._draft.hand.cursor, held=frozenset(held))
