"""`include`: a scenario built on parts that come with Maproom, so that setups share their maps, forces and cards."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import suggestion
from maproom.scenarios.textfile import UnreadableFile

_MOST = 20


def assembled(data: dict[str, Any]) -> dict[str, Any]:
    """Later parts override earlier ones, and the file itself overrides them all."""
    names = data.get("include", [])
    if not isinstance(names, list) or len(names) > _MOST or not all(isinstance(name, str) for name in names):
        raise UnreadableFile(f'its include must be a list of up to {_MOST} names, such as ["red-thunder"]')
    whole: dict[str, Any] = {}
    for part in (*map(_part, names), {key: value for key, value in data.items() if key != "include"}):
        whole = _merged(whole, part)
    return whole


def _merged(old: Any, new: Any) -> Any:
    """Tables merge by key, and lists of tables by id. Anything else is replaced."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if _has_ids(old) and _has_ids(new):
        changes = {item["id"]: item for item in new}
        if twice := next((item["id"] for item in new if changes[item["id"]] is not item), None):
            raise UnreadableFile(f"it gives the id {quoted(twice)} twice in one list; join the two")
        kept = [_merged(item, changes.get(item["id"], {})) for item in old]
        known = {item["id"] for item in old}
        return kept + [item for item in new if item["id"] not in known]
    return new


def _has_ids(value: Any) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(x, dict) and isinstance(x.get("id"), str) for x in value)
    )


@cache
def _part(name: str) -> dict[str, Any]:
    data = files("maproom.scenarios.data")
    shelves = {"": data, **{f"{each.name}/": each for each in data.iterdir() if each.is_dir()}}
    known = {
        shelf + each.name.removesuffix(".toml"): each
        for shelf in shelves
        for each in shelves[shelf].iterdir()
        if each.name.endswith(".toml")
    }
    if name not in known:
        raise UnreadableFile(
            f"it includes {quoted(name)}, which is not one of Maproom's files; {suggestion(name, sorted(known))}"
        )
    return assembled(tomllib.loads(known[name].read_text("utf-8")))
