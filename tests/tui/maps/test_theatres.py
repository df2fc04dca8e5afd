import re

import pytest

from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.picture import AreaPicture
from maproom.tui.maps.area.scale import drawing_size
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.display_options import DisplayOptions
from support.world import SCENARIO, WORLD, scene_with

SMALL, MIDDLING, LARGE = (55, 21), (85, 37), (115, 47)
IDS = [area.id for area in WORLD.areas]
EMPTY = scene_with({})


def text_of(grid):
    return "\n".join("".join(char for char, _ in row) for row in grid.rows)


def picture_of(theatre, scene, room=LARGE):
    part = WORLD.parts()[theatre]
    return AreaPicture(PaintedOutline(part, *drawing_size(part, *room)), SCENARIO, scene, DisplayOptions())


@pytest.fixture
def viewport():
    return viewport_for(WORLD, SCENARIO, DisplayOptions())


def test_the_theatre_follows_the_cursor_or_the_report_and_otherwise_stays(viewport):
    scene = scene_with({"TOK": 1})
    steps = [
        (Highlights(), "Europe"),
        (Highlights(cursor="TOK0"), "Pacific"),
        (Highlights(), "Pacific"),
        (Highlights(reported=frozenset({"BER", "TOK"})), "Pacific"),
        (Highlights(reported=frozenset({"BER"})), "Europe"),
    ]
    for highlights, theatre in steps:
        assert theatre in text_of(viewport.draw(scene, highlights, *SMALL)).splitlines()[0]


@pytest.mark.parametrize("theatre", WORLD.parts())
def test_a_theatre_is_whole_and_named_on_a_large_screen(viewport, theatre):
    areas = WORLD.parts()[theatre].areas
    text = text_of(viewport.draw(EMPTY, Highlights(reported=frozenset({areas[0].id})), *LARGE))
    assert [area.id for area in areas if area.name not in text and (area.short or area.name) not in text] == []


@pytest.mark.parametrize("look", [DisplayOptions(), DisplayOptions(colour=False, ascii=True)])
@pytest.mark.parametrize("room", [SMALL, MIDDLING])
@pytest.mark.parametrize(("theatre", "cursor"), [("Europe", "BER"), ("Pacific", "TOK")])
def test_the_overview_shows_every_area(theatre, cursor, room, look):
    grid = viewport_for(WORLD, SCENARIO, look).draw(EMPTY, Highlights(cursor=cursor, overview=True), *room)
    assert set(re.findall("[A-Z]{3}", text_of(grid))) == {area.id for area in WORLD.parts()[theatre].areas}


def test_the_arrows_reach_every_area_and_go_round_the_world(viewport):
    viewport.draw(EMPTY, Highlights(), *SMALL)
    reached = ["BER"]
    for area in reached:
        steps = {viewport.toward(EMPTY, area, IDS, way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        reached += steps - {None, *reached}
    assert sorted(reached) == sorted(IDS)
    assert viewport.toward(EMPTY, "URA", IDS, (1, 0)) == "IRK"
    assert viewport.toward(EMPTY, "WDC", IDS, (-1, 0)) == "CAL"


@pytest.mark.parametrize("room", [LARGE, (150, 60)])
@pytest.mark.parametrize("troops", [2, 6, 14])
@pytest.mark.parametrize("theatre", WORLD.parts())
def test_counters_stay_in_their_area_and_those_left_out_are_counted(theatre, troops, room):
    picture = picture_of(theatre, scene_with(dict.fromkeys(IDS, troops), dict.fromkeys(IDS, 4)), room)
    lines = text_of(picture.draw(Highlights())).splitlines()
    for x, y, width, height in picture.outline.label_boxes.values():
        inside = " ".join(line[x : x + width] for line in lines[y : y + height])
        faces = re.findall("><|⊂⊃|◥■◤|◥✈◤|▟▙|✈", inside.split("★■●★")[1])
        assert len(faces) + sum(map(int, re.findall(r"\+(\d+)", inside))) == troops, inside


def test_only_the_scenes_fronts_are_drawn():
    def fronts(listed):
        picture = picture_of("Europe", scene_with({}, fronts=listed))
        rows, borders = picture.draw(Highlights()).rows, picture.outline.borders
        pairs = [("LOR", "RUH"), ("PRO", "LOM")]
        return [any(rows[y][x][1].foreground == palette.FRONT for x, y in borders[pair]) for pair in pairs]

    assert (fronts(()), fronts((("RUH", "LOR"),)), fronts(None)) == ([False, False], [True, False], [True, True])


def test_nations_neutrals_and_seas_each_have_their_tint():
    picture = picture_of("Europe", EMPTY)
    rows = picture.draw(Highlights()).rows
    tints = [rows[y][x][1].background for x, y, _, _ in map(picture.boxes.get, ("BER", "ROM", "POL", "NTH"))]
    nations = [palette.SIDE_COLOURS[colour].ground for colour in ("grey", "green")]
    assert tints == [*nations, palette.UNOWNED.ground, palette.SEA.background]


def test_the_cursors_neighbours_are_marked_even_off_the_map(viewport):
    rows = viewport.draw(EMPTY, Highlights(cursor="URA"), *LARGE).rows
    assert "".join(char for row in rows for char, style in row if style == palette.NEIGHBOUR) == "»IRK*Volga"
