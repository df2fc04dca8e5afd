"""A finer picture in a player's own scenario file."""

import re

import pytest

from maproom.core.analysis.playthrough import Playthrough
from maproom.scenarios import loader
from support.games import ROOT

GUIDE = (ROOT / "docs/scenarios.md").read_text("utf-8")
*_, RIVER_LINE = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
[PICTURE] = re.findall(r"```\n(\[\[map\.pictures\]\].*?)```", GUIDE, re.DOTALL)
FIRST_ROW = "~*6 PORT*3 NB*3 EAST*4"
FOURTH_ROW = "~ CITY*2 PORT*5 NB*4 EAST*4"


@pytest.fixture
def check(maproom, tmp_path, monkeypatch):
    """Checks a file's text, without playing it."""
    monkeypatch.setattr(Playthrough, "run", lambda self: None)
    monkeypatch.setattr(Playthrough, "warnings", lambda self: ())

    def check(text):
        path = tmp_path / "mine.toml"
        path.write_text(text, "utf-8")
        code, out, _ = maproom("scenario", "check", path)
        return code, out

    return check


def test_the_guides_picture_passes(check):
    code, out = check(RIVER_LINE + PICTURE)
    assert code == 0 and "Finer picture: the file's own, with the same neighbours" in out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FOURTH_ROW, "~ CITY*2 PORT*6 NB*3 EAST*4", "PORT and SB touch at row 5 column 9 of the picture, but not on"),
        (FOURTH_ROW, "~ CITY*2 PORT*5 .*4 EAST*4", "NB and SB are neighbours on the grid, but don't touch"),
        (FOURTH_ROW, "~ CITY*2 PORT*5 NB*4 EAST*3", "picture row 4 has 15 pixels, but the first has 16"),
        (FIRST_ROW, "~*6 POTR*3 NB*3 EAST*4", "paints 'POTR', which is not one of its areas; did you mean PORT?"),
        (FIRST_ROW, "~*6 PORT*0 NB*6 EAST*4", "'PORT*0' is not a run of pixels"),
        (FIRST_ROW, "~*99999999999", "is not a run of pixels"),
        (FIRST_ROW, "~*601", "larger than 600 by 600 pixels"),
        (FIRST_ROW, "~\n" * 601, "larger than 600 by 600 pixels"),
        ("HILL*", "SB*", "area HILL is not in the picture"),
        ("x = 2.5", "x = 17", "Old Town is off the picture; write an x up to 16 and a y up to 8"),
        ("10,8", "10,9", "The Line runs off the picture"),
        ("10,8", "10 8", "is not a path; write two points or more"),
        ("Old Town", "Old\\u001bTown", "holds a control character"),
        ("rivers = [", "rivers = [" + f'{{ name = "A", path = "{"1,1 " * 2000}2,2" }}, ' * 3, "more than 5000 points"),
        ("cities =", '[[map.pictures]]\npixels = ""\ncities =', "the map has 2 pictures, but needs 1"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_in_a_picture_is_named(check, old, new, message):
    code, out = check(RIVER_LINE + PICTURE.replace(old, new))
    assert code == 1 and message in out


def test_an_empty_picture_is_a_fault(check):
    code, out = check(RIVER_LINE + '[[map.pictures]]\npixels = " "')
    assert code == 1 and "the picture has no pixels" in out


def test_a_file_whose_picture_has_other_borders_cannot_be_played_unless_a_barrier_says_so(tmp_path):
    path = tmp_path / "mine.toml"
    picture = PICTURE.replace(FOURTH_ROW, "~ CITY*2 PORT*6 NB*3 EAST*4")
    path.write_text(f'{RIVER_LINE}barriers = [["PORT", "SB"]]\n{picture}', "utf-8")
    assert "SB" not in loader.load_file(path).map.borders()["PORT"]
    path.write_text(RIVER_LINE + picture, "utf-8")
    with pytest.raises(loader.ScenarioError, match=r"line \d+, map.pictures.*PORT and SB touch"):
        loader.load_file(path)


def test_a_picture_is_proved_in_a_save_too(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(RIVER_LINE + PICTURE, "utf-8")
    data = loader.to_data(loader.load_file(path))
    [picture] = data["map"]["pictures"]
    picture["pixels"] = picture["pixels"].replace(FOURTH_ROW, "~ CITY*2 PORT*6 NB*3 EAST*4")
    with pytest.raises(loader.ScenarioError, match="PORT and SB touch"):
        loader.from_data(data, "the scenario in it")


def test_an_exported_map_has_the_shipped_picture_until_it_is_repainted(maproom, check):
    text = maproom("scenario", "export", "blitzkrieg-france")[1]
    assert "pixels" not in text and "Finer picture: Maproom's own" in check(text)[1]

    code, out = check(text.replace("F2  F4  F4  B4", "F4  F4  F4  B4", 1))
    assert code == 0 and "Finer picture: none, so the grid is drawn" in out

    code, out = check(text.replace("[map]\n", '[map]\nbarriers = [["B3", "F2"]]\n'))
    assert code == 0 and "Finer picture: Maproom's own" in out and "Limburg: N2 B2 B4 G1 F4" in out


def test_the_shipped_pictures_can_be_exported_to_edit(maproom, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(maproom("scenario", "export", "cataclysm", "--pictures")[1], "utf-8")
    exported = loader.load_file(path).map
    shipped = loader.load_builtin("cataclysm").map
    assert [part.pictures for part in exported.parts().values()] == [
        (part.picture(),) for part in shipped.parts().values()
    ]

    code, _, error = maproom("scenario", "export", "no-retreat-dunkirk", "--pictures")
    assert code == 1 and "has no finer picture" in error
