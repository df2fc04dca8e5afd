"""Checks data against a type and finds every misfit, where msgspec stops at the first.

It also guesses what each misfit was meant to be, so that the checks which need a whole scenario can still run.
"""

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from maproom.core.engine.english import counted, series
from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import Fault, KeyPath, nearest, suggestion

LOST: Final = object()
"""In place of a value that is past guessing."""

_info = cache(inspect.type_info)
_fields = cache(msgspec.structs.fields)


class Fitting:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.tables: dict[KeyPath, Struct] = {}
        """Each that could be read, even if the whole could not."""

    def fit(self, value: Any, hint: Any, place: KeyPath = ()) -> Any:
        if value is None and NoneType in get_args(hint):
            return None
        hint = _required(hint)
        info = _info(hint)
        inner = get_args(get_args(hint)[0] if get_origin(hint) is Annotated else hint)
        match info, value:
            case inspect.StructType(), dict():
                return self._table(value, info.cls, place)
            case inspect.DictType(), dict():
                items = {key: self.fit(item, inner[1], (*place, key)) for key, item in value.items()}
                return LOST if LOST in items.values() else items
            case inspect.TupleType(), list() | tuple() if len(value) == len(inner):
                return self._list(value, inner, place)
            case inspect.CollectionType(), list() | tuple() if _has_room(info, len(value)):
                return self._list(value, inner[:1] * len(value), place)
        try:
            return msgspec.convert(value, hint)
        except msgspec.ValidationError:
            advice = suggestion(value, _words(info)) if isinstance(value, str) and _words(info) else _advice(info)
            self.faults.append(Fault(place, f"it can't be {_shown(value)}", advice))
            return _guess(value, hint)

    def _list(self, values: Any, hints: tuple[Any, ...], place: KeyPath) -> Any:
        items = tuple(self.fit(value, hints[index], (*place, index)) for index, value in enumerate(values))
        return LOST if LOST in items else items

    def _table(self, data: dict[str, Any], kind: type[Struct], place: KeyPath) -> Any:
        fields = {field.encode_name: field for field in _fields(kind)}
        absent, values = [key for key in fields if key not in data], {}
        for key, value in data.items():
            meant = key if key in fields else nearest(key, absent)
            if meant != key:
                advice = suggestion(key, absent) if meant or not absent else f"remove it, or {suggestion(key, absent)}"
                self.faults.append(Fault((*place, key), f"there is no key {quoted(key)}", advice))
            if meant:
                absent = [each for each in absent if each != meant]
                values[fields[meant].name] = self.fit(value, fields[meant].type, (*place, key))
        for key in absent:
            if (field := fields[key]).required:
                advice = f"add it, as {_wanted(_info(_required(field.type)))}"
                self.faults.append(Fault((*place, key), "it is missing", advice))
                values[field.name] = _guess(None, field.type)
        if LOST in values.values():
            return LOST
        self.tables[place] = kind(**values)
        return self.tables[place]


def _required(hint: Any) -> Any:
    kinds = [kind for kind in get_args(hint) if kind is not NoneType]
    return kinds[0] if get_origin(hint) in (Union, UnionType) and len(kinds) == 1 else hint


def _has_room(info: inspect.CollectionType, length: int) -> bool:
    return (info.min_length or 0) <= length <= (info.max_length or length)


def _words(info: inspect.Type) -> list[str]:
    return [str(value) for value in info.values] if isinstance(info, inspect.LiteralType) else []


def _guess(value: Any, hint: Any) -> Any:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value, hint, strict=False)
    match info := _info(hint):
        case inspect.IntType():  # the upper limit is the least likely to set off other faults
            return info.le if info.le is not None else info.ge or 0
        case inspect.BoolType():
            return False
        case inspect.StrType() if isinstance(value, str | int):
            return str(value)
        case inspect.StrType(pattern=None, min_length=1):  # a name, to which nothing refers
            return "?"
        case inspect.LiteralType():
            return nearest(str(value), _words(info)) or info.values[-1]
    return LOST


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | tuple):
        return f"a list of {counted(len(value), 'item')}"
    return "a table" if isinstance(value, dict) else "nothing" if value is None else str(value).lower()[:40]


def _advice(info: inspect.Type) -> str:
    return f"write {_wanted(info)}"


def _wanted(info: inspect.Type) -> str:
    match info:
        case inspect.IntType():
            return f"a whole number{_range(info.ge, info.le if info.lt is None else info.lt - 1)}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(pattern=None):
            length = _range(info.min_length, info.max_length)
            return "text in quotes" + f", of a length{length}" * bool(length)
        case inspect.StrType(max_length=1):
            return "one ASCII character, in quotes"
        case inspect.StrType():
            return f"an id in quotes, of up to {info.max_length} letters, digits, - and _"
        case inspect.LiteralType():
            return series((f'"{word}"' for word in _words(info)), "or")
        case inspect.UnionType():
            return ", or ".join(map(_wanted, info.types))
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} in [ ]"
        case inspect.CollectionType():
            length = _range(info.min_length, info.max_length)
            return "a list in [ ]" + f", of a length{length}" * bool(length)
        case inspect.StructType():
            return f"a table with {series(field.encode_name for field in info.fields if field.required) or 'keys'}"
    return "a table" if isinstance(info, inspect.DictType) else "another kind of value"


def _range(least: int | None, most: int | None) -> str:
    if most is None:
        return "" if least is None else f" from {least} up"
    return f" of {most}" if least == most else f" up to {most}" if least is None else f" from {least} to {most}"
