"""The staff's proposal, or a hint of several moves, shown on the map before any of it is played."""

from functools import cached_property

from msgspec.structs import replace

from maproom.core.display.last_turn import Tracer
from maproom.core.display.scene import Block, Card, Note
from maproom.core.display.traces import Trace
from maproom.core.engine.game import FINISH
from maproom.tui.maps.highlights import Highlights
from maproom.tui.screens.game.cursor_highlights import move_highlights
from maproom.tui.screens.game.cursor_state import Mode
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session import staff
from maproom.tui.session.advice import Hint
from maproom.tui.session.session import Session

_MOST_TOLD_IN_FULL = 4  # stories; in a longer list, only the one under the cursor is


class DraftSelection(Selection):
    """The map shows the position that the draft's moves lead to, short of a final one."""

    def __init__(self, session: Session, proposal: staff.Proposal, hint: Hint | None = None) -> None:
        """With a `hint`, the proposal is that hint carried on."""
        super().__init__(session)
        self.draft = proposal.draft
        self._rationale = proposal.rationale
        self.hint = hint
        self.chore = staff.chore_at(session.draft())
        self.picker = None
        self._set_view(self.draft.view())
        self._stories = staff.stories_of(proposal, session.presenter)
        self._place = 0
        """The story under the cursor."""

    @property
    def mode(self) -> Mode:
        return "browse" if self.browsing else "draft"

    @property
    def has_more_to_hand_over(self) -> bool:
        """Whether the chore may go on after the draft."""
        return staff.leaves_more(self.draft)

    @property
    def can_step(self) -> bool:
        return len(self._stories) > 1

    def step(self, by: int) -> None:
        self._place = (self._place + by) % len(self._stories)

    @cached_property
    def trace(self) -> Trace:
        draft = self.draft
        tracer = Tracer(self.session.presenter, draft.match, draft.side)
        return tracer.trace(range(len(draft.start.plies), len(draft.match.plies)))

    @property
    def _shows_final_move(self) -> bool:
        """Whether the map and the card go into a last move that is past undoing."""
        is_in_view = self._place == len(self._stories) - 1 or len(self._stories) <= _MOST_TOLD_IN_FULL
        draft = self.draft
        return is_in_view and draft.is_final and draft.moves[-1] != FINISH and not draft.queued

    def card(self) -> Card:
        if self.browsing:
            return super().card()
        is_long = len(self._stories) > _MOST_TOLD_IN_FULL
        first = self._place if is_long else 0
        side = self.draft.side
        blocks: list[Block] = [*self._rationale.notes()]
        for number, story in enumerate(self._stories[first:], first):
            if number == self._place and self.can_step:
                blocks.append(Note(story.line.text, "strong", side))
            elif is_long:
                blocks.append(Note(story.brief or story.line.text, "quiet", side))
            else:
                blocks.append(Note(story.line.text, side=side))
        if self._shows_final_move:
            blocks += self.preview(self.draft.moves[-1]).blocks
        title = "Suggested plan" if self.hint else "Staff plan"
        return Card(f"{title} {self._place + 1}/{len(self._stories)}" if is_long else title, tuple(blocks))

    def highlights(self) -> Highlights:
        if self.browsing:
            return super().highlights()
        spaces = self._stories[self._place].spaces
        last_words = self.draft.moves[-1].split()
        if spaces:
            highlights = Highlights(cursor=spaces[-1])
        elif self._shows_final_move and self.is_on_map(last_words[-1]):
            highlights = move_highlights(self, last_words, [last_words])
        else:
            highlights = Highlights(cursor=self.scene.spotlight)
        touched = frozenset(space for story in self._stories for space in story.spaces[-1:])
        if self.draft.queued:
            touched |= {self.space_of(move.split()[-1]) for move in self.draft.all_moves} & self.spaces.keys()
        return replace(highlights, trails=self.trails, reported=touched)

    def remarks(self) -> list[str]:
        return []

    def prompt(self) -> Prompt:
        if self.browsing:
            return super().prompt()
        plan = f"a plan for {self.chore.name}" if self.chore else "a plan"
        undo = "for good" if self.draft.is_final else "and undo takes it back"
        return Prompt("Hint" if self.hint else "Staff", f"{plan}. Enter plays it, {undo}.")
