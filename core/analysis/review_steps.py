"""A match cut into the steps of a review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.analysis.review import Review
from maproom.core.display.journal import DIGEST_TITLE, Bookmark, JournalEntry, Report
from maproom.core.display.scene import Card, Heading, Note, Story
from maproom.core.engine.game import CHANCE
from maproom.core.engine.plies import Ply


def steps(review: Review, journal: Sequence[JournalEntry]) -> list[Report]:
    """One for each battle, and for each position in which a turn began or somebody had a choice."""
    found: list[Report] = []
    for step in _all_steps(review, journal):
        has_nothing_to_tell = step.card == Card(DIGEST_TITLE, ())
        if has_nothing_to_tell and not any(story.card for story in found[-1].stories):
            found[-1] = replace(found[-1], plies=step.plies)
        else:
            found.append(_with_something_to_read(step))
    return found


def _with_something_to_read(step: Report) -> Report:
    """No page is left blank, or with only headings."""
    if any(not isinstance(block, Heading) for block in step.card.blocks):
        return step
    return replace(step, card=Card(step.card.title, (*step.card.blocks, Note("Play goes on.", "quiet"))))


class _Digest:
    """The stories since the last step that have no page of their own, under the decision that led to them."""

    def __init__(self) -> None:
        self.title = DIGEST_TITLE
        self.stories: list[Story] = []

    @property
    def is_empty(self) -> bool:
        return not self.stories and self.title == DIGEST_TITLE

    def as_report(self, plies: int, end: Bookmark) -> Report:
        card = Card(self.title, tuple(story.line for story in self.stories))
        return Report(tuple(self.stories), card, plies, end)


def _is_shown_as_decision(ply: Ply, review: Review) -> bool:
    """The viewer's own standing orders take no step. Another's are secret, so they look like any other move."""
    return ply.by_hand if ply.mover in review.mine else ply.decision


def _all_steps(review: Review, journal: Sequence[JournalEntry]) -> Iterator[Report]:
    match = review.match
    scenario = match.game.scenario
    entries_at: dict[int, list[JournalEntry]] = defaultdict(list)
    for entry in journal:
        ply_number, _ = entry.place
        entries_at[ply_number].append(entry)
    decisions = {number for number, ply in enumerate(match.plies) if _is_shown_as_decision(ply, review)}
    stops = set(decisions)
    stops |= {milestone.plies for milestone in review.milestones}

    yield Report((), Card("The start", (Note(scenario.about),)), 0, (0, 0))
    digest = _Digest()
    for number, ply in enumerate(match.log(review.viewer)):
        if number in decisions:
            digest.title = f"{scenario.side(ply.mover).people}: {ply.move}"
        for entry in entries_at[number]:
            if entry.story.card is None:
                digest.stories.append(entry.story)
                continue
            if not digest.is_empty:
                yield digest.as_report(number, entry.place)
                digest = _Digest()
            yield entry.as_report(entry.story.card)
        if number + 1 in stops or (digest.stories and ply.mover == CHANCE):
            yield digest.as_report(number + 1, (number + 1, 0))
            digest = _Digest()
