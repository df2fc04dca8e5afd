"""The area maps, as they are drawn from their finer pictures."""

import re
from functools import cache
from itertools import islice
from statistics import mean

import pytest

from maproom.core.maps.geometry import Rect
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.maps.area.fine.outline import FineOutline
from maproom.tui.maps.area.outlines import Outlines
from maproom.tui.maps.area.picture import AreaPicture
from maproom.tui.maps.area.scrolling import following, middle
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.asciify import asciify
from maproom.tui.render.cell_grid import Size
from maproom.tui.render.display_options import DisplayOptions
from support.games import random_game

SMALL, MIDDLING, LARGE = Size(55, 21), Size(85, 37), Size(149, 52)  # the rooms at 80x24, 120x40 and 200x55
GAMES = ["blitzkrieg-france", "red-thunder", "red-storm", "cataclysm"]
COLOUR = DisplayOptions()
LOOKS = [COLOUR, DisplayOptions(colour=False), DisplayOptions(colour=False, ascii=True)]


@cache
def game_named(name):
    return game_for(loader.load_builtin(name))


@cache
def opening(name):
    game = game_named(name)
    return presenter_for(game).scene(game.view(game.start(), None))


@cache
def outlines_of(name, room, look=COLOUR):
    theatres = presenter_for(game_named(name)).map.parts().values()
    has_counters = bool(opening(name).counters)
    return [Outlines(theatre, look).best(room, whole=False, has_counters=has_counters) for theatre in theatres]


def viewport_of(name, look=COLOUR):
    game = game_named(name)
    return viewport_for(presenter_for(game).map, game.scenario, look)


def text_of(grid):
    return "\n".join("".join(char for char, _ in row) for row in grid.rows)


def unnamed(outline, grid):
    text = text_of(grid)
    return [a.id for a in outline.map.areas if not any(name in text for name in (a.id, a.name, a.short or a.id))]


def has_dots(grid):
    return bool(re.search("[\u2801-\u28ff]", text_of(grid)))


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("name", GAMES)
def test_the_picture_is_used_where_there_is_room_and_shows_every_area(name, look):
    for outline in outlines_of(name, LARGE if look.ascii else MIDDLING, look):
        assert isinstance(outline, FineOutline)
        grid = AreaPicture(outline, game_named(name).scenario, opening(name), look).draw(Highlights())
        assert unnamed(outline, grid) == []
        text = text_of(grid)
        assert not look.ascii or asciify(text).count("?") == text.count("?")


def test_the_grid_is_used_where_the_labels_would_not_fit():
    (outline,) = outlines_of("blitzkrieg-france", SMALL)
    assert not isinstance(outline, FineOutline)


@pytest.mark.parametrize("name", GAMES)
def test_all_neighbours_that_touch_are_seen_to(name):
    for outline in outlines_of(name, MIDDLING):
        linked = {frozenset(link) for link in outline.map.links}
        for area, neighbours in outline.map.borders().items():
            assert [n for n in neighbours if not outline.borders[area, n] and {area, n} not in linked] == [], area


@pytest.mark.parametrize("name", GAMES)
def test_in_play_no_label_hides_another_or_a_counter(name):
    game = game_named(name)
    for match in islice(random_game(game, 3), 0, 120, 20):
        scene = presenter_for(game).scene(match.view(None))
        for outline in outlines_of(name, MIDDLING):
            picture = AreaPicture(outline, game.scenario, scene, COLOUR)
            grid = picture.draw(Highlights())
            assert unnamed(outline, grid) == []
            for counter in scene.counters:
                if counter.space in picture.boxes:
                    shades = palette.SIDE_COLOURS[counter.colour]
                    colours = {grid.background_at(x, y) for x, y in picture.boxes[counter.id].cells()}
                    assert colours <= {shades.counter, shades.counter_below, palette.HIDDEN_COUNT.background}


@pytest.mark.parametrize("room", [SMALL, MIDDLING])
@pytest.mark.parametrize("name", GAMES)
def test_odds_never_touch_a_label(name, room):
    for outline in outlines_of(name, room):
        picture = AreaPicture(outline, game_named(name).scenario, opening(name), COLOUR)
        rows = picture.draw(Highlights(badge=lambda area: "58%")).rows
        badges = 0
        for row in rows:
            for x, cell in enumerate(row):
                if cell == ("5", palette.BADGE):
                    badges += 1
                    assert x == 0 or not row[x - 1][0].isalnum() or row[x - 1][1].foreground == palette.CITY
        assert badges == len(outline.map.areas)


def test_a_highlight_that_is_taken_off_leaves_no_trace():
    viewport, scene = viewport_of("blitzkrieg-france"), opening("blitzkrieg-france")
    for room in (SMALL, LARGE):
        before = viewport.draw(scene, Highlights(), *room).rows
        picked = Highlights("F3", lit=frozenset({"F2", "B5"}), held=frozenset({"F4"}), arrow=("F4", "F3"))
        assert viewport.draw(scene, picked, *room).rows != before
        assert viewport.draw(scene, Highlights(), *room).rows == before


