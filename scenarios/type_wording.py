"""Describes values and types in words that the author of a TOML file would know."""

from typing import Any

from msgspec import inspect

from maproom.core.engine.english import counted, series
from maproom.core.engine.user_text import quoted

_VALUE_LENGTH_LIMIT = 40


def describe_value(value: Any) -> str:
    """Returns a phrase for a value that was found: "the text 'five'", "a list of 3 items", "true"."""
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, list | tuple):
        return f"a list of {counted(len(value), 'item')}"
    if isinstance(value, dict):
        return "a table"
    if value is None:
        return "nothing"
    return str(value).lower()[:_VALUE_LENGTH_LIMIT]


def describe_type(info: inspect.Type) -> str:
    """Returns a phrase for what should be written: "a whole number from 1 to 50"."""
    match info:
        case inspect.IntType():
            most = info.le if info.lt is None else info.lt - 1
            return f"a whole number{_range_suffix(info.ge, most)}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(pattern=None):
            return f"text in quotes{_length_suffix(info.min_length, info.max_length)}"
        case inspect.StrType(max_length=1):
            return "one ASCII character, in quotes"
        case inspect.StrType():
            return f"an id in quotes, of up to {info.max_length} letters, digits, - and _"
        case inspect.LiteralType():
            return series((f'"{choice}"' for choice in literal_choices(info)), "or")
        case inspect.UnionType():
            return ", or ".join(describe_type(member) for member in info.types)
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} in [ ]"
        case inspect.CollectionType():
            return f"a list in [ ]{_length_suffix(info.min_length, info.max_length)}"
        case inspect.StructType():
            required_keys = series(field.encode_name for field in info.fields if field.required)
            return f"a table with {required_keys or 'keys'}"
        case inspect.DictType():
            return "a table"
    return "another kind of value"


def literal_choices(info: inspect.LiteralType) -> list[str]:
    """Returns the values that a Literal allows, as text."""
    return [str(value) for value in info.values]


def _length_suffix(least: int | None, most: int | None) -> str:
    if least is None and most is None:
        return ""
    return f", of a length{_range_suffix(least, most)}"


def _range_suffix(least: int | None, most: int | None) -> str:
    if least is None and most is None:
        return ""
    if most is None:
        return f" from {least} up"
    if least is None:
        return f" up to {most}"
    if least == most:
        return f" of {most}"
    return f" from {least} to {most}"
