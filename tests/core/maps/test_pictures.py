"""The finer pictures that come with Maproom."""

import subprocess
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from maproom.core.maps import picture_check
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.pictures.index import MODULES
from maproom.scenarios import loader

SHORTEST_BORDER = 8  # in pixels: about a row of a large screen
THEATRES = [
    ("blitzkrieg-france", ""),
    ("red-thunder", ""),
    ("red-storm", ""),
    ("cataclysm", "Europe"),
    ("cataclysm", "Pacific"),
]


def theatre(scenario_id, name=""):
    return loader.load_builtin(scenario_id).map.parts()[name]


def pixels_under(lines, reach):
    """The pixels within this many of the lines, across or down."""
    on_lines = set()
    for line in lines:
        for start, end in pairwise(complex(*point) for point in line.points()):
            steps = int(abs(end - start)) + 1
            on_lines.update(start + (end - start) * step / steps for step in range(steps + 1))
    offsets = range(-reach, reach + 1)
    return {(int(point.real) + x, int(point.imag) + y) for point in on_lines for x in offsets for y in offsets}


def test_every_area_map_has_a_picture_and_every_picture_a_map():
    maps = [scenario.map for scenario in loader.builtins().values() if isinstance(scenario.map, AreaMap)]
    assert {part.digest() for area_map in maps for part in area_map.parts().values()} == set(MODULES)
    assert len(MODULES) == len(THEATRES)


@pytest.mark.parametrize(("scenario_id", "name"), THEATRES)
def test_a_picture_has_just_the_borders_of_its_grid_and_none_too_short_to_see(scenario_id, name):
    # A player may change the links and barriers and keep the picture, so it can't rely on them.
    area_map = replace(theatre(scenario_id, name), links=(), barriers=())
    picture = area_map.picture()
    borders = area_map.borders()
    assert list(picture.faults(list(borders))) == []
    assert list(picture_check.faults_against(picture, area_map)) == []
    lengths = [len(pixels) for pair, pixels in picture_check.contacts_in(picture).items() if pair <= set(borders)]
    assert min(lengths) >= SHORTEST_BORDER


@pytest.mark.parametrize(("scenario_id", "name"), THEATRES)
def test_cities_stand_on_land_and_in_any_area_that_is_named_after_them(scenario_id, name):
    area_map = theatre(scenario_id, name)
    picture = area_map.picture()
    namesakes = {part: area.id for area in area_map.areas for part in area.name.split("/")}
    grounds = {city.name: picture.cells()[int(city.y)][int(city.x)] for city in picture.cities}
    assert not set(grounds.values()) & area_map.waters()
    shared = grounds.keys() & namesakes.keys()
    assert shared
    assert {city: grounds[city] for city in shared} == {city: namesakes[city] for city in shared}


def test_red_storms_rivers_run_along_the_borders_that_have_them_and_no_others():
    area_map = theatre("red-storm")
    picture = area_map.picture()
    contacts = picture_check.contacts_in(picture)
    crossings = area_map.crossings()
    assert {line.name for line in picture.rivers} == {river.name for river in area_map.rivers}
    for river in area_map.rivers:
        beside_river = pixels_under([line for line in picture.rivers if line.name == river.name], reach=2)
        for one, neighbours in area_map.borders().items():
            for other in neighbours:
                border = contacts[frozenset((one, other))]
                share = sum(pixel in beside_river for pixel in border) / len(border)
                if crossings.get((one, other)) == river:
                    assert share > 0.85, (river.name, one, other)
                else:
                    assert share < 0.4, (river.name, one, other)


def test_a_stored_scenario_holds_no_picture_and_still_has_one():
    scenario = loader.load_builtin("cataclysm")
    data = loader.to_data(scenario)
    assert "pictures" not in data["map"]
    assert all(part.picture() for part in loader.from_data(data, "a save").map.parts().values())


def test_a_changed_grid_or_river_leaves_the_picture_behind_but_a_barrier_keeps_it():
    area_map = theatre("red-storm")
    assert replace(area_map, grid=area_map.grid.replace("KIE KIE", "KIE LUB")).picture() is None
    assert replace(area_map, rivers=area_map.rivers[1:]).picture() is None
    assert replace(area_map, grid=area_map.grid.replace(" ", "  ")).picture() is area_map.picture()
    assert replace(area_map, barriers=(("KIE", "LUB"),)).picture() is area_map.picture()


def test_loading_a_scenario_imports_no_picture():
    script = (
        "import sys; from maproom.scenarios import loader\n"
        "loader.from_data(loader.to_data(loader.load_builtin('red-thunder')), 'a save')\n"
        "print(*(name for name in sys.modules if name.startswith('maproom.core.maps.pictures.')))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["maproom.core.maps.pictures.index"]
