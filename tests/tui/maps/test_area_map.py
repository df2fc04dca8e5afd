import pytest

from maproom.core.registry import presenter_for
from maproom.tui.maps.area.painted.outline import PaintedOutline
from maproom.tui.maps.area.picture import AreaPicture
from maproom.tui.maps.area.scale import drawing_size
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render.display_options import DisplayOptions
from support.games import TO_TURN_2, played, random_game

ROOMS = [(55, 21), (60, 27), (70, 23), (85, 31), (97, 35), (115, 40), (300, 90)]


def outline_in(game, room):
    return PaintedOutline(game.scenario.map, *drawing_size(game.scenario.map, *room))


def text_of(grid):
    return "\n".join("".join(char for char, _ in row) for row in grid.rows)


@pytest.mark.parametrize("room", ROOMS)
def test_the_picture_has_the_rules_borders_at_any_size(france, room):
    outline, borders = outline_in(france, room), france.index.borders
    drawn = {pair for pair in outline.borders if set(pair) <= borders.keys()}
    assert drawn == {(area, near) for area in borders for near in borders[area]}


@pytest.mark.parametrize(
    ("look", "seeds"), [(DisplayOptions(), range(3)), (DisplayOptions(colour=False, ascii=True), range(3, 6))]
)
@pytest.mark.parametrize("room", ROOMS[::3])
def test_every_counter_is_drawn_inside_its_area_and_every_area_is_named(france, room, look, seeds):
    outline, presenter = outline_in(france, room), presenter_for(france)
    for match in [match for seed in seeds for match in list(random_game(france, seed))[::5]]:
        scene = presenter.scene(match.view(None))
        picture = AreaPicture(outline, france.scenario, scene, look)
        lines = text_of(picture.draw(Highlights())).splitlines()
        cells = []
        for counter in (counter for counter in scene.counters if counter.space):
            x, y, width, height = picture.boxes[counter.id]
            cells += (mine := [(x + dx, y + dy) for dx in range(width) for dy in range(height)])
            assert set(mine) <= set(outline.inside[counter.space]), match.record
            assert counter.id in lines[y][x : x + width] or width == 1
        assert len(cells) == len(set(cells))
        for space in scene.spaces:
            x, y, width, height = outline.label_boxes[space.id]
            inside = " ".join(line[x : x + width] for line in lines[y : y + height])
            assert all(s in inside for s in (space.id, *(m.ascii if look.ascii else m.symbol for m in space.marks)))


def test_arrows_point_from_where_the_attack_came(france):
    outline = outline_in(france, ROOMS[0])
    scene = presenter_for(france).scene(played([*TO_TURN_2, "attack XIX F3", "attack XV F11"]).view(None))
    grid = AreaPicture(outline, france.scenario, scene, DisplayOptions()).draw(Highlights())
    for border, head in [(("F4", "F3"), "◄"), (("F4", "F11"), "▼")]:
        assert head in [grid.rows[y][x][0] for x, y in outline.borders[border]]


def test_a_map_too_large_for_its_room_follows_the_cursor(france):
    scene = presenter_for(france).scene(played([]).view(None))
    viewport = viewport_for(france.scenario.map, france.scenario, DisplayOptions())
    north, south = (text_of(viewport.draw(scene, Highlights(cursor=area), 30, 10)) for area in ("N1", "F8"))
    assert "N1" in north and "F8" not in north and "F8" in south and "N1" not in south
