"""The guided starts that come with Maproom: those of its aids that have a [guide] table."""

from functools import cache
from typing import NamedTuple

from maproom.core.registry import GAMES
from maproom.scenarios.parts import DATA, merge_includes

FIRST = "first-game"
"""The one that a newcomer is offered."""


class GuidedStart(NamedTuple):
    """What a menu needs of one, which is known without importing its game."""

    id: str
    game: str
    about: str


@cache
def starts() -> tuple[GuidedStart, ...]:
    """Returns them in the order of their games."""
    found = []
    for aid in _aid_ids():
        tables = merge_includes({"include": [f"aids/{aid}"]})
        if "guide" in tables:
            found.append(GuidedStart(aid, tables["game"], tables["about"]))
    return tuple(sorted(found, key=lambda start: list(GAMES).index(start.game)))


def is_start(name: str) -> bool:
    """Whether a guided start has this id. For any other name, it reads no file."""
    return name in _aid_ids() and any(start.id == name for start in starts())


def _aid_ids() -> list[str]:
    return sorted(path.stem for path in DATA.joinpath("aids").glob("*.toml"))
