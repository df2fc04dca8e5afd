"""Finds, reads and writes scenarios."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import Scenario
from maproom.core.engine.user_text import printable, quoted
from maproom.scenarios.checker import Draft, check_data, check_text
from maproom.scenarios.textfile import UnreadableFile, read_text

SIZE_LIMIT = 2**20
DEFAULT = "blitzkrieg-france"

_LEADING = (DEFAULT, "red-thunder", "red-storm", "cataclysm", "no-retreat-dunkirk", "no-retreat-warsaw")
"""Menus offer these first: the scenario to start each game with."""


class ScenarioError(MaproomError):
    def __init__(self, source: str, faults: Sequence[str]) -> None:
        self.faults = [printable(fault)[:300] for fault in faults]
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        super().__init__(f"can't use {printable(source)}: {self.faults[0]}{more}")


def builtin_ids() -> list[str]:
    names = (entry.name for entry in files("maproom.scenarios.data").iterdir())
    found = sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    return [*_LEADING, *(each for each in found if each not in _LEADING)]


def builtins() -> dict[str, Scenario]:
    return {each: load_builtin(each) for each in builtin_ids()}


@cache
def load_builtin(scenario_id: str) -> Scenario:
    if scenario_id not in builtin_ids():
        raise MaproomError(f"there is no scenario {quoted(scenario_id)}: choose {series(builtin_ids(), 'or')}")
    text = files("maproom.scenarios.data").joinpath(f"{scenario_id}.toml").read_text("utf-8")
    return _sound(check_text(text), scenario_id)


def load_aid(name: str) -> Scenario:
    """One that is not among the games to choose from: the guided game, or a companion to a boxed one."""
    return _sound(check_text(f'include = ["aids/{name}"]'), name)


def load_file(path: Path) -> Scenario:
    return _sound(read_draft(path), str(path))


def read_draft(path: Path) -> Draft:
    try:
        return check_text(read_text(path, SIZE_LIMIT))
    except UnreadableFile as error:
        raise ScenarioError(str(path), [str(error)]) from None


def from_data(data: dict[str, Any], source: str) -> Scenario:
    """Checks the tables that a save holds."""
    try:
        return _sound(check_data(data), source)
    except UnreadableFile as error:
        raise ScenarioError(source, [str(error)]) from None


def to_data(scenario: Scenario) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(scenario)
    return data


def to_toml(scenario: Scenario) -> str:
    import tomli_w

    return tomli_w.dumps({"version": scenario.version, **to_data(scenario)}, multiline_strings=True)


def _sound(draft: Draft, source: str) -> Scenario:
    if draft.faults or draft.scenario is None:
        raise ScenarioError(source, draft.told(draft.faults))
    return draft.scenario
