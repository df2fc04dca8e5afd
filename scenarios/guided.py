"""The guided starts that come with Maproom: those of its aids that have a [guide] table."""

import tomllib
from functools import cache
from typing import NamedTuple

from maproom.core.registry import GAMES
from maproom.scenarios.parts import DATA, merge_includes

FIRST = "first-game"
"""The one that a newcomer is offered."""

_AIDS = DATA / "aids"


class GuidedStart(NamedTuple):
    id: str
    game: str


@cache
def starts() -> tuple[GuidedStart, ...]:
    """Returns them in the order of their games. It reads their files, but imports no game."""
    found = []
    for path in sorted(_AIDS.glob("*.toml")):
        tables = tomllib.loads(path.read_text("utf-8"))
        if "guide" in tables:
            found.append(GuidedStart(path.stem, tables.get("game") or merge_includes(tables)["game"]))
    return tuple(sorted(found, key=lambda start: list(GAMES).index(start.game)))


def is_start(name: str) -> bool:
    """Whether a guided start has this id. For a name that no aid has, it reads no file."""
    is_aid = any(path.stem == name for path in _AIDS.iterdir())
    return is_aid and any(start.id == name for start in starts())


def start_named_for(game: str) -> str | None:
    """Returns the id of the guided start that is named for a game, as all but FIRST are; or None.

    It reads no file, since every new game asks before its first frame.
    """
    start_id = f"first-{game}"
    return start_id if (_AIDS / f"{start_id}.toml").is_file() else None
