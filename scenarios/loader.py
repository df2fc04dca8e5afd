"""Finds, reads and checks scenarios."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from maproom.core.errors import MaproomError
from maproom.core.games import kit_for
from maproom.core.scenario import Scenario
from maproom.core.words import printable, quoted, series
from maproom.scenarios.textfile import NESTING_LIMIT, UnreadableFile, read_text

SIZE_LIMIT = 2**20
DEFAULT = "blitzkrieg-france"

# The TOML parser's time grows with the square of a key's length.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{NESTING_LIMIT}}}""")
_MULTILINE = frozenset({"about", "briefing", "grid", "notes"})


class ScenarioError(MaproomError):
    def __init__(self, source: str, faults: Sequence[str]) -> None:
        self.faults = [printable(fault)[:200] for fault in faults]
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        super().__init__(f"can't use {printable(source)}: {self.faults[0]}{more}")


def builtin_ids() -> list[str]:
    names = (entry.name for entry in files("maproom.scenarios.data").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def builtins() -> dict[str, Scenario]:
    return {each: load_builtin(each) for each in builtin_ids()}


@cache
def load_builtin(scenario_id: str) -> Scenario:
    if scenario_id not in builtin_ids():
        raise MaproomError(f"there is no scenario {quoted(scenario_id)}: choose {series(builtin_ids(), 'or')}")
    text = files("maproom.scenarios.data").joinpath(f"{scenario_id}.toml").read_text("utf-8")
    return _parse(text, scenario_id)


def load_file(path: Path) -> Scenario:
    try:
        return _parse(read_text(path, SIZE_LIMIT), str(path))
    except UnreadableFile as error:
        raise ScenarioError(str(path), [str(error)]) from None


def from_data(data: dict[str, Any], source: str) -> Scenario:
    """Checks a scenario's tables, whether they come from TOML or from a save."""
    game = data.get("game")
    if not isinstance(game, str):
        raise ScenarioError(source, ["it is not a Maproom scenario: it names no game"])
    try:
        scenario = msgspec.convert(data, kit_for(game).scenario_type)
    except (MaproomError, msgspec.ValidationError) as error:
        raise ScenarioError(source, [str(error).replace("`$.", "`")]) from None
    if faults := [*_hidden_characters(data, ""), *scenario.faults()]:
        raise ScenarioError(source, faults)
    return scenario


def to_data(scenario: Scenario) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(scenario)
    return data


def to_toml(scenario: Scenario) -> str:
    import tomli_w

    return tomli_w.dumps(to_data(scenario), multiline_strings=True)


def _parse(text: str, source: str) -> Scenario:
    too_deep = ScenarioError(source, [f"it is nested more than {NESTING_LIMIT} deep"])
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise ScenarioError(source, [f"it is not valid TOML: {error}"]) from None
    return from_data(data, source)


def _hidden_characters(value: Any, key: str) -> Iterator[str]:
    """A scenario's text goes to the terminal, so it may hold nothing that a terminal obeys."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _hidden_characters(item, name)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _hidden_characters(item, key)
    elif isinstance(value, str):
        text = re.sub(r"[\n\t]", " ", value) if key in _MULTILINE else value
        if printable(text) != text:
            yield f"the {key} {quoted(value)} holds a control character"
