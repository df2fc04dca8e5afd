"""Finds the row of headings, and tells what each one asks for, in English, French, German, Dutch or Spanish."""

import re
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from maproom.saves.roster import lexicon
from maproom.saves.roster.sheet import Row, words
from maproom.saves.roster.sides import Sides

HEADER_ROWS = 30
"""How many rows are searched for the headings."""

_TITLE_ROWS = 5  # a lone "Player" further down than this is somebody's name
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\w{4})[?.!:]\s.*", re.DOTALL)
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")


class Role(Enum):
    NAME = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    SIDE = auto()
    CLUB = auto()
    OTHER = auto()
    """Known to be of no use here."""
    UNKNOWN = auto()


NAME_ROLES = frozenset({Role.NAME, Role.FIRST_NAME, Role.LAST_NAME})


class Fit(IntEnum):
    FAINT = auto()
    """Will do if there is nothing better: "Team" for a club."""
    LOOSE = auto()
    """Has the word among others: "Side you played last year"."""
    EXACT = auto()


class Heading(NamedTuple):
    role: Role
    fit: Fit


def find_header(rows: Sequence[Row], sides: Sides) -> Row | None:
    """The first of the rows that are most like headings, for a title may use the same words."""
    scores = [(_score(row, rows[:place], sides), -place) for place, row in enumerate(rows[:HEADER_ROWS])]
    score, place = max(scores, default=(0, 0))
    return rows[-place] if score else None


def _score(row: Row, above: Sequence[Row], sides: Sides) -> int:
    known = [each for each in map(heading, row.filled) if each.role is not Role.UNKNOWN]
    roles = {each.role for each in known}
    sure = {each.role for each in known if each.fit is Fit.EXACT}
    if len(row.filled) == 1:
        return int(bool(sure & NAME_ROLES) and (len(above) < _TITLE_ROWS or _says_name(row)))
    opens_table = Role.NAME in sure and all(len(each.filled) == 1 for each in above)
    if len(known) == 1 and not (opens_table or _says_name(row)):
        return 0  # a player, such as "Kant, Immanuel"
    if any(map(sides.is_answer, row.filled)) and not sure & NAME_ROLES:
        return 0  # a player, whose club may be "Club Leuven"
    if not sure and not (roles & NAME_ROLES and len(roles) > 1):
        return 0
    return 1 + len(sure) + len(roles - {Role.OTHER}) + 2 * bool(roles & NAME_ROLES)


def _says_name(row: Row) -> bool:
    return any(lexicon.NAME.intersection(words(cell)) for cell in row.filled)


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading:
    said = words(_CAMEL_CASE.sub(" ", _ASIDE.sub(" ", cell[:400])))
    if said[:2] == ("christian", "name"):  # alone, the word is a player
        return Heading(Role.FIRST_NAME, Fit.EXACT)
    telling = set(said) - lexicon.FILLER
    about_names = lexicon.NAME | lexicon.PLAYER

    def fit(expected: frozenset[str]) -> Fit:
        return Fit.EXACT if telling <= expected | about_names else Fit.LOOSE

    if "@" in cell and " " not in cell:
        return Heading(Role.UNKNOWN, Fit.FAINT)  # an address, however much it says "club" or "mail"
    if telling & lexicon.OTHER:
        return Heading(Role.OTHER, fit(lexicon.OTHER))
    for role, vocabulary in ((Role.SIDE, lexicon.SIDE), (Role.CLUB, lexicon.CLUB)):
        if telling & vocabulary:
            return Heading(role, fit(vocabulary))
    for role, vocabulary in ((Role.CLUB, lexicon.TEAM), (Role.NAME, lexicon.NICKNAME)):
        if telling & vocabulary and fit(vocabulary) is Fit.EXACT:
            return Heading(role, Fit.FAINT)
    if telling and fit(lexicon.FIRST | lexicon.MIDDLE | lexicon.LAST) is Fit.EXACT:
        return Heading(_part_of_name(said), Fit.EXACT)
    if mention := next((place for place, word in enumerate(said, 1) if word in lexicon.NAME), 0):
        # In "Army name" and "Name of your army", it is the name of something else.
        before = set(said[: mention - 1]) - lexicon.FILLER - lexicon.FIRST - lexicon.LAST - lexicon.PLAYER
        if before or lexicon.OF.intersection(said[mention : mention + 1]):
            return Heading(Role.OTHER, Fit.LOOSE)
        return Heading(_part_of_name(said[:mention]), Fit.LOOSE)
    return Heading(Role.UNKNOWN, Fit.FAINT)


def _part_of_name(said: Sequence[str]) -> Role:
    first, last = lexicon.FIRST.intersection(said), lexicon.LAST.intersection(said)
    if (first and last) or (lexicon.AND.intersection(said) and (first or last)) or {"nom", "prenom"} <= set(said):
        return Role.NAME
    if first or last:
        return Role.FIRST_NAME if first else Role.LAST_NAME
    return Role.MIDDLE_NAME if lexicon.MIDDLE.intersection(said) else Role.NAME
