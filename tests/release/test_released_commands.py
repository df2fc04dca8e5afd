"""Every command line of release e44ac9d is still accepted, and `--json` keeps its keys. Additions are allowed."""

import json

import pytest

from support import release
from support.release import assert_kept

COMMANDS = release.stored_json("commands.json")
JSON_OUTPUTS = release.stored_json("json-outputs.json")
SAMPLE_VALUES = {"str": "word", "int": "3", "float": "1.5"}
HELP_FLAGS = ("-h", "--help")
NEED_A_SUB_COMMAND = ("maproom member", "maproom scenario")


@pytest.fixture(scope="module")
def present_commands():
    return release.describe_commands()


def sample_values(argument):
    return argument["choices"] or [SAMPLE_VALUES[argument["type"]]]


def sample_lines(command):
    """The shortest line, the line with every positional, and a line for each value of each flag."""
    words = command.split()[1:]
    positionals = COMMANDS[command]["positionals"]
    shortest = words + [sample_values(each)[0] for each in positionals if each["required"]]
    yield shortest
    yield words + [sample_values(each)[-1] for each in positionals]
    for flag, argument in COMMANDS[command]["flags"].items():
        if argument["nargs"] != 0:
            yield from ([*shortest, flag, value] for value in sample_values(argument))
        elif flag not in HELP_FLAGS:
            yield [*shortest, flag]


def assert_argument_kept(name, released, present):
    assert (present["nargs"], present["repeats"]) == (released["nargs"], released["repeats"]), name
    assert released["required"] or not present["required"], name
    if released["default"] is not None:
        assert present["default"] == released["default"], name
    if present["choices"] is not None:
        assert released["choices"] is not None, name
        assert set(released["choices"]) <= set(present["choices"]), name


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_its_arguments_with_their_choices_and_defaults(command, present_commands):
    released, present = COMMANDS[command], present_commands[command]
    for flag, argument in released["flags"].items():
        assert_argument_kept(flag, argument, present["flags"][flag])
    for index, argument in enumerate(released["positionals"]):
        assert_argument_kept(f"positional {index + 1}", argument, present["positionals"][index])


def test_every_released_command_line_is_accepted():
    complete = (command for command in COMMANDS if command not in NEED_A_SUB_COMMAND)
    release.parse_command_lines(line for command in complete for line in sample_lines(command))


def key_paths(value, place=""):
    """The path of every key at every depth. The items of a list share one path."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{place}/{key}"
            yield from key_paths(item, f"{place}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{place}/[]")


@pytest.fixture
def json_output(maproom, tmp_path, monkeypatch):
    release.copy_file("sign-up.csv", tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(line):
        code, output, errors = maproom(*line.split())
        assert (code, errors) == (0, "")
        return json.loads(output)

    return run


@pytest.mark.parametrize("line", [line for line in JSON_OUTPUTS if line.startswith(("odds", "roster"))])
def test_odds_and_rosters_keep_their_keys_and_values(line, json_output):
    assert_kept(JSON_OUTPUTS[line], json_output(line))


def test_the_list_of_scenarios_keeps_each_entry(json_output):
    line = "scenario list --json"
    released = {entry["id"]: entry for entry in JSON_OUTPUTS[line]}
    assert_kept(released, {entry["id"]: entry for entry in json_output(line)})


def test_a_simulation_keeps_its_keys(json_output):
    """Its figures depend on the computer players, which may change."""
    (line,) = (line for line in JSON_OUTPUTS if line.startswith("simulate"))
    assert set(key_paths(JSON_OUTPUTS[line])) <= set(key_paths(json_output(line)))
