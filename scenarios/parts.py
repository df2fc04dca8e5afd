"""`include`: a scenario built on parts that come with Maproom, so that setups share their maps, forces and cards."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import suggestion
from maproom.scenarios.textfile import UnreadableFile

_INCLUDE_LIMIT = 20

DATA = Path(__file__).with_name("data")
"""The folder of the files that come with Maproom. importlib.resources would add 6 ms to every start."""

_EARLIER = "earlier"
"""The folder of DATA that keeps, as they were released, the parts whose changes could put a user's file at fault."""

_ONLY_DIFFERENCES = "only_differences"
"""The key by which an earlier part says that it is today's, but for what it lists."""

Table = dict[str, Any]


def merge_includes(data: Table, *, earlier: bool = False) -> Table:
    """Returns a scenario's tables, merged with those of the parts that it includes.

    Each part overrides those before it, and the file itself overrides them all. With `earlier`, a part is taken as it
    was released, if that form is kept. Raises UnreadableFile if `include` is not a list of known parts, or if a list
    that is being merged repeats an id.
    """
    names = data.get("include", [])
    if not _is_list_of_names(names):
        raise UnreadableFile(f'its include must be a list of up to {_INCLUDE_LIMIT} names, such as ["red-thunder"]')
    parts = [_load_part(name, earlier=earlier) for name in names]
    own_tables = {key: value for key, value in data.items() if key != "include"}
    whole: Table = {}
    for part in [*parts, own_tables]:
        whole = _merge(whole, part)
    return whole


def _is_list_of_names(value: Any) -> bool:
    return isinstance(value, list) and len(value) <= _INCLUDE_LIMIT and all(isinstance(name, str) for name in value)


def _merge(old: Any, new: Any) -> Any:
    """Tables merge by key, and lists of tables by id. Anything else is replaced. Neither argument is changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merge(old.get(key), value) for key, value in new.items()}
    if _is_list_with_ids(old) and _is_list_with_ids(new):
        return _merge_by_id(old, new)
    return new


def _is_list_with_ids(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, dict) and isinstance(item.get("id"), str) for item in value)


def _merge_by_id(old: list[Table], new: list[Table]) -> list[Table]:
    """The old items keep their order, and those with new ids follow."""
    new_by_id = {item["id"]: item for item in new}
    repeated_id = next((item["id"] for item in new if new_by_id[item["id"]] is not item), None)
    if repeated_id:
        raise UnreadableFile(f"it gives the id {quoted(repeated_id)} twice in one list; join the two")
    old_ids = {item["id"] for item in old}
    updated = [_merge(item, new_by_id.get(item["id"], {})) for item in old]
    added = [item for item in new if item["id"] not in old_ids]
    return updated + added


@cache
def _load_part(name: str, *, earlier: bool) -> Table:
    if name not in _part_names():
        advice = suggestion(name, _part_names())
        raise UnreadableFile(f"it includes {quoted(name)}, which is not one of Maproom's files; {advice}")
    tables = _read(DATA / f"{name}.toml")
    earlier_path = DATA / _EARLIER / f"{name}.toml"
    if earlier and earlier_path.exists():
        released = _read(earlier_path)
        has_only_differences = released.pop(_ONLY_DIFFERENCES, False)
        tables = _merge(tables, released) if has_only_differences else released
    return merge_includes(tables, earlier=earlier)


def _read(path: Path) -> Table:
    return tomllib.loads(path.read_text("utf-8"))


@cache
def _part_names() -> list[str]:
    """Returns the names of the files that may be included: "red-thunder", "cataclysm/map"."""
    names = []
    for folder, _, files in os.walk(DATA):
        prefix = Path(folder).relative_to(DATA).parts
        if _EARLIER in prefix:
            continue
        names += ["/".join([*prefix, file.removesuffix(".toml")]) for file in files if file.endswith(".toml")]
    return sorted(names)
