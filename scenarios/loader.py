"""Finds, reads and writes scenarios."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable, quoted
from maproom.core.registry import definition_for
from maproom.scenarios.checker import Draft, check_data, check_text
from maproom.scenarios.parts import DATA, merge_includes
from maproom.scenarios.textfile import MIB, UnreadableFile, read_text

SIZE_LIMIT = 1 * MIB
DEFAULT = "blitzkrieg-france"

_LISTED_FIRST = (DEFAULT, "red-thunder", "red-storm", "cataclysm", "no-retreat-dunkirk", "no-retreat-warsaw")
"""Menus offer these first: the scenario to start each game with."""

_FAULT_LENGTH_LIMIT = 300


class ScenarioError(MaproomError):
    """A scenario that can't be used. The message gives its first fault, and `faults` has a line for each."""

    def __init__(self, source: str, faults: Sequence[str]) -> None:
        self.faults = [printable(fault)[:_FAULT_LENGTH_LIMIT] for fault in faults]
        message = f"can't use {printable(source)}: {self.faults[0]}"
        if len(faults) > 1:
            message += f" (and {len(faults) - 1} more)"
        super().__init__(message)


def builtin_ids() -> list[str]:
    """Returns the ids of the scenarios that come with Maproom, in the order that menus offer them."""
    file_names = (entry.name for entry in DATA.iterdir())
    ids = sorted(name.removesuffix(".toml") for name in file_names if name.endswith(".toml"))
    others = [scenario_id for scenario_id in ids if scenario_id not in _LISTED_FIRST]
    return [*_LISTED_FIRST, *others]


def builtins() -> dict[str, Scenario]:
    """Returns every scenario that comes with Maproom, by id. The first call is slow, as it imports every game."""
    return {scenario_id: load_builtin(scenario_id) for scenario_id in builtin_ids()}


@cache
def load_builtin(scenario_id: str) -> Scenario:
    """Returns a scenario that comes with Maproom. Raises MaproomError if none has that id."""
    if scenario_id not in builtin_ids():
        raise MaproomError(f"there is no scenario {quoted(scenario_id)}: choose {series(builtin_ids(), 'or')}")
    # Tests check these, so that each start needn't.
    data = merge_includes(tomllib.loads(DATA.joinpath(f"{scenario_id}.toml").read_text("utf-8")))
    return msgspec.convert(data, definition_for(data["game"]).scenario_type)


def load_aid(name: str) -> Scenario:
    """Returns a built-in scenario that menus don't list: a guided start, or a companion to a boxed game."""
    return _valid_scenario(check_text(f'include = ["aids/{name}"]'), name)


def load_file(path: Path) -> Scenario:
    """Returns the scenario in a TOML file. Raises ScenarioError if it can't be read or has any fault."""
    return _valid_scenario(read_draft(path), str(path))


def read_draft(path: Path) -> Draft:
    """Reads a scenario file, faults and all. Raises ScenarioError only if it is too broken to be checked."""
    try:
        return check_text(read_text(path, SIZE_LIMIT))
    except UnreadableFile as error:
        raise ScenarioError(str(path), [str(error)]) from None


def from_data(data: dict[str, Any], source: str) -> Scenario:
    """Returns the scenario in tables such as a save holds. Raises ScenarioError, naming `source`, for any fault."""
    try:
        return _valid_scenario(check_data(data), source)
    except UnreadableFile as error:
        raise ScenarioError(source, [str(error)]) from None


def to_data(scenario: Scenario) -> dict[str, Any]:
    """Returns a scenario as plain tables, which `from_data` reads back."""
    data: dict[str, Any] = msgspec.to_builtins(scenario)
    return data


def to_toml(scenario: Scenario) -> str:
    """Returns the text of a scenario file that stands alone, with no `include`."""
    import tomli_w  # imported here to keep start-up quick

    return tomli_w.dumps({"version": scenario.version, **to_data(scenario)}, multiline_strings=True)


def _valid_scenario(draft: Draft, source: str) -> Scenario:
    if draft.faults or draft.scenario is None:
        raise ScenarioError(source, draft.describe_faults(draft.faults))
    return draft.scenario
