"""The printout of the campaign so far: the map as it stands, and then each turn or game that led to it."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from maproom.core.display.scene import Note, Scene
from maproom.core.tournament import chapters
from maproom.core.tournament.chapters import Chapter
from maproom.core.tournament.results import describe_result
from maproom.core.tournament.tournament import Tournament
from maproom.saves.printouts import contents
from maproom.saves.printouts.map_drawing import outlines_of
from maproom.saves.printouts.map_sheet import map_picture
from maproom.saves.printouts.sheets import Page, page


class _Entry(NamedTuple):
    title: str
    story: list[Note]
    score: str
    battles: contents.Listing | None
    maps: list[tuple[Element, str]]
    """Each with its caption."""


def campaign_so_far(tournament: Tournament, campaign_map: Element) -> Page:
    """The smaller maps borrow their coasts and borders from `campaign_map`."""
    entries = [_entry(tournament, chapter) for chapter in chapters.chapters(tournament)]
    return page(tournament, "history.html", "The campaign so far", map=campaign_map, entries=entries)


def _entry(tournament: Tournament, chapter: Chapter) -> _Entry:
    story = chapters.story(tournament, chapter)
    after = chapters.scene_at(tournament, chapter.end)
    score = ", ".join(f"{tournament.side_name(side)} {vp} VP" for side, vp in after.progress.score.items())
    if chapter.round is None:
        # Open play has dozens of games, each of which changes little, so they get no maps.
        games = [Note(f"{describe_result(tournament, table, table.outcome)}.") for table in chapter.tables]
        return _Entry(chapter.title, games + story, score, None, [])

    before = chapters.scene_at(tournament, chapter.fought_at)
    maps = [(_small_map(tournament, before), "Before the fighting"), (_small_map(tournament, after), "Afterwards")]
    return _Entry(chapter.title, story, score, contents.battles(tournament, chapter.round), maps)


def _small_map(tournament: Tournament, scene: Scene) -> Element:
    area_map = contents.area_map_of(tournament)
    return map_picture(outlines_of(area_map), area_map, scene, tournament.scenario)
