"""The Python names that Maproom offers, for scripts and bots. docs/scripting.md describes them.

They stay as they are from release to release. Nothing else in the package is promised to.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec

from maproom.core.computer import suggest
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Result
from maproom.core.engine.match import HUMAN, Dice, Match, Origin
from maproom.core.engine.user_text import quoted
from maproom.saves.storage import format as saves
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.session import catalogue
from maproom.tui.session.new_match import DICE, new_match, new_seed
from maproom.tui.session.thinking import within

__all__ = ["Game", "MaproomError", "Result", "scenarios"]

_GUESSES = 2000


def scenarios() -> list[str]:
    """The ids that `Game.new` takes."""
    return list(catalogue.Catalogue().scenarios)


class Game:
    """A game at one moment. It never changes: a move gives a new one. Get one from `new` or `load`."""

    def __init__(self, _match: Match) -> None:
        self._match = _match

    def __repr__(self) -> str:
        return f"<Game {self._match.game.scenario.id}, {self._match.length} moves in, to_move={self.to_move!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """It pickles as its save, for a bot that uses several processes."""
        return _unpickled, (saves.encode(self._match, 1),)

    @classmethod
    def new(
        cls,
        scenario: str | os.PathLike[str],
        *,
        seed: int | None = None,
        dice: Dice = "seeded",
        options: Mapping[str, bool | int] | None = None,
    ) -> Self:
        """From a scenario's id or file."""
        if dice not in DICE:
            raise MaproomError(f"dice must be 'seeded' or 'typed', not {quoted(str(dice))}")
        chosen = catalogue.load(os.fspath(scenario))
        return cls(new_match(chosen, opponent=HUMAN, seed=seed, dice=dice, options=options))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls(SaveFile(Path(path)).read())

    def save(self, path: str | os.PathLike[str]) -> None:
        """It replaces a save, but no other file."""
        SaveFile(Path(path)).write(self._match, overwrite=True)

    @property
    def sides(self) -> tuple[str, ...]:
        return self._match.game.sides

    @property
    def to_move(self) -> str | None:
        """A side; "chance", with typed dice; or None at the end."""
        return self._match.to_move

    @property
    def moves(self) -> list[str]:
        return sorted(self._match.moves)

    @property
    def chances(self) -> dict[str, float]:
        """The probability of each of chance's moves. It is empty when a side is to move."""
        match = self._match
        weights = match.game.weights(match.state) if match.to_move == CHANCE else ()
        return {move: weight / sum(weights) for move, weight in zip(match.moves, weights, strict=False)}

    @property
    def result(self) -> Result | None:
        return self._match.result

    def play(self, move: str) -> Self:
        """After a move, and the forced moves and seeded dice that follow it."""
        return type(self)(self._match.play(move))

    def undo(self) -> Self:
        return type(self)(self._match.undo())

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What a side may see, or a spectator, as JSON would hold it."""
        seen: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._match.view(side), order="deterministic"))
        return seen

    def imagine(self, side: str, *, seed: int | None = None) -> Self:
        """A game that looks the same to a side, with other secrets and other dice to come: one fit to search."""
        match, seed = self._match, new_seed() if seed is None else seed
        if side not in self.sides:
            raise MaproomError(f"there is no side {quoted(str(side))}: choose {series(self.sides, 'or')}")
        view, random = match.view(side), Random(seed)
        for _ in range(_GUESSES):
            origin = Origin(match.game.resample(view, random))
            guess = Match.begin(match.game, seed=seed, dice=match.dice, origin=origin)
            if not guess.plies:  # else it left the mover no choice, when they are known to have one
                break
        return type(self)(guess)

    def suggest(self, level: str | None = None, *, seconds: float | None = None) -> str:
        """A computer level's move, not yet played. With no time limit, it is the same every time."""
        return suggest(self._match, level, None if seconds is None else within(seconds))


def _unpickled(save: bytes) -> Game:
    return Game(saves.restore(saves.parse(save.decode(), saves.Save)))
