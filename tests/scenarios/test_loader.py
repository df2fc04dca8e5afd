from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.scenarios.lines import LineFinder
from maproom.scenarios.loader import ScenarioError
from support.conformance import conform
from support.games import ROOT, france
from support.mutation import mutations

SOURCE = (ROOT / "scenarios/data/blitzkrieg-france.toml").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return loader.load_file(path)

    return load


@pytest.mark.parametrize("scenario_id", loader.builtin_ids())
def test_an_exported_scenario_reads_back_the_same(scenario_id, load):
    scenario = loader.load_builtin(scenario_id)
    assert scenario.id == scenario_id and load(loader.to_toml(scenario)) == scenario


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding, newline):
    assert load(SOURCE.replace("\n", newline).encode(encoding)) == france().scenario


def test_a_corrected_number_changes_the_game(load):
    game = game_for(load(SOURCE.replace("vp = 100,", "vp = 150,")))
    assert game.view(game.start(), None).score["allied"] == 530


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("turns = 5", "turns = five", "not valid TOML.*line 10"),
        ("turns = 5", 'turns = "5"', "turns: it can't be the text '5'; write a whole number from 1 to 50"),
        ("room = 2", "rooms = 2", "planning.rooms: there is no key 'rooms'; did you mean room"),
        ('game = "blitzkrieg"', 'game = "chess"', "no game 'chess'"),
        ('start = "B2" }', 'start = "B9" }', "troops.XXVI.start: there is no area B9"),
        ('id = "XVI",', 'id = "xxvi",', "troop XXVI is listed 2 times"),
        ('start = "B2" }', 'start = "F4" }', "F4 starts with 3 german troops"),
        ("F8  F8  F8  F8  F8  F8  F9", "F8  F8  F8  F8  F8  F9", "grid row 20 has 27 cells.*add 1 cell"),
        ("F8  F8  F8  F8  F8  F8  F9", "F8  F8  F8  F8  F8  F88 F9", "paints F88"),
        ('start = "F5" },\n    { id = "2A"', 'start = "F5", special = true },\n    { id = "2A"', "must be an arrival"),
        ("lead = 100", "lead = 200", "greatest lead to the least"),
        ('name = "Paris"', 'name = "Paris\\u001b[2J"', "control character"),
        ("turns = 5", "turns = " + "[" * 5000, "nested"),
        ("turns = 5", "a." * 50_000 + "a = 1", "nested"),
        ("turns = 5", "turns = 5\n" + "#" * 2**20, "limit of 1 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(load, old, new, fault):
    with pytest.raises(ScenarioError, match=fault):
        load(SOURCE.replace(old, new, 1))


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


def test_all_faults_are_found_at_once_each_with_its_place_and_advice(load):
    slips = [
        ("turns = 5", "turns = 5.5", "turns: it can't be 5.5; write a whole number from 1 to 50"),
        ("cv = 3", "cv = 30", "troops.XXVI.cv: it can't be 30; write a whole number from 0 to 9"),
        ("points = 15", "pionts = 15", "troops.XXXXI.pionts: there is no key 'pionts'; did you mean points?"),
        ('"infantry"', '"foot"', "troops.XII.kind: it can't be the text 'foot'; write fortification, infantry or tank"),
        ('areas = ["F4"]', 'areas = ["F44"]', "arrivals[1].areas[1]: there is no area F44; did you mean F4?"),
        ('people = "Allies"', 'peple = "Allies"', "sides.allied.peple: there is no key 'peple'; did you mean people?"),
        ("[victory]\ncapture_vp", "[victory]\n#", "victory.capture_vp: it is missing; add it, as a whole number"),
        ("cost = 10", "cost = 0", "miniatures.fortifications.bunkers[3].cost: it can't be 0; write a whole number"),
        ("F8  F8  F9", "F8  F9", "map.grid[20]: grid row 20 has 27 cells, but others have 28; add 1 cell"),
    ]
    text = SOURCE
    for old, new, _ in slips:
        text = text.replace(old, new, 1)
    with pytest.raises(ScenarioError) as caught:
        load(text)
    for fault, (old, _, message) in zip(caught.value.faults, slips, strict=True):
        assert fault.startswith(f"line {line_of(old)}, {message}")


def test_a_line_is_found_however_the_toml_is_written():
    finder = LineFinder('a . "b=]" = \'#\' # [x]\n[[t]]\n[[t]]\nk = """\n"" \\"""\n"""\n[t.u]\nv = [\n[],\n{w.x = 1},]')
    places = [("a", "b=]"), ("t", 0, "k"), ("t", 1, "k"), ("t", 1, "u", "v", 1, "w", "x"), ("x",)]
    assert [finder.line_of(place) for place in places] == [1, 2, 4, 10, None]


@settings(max_examples=80)  # the stress benchmark plays many more, in every game
@given(mutations(loader.to_data(france().scenario)), st.integers(0, 9))
def test_any_scenario_that_passes_the_checker_can_be_played(data, seed):
    with suppress(ScenarioError):
        assert conform(game_for(loader.from_data(data, "mutant")), seed, lambda state, viewer: state).result


LESSON = '[[lessons]]\ntitle = "T"\ntext = "t"\n'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("version = 2\nnovelty = 1", "scenario format 2, and this Maproom reads up to 1"),
        ('troops = [{ id = "BEF", cv = 2 }, { id = "BEF", cv = 3 }]', "'BEF' twice"),
        (f'{LESSON}turn = 1\nverb = "atack"', "no verb atack.*attack"),
        (f'{LESSON}turn = 6\nverb = "attack"', "turn up to 5"),
        (f'{LESSON}step = "attack"', "no step attack"),
        (f"{LESSON}after = 1", "no verb to count"),
        (f'{LESSON}turn = 1\nverb = "attack"\nspaces = ["ZZ9"]', "no space ZZ9"),
    ],
)
def test_a_file_built_on_another_is_checked_too(tmp_path, text, fault):
    (tmp_path / "mine.toml").write_text(f'include = ["blitzkrieg-france"]\n{text}')
    with pytest.raises(loader.ScenarioError, match=fault):
        loader.load_file(tmp_path / "mine.toml")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_are_not_nesting_and_a_last_accent_is_not_a_cut(tmp_path, quote):
    text = f'include = ["red-thunder"]\nabout = {quote}{"Go. " * 40}{quote}\n# {"a." * 40} café'
    (tmp_path / "mine.toml").write_text(text, "cp1252")
    assert loader.load_file(tmp_path / "mine.toml").about == "Go. " * 40


@pytest.mark.parametrize("scenario_id", loader.builtin_ids())
def test_a_built_in_scenario_passes_every_check(scenario_id):
    assert loader.load_file(loader.DATA / f"{scenario_id}.toml") == loader.load_builtin(scenario_id)
