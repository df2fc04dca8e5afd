"""Small pieces of English, and the limits on text that comes from users."""

from collections.abc import Container, Iterable, Iterator, Mapping

Reasons = dict[str, object]
"""Sentences, each with whether it is true."""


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


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves any other capitals alone."""
    return text[:1].upper() + text[1:]


def first_that_holds(reasons: Mapping[str, object]) -> str | None:
    return next((text for text, holds in reasons.items() if text and holds), None)


def unknown_names(named: Mapping[str, tuple[Iterable[str], Container[str]]]) -> Iterator[str]:
    """For each kind of thing: the names that a position uses, and those that there are."""
    for kind, (names, known) in named.items():
        yield from (f"there is no {kind} {name}" for name in sorted(names) if name not in known)
