"""Arrows and trails on an area map, on its painted grid and on its finer picture."""

from itertools import pairwise
from random import Random

import pytest

from maproom.core.display.scene import Trail
from maproom.core.registry import presenter_for
from maproom.tui.maps.highlights import CHANGED, Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render import palette
from maproom.tui.render.asciify import asciify
from maproom.tui.render.display_options import DisplayOptions
from support.games import played
from support.world import SCENARIO, WORLD, scene_with

ROOMS = [(55, 21), (115, 40)]
KINDS = ("move", "retreat", "attack")
WAYS = dict(zip("▲►▼◄△▷▽◁", 2 * [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


class Map:
    def __init__(self, game, room, look=DisplayOptions()):  # noqa: B008
        self.scene = presenter_for(game).scene(played([]).view(None))
        self.viewport = viewport_for(game.scenario.map, game.scenario, look)
        self.room = room
        self.plain = self.viewport.draw(self.scene, Highlights(), *room)

    def added(self, **highlights):
        """The cells that some highlights change."""
        rows = self.viewport.draw(self.scene, Highlights(**highlights), *self.room).rows
        cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        return {(x, y): cell for (x, y), cell in cells.items() if cell != self.plain.rows[y][x]}


def text_of(grid):
    return "\n".join("".join(char for char, _ in row) for row in grid.rows)


@pytest.mark.parametrize("room", ROOMS)
def test_an_arrow_between_any_two_neighbours_points_into_its_target(france, room):
    shown = Map(france, room)
    for origin, targets in france.index.borders.items():
        for target in targets:
            cells = shown.added(arrow=(origin, target))
            (((x, y), head),) = [(point, char) for point, (char, _) in cells.items() if char in WAYS]
            across, down = WAYS[head]
            assert shown.viewport.names_at(shown.scene, x + across, y + down)[-1] == target


def test_on_a_large_map_an_attack_has_a_shaft(france):
    assert len(Map(france, ROOMS[1]).added(trails=(Trail(("F9", "F8"), "grey", "attack"),))) >= 3


@pytest.mark.parametrize("room", ROOMS)
def test_trails_between_any_areas_hide_no_label_or_counter(france, room):
    shown, random = Map(france, room), Random(1)
    captions = {palette.NEUTRAL, palette.SEA_NAME}
    for _ in range(4):
        paths = [tuple(random.sample(list(france.index.borders), 3)) for _ in range(3)]
        cells = shown.added(trails=tuple(Trail(path, "grey", kind) for path, kind in zip(paths, KINDS, strict=True)))
        assert sum(char in WAYS for char, _ in cells.values()) >= len({leg for p in paths for leg in pairwise(p)}) - 1
        for x, y in cells:
            char, style = shown.plain.rows[y][x]
            is_word = char.isalnum() and style not in captions and style.foreground != palette.CITY
            assert not is_word and not style.monochrome


@pytest.mark.parametrize("only_ascii", [False, True])
def test_kinds_and_sides_are_told_apart_without_colour(france, only_ascii):
    shown = Map(france, ROOMS[1], DisplayOptions(colour=False, ascii=only_ascii))
    looks = set()
    for colour in ("grey", "sand"):
        for kind in KINDS:
            cells = shown.added(trails=(Trail(("F9", "F8"), colour, kind),)).values()
            looks.add(frozenset((asciify(char) if only_ascii else char, style.monochrome) for char, style in cells))
    assert len(looks) == 2 * len(KINDS)


@pytest.mark.parametrize("colour", ["grey", "blue"])
def test_trails_are_in_the_movers_colour(france, colour):
    shown, shades = Map(france, ROOMS[0]), palette.SIDE_COLOURS[colour]
    move, attack = (shown.added(trails=(Trail(("F9", "F3"), colour, kind),)).values() for kind in ("move", "attack"))
    assert {style.foreground for _, style in move} == {shades.trail}
    assert {style.background for _, style in attack} == {shades.counter}


@pytest.mark.parametrize("room", ROOMS)
def test_every_area_that_changed_is_marked(france, room):
    cells = Map(france, room).added(changed=frozenset(france.index.borders))
    assert [char for char, _ in cells.values()].count(CHANGED.symbol) == len(france.index.borders)


@pytest.mark.parametrize(
    ("spaces", "names"), [(("PAR", "RUH"), ("Paris", "Ruhr")), (("KOR", "TOK"), ("Korea", "Tokyo"))]
)
def test_the_map_scrolls_to_both_ends_of_a_trail(spaces, names):
    viewport, scene = viewport_for(WORLD, SCENARIO, DisplayOptions()), scene_with({"BER": 1})
    viewport.draw(scene, Highlights(cursor="EGY"), *ROOMS[0])
    text = text_of(viewport.draw(scene, Highlights(trails=(Trail(spaces, "grey"),)), *ROOMS[0]))
    assert all(name in text for name in names)