@pytest.mark.parametrize("room", [SMALL, MIDDLING])
@pytest.mark.parametrize("name", ["blitzkrieg-france", "red-thunder"])
def test_a_frame_is_the_same_whatever_was_drawn_before_it(name, room):
    (outline,) = outlines_of(name, room)
    first, second, third = (area.id for area in outline.map.areas[5:8])
    frames = [
        Highlights(first),
        Highlights(second, lit=frozenset({second, third}), arrow=(first, second)),
        Highlights(third, lit=frozenset({second, third}), badge=lambda area: "58%" if area == third else ""),
        Highlights(third, changed=frozenset({first})),
    ]

    def new_picture():
        return AreaPicture(outline, game_named(name).scenario, opening(name), COLOUR)

    used = new_picture()
    for frame in frames:
        assert used.draw(frame).rows == new_picture().draw(frame).rows


def test_a_click_anywhere_on_an_area_names_it():
    viewport, scene = viewport_of("red-thunder"), opening("red-thunder")
    viewport.draw(scene, Highlights(), *LARGE)
    (outline,) = outlines_of("red-thunder", LARGE)
    for area in outline.map.areas:
        assert {tuple(viewport.names_at(scene, *cell)) for cell in outline.inside[area.id]} == {(area.id,)}


def test_the_cursors_neighbours_are_marked():
    rows = viewport_of("red-thunder").draw(opening("red-thunder"), Highlights(cursor="FUL"), *MIDDLING).rows
    marked = "".join(char if style == palette.NEIGHBOUR else " " for row in rows for char, style in row)
    assert set(re.findall("[A-Z]+", marked)) == set(presenter_for(game_named("red-thunder")).map.borders()["FUL"])


@pytest.mark.parametrize("room", [SMALL, MIDDLING])
def test_a_lit_area_still_shows_who_holds_it(room):
    (outline,) = outlines_of("red-thunder", room)
    scene = opening("red-thunder")
    picture = AreaPicture(outline, game_named("red-thunder").scenario, scene, COLOUR)

    def grounds(highlights):
        grid = picture.draw(highlights)
        return {(space.owner, grid.background_at(*cell)) for space in scene.spaces for cell in outline.inside[space.id]}

    seen = grounds(Highlights()) | grounds(Highlights(lit=frozenset(space.id for space in scene.spaces)))
    assert len(seen) == len({colour for _, colour in seen}) == 4


def test_borders_are_heavier_than_rivers():
    rows = viewport_of("blitzkrieg-france").draw(opening("blitzkrieg-france"), Highlights(), *MIDDLING).rows

    def dots_in_a_cell(colour):
        return mean((ord(c) & 0xFF).bit_count() for row in rows for c, s in row if s.foreground == colour and c != " ")

    assert dots_in_a_cell(palette.THIN_BORDER) > 1.5 * dots_in_a_cell(palette.SCENIC_RIVER)


@pytest.mark.parametrize("room", [MIDDLING, LARGE])
def test_major_and_minor_rivers_differ_in_ascii_without_colour(room):
    viewport = viewport_of("red-storm", DisplayOptions(colour=False, ascii=True))
    rows = viewport.draw(opening("red-storm"), Highlights(), *room).rows
    major, minor = (
        {asciify(char) for row in rows for char, style in row if style == river}
        for river in (palette.MAJOR_RIVER, palette.MINOR_RIVER)
    )
    assert major and minor and major.isdisjoint(minor)


@pytest.mark.parametrize("name", ["red-storm", "cataclysm"])
def test_the_map_scrolls_only_when_the_cursors_label_is_out_of_sight(name):
    viewport, scene = viewport_of(name), opening(name)
    outline = outlines_of(name, SMALL)[0]
    picture = AreaPicture(outline, game_named(name).scenario, scene, COLOUR)
    whole = Size(outline.width, outline.height)
    scroll = middle(SMALL, whole)
    for area in outline.map.areas:
        label = picture.label_of(area.id)
        with_brackets = label._replace(x=label.x - 1, width=label.width + 2)
        was_in_sight = all(Rect(*scroll, *SMALL).holds(*cell) for cell in with_brackets.cells())
        before, scroll = scroll, following(label, scroll, SMALL, whole)
        assert scroll == before or not was_in_sight
        assert all(Rect(*scroll, *SMALL).holds(*cell) for cell in label.cells()), area.id
        assert area.id not in unnamed(outline, viewport.draw(scene, Highlights(area.id), *SMALL))


def test_the_plain_grid_is_there_for_a_font_without_dots():
    viewport, scene = viewport_of("blitzkrieg-france"), opening("blitzkrieg-france")
    assert has_dots(viewport.draw(scene, Highlights(), *LARGE)) and not viewport.zoom(1)
    assert viewport.zoom(-1) and not has_dots(viewport.draw(scene, Highlights(), *LARGE)) and not viewport.zoom(-1)
    assert viewport.zoom(1) and has_dots(viewport.draw(scene, Highlights(), *LARGE))


@pytest.mark.parametrize("name", GAMES)
def test_any_room_can_be_drawn_in(name):
    viewport, scene = viewport_of(name), opening(name)
    for room in [(1, 1), (9, 60), (250, 3), (30, 10)]:
        for overview in (False, True):
            grid = viewport.draw(scene, Highlights(overview=overview), *room)
            assert grid.width <= room[0] and grid.height <= room[1]
