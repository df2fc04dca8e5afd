"""The Python names of release e44ac9d can be imported and called as they were. Additions are allowed."""

import inspect
import pickle
import pkgutil

import pytest

from maproom.tui import api
from support import release
from support.release import assert_kept

RELEASED = release.stored_json("scripting.json")


def test_every_name_property_and_scenario_is_still_offered():
    assert set(RELEASED["names"]) <= set(api.__all__) & set(dir(api))
    assert set(RELEASED["properties"]) <= set(dir(api.Game.new("red-thunder", seed=1)))
    assert set(RELEASED["scenarios"]) <= set(api.scenarios())


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_a_function_takes_its_released_arguments(name):
    released = RELEASED["signatures"][name]
    signature = inspect.signature(pkgutil.resolve_name(name))
    names = [parameter["name"] for parameter in released]
    positional = [parameter["name"] for parameter in released if parameter["kind"] != "KEYWORD_ONLY"]
    defaults = {parameter["name"]: parameter["default"] for parameter in released if "default" in parameter}
    required = [each for each in names if each not in defaults]

    # Binding raises TypeError if the call would be refused.
    signature.bind(**dict.fromkeys(names))
    signature.bind(**dict.fromkeys(required))
    assert signature.bind(*positional).arguments == {each: each for each in positional}
    assert {each: signature.parameters[each].default for each in defaults} == defaults


def test_a_refusal_is_caught_as_a_maproom_error():
    with pytest.raises(api.MaproomError):
        api.Game.new("no-such-scenario")


def test_a_result_has_its_winner_level_and_score(tmp_path):
    result = api.Game.load(release.copy_file("saves/finished.json", tmp_path)).result
    expected = release.stored_json("saves/finished.expected.json")["game"]["result"]
    assert isinstance(result, api.Result)
    assert {"winner": result.winner, "level": result.level, "score": result.score} == expected


def test_a_pickled_game_opens():
    game = pickle.loads(release.stored_bytes("game.pickle"))
    expected = release.stored_json("saves/red-thunder.expected.json")
    assert game.moves == expected["game"]["legal_moves"]
    assert_kept(expected["views"][release.SPECTATOR], game.view())
