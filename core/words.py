"""Small pieces of English, and the limits on text that comes from users."""

import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping

from maproom.core.errors import MaproomError

NAME_LIMIT = 60

Reasons = dict[str, object]
"""Sentences, each with whether it is true."""

UNSTROKED = str.maketrans("łŁøØđĐðÐħĦı", "lLoOdDdDhHi")
"""For the letters that Unicode doesn't count as accented."""

_QUOTE_LIMIT = 40
_HIDDEN = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_SPELLING = "\u200c\u200d\u00ad"  # joiners and the soft hyphen: unseen, but part of how names and emoji are written


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Joins items as in "A, B and C"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(number: float, noun: str, plural: str = "") -> str:
    figure = f"{number:g}" if isinstance(number, float) else number
    return f"{figure} {noun if number == 1 else plural or f'{noun}s'}"


def percent(chance: float) -> str:
    """Never rounds a doubt to a certainty."""
    whole = round(chance * 100)
    return f"{min(99, max(1, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def printable(text: str) -> str:
    """Replaces whatever a terminal would obey or hide, and not show."""
    if text.isprintable():
        return text
    return "".join("?" if unicodedata.category(char) in _HIDDEN and char not in _SPELLING else char for char in text)


def quoted(text: str) -> str:
    """A user's text, made safe and short enough for a message."""
    shown = text if len(text) <= _QUOTE_LIMIT else text[:_QUOTE_LIMIT] + "..."
    return f"'{printable(shown)}'"


def folded(text: str) -> str:
    """Drops case and accents, so that "chalons" finds "Châlons"."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).translate(UNSTROKED)


def tidy(text: str, what: str, limit: int = NAME_LIMIT) -> str:
    """One line of a user's text, in the form that is stored. `what` names it in a refusal: "a name"."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > limit:
        raise MaproomError(f"{what} is at most {limit} characters long, and {quoted(text)} has {len(text)}")
    if printable(text) != text:
        raise MaproomError(f"{what} can't hold control characters, as {quoted(text)} does")
    return text


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves any other capitals alone."""
    return text[:1].upper() + text[1:]


def first_that_holds(reasons: Mapping[str, object]) -> str | None:
    return next((text for text, holds in reasons.items() if text and holds), None)


def unknown_names(named: Mapping[str, tuple[Iterable[str], Container[str]]]) -> Iterator[str]:
    """For each kind of thing: the names that a position uses, and those that there are."""
    for kind, (names, known) in named.items():
        yield from (f"there is no {kind} {name}" for name in sorted(names) if name not in known)
