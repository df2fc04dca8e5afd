"""Reads an answer to "Which side?"."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import SideInfo
from maproom.core.engine.user_text import quoted
from maproom.saves.roster.rows import SheetError
from maproom.saves.roster.vocabulary import CONJUNCTION, COURTESY, NEGATION, NO_PREFERENCE, is_nothing, words

_LIST_PUNCTUATION = re.compile(r"[,;/&+|\n]")


class _Answer(NamedTuple):
    sides: set[Side | None]
    """Those that it names. None stands for "either"."""
    is_negated: bool
    has_other_words: bool


class Sides:
    def __init__(self, sides: Sequence[SideInfo], meanings: Mapping[str, Side | None]) -> None:
        """`meanings` are the organiser's own, and overrule the scenario's."""
        self._advice = "write " + series([*(side.name for side in sides), "either"], "or")
        self._meanings = meanings
        self._phrases: dict[str, set[Side | None]] = {_stem(words(phrase)): {None} for phrase in NO_PREFERENCE}
        for side in sides:
            for phrase in (side.id, side.name, side.people, *side.aliases):
                self._phrases.setdefault(_stem(words(phrase)), set()).add(side.id)
        for phrase, meaning in meanings.items():
            self._phrases[_stem(words(phrase))] = {meaning}
        # The longest phrase is tried first, since "East German" and "German" may be enemies.
        longest_first = sorted(filter(None, self._phrases), key=len, reverse=True)
        self._any_phrase = re.compile(rf"\b({'|'.join(longest_first)})\b")
        self._answer = cache(self._parse)

    def read(self, cell: str) -> Side | None:
        """Returns the side that a cell asks for, or None for either. Raises SheetError if that is not clear."""
        if cell in self._meanings:
            return self._meanings[cell]
        answer = self._answer(cell)
        if answer.is_negated or not (answer.sides or is_nothing(cell)):
            raise SheetError(f"{quoted(cell)} is not a side: {self._advice}")
        named = answer.sides - {None}
        if len(named) == 1:
            return named.pop()
        is_list = _LIST_PUNCTUATION.search(cell) or CONJUNCTION.intersection(words(cell))
        if named and None not in answer.sides and (answer.has_other_words or not is_list):
            raise SheetError(f"{quoted(cell)} could mean more than one side: {self._advice}")
        return None

    def is_mentioned(self, cell: str) -> bool:
        return any(self._answer(cell).sides)

    def is_answer(self, cell: str) -> bool:
        """Whether the cell is about sides and nothing else, unlike "Dawn French"."""
        answer = self._answer(cell)
        return bool(answer.sides) and not answer.has_other_words

    def _parse(self, cell: str) -> _Answer:
        said = words(cell)
        sides: set[Side | None] = set()
        is_negated = False
        other_words: list[str] = []
        place = 0
        for number, piece in enumerate(self._any_phrase.split(_stem(said))):  # phrases are the odd-numbered pieces
            length = len(piece.split())
            if number % 2 == 0:
                other_words += said[place : place + length]
            else:
                sides |= self._phrases[piece]
                follows_negation = NEGATION.intersection(other_words) or said[place - 1 : place] == ("but",)
                is_negated |= any(self._phrases[piece]) and bool(follows_negation)
            place += length
        return _Answer(sides, is_negated, bool(set(other_words) - COURTESY - CONJUNCTION - NEGATION))


def _stem(said: Sequence[str]) -> str:
    """Joins words in the singular, so that "Allies" is "ally"."""
    return re.sub(r"(?<=\w{3})s\b", "", re.sub(r"(?<=\w\w)ies\b", "y", " ".join(said)))
