"""What looks wrong in a No Retreat! scenario, but can be played."""

import pytest
from msgspec.structs import replace

from maproom.scenarios import loader

FRANCE = loader.load_builtin("no-retreat-france-1939")


def warnings(**changes):
    return [fault.problem for fault in replace(FRANCE, **changes).warnings()]


@pytest.mark.parametrize("key", ["terrain", "tables", "edges", "markers", "leaders"])
def test_a_row_that_is_listed_twice(key):
    rows = getattr(FRANCE, key)
    assert warnings(**{key: (*rows, rows[0])}) == [f"{key.removesuffix('s')} {rows[0].id.upper()} is listed 2 times"]


def test_a_town_that_is_off_the_map():
    town = replace(FRANCE.map.towns[0], name="Ys", hex="3939")
    assert warnings(map=replace(FRANCE.map, towns=(town,))) == ["Ys's hex 3939 is not on land"]


@pytest.mark.parametrize("side", ["german", "allied"])
def test_a_side_whose_units_are_missing_or_omitted(side):
    nations = {nation.id for nation in FRANCE.nations if nation.side == side}
    own_ids = " ".join(unit.id for unit in FRANCE.units if unit.nation in nations)
    others = tuple(unit for unit in FRANCE.units if unit.nation not in nations)
    expected = [f"the {side} side has no unit, so it can't move"]
    assert warnings(units=others) == expected
    assert warnings(setup=replace(FRANCE.setup, omit=own_ids)) == expected


def test_neutrals_that_share_a_land_without_the_key_for_it():
    nations = tuple(replace(nation, lands="BN") if nation.id == "dutch" else nation for nation in FRANCE.nations)
    without_key = replace(FRANCE.special, shared_lands=False)
    assert warnings(nations=nations) == warnings(special=without_key) == []
    assert warnings(nations=nations, special=without_key) == [
        "two neutrals share a land, so the wrong hexes will be closed"
    ]
