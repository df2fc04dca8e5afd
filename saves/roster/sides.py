"""Reads an answer to "Which side?"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import SideInfo
from maproom.core.engine.user_text import quoted
from maproom.saves.roster import lexicon
from maproom.saves.roster.sheet import SheetError, words

_LIST = re.compile(r"[,;/&+|\n]|\b(or|and|ou|et|oder|und|of|en|o|y)\b", re.IGNORECASE)


class _Answer(NamedTuple):
    sides: frozenset[Side]
    indifferent: bool
    negated: bool
    """As in "not German" and "anything but German"."""
    chatty: bool
    """Has words that say nothing about sides."""


class Sides:
    def __init__(self, sides: Sequence[SideInfo]) -> None:
        self._advice = "write " + series([*(side.name for side in sides), "either"], "or")
        self._phrases: dict[tuple[str, ...], set[Side]] = defaultdict(set)
        for phrase in lexicon.NO_PREFERENCE:
            self._phrases[_singular(words(phrase))] = set()
        for side in sides:
            for phrase in (side.id, side.name, side.people, *side.aliases):
                self._phrases[_singular(words(phrase))].add(side.id)
        self._longest = max(map(len, self._phrases))
        self._answers: dict[str, _Answer] = {}

    def read(self, cell: str) -> Side | None:
        """None for no preference."""
        answer = self._answer(cell)
        if answer.negated or not (answer.sides or answer.indifferent or is_nothing(cell)):
            raise SheetError(f"{quoted(cell)} is not a side: {self._advice}")
        if len(answer.sides) == 1:
            return next(iter(answer.sides))
        if answer.sides and not answer.indifferent and (answer.chatty or not _LIST.search(cell)):
            raise SheetError(f"{quoted(cell)} could mean more than one side: {self._advice}")
        return None

    def is_mentioned(self, cell: str) -> bool:
        return bool(self._answer(cell).sides)

    def is_answer(self, cell: str) -> bool:
        """Whether the cell is about sides and nothing else, unlike "Dawn French"."""
        answer = self._answer(cell)
        return (bool(answer.sides) or answer.indifferent) and not answer.chatty

    def _answer(self, cell: str) -> _Answer:
        if cell not in self._answers:
            self._answers[cell] = self._parse(words(cell))
        return self._answers[cell]

    def _parse(self, said: tuple[str, ...]) -> _Answer:
        stems = _singular(said)
        sides: set[Side] = set()
        others: set[str] = set()
        indifferent = negated = False
        start = 0
        while start < len(said):
            # The longest phrase first, since "East German" and "German" may be enemies.
            ends = range(min(len(said), start + self._longest), start, -1)
            end = next((end for end in ends if stems[start:end] in self._phrases), None)
            if end is None:
                others.add(said[start])
            elif named := self._phrases[stems[start:end]]:
                sides |= named
                negated |= bool(others & lexicon.NEGATION) or said[max(0, start - 1) : start] == ("but",)
            else:
                indifferent = True
            start = end or start + 1
        return _Answer(frozenset(sides), indifferent, negated, bool(others - lexicon.COURTESY - lexicon.NEGATION))


def is_nothing(cell: str) -> bool:
    """Whether the cell is a way of leaving it blank."""
    return not cell.strip("-–—?./ ") or " ".join(words(cell)) in lexicon.NOTHING


def _singular(said: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(re.sub("(?<=...)s$", "", re.sub("(?<=..)ies$", "y", word)) for word in said)
