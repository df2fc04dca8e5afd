"""Reads an answer to "Which side?", and finds the nation in it."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import SideInfo
from maproom.core.engine.user_text import quoted
from maproom.saves.roster.rows import SheetError
from maproom.saves.roster.vocabulary import AND, COURTESY, NO_PREFERENCE, is_nothing, words


class Sides:
    def __init__(self, sides: Sequence[SideInfo], meanings: Mapping[str, Side | None]) -> None:
        """`meanings` are the organiser's own, and overrule the scenario's."""
        self._advice = "write " + series([*(side.name for side in sides), "either"], "or")
        self._meanings = meanings
        self._phrases: dict[str, set[Side | None]] = {_stem(words(phrase)): {None} for phrase in NO_PREFERENCE}
        self._nations: dict[str, str] = {}
        for side in sides:
            for nation, aliases in side.nations.items():
                for phrase in (nation, *aliases):
                    self._phrases.setdefault(_stem(words(phrase)), set()).add(side.id)
                    self._nations[_stem(words(phrase))] = nation
            for phrase in (side.name, side.people, *side.aliases):
                self._phrases.setdefault(_stem(words(phrase)), set()).add(side.id)
        for side in sides:  # a renamed side's id may be the other side's name, which comes first
            self._phrases.setdefault(_stem(words(side.id)), {side.id})
        for phrase, meaning in meanings.items():
            self._phrases[_stem(words(phrase))] = {meaning}
        # The longest phrase is tried first, since "East German" and "German" may be enemies.
        longest_first = sorted(filter(None, self._phrases), key=len, reverse=True)
        self._any_phrase = re.compile(rf"\b({'|'.join(longest_first)})\b")
        self._mentions = cache(self._find_mentions)

    def read(self, cell: str) -> Side | None:
        """Returns the side that a cell asks for, or None for either. Raises SheetError if that is not clear."""
        if cell in self._meanings:
            return self._meanings[cell]
        if is_nothing(cell) and not self._mentions(cell):
            return None
        starts_with_side = self._any_phrase.match(_stem(words(cell)))  # "German (SS)" does, and "not German" doesn't
        if not (starts_with_side or self.is_answer(cell)):
            raise SheetError(f"{quoted(cell)} is not a side: {self._advice}")
        if len(self._mentions(cell)) > 1:
            raise SheetError(f"{quoted(cell)} could mean more than one side: {self._advice}")
        return next(iter(self._mentions(cell)))

    def nation_in(self, cell: str) -> str | None:
        """Returns the scenario's name for the nation that a cell names, if it names just one."""
        phrases = self._any_phrase.findall(_stem(words(cell)))
        nations = {self._nations[phrase] for phrase in phrases if phrase in self._nations}
        return nations.pop() if len(nations) == 1 else None

    def is_nation(self, cell: str) -> bool:
        """Whether the cell names a nation and nothing else."""
        return self.is_answer(cell) and self.nation_in(cell) is not None

    def leading_nation(self, cell: str) -> str | None:
        """Returns the nation that a cell starts with: "British Rifle Company" has one, and "anti-British" none."""
        first_phrase = self._any_phrase.match(_stem(words(cell)))
        return self._nations.get(first_phrase[0]) if first_phrase else None

    def is_mentioned(self, cell: str) -> bool:
        return any(self._mentions(cell))

    def is_answer(self, cell: str) -> bool:
        """Whether the cell is about sides and nothing else, unlike "Dawn French"."""
        if not self._mentions(cell):
            return False
        other_words = self._any_phrase.sub("", _stem(words(cell))).split()
        return set(other_words) <= COURTESY | AND

    def _find_mentions(self, cell: str) -> set[Side | None]:
        """None stands for "either"."""
        return {side for phrase in self._any_phrase.findall(_stem(words(cell))) for side in self._phrases[phrase]}


def _stem(said: Sequence[str]) -> str:
    """Joins words in the singular, so that "Allies" is "ally"."""
    return re.sub(r"(?<=\w{3})s\b", "", re.sub(r"(?<=\w\w)ies\b", "y", " ".join(said)))
