"""The maps' colours: land never looks like sea, and what must be told apart can be, in every theme."""

import math
from itertools import combinations

import pytest
from rich.color import Color

from maproom.tui.render import basic_colours, palette

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "usual": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = [(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)]  # over D65's white
AT_A_GLANCE = 10

THEMES = {"standard": {}, "colour-blind": palette.COLOUR_BLIND}
SIDES = {colour: shades.ground for colour, shades in palette.SIDE_COLOURS.items()}
LANDS = [*SIDES.values(), palette.UNOWNED.ground, palette.NEUTRAL.background]
HIGHLIGHTS = [palette.LIT_GROUND, palette.CURSOR_GROUND, palette.CONTESTED_GROUND, palette.SHADED_GROUND]


def seen(colour, eye):
    """In CIELAB, where colours 10 apart are told at a glance."""

    def through(matrix, vector):
        return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]

    linear = [(part / 255) ** 2.2 for part in Color.from_ansi(colour).get_truecolor()]
    x, y, z = (part ** (1 / 3) for part in through(TO_XYZ, through(EYES[eye], linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def closest(colours, theme, eyes=EYES):
    shown = [THEMES[theme].get(colour, colour) for colour in colours]
    return min(math.dist(seen(one, eye), seen(other, eye)) for one, other in combinations(shown, 2) for eye in eyes)


def is_blue(colour):
    red, _, blue = Color.from_ansi(colour).get_truecolor()
    return blue > red


@pytest.mark.parametrize("theme", THEMES)
def test_only_water_is_blue(theme):
    changes = THEMES[theme]
    assert all(is_blue(changes.get(water, water)) for water in (palette.SEA.background, palette.RIVER))
    assert not any(is_blue(changes.get(land, land)) for land in LANDS)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("line", [palette.SEA.background, palette.RIVER, palette.FRONT, palette.FRONT_BAND])
def test_water_and_the_front_stand_out_from_all_land_to_any_eye(theme, line):
    assert min(closest([line, land], theme) for land in LANDS) >= AT_A_GLANCE


def test_in_sixteen_colours_no_sides_ground_has_the_tint_of_water():
    def tint(foreground, background):
        return basic_colours.rich_style(palette.CellStyle(foreground, background)).color.name

    lands = {tint(palette.LABEL, ground) for ground in SIDES.values()}
    assert len(lands) == len(SIDES)
    assert not any("blue" in name or "cyan" in name for name in lands)
    assert "blue" in tint(palette.SEA.foreground, palette.SEA.background)


def test_all_grounds_and_highlights_differ_in_the_standard_theme():
    assert closest(LANDS + HIGHLIGHTS, "standard", ["usual"]) >= AT_A_GLANCE


@pytest.mark.parametrize("theme", THEMES)
def test_lit_ground_differs_from_the_same_ground_unlit(theme):
    assert min(closest(pair, theme, ["usual"]) for pair in palette.LIT_GROUNDS.items()) >= AT_A_GLANCE


def test_they_differ_to_any_eye_in_the_colour_blind_theme():
    assert closest(LANDS + HIGHLIGHTS, "colour-blind") >= AT_A_GLANCE


@pytest.mark.parametrize("sides", [("grey", "sand"), ("red", "blue"), ("grey", "blue", "red")])
def test_the_sides_of_one_game_differ_to_any_eye_without_that_theme(sides):
    assert closest([SIDES[colour] for colour in sides], "standard") >= AT_A_GLANCE
