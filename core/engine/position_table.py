"""A state as the `position` table of a scenario, from which its matches start."""

from typing import Any

import msgspec
from msgspec import Struct

NOTHING = "-"
"""Stands for None, which TOML lacks. No id can be written so."""


def to_table(state: Struct) -> dict[str, Any]:
    table: dict[str, Any] = _swapped(msgspec.to_builtins(state, str_keys=True, order="deterministic"), None, NOTHING)
    return table


def from_table(table: dict[str, Any]) -> Any:
    """The data to convert to a state."""
    return _swapped(table, NOTHING, None)


def _swapped(value: Any, old: str | None, new: str | None) -> Any:
    """Nested data, with every `old` in it replaced by `new`."""
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(item, old, new) for item in value]
    return new if value == old else value
