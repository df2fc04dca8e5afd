"""Finds the line of each key and item in valid TOML, which the parser doesn't tell."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from maproom.core.engine.validation import KeyPath

_TOKEN = re.compile(
    "|".join(
        (
            r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}',  # a multi-line string
            r"'''.*?'{3,5}",  # a multi-line literal string
            r'"(?:[^"\\]++|\\.)*+"',  # a string
            r"'[^']*+'",  # a literal string
            r"#[^\n]*+",  # a comment
            r"[\[\]{},=\n]",  # punctuation, or the end of a line
            r"""[^\[\]{},=#"'\s][^\[\]{},=#"'\n]*+""",  # a bare key, number, date or boolean
        )
    ),
    re.DOTALL,
)
_TRIPLE_QUOTE_LENGTH = 3


class _Token(NamedTuple):
    text: str
    line: int


class LineFinder:
    """The line numbers of one TOML document, which must already have parsed without error."""

    def __init__(self, text: str) -> None:
        self._tokens = deque(_tokenize(text))
        self._lines: dict[KeyPath, int] = {}
        self._array_lengths: Counter[KeyPath] = Counter()
        """How many tables each [[array of tables]] has had so far."""
        table: KeyPath = ()
        while self._tokens:
            if self._accept("["):
                table = self._read_header()
            else:
                self._read_pair(table)

    def line_of(self, place: KeyPath) -> int | None:
        """Returns the line of a key or item, from 1. A missing one gets the line of the nearest table around it."""
        while place:
            if place in self._lines:
                return self._lines[place]
            place = place[:-1]
        return None

    def _accept(self, text: str) -> bool:
        """Consumes the next token if it is `text`, and returns whether it was."""
        if self._tokens[0].text != text:
            return False
        self._tokens.popleft()
        return True

    def _read_header(self) -> KeyPath:
        """Reads a [table] or [[table]] header from after its first bracket, and returns the table's place."""
        line = self._tokens[0].line
        if not self._accept("["):
            return self._read_key((), end="]")
        array = self._read_key((), end="]")
        self._accept("]")
        table = (*array, self._array_lengths[array])
        self._array_lengths[array] += 1
        self._lines[table] = line
        return table

    def _read_pair(self, table: KeyPath) -> None:
        """Reads `key = value`."""
        self._read_value(self._read_key(table, end="="))

    def _read_key(self, table: KeyPath, end: str) -> KeyPath:
        """Reads a key, which may be dotted, and the token that ends it. Returns the place that it names."""
        line = self._tokens[0].line
        dotted_key = ""
        while not self._accept(end):
            dotted_key += self._tokens.popleft().text
        *parents, last = _split_key(dotted_key)
        place = table
        for key in parents:
            place = (*place, key)
            self._lines.setdefault(place, line)
            if place in self._array_lengths:  # a key goes through an array of tables by way of its latest table
                place = (*place, self._array_lengths[place] - 1)
        place = (*place, last)
        self._lines.setdefault(place, line)
        return place

    def _read_value(self, place: KeyPath) -> None:
        token = self._tokens.popleft()
        self._lines.setdefault(place, token.line)
        if token.text == "[":
            self._read_array(place)
        elif token.text == "{":
            self._read_inline_table(place)
        elif "\n" in token.text:
            self._record_rows(place, token)

    def _read_array(self, place: KeyPath) -> None:
        index = 0
        while not self._accept("]"):
            self._read_value((*place, index))
            self._accept(",")
            index += 1

    def _read_inline_table(self, place: KeyPath) -> None:
        while not self._accept("}"):
            self._read_pair(place)
            self._accept(",")

    def _record_rows(self, place: KeyPath, string: _Token) -> None:
        """A multi-line string may be a map's grid, whose items are the rows that aren't blank."""
        rows = string.text[_TRIPLE_QUOTE_LENGTH:-_TRIPLE_QUOTE_LENGTH].split("\n")
        row_lines = [line for line, row in enumerate(rows, string.line) if row.strip()]
        for index, line in enumerate(row_lines):
            self._lines[(*place, index)] = line


def _tokenize(text: str) -> Iterator[_Token]:
    """Yields every token but comments and line ends."""
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith(("#", "\n")):
            yield _Token(token, line)
        line += token.count("\n")


def _split_key(dotted_key: str) -> list[str]:
    """Returns the parts of a key such as `a."b.c"`. The parser deals with the quotes and escapes."""
    keys = []
    value = tomllib.loads(f"{dotted_key} = 0")
    while isinstance(value, dict):
        key = next(iter(value))
        keys.append(key)
        value = value[key]
    return keys
