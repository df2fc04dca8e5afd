"""The one page that tells of all that happened between two of a reader's decisions."""

from collections.abc import Callable, Iterable, Sequence

from maproom.core.display import headlines
from maproom.core.display.battles import BattleSummary, summary_of
from maproom.core.display.journal import DIGEST_TITLE, Bookmark, JournalEntry, Report, without_empty_headings
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Block, Card, Heading, Note, Story
from maproom.core.engine.english import percent
from maproom.core.engine.game import Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario

_LONGEST_BRIEF_NEWS = 155  # characters: two rows of the narrowest screen


def worth_reporting(unread: Iterable[JournalEntry], has_movement: Callable[[int], bool]) -> list[JournalEntry]:
    """The entries that stop play, and the moves across the map that the reader didn't choose, under their headings.

    What the reader's standing orders did is told among them, but is not enough for a page.
    `has_movement` is asked about a ply.
    """
    kept: list[JournalEntry] = []
    has_news = False
    for entry in unread:
        if entry.is_heading:
            kept.append(entry)
        elif entry.stops_play or (entry.story.spaces and not entry.chosen and has_movement(entry.ply)):
            kept.append(entry)
            has_news = True
        elif entry.by_order:
            if entry.story.weight == "move":
                kept.append(entry)
        elif entry.chosen and not has_news:
            kept.clear()  # the reader has played on under these headings
    return without_empty_headings(kept) if has_news else []


def turn_report(
    entries: Sequence[JournalEntry], end: Bookmark, match: Match, presenter: AnyPresenter, viewer: Side | None
) -> Report:
    """The page for entries that are `worth_reporting`. It goes with the position that the match has reached."""
    scenario = match.game.scenario
    first_ply = next(entry.ply for entry in entries if not entry.is_heading)
    stories = tuple(entry.story for entry in entries)
    battles = tuple(entry.as_report(entry.story.card) for entry in entries if entry.story.card)
    summaries = [summary_of(story, presenter) for story in stories if story.card]

    before = presenter.progress(match.view(viewer, first_ply))
    after = presenter.progress(match.view(viewer))
    notes = (
        *headlines.swing(scenario, before, after, summaries),
        *headlines.fates(scenario, stories),
        *headlines.upset(summaries),
    )
    card = Card(_title(battles), (*notes, *_blocks(scenario, stories, summaries)))
    return Report(stories, card, len(match.plies), end, first_ply=first_ply, battles=battles, headlines=notes)


def brief_news(report: Report) -> list[str]:
    """The sentences of a turn's page that is too short to stop for; none if it needs a page."""
    if report.first_ply is None or any(story.card and not story.is_told_by_line for story in report.stories):
        return []
    lines = [story.line.text for story in report.stories if not story.is_heading]
    return lines if len(" ".join(lines)) <= _LONGEST_BRIEF_NEWS else []


def _title(battles: Sequence[Report]) -> str:
    if not battles:
        return DIGEST_TITLE
    return battles[0].card.title if len(battles) == 1 else f"{len(battles)} battles"


def _blocks(scenario: Scenario, stories: Sequence[Story], summaries: Sequence[BattleSummary]) -> list[Block]:
    """The stories in order. A lone battle is given in full, and each of several as a line with its odds."""
    blocks: list[Block] = []
    battles = iter(summaries)
    for story in stories:
        if story.card is None or isinstance(story.line, Heading):
            blocks.append(story.line)
        elif len(summaries) == 1:
            blocks += story.card.blocks
        else:
            blocks.append(Note(story.line.text + _odds_sentence(scenario, next(battles)), side=story.side))
    return blocks


def _odds_sentence(scenario: Scenario, battle: BattleSummary) -> str:
    if battle.chance is None or not battle.attacker:
        return ""
    return f" The {scenario.side(battle.attacker).people} had {percent(battle.chance)}."
