"""What is drawn on No Retreat!'s maps: the front, names, trails and numbers."""

from functools import cache

import pytest
from msgspec.structs import replace

from maproom.core.display.scene import Arrow, Counter, Trail
from maproom.core.games.no_retreat.display.front import front_of
from maproom.core.maps.geometry import Rect
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.maps.hex.background import HexBackground
from maproom.tui.maps.hex.frame import Frame
from maproom.tui.maps.hex.picture import HexPicture
from maproom.tui.maps.hex.shapes import SIZES
from maproom.tui.maps.hex.stacks import abbreviated, name_within
from maproom.tui.maps.hex.terrain import Terrain
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.asciify import asciify
from maproom.tui.render.display_options import DisplayOptions

FRANCE = "no-retreat-france-historical"
POLAND = "no-retreat-poland-historical"
SMALL_ROOM = (55, 21)


@cache
def opening(scenario):
    game = game_for(loader.load_builtin(scenario))
    return game, presenter_for(game).scene(game.view(game.start(), None))


def viewport(scenario=FRANCE, **options):
    game, _ = opening(scenario)
    return viewport_for(game.scenario.map, game.scenario, DisplayOptions(**options))


def picture(scenario, size, **options):
    game, scene = opening(scenario)
    return HexPicture(HexBackground(Terrain(game.scenario.map), size, DisplayOptions(**options)), game.scenario, scene)


def whole(picture):
    return Rect(0, 0, picture.background.width, picture.background.height)


def text_of(grid):
    return "\n".join("".join(char for char, _ in row) for row in grid.rows)


def styles_of(grid, char):
    return {style for row in grid.rows for found, style in row if found == char}


def test_the_front_starts_on_the_frontier_and_follows_an_invader():
    game, _ = opening(FRANCE)
    start = replace(game.start(), neutrals=frozenset(["swiss"]))
    before = front_of(game.index, start)
    assert ("1513", "1413") in before.hexsides and not before.overrun
    assert not any(game.index.board.land_of[allied] == "S" for _, allied in before.hexsides)

    after = front_of(game.index, replace(start, at=start.at | {"XIX": "1213"}))
    assert after.overrun["1213"] == "grey" and "1113" not in after.overrun
    assert ("1213", "1113") in after.hexsides


@pytest.mark.parametrize("scenario", [FRANCE, POLAND])
@pytest.mark.parametrize("size", SIZES)
def test_every_city_has_its_name_at_every_size(scenario, size):
    drawn = picture(scenario, size)
    text = text_of(drawn.draw(Highlights(), whole(drawn)))
    assert [city.name for city in drawn.background.terrain.map.cities if city.name not in text] == []


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("size", SIZES[:2])
def test_ascii_has_a_sign_for_everything(size, colour):
    drawn = picture(POLAND, size, ascii=True, colour=colour)
    trails = tuple(Trail(("1312", "1612"), "blue", kind) for kind in ("move", "retreat", "attack"))
    text = asciify(text_of(drawn.draw(Highlights(trails=trails, changed=frozenset(["1312"])), whole(drawn))))
    assert "?" not in text and "###" in text


@pytest.mark.parametrize("size", SIZES)
def test_moving_the_cursor_gives_what_drawing_afresh_would(size):
    drawn = picture(FRANCE, size)
    window = Rect(size.across * 9, size.down * 8, size.across * 8, size.down * 7)
    for cursor in ("1309", "Gud2", "1413", "0908", "1715"):
        highlights = Highlights(cursor, lit=frozenset(["1412", "XIX"]), trails=(Trail(("1010", "1413"), "blue"),))
        afresh = Frame(drawn.layers, highlights, window).draw(drawn.hex_of(cursor))
        assert drawn.draw(highlights, window).rows == afresh.rows


@pytest.mark.parametrize(("kind", "dot"), [("move", "•"), ("retreat", "◦"), ("attack", "×")])
def test_a_trail_has_its_kinds_dots_in_its_sides_colour(kind, dot):
    _, scene = opening(FRANCE)
    grid = viewport().draw(scene, Highlights(trails=(Trail(("0221", "0621"), "brown", kind),)), *SMALL_ROOM)
    assert {style.foreground for style in styles_of(grid, dot)} == {palette.SIDE_COLOURS["brown"].counter}
    assert "→" in text_of(grid)


def test_without_colour_the_signs_of_lit_hexes_hide_no_name():
    drawn = picture(POLAND, SIZES[0], colour=False)
    empty = frozenset(drawn.background.terrain.in_play) - drawn.stacks.keys()
    text = text_of(drawn.draw(Highlights(lit=empty), whole(drawn)))
    assert text.count("*") == len(empty)
    assert [city.name for city in drawn.background.terrain.map.cities if city.name not in text] == []


def test_the_map_scrolls_to_the_whole_of_a_replayed_trail():
    _, scene = opening(FRANCE)
    view = viewport()
    view.draw(scene, Highlights("1903"), *SMALL_ROOM)
    grid = view.draw(scene, Highlights(trails=(Trail(("0221", "1221"), "blue"),)), *SMALL_ROOM)
    seen = {
        view.names_at(scene, x, y)[-1] for y in range(grid.height) for x in range(2, 53) if view.names_at(scene, x, y)
    }
    assert {"0221", "1221"} <= seen


def test_an_arrow_has_its_sides_colour():
    _, scene = opening(FRANCE)
    scene = replace(scene, arrows=(Arrow("1513", "1413", "grey"), Arrow("1213", "1313", "blue")))
    grid = viewport().draw(scene, Highlights("1411"), *SMALL_ROOM)
    assert {style.background for style in styles_of(grid, "←")} == {palette.SIDE_COLOURS["grey"].counter_below}
    assert {style.background for style in styles_of(grid, "→")} == {palette.SIDE_COLOURS["blue"].counter_below}


def test_numbers_and_changes_are_shown_only_when_asked_for():
    _, scene = opening(FRANCE)

    def text(room, **asked):
        return text_of(viewport().draw(scene, Highlights("0619", **asked), *room))

    assert "0618" not in text(SMALL_ROOM) and "°" not in text(SMALL_ROOM)
    assert "0614    0814" in text(SMALL_ROOM, numbered=True)
    assert "0718" in text((88, 37), numbered=True)
    assert text(SMALL_ROOM, changed=frozenset(["0718"])).count("°") == 1


@pytest.mark.parametrize(
    ("name", "width", "expected"),
    [
        ("Guderian XIX", 9, "Guderian"),
        ("Guderian XIX", 5, "XIX"),
        ("12th Army A", 7, "12th"),
        ("7th Army tanks", 9, "7th Army"),
        ("XV Panzer Corps", 5, "XV"),
        ("De Gaulle", 2, ""),
        ("Maginot Line, Colmar", 9, "Maginot"),
        ("第一 軍団", 5, "第一"),
    ],
)
def test_a_name_is_shortened_by_whole_words(name, width, expected):
    counter = Counter("C1", name, "german", "grey", "tank", 4, None, short=name, shortest="XIX")
    assert name_within(counter, width) == expected


@pytest.mark.parametrize(("width", "expected"), [(7, "Drapel."), (5, "Drap."), (4, "")])
def test_one_long_name_is_abbreviated(width, expected):
    counter = Counter("Drap", "Drapella", "allied", "grey", "infantry", 2, None, short="Drapella")
    assert abbreviated(counter, width) == expected
