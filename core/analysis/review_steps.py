"""A match cut into the steps of a review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.analysis.review import Review
from maproom.core.display.journal import Bookmark, JournalEntry, Report
from maproom.core.display.scene import Card, Note, Story
from maproom.core.engine.game import CHANCE

_DISPATCHES = "Dispatches"


def steps(review: Review, journal: Sequence[JournalEntry]) -> list[Report]:
    """One for each battle, and for each position in which a turn began or somebody had a choice."""
    found: list[Report] = []
    for step in _cut(review, journal):
        if step.card == Card(_DISPATCHES, ()) and not any(story.card for story in found[-1].stories):
            found[-1] = replace(found[-1], plies=step.plies)  # only forced moves, with nothing to tell
        else:
            found.append(step)
    return found


def _cut(review: Review, journal: Sequence[JournalEntry]) -> Iterator[Report]:
    match, scenario = review.match, review.match.game.scenario
    told_at: dict[int, list[JournalEntry]] = defaultdict(list)
    for told in journal:
        told_at[told.place[0]].append(told)
    stops = {index for index, ply in enumerate(match.plies) if ply.decision}
    stops |= {milestone.plies for milestone in review.milestones}

    yield Report((), Card("The start", (Note(scenario.about),)), 0, (0, 0))
    title, news = _DISPATCHES, list[Story]()
    for index, entry in enumerate(match.log(review.viewer)):
        if match.plies[index].decision:
            title = f"{scenario.side(entry.mover).people}: {entry.move}"
        for told in told_at[index]:
            if told.story.card is None:
                news.append(told.story)
                continue
            if news or title != _DISPATCHES:
                yield _digest(title, news, index, told.place)
                title, news = _DISPATCHES, []
            # Shown on the position before, since the same ply may go on to clear the battle away.
            yield Report((told.story,), told.story.card, index, (index, told.place[1] + 1))
        if index + 1 in stops or (news and entry.mover == CHANCE):
            yield _digest(title, news, index + 1, (index + 1, 0))
            title, news = _DISPATCHES, []


def _digest(title: str, news: Sequence[Story], plies: int, end: Bookmark) -> Report:
    return Report(tuple(news), Card(title, tuple(story.line for story in news)), plies, end)
