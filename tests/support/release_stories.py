"""Checks that a log or a review still tells all that it did, though in other words and with more stories."""

import re
from collections import Counter
from dataclasses import dataclass

NUMBER = re.compile(r"\b\d+\b")
WORD = re.compile(r"[^\W\d]{3,}")


class Places:
    """Finds the places of a map in a text. Each may be called by its id or by its name."""

    def __init__(self, names_by_id):
        self._names = {place: place for place in names_by_id.values()} | names_by_id
        # The longest come first, so that "Hamburg North" is not taken for "Hamburg".
        spellings = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, spellings))})(?!\w)")

    def named_in(self, text):
        return {self._names[spelling] for spelling in self._pattern.findall(text)}

    def keeps(self, released, present):
        """Whether a text has each released number, as often, and each place. With neither, it needs half the words."""
        if released == present:
            return True
        numbers = Counter(NUMBER.findall(released))
        places = self.named_in(released)
        if numbers or places:
            return numbers <= Counter(NUMBER.findall(present)) and places <= self.named_in(present)
        words = set(WORD.findall(released.lower()))
        kept = words & set(WORD.findall(present.lower()))
        return 2 * len(kept) >= len(words)


@dataclass
class Retold:
    """A list that must hold each released item, in order. It may have gained others."""

    items: list
    places: Places

    def keeps(self, released, present):
        raise NotImplementedError

    def losses(self, released_items):
        """The first released item that is no longer there, if there is one."""
        remaining = iter(self.items)
        for index, released in enumerate(released_items):
            if not any(self.keeps(released, present) for present in remaining):
                yield f"{index} is lost, or has lost a figure, a place or its page: {released!r}"
                return


class Log(Retold):
    """Each story is its line, its short form, and the text of its own page if it has one."""

    def keeps(self, released, present):
        line, brief, page = released
        new_line, new_brief, new_page = present
        if (brief and not new_brief) or (page and not new_page):
            return False
        return self.places.keeps(line, new_line) and self.places.keeps(page or "", new_page or "")


class ReviewSteps(Retold):
    """Each step is its title, and then the turn, the phase and the score on show."""

    def keeps(self, released, present):
        title, *position = released
        new_title, *new_position = present
        return position == new_position and self.places.keeps(title, new_title)
