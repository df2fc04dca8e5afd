"""Finds the row of headings, and tells what each heading asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal

from maproom.saves.roster import vocabulary as known
from maproom.saves.roster.rows import Row
from maproom.saves.roster.sides import Sides

Role = Literal["name", "first name", "middle name", "last name", "side", "army", "club", "other", "unknown"]
NAME_ROLES: Final = frozenset({"name", "first name", "last name"})
ROWS_SEARCHED: Final = 30

# Brackets, a second sentence, or the end of "Your name as it should be printed".
_ASIDE = re.compile(r"(?<=[Nn]ame) (?:as|for) .*|\([^()]*\)|\[[^\[\]]*\]|(?<=\w{4})[?.!:]\s.*", re.DOTALL)
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
_LONGEST_HEADING = 400
# These come before the name: "Club name" asks for a club.
_ROLES: dict[Role, frozenset[str]] = {"other": known.OTHER, "side": known.SIDE, "club": known.CLUB, "army": known.ARMY}
_PERSON = known.NAME | known.PLAYER | known.FIRST | known.MIDDLE | known.LAST
_KEYWORDS = _PERSON.union(*_ROLES.values())


def find_header(rows: Sequence[Row], sides: Sides) -> Row | None:
    """Returns the row that asks for the most things, of those that ask for a name, or for a side and a club."""
    header, most_roles = None, 0
    for row in rows[:ROWS_SEARCHED]:
        roles = set(map(heading, row.filled)) - {"unknown"}
        has_side_and_club = {"side", "club"} <= roles and not any(map(sides.is_answer, row.filled))
        if len(roles) > most_roles and (roles & NAME_ROLES or has_side_and_club):
            header, most_roles = row, len(roles)
    return header


@lru_cache(maxsize=1024)
def heading(cell: str) -> Role:
    if known.is_address(cell):  # however much it says "club" or "mail"
        return "unknown"
    said = _keywords(_CAMEL_CASE.sub(" ", _ASIDE.sub(" ", cell[:_LONGEST_HEADING])))
    for role, keywords in _ROLES.items():
        if said & keywords:
            return role
    telling = said - known.FILLER - known.AND
    if telling and telling <= _PERSON:  # unlike "Gary Player" and "Name of your partner"
        return _part_of_name(said)
    return "unknown"


def mentions(cell: str, keywords: frozenset[str]) -> bool:
    """Whether a heading has any of these words."""
    return not keywords.isdisjoint(_keywords(_CAMEL_CASE.sub(" ", cell[:_LONGEST_HEADING])))


def _keywords(cell: str) -> set[str]:
    """Returns a cell's words, with "players" as "player" and "clube" as "club"."""
    said = set()
    for word in known.words(cell):
        is_variant = word not in _KEYWORDS and word.endswith(("s", "e")) and word[:-1] in _KEYWORDS
        said.add(word[:-1] if is_variant else word)
    return said


def _part_of_name(said: set[str]) -> Role:
    first, last = said & known.FIRST, said & known.LAST
    if (first and last) or said & known.AND or {"nom", "prenom"} <= said:
        return "name"
    if first or last:
        return "first name" if first else "last name"
    return "middle name" if said & known.MIDDLE else "name"
