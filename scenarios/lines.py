"""Finds the line of each key and item in valid TOML, which the parser doesn't tell."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator

from maproom.core.engine.validation import KeyPath

_TOKEN = re.compile(
    "|".join(
        (
            r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}',
            r"'''.*?'{3,5}",
            r'"(?:[^"\\]++|\\.)*+"',
            r"'[^']*+'",
            r"#[^\n]*+",
            r"[\[\]{},=\n]",
            r"""[^\[\]{},=#"'\s][^\[\]{},=#"'\n]*+""",
        )
    ),
    re.DOTALL,
)


class Lines:
    def __init__(self, text: str) -> None:
        self._tokens = deque(_tokens(text))
        self._lines: dict[KeyPath, int] = {}
        self._tables: Counter[KeyPath] = Counter()  # so far, in each array of tables
        table: KeyPath = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            else:
                self._value(self._key(table, "="))

    def of(self, place: KeyPath) -> int | None:
        """For a key that is missing, the line of its table."""
        return next((self._lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in self._lines), None)

    def _take(self, token: str) -> bool:
        return self._tokens[0][0] == token and bool(self._tokens.popleft())

    def _header(self) -> KeyPath:
        line = self._tokens[0][1]
        if not self._take("["):
            return self._key((), "]")
        array = self._key((), "]")
        self._take("]")
        table = (*array, self._tables[array])
        self._tables[array] += 1
        self._lines[table] = line
        return table

    def _key(self, place: KeyPath, end: str) -> KeyPath:
        line, text = self._tokens[0][1], ""
        while not self._take(end):
            text += self._tokens.popleft()[0]
        nest = tomllib.loads(f"{text} = 0")
        while nest:
            ((key, nest),) = nest.items()
            place = (*place, key)
            self._lines.setdefault(place, line)
            if nest and place in self._tables:
                place = (*place, self._tables[place] - 1)
        return place

    def _value(self, place: KeyPath) -> None:
        token, line = self._tokens.popleft()
        self._lines.setdefault(place, line)
        if token in ("[", "{"):
            index = 0
            while not self._take("]" if token == "[" else "}"):
                self._value((*place, index) if token == "[" else self._key(place, "="))
                self._take(",")
                index += 1
        elif "\n" in token:  # a grid, whose items are its rows
            rows = (number for number, row in enumerate(token[3:-3].split("\n"), line) if row.strip())
            self._lines.update(((*place, index), number) for index, number in enumerate(rows))


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] not in "#\n":
            yield token, line
        line += token.count("\n")
