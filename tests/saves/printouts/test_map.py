"""The printed map, drawn from a finer picture and from a grid alone."""

from itertools import combinations, pairwise
from xml.etree.ElementTree import tostring

import pytest
from msgspec.structs import replace

from maproom.core.maps.picture import Picture
from maproom.core.registry import game_for, presenter_for
from maproom.saves.printouts.map_drawing import outlines_of
from maproom.saves.printouts.map_sheet import map_picture, map_sheet
from maproom.saves.printouts.outlines import MAP_WIDTH
from maproom.scenarios import loader

FRANCE = loader.load_builtin("blitzkrieg-france")
REPAINTED = replace(FRANCE.map, grid=FRANCE.map.grid.replace("F2  F4  F4  B4", "F4  F4  F4  B4", 1))
MAPS = {"France": FRANCE.map, "Germany": loader.load_builtin("red-thunder").map, "a grid alone": REPAINTED}


def opening_scene(scenario):
    game = game_for(scenario)
    return presenter_for(game).scene(game.view(game.opening(), None))


def of_class(root, css_class):
    return [element for element in root.iter() if css_class in element.get("class", "").split()]


def size_of(lines):
    """The area inside closed lines, by the shoelace formula."""
    return sum((start.conjugate() * end).imag for line in lines for start, end in pairwise(line)) / 2


@pytest.mark.parametrize("name", MAPS)
def test_the_outlines_fill_the_frame_and_meet_just_where_areas_are_neighbours(name):
    area_map = MAPS[name]
    outlines = outlines_of(area_map)
    borders = area_map.borders()
    sizes = [size_of(outlines.around({region})) for region in [*borders, "~", "."]]
    assert min(sizes) > 0 and sum(sizes) == pytest.approx(MAP_WIDTH * outlines.height, rel=1e-4)
    for one, other in combinations(borders, 2):
        assert bool(outlines.between({one}, {other})) == (other in borders[one])


@pytest.mark.parametrize("name", ["France", "Germany"])
def test_each_label_is_in_its_own_area_with_room_to_be_read(name):
    pixels = MAPS[name].picture().cells()
    outlines = outlines_of(MAPS[name])
    for area, box in outlines.label_boxes.items():
        middle = box.centre / outlines.cell_size.real
        assert pixels[int(middle.imag)][int(middle.real)] == area
        assert box.width >= 90 and box.height >= 45, area


def test_only_a_map_with_a_picture_has_rivers_and_cities():
    scene = opening_scene(FRANCE)
    fine = map_sheet(FRANCE.map, scene, FRANCE, "Friday")
    assert len(of_class(fine, "river")) == len(FRANCE.map.picture().rivers)
    assert {"London", "Calais"} <= {text.text for city in of_class(fine, "city") for text in city.iter("text")}
    plain = map_sheet(REPAINTED, scene, FRANCE, "Friday")
    assert of_class(plain, "river") == of_class(plain, "city") == of_class(plain, "frontier") == []
    assert "North Sea" in [caption.text for caption in of_class(plain, "caption")]


def test_a_further_map_on_a_page_borrows_from_the_first_and_so_is_small():
    scene = opening_scene(FRANCE)
    sheet = map_sheet(FRANCE.map, scene, FRANCE, "Friday")
    repeat = map_picture(outlines_of(FRANCE.map), FRANCE.map, scene, FRANCE)
    borrowed = {use.get("href").removeprefix("#") for use in repeat.iter("use")}
    assert borrowed and borrowed <= {element.get("id") for element in of_class(sheet, "map")}  # or they'd be black
    assert len(tostring(repeat)) < 40_000 and len(tostring(sheet)) < 100_000


def test_an_area_of_one_pixel_still_gets_its_label():
    ids = [area.id for area in FRANCE.map.areas]
    rows = [" ".join([*ids, f"~*{400 - len(ids)}"]), *["~*400"] * 9]
    area_map = replace(FRANCE.map, pictures=(Picture(pixels="\n".join(rows)),))
    assert len(of_class(map_sheet(area_map, opening_scene(FRANCE), FRANCE, "Friday"), "facts")) == len(ids)
