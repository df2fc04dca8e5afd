"""A match told as stories, and cut into the reports that a player reads at their own pace."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Note, Story
from maproom.core.engine.game import FINISH, Side
from maproom.core.engine.match import Match
from maproom.core.engine.plies import Ply

Bookmark = tuple[int, int]
"""A ply, and an event within it."""

Pace = Literal["steady", "brisk", "fast"]
"""Play stops for every report; only for those that tell of a battle; or for none."""


DIGEST_TITLE = "Dispatches"


class JournalEntry(Struct, frozen=True):
    """A story, and where in the match it belongs."""

    place: Bookmark
    story: Story
    chosen: bool
    """Whether a player at this keyboard chose the move that it comes of."""
    by_order: bool = False
    """Whether they did so by a standing order."""

    @property
    def ply(self) -> int:
        ply, _ = self.place
        return ply

    @property
    def is_heading(self) -> bool:
        return self.story.is_heading

    @property
    def stops_play(self) -> bool:
        return self.story.weight == "news" or (self.story.weight == "move" and not self.chosen)

    @property
    def end(self) -> Bookmark:
        """The place just after it."""
        ply, event = self.place
        return ply, event + 1

    def as_report(self, card: Card) -> "Report":
        """It is shown on the position before its ply, since the same ply may go on to clear the battle away."""
        ply, _ = self.place
        return Report((self.story,), card, ply, self.end)


class Report(Struct, frozen=True):
    """A page that play stops for: the briefing, a lesson, or what has happened in a turn or in one step of it."""

    stories: tuple[Story, ...]
    card: Card
    plies: int
    """The report goes with the position after this many plies."""
    end: Bookmark
    spaces: tuple[str, ...] = ()
    """To be picked out, beside those of its stories."""
    first_ply: int | None = None
    """Where the plies that it tells of begin, if the map is to show their trails."""
    battles: tuple["Report", ...] = ()
    """On the page of a turn: each of its battles in full."""
    headlines: tuple[Note, ...] = ()
    """On the page of a turn: what mattered most."""


def write_journal(
    match: Match, presenter: AnyPresenter, viewer: Side | None, mine: Collection[Side] = (), start: int = 0
) -> list[JournalEntry]:
    """The stories of the plies from `start` on. `mine` are the sides played at the reader's keyboard."""
    entries = []
    for number, ply in enumerate(match.log(viewer, start), start):
        chosen = ply.mover in mine and not ply.forced
        by_order = chosen and ply.mover == viewer and match.plies[number].by_order
        if by_order and _is_first_by_order(match, number):
            entries.append(JournalEntry((number, 0), _order_story(match.plies[number], presenter), chosen, by_order))
        for event_number, event in enumerate(ply.events):
            story = presenter.narrate(event)
            if not (story.weight == "minor" and ply.forced):
                entries.append(JournalEntry((number, event_number), _as_read_by(story, mine), chosen, by_order))
    return entries


def _is_first_by_order(match: Match, number: int) -> bool:
    """Whether a ply is the first that its order has made since the player last chose, so that one line tells of all."""
    ply = match.plies[number]
    for earlier_number in reversed(range(number)):
        earlier = match.plies[earlier_number]
        if earlier.mover == ply.mover and earlier.by_hand:
            break
        if earlier.mover == ply.mover and earlier.manner == ply.manner:
            return False
    return True


def _order_story(ply: Ply, presenter: AnyPresenter) -> Story:
    names = {question.id: question.name for question in presenter.questions.recurring(ply.mover)}
    name = names.get(ply.manner.question, "A question")
    answer = "passed" if ply.move == FINISH else "answered"
    return Story(Note(f"{name}: {answer} by standing order.", "quiet"), f"{name}: by order", "minor")


def _as_read_by(story: Story, readers: Collection[Side]) -> Story:
    """A story that concerns only other players is given less room."""
    if not story.concerns or not readers or any(side in readers for side in story.concerns):
        return story
    return replace(story, card=None) if story.card else replace(story, weight="minor")


def without_empty_headings(entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """Leaves out each heading with nothing under it. A side's part of a turn counts as being under the turn's."""
    kept: list[JournalEntry] = []
    for entry in reversed(entries):
        if not entry.is_heading or (kept and _stands_under(kept[-1].story, entry.story)):
            kept.append(entry)
    return kept[::-1]


def _stands_under(story: Story, heading: Story) -> bool:
    return not story.is_heading or (story.turn_of is not None and heading.turn_of is None)


def place_in(journal: Sequence[JournalEntry], bookmark: Bookmark) -> int:
    """How many of the stories come before it."""
    return bisect_left(journal, bookmark, key=lambda entry: entry.place)


def last_choice(match: Match, mine: Collection[Side]) -> int | None:
    """The ply at which the reader last decided anything: what follows may not have been read."""
    chosen = (number for number, ply in enumerate(match.plies) if ply.by_hand and ply.mover in mine)
    return max(chosen, default=None)
