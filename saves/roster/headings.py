"""Finds the row of headings, and tells what each heading asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from maproom.saves.roster import vocabulary as known
from maproom.saves.roster.rows import Row
from maproom.saves.roster.sides import Sides

Role = Literal["name", "first name", "middle name", "last name", "side", "club", "other", "unknown"]
NAME_ROLES: Final = frozenset({"name", "first name", "last name"})

# How well a heading fits its role: "Team" for a club, "Club you last played at", and "Club".
WEAK: Final = 0
PARTIAL: Final = 1
EXACT: Final = 2

ROWS_SEARCHED: Final = 30
_MOST_TITLE_ROWS = 5  # a lone "Player" further down than this is somebody's name

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\w{4})[?.!:]\s.*", re.DOTALL)
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
_LONGEST_HEADING = 400
_PERSON = known.NAME | known.PLAYER
_NAME_PARTS = known.FIRST | known.MIDDLE | known.LAST
_KEYWORDS = _PERSON | _NAME_PARTS | known.SIDE | known.CLUB | known.TEAM | known.OTHER
_ROLES: dict[Role, frozenset[str]] = {"other": known.OTHER, "side": known.SIDE, "club": known.CLUB}
_WEAK_ROLES: dict[Role, frozenset[str]] = {"club": known.TEAM, "name": known.NICKNAME}


class Heading(NamedTuple):
    role: Role
    fit: int


def find_header(rows: Sequence[Row], sides: Sides) -> Row | None:
    """Returns the first of the rows that are most like headings, for a title may use the same words."""
    scores = [_score(row, rows[:place], sides) for place, row in enumerate(rows[:ROWS_SEARCHED])]
    return rows[scores.index(max(scores))] if any(scores) else None


def _score(row: Row, above: Sequence[Row], sides: Sides) -> int:
    headings = [each for each in map(heading, row.filled) if each.role != "unknown"]
    roles = {each.role for each in headings}
    exact_roles = {each.role for each in headings if each.fit == EXACT}
    says_name = any(known.NAME.intersection(_keywords(cell)) for cell in row.filled)
    if len(row.filled) == 1:
        return int(bool(exact_roles & NAME_ROLES) and (says_name or len(above) < _MOST_TITLE_ROWS))
    opens_table = "name" in exact_roles and all(len(each.filled) == 1 for each in above)
    if len(headings) == 1 and not (opens_table or says_name):
        return 0  # a player, such as "Kant, Immanuel"
    if any(map(sides.is_answer, row.filled)) and not exact_roles & NAME_ROLES:
        return 0  # a player, whose club may be "Club Leuven"
    if not exact_roles and not (roles & NAME_ROLES and len(roles) > 1):
        return 0
    return 1 + len(exact_roles) + len(roles - {"other"}) + (2 if roles & NAME_ROLES else 0)


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading:
    if "@" in cell and " " not in cell:
        return Heading("unknown", WEAK)  # an address, however much it says "club" or "mail"
    said = _keywords(_CAMEL_CASE.sub(" ", _ASIDE.sub(" ", cell[:_LONGEST_HEADING])))
    if said[:2] == ["christian", "name"]:  # alone, the word is a player
        return Heading("first name", EXACT)
    telling = set(said) - known.FILLER - known.AND - known.OF
    for role, keywords in _ROLES.items():
        if telling & keywords:
            return Heading(role, EXACT if telling <= keywords | _PERSON else PARTIAL)
    for role, keywords in _WEAK_ROLES.items():
        if telling & keywords and telling <= keywords | _PERSON:
            return Heading(role, WEAK)
    if telling and telling <= _NAME_PARTS | _PERSON:
        return Heading(_part_of_name(set(said)), EXACT)
    for place, word in enumerate(said):
        if word in known.NAME:
            # In "Army name" and "Name of your army", it is the name of something else.
            qualifiers = telling.intersection(said[:place]) - _NAME_PARTS - _PERSON
            if qualifiers or known.OF.intersection(said[place + 1 : place + 2]):
                return Heading("other", PARTIAL)
            return Heading(_part_of_name(set(said[:place])), PARTIAL)
    return Heading("unknown", WEAK)


def _keywords(cell: str) -> list[str]:
    """Returns a cell's words, with "players" as "player" and "clube" as "club"."""
    said = []
    for word in known.words(cell):
        is_variant = word not in _KEYWORDS and word.endswith(("s", "e")) and word[:-1] in _KEYWORDS
        said.append(word[:-1] if is_variant else word)
    return said


def _part_of_name(said: set[str]) -> Role:
    first, last = said & known.FIRST, said & known.LAST
    if (first and last) or (said & known.AND and (first or last)) or {"nom", "prenom"} <= said:
        return "name"
    if first or last:
        return "first name" if first else "last name"
    return "middle name" if said & known.MIDDLE else "name"
