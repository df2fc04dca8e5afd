"""Checks data against a type and finds every value that doesn't fit, where msgspec stops at the first.

It also guesses what each such value was meant to be, so that the checks which need a whole scenario can still run.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Union, get_args, get_origin

import msgspec
from msgspec import Struct, inspect

from maproom.core.engine.user_text import quoted
from maproom.core.engine.validation import Fault, KeyPath, nearest, suggestion
from maproom.scenarios.type_wording import describe_type, describe_value, literal_choices

_NO_GUESS: Final = object()
"""Stands for a value that can't be guessed, and for any list or table that holds one."""

_type_info = cache(inspect.type_info)
_struct_fields = cache(msgspec.structs.fields)


class TypeChecker:
    """Converts plain data to a type as msgspec does, but collects faults instead of raising."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.tables: dict[KeyPath, Any] = {}
        """Each Struct that could be built, by its place, even if the whole could not."""

    def convert(self, value: Any, hint: Any, place: KeyPath = ()) -> Any:
        """Returns `value` as the type `hint`, with a guess for each part that doesn't fit. Records the faults."""
        if value is None and NoneType in get_args(hint):
            return None
        hint = _without_none(hint)
        info = _type_info(hint)
        parameters = _type_parameters(hint)
        match info, value:
            case inspect.StructType(), dict():
                return self._convert_struct(value, info.cls, place)
            case inspect.DictType(), dict():
                _, value_hint = parameters
                return self._convert_dict(value, value_hint, place)
            case inspect.TupleType(), list() | tuple() if len(value) == len(parameters):
                return self._convert_items(value, parameters, place)
            case inspect.CollectionType(), list() | tuple() if _allows_length(info, len(value)):
                return self._convert_items(value, [parameters[0] for _ in value], place)
        try:
            return msgspec.convert(value, hint)
        except msgspec.ValidationError:
            self.faults.append(Fault(place, f"it can't be {describe_value(value)}", _value_advice(value, info)))
            return _guess(value, hint)

    def _convert_dict(self, data: dict[str, Any], value_hint: Any, place: KeyPath) -> Any:
        items = {key: self.convert(value, value_hint, (*place, key)) for key, value in data.items()}
        return _NO_GUESS if _NO_GUESS in items.values() else items

    def _convert_items(self, values: Sequence[Any], hints: Sequence[Any], place: KeyPath) -> Any:
        items = tuple(self.convert(value, hints[index], (*place, index)) for index, value in enumerate(values))
        return _NO_GUESS if _NO_GUESS in items else items

    def _convert_struct(self, data: dict[str, Any], struct_type: type[Struct], place: KeyPath) -> Any:
        fields = {field.encode_name: field for field in _struct_fields(struct_type)}
        absent_keys = [key for key in fields if key not in data]
        arguments = {}
        for key, value in data.items():
            if key in fields:
                field = fields[key]
            else:
                meant_key = self._correct_key(key, absent_keys, place)
                if not meant_key:
                    continue
                absent_keys.remove(meant_key)
                field = fields[meant_key]
            arguments[field.name] = self.convert(value, field.type, (*place, key))
        for key in absent_keys:
            field = fields[key]
            if field.required:
                wanted = describe_type(_type_info(_without_none(field.type)))
                self.faults.append(Fault((*place, key), "it is missing", f"add it, as {wanted}"))
                arguments[field.name] = _guess(None, field.type)
        if _NO_GUESS in arguments.values():
            return _NO_GUESS
        self.tables[place] = struct_type(**arguments)
        return self.tables[place]

    def _correct_key(self, key: str, absent_keys: list[str], place: KeyPath) -> str | None:
        """Records the fault of an unknown key. Returns the absent key that it is a misspelling of, if any."""
        meant_key = nearest(key, absent_keys)
        advice = suggestion(key, absent_keys)
        if absent_keys and not meant_key:
            advice = f"remove it, or {advice}"
        self.faults.append(Fault((*place, key), f"there is no key {quoted(key)}", advice))
        return meant_key


def _without_none(hint: Any) -> Any:
    """Returns X for `X | None`, and any other hint as it is."""
    if get_origin(hint) not in (Union, UnionType):
        return hint
    members = [member for member in get_args(hint) if member is not NoneType]
    return members[0] if len(members) == 1 else hint


def _type_parameters(hint: Any) -> tuple[Any, ...]:
    """Returns (K, V) for `dict[K, V]`, and so on, whether or not the hint is Annotated."""
    if get_origin(hint) is Annotated:
        hint = get_args(hint)[0]
    return get_args(hint)


def _allows_length(info: inspect.CollectionType, length: int) -> bool:
    if info.min_length and length < info.min_length:
        return False
    return not info.max_length or length <= info.max_length


def _value_advice(value: Any, info: inspect.Type) -> str:
    if isinstance(value, str) and isinstance(info, inspect.LiteralType):
        return suggestion(value, literal_choices(info))
    return f"write {describe_type(info)}"


def _guess(value: Any, hint: Any) -> Any:
    """Returns a value of the type `hint` to stand in for one that isn't, or else _NO_GUESS."""
    with suppress(msgspec.ValidationError):
        return msgspec.convert(value, hint, strict=False)
    info = _type_info(hint)
    match info:
        case inspect.IntType():
            if info.le is not None:  # the upper limit is the least likely to set off other faults
                return info.le
            return info.ge or 0
        case inspect.BoolType():
            return False
        case inspect.StrType() if isinstance(value, str | int):
            return str(value)
        case inspect.StrType(pattern=None, min_length=1):  # a name, to which nothing refers
            return "?"
        case inspect.LiteralType():
            return nearest(str(value), literal_choices(info)) or info.values[-1]
    return _NO_GUESS
