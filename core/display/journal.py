"""A match told as stories, and cut into the reports that a player reads at their own pace."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Story
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match

Bookmark = tuple[int, int]
"""A ply, and an event within it."""

Pace = Literal["steady", "brisk", "fast"]
"""Play stops for every report; only for those with a page of their own, such as battles; or for none."""


class JournalEntry(Struct, frozen=True):
    place: Bookmark
    story: Story
    chosen: bool
    """Whether a player at this keyboard chose the move that it comes of."""

    @property
    def stops_play(self) -> bool:
        return self.story.weight == "news" or (self.story.weight == "move" and not self.chosen)


class Report(Struct, frozen=True):
    stories: tuple[Story, ...]
    card: Card
    plies: int
    """The report goes with the position after this many plies."""
    end: Bookmark
    spaces: tuple[str, ...] = ()
    """To be picked out, beside those of its stories."""

    def is_shown_at(self, pace: Pace) -> bool:
        return pace == "steady" or (pace == "brisk" and any(story.card for story in self.stories))


def write_journal(
    match: Match, presenter: AnyPresenter, viewer: Side | None, mine: Collection[Side] = (), start: int = 0
) -> list[JournalEntry]:
    """The stories of the plies from `start` on. `mine` are the sides played at the reader's keyboard."""
    return [
        JournalEntry((ply, index), _as_read_by(story, mine), not entry.forced and entry.mover in mine)
        for ply, entry in enumerate(match.log(viewer, start), start)
        for index, story in enumerate(map(presenter.narrate, entry.events))
        if story.weight != "minor" or not entry.forced
    ]


def _as_read_by(story: Story, readers: Collection[Side]) -> Story:
    if not story.concerns or not readers or any(side in readers for side in story.concerns):
        return story
    return replace(story, card=None) if story.card else replace(story, weight="minor")


def next_report(journal: Sequence[JournalEntry], read: Bookmark, *, more_to_come: bool) -> Report | None:
    """The first report after a bookmark. A digest is held back while more may be added to it."""
    digest: list[JournalEntry] = []
    for index in range(place_in(journal, read), len(journal)):
        told = journal[index]
        if told.story.card is None:
            digest.append(told)
        elif any(each.stops_play for each in digest):
            return _digest(digest)
        else:
            # Shown on the position before, since the same ply may go on to clear the battle away.
            return Report((told.story,), told.story.card, told.place[0], _after(told))
    if not more_to_come and any(each.stops_play for each in digest):
        return _digest(digest)
    return None


def place_in(journal: Sequence[JournalEntry], bookmark: Bookmark) -> int:
    """How many of the stories come before it."""
    return bisect_left(journal, bookmark, key=lambda told: told.place)


def last_choice(match: Match, mine: Collection[Side]) -> int | None:
    """The ply at which the reader last decided anything: what follows may not have been read."""
    chosen = (i for i, ply in enumerate(match.plies) if ply.decision and ply.mover in mine)
    return max(chosen, default=None)


def _digest(digest: Sequence[JournalEntry]) -> Report:
    stories = tuple(each.story for each in digest if each.stops_play)
    card = Card("Dispatches", tuple(story.line for story in stories))
    return Report(stories, card, digest[-1].place[0] + 1, _after(digest[-1]))


def _after(told: JournalEntry) -> Bookmark:
    return told.place[0], told.place[1] + 1
