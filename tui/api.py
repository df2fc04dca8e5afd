"""The Python names that Maproom offers, for scripts and bots. docs/scripting.md describes them.

They stay as they are from release to release. Nothing else in the package is promised to.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec

from maproom.core.computer import choose_move
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import CHANCE, Result
from maproom.core.engine.match import HUMAN, Dice, Match, Origin
from maproom.core.engine.user_text import quoted
from maproom.saves.storage import format as save_format
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.session import catalogue
from maproom.tui.session.new_match import DICE, new_match, new_seed
from maproom.tui.session.thinking import search_deadline

__all__ = ["Game", "MaproomError", "Result", "scenarios"]

_IMAGINE_ATTEMPTS = 2000
_FIRST_REVISION = 1


def scenarios() -> list[str]:
    """The ids that `Game.new` takes."""
    return list(catalogue.Catalogue().scenarios)


class Game:
    """A game at one moment. It never changes: a move gives a new one.

    Get one from `new` or `load`. Whatever a method refuses, it refuses by raising `MaproomError`.
    """

    def __init__(self, _match: Match) -> None:
        self._match = _match

    def __repr__(self) -> str:
        return f"<Game {self._match.game.scenario.id}, {self._match.length} moves in, to_move={self.to_move!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the game as its save, for a bot that uses several processes."""
        save = save_format.encode(self._match, _FIRST_REVISION)
        return _unpickled, (save,)

    @classmethod
    def new(
        cls,
        scenario: str | os.PathLike[str],
        *,
        seed: int | None = None,
        dice: Dice = "seeded",
        options: Mapping[str, bool | int] | None = None,
    ) -> Self:
        """Starts a game, from a scenario's id or the path of its file.

        The same seed and moves give the same dice. With `dice="typed"`, each roll is a move of "chance" instead.
        """
        if dice not in DICE:
            raise MaproomError(f"dice must be 'seeded' or 'typed', not {quoted(str(dice))}")
        chosen = catalogue.load(os.fspath(scenario))
        if seed is None:
            seed = new_seed()  # a large one, as a script may be a referee
        return cls(new_match(chosen, opponent=HUMAN, seed=seed, dice=dice, options=options))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a game from a save."""
        return cls(SaveFile(Path(path)).read())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the game to a file. It replaces an existing save, but refuses to replace any other file."""
        SaveFile(Path(path)).write(self._match, overwrite=True)

    @property
    def sides(self) -> tuple[str, ...]:
        """The ids of the sides."""
        return self._match.game.sides

    @property
    def to_move(self) -> str | None:
        """The side whose move it is, "chance" when typed dice are awaited, or None once the game is over."""
        return self._match.to_move

    @property
    def moves(self) -> list[str]:
        """The legal moves, sorted."""
        return sorted(self._match.moves)

    @property
    def chances(self) -> dict[str, float]:
        """The probability of each of chance's moves. It is empty when a side is to move."""
        match = self._match
        if match.to_move != CHANCE:
            return {}
        weights = match.game.weights(match.state)
        total = sum(weights)
        return {move: weight / total for move, weight in zip(match.moves, weights, strict=False)}

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it goes on."""
        return self._match.result

    def play(self, move: str) -> Self:
        """Returns the game after a move, and the forced moves and seeded dice that follow it."""
        return type(self)(self._match.play(move))

    def undo(self) -> Self:
        """Returns the game as it was before the last decision."""
        return type(self)(self._match.undo())

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What a side may see, as plain JSON data. With no side, it is what a spectator may see."""
        encoded = msgspec.json.encode(self._match.view(side), order="deterministic")
        view: dict[str, Any] = msgspec.json.decode(encoded)
        return view

    def imagine(self, side: str, *, seed: int | None = None) -> Self:
        """Returns a game that looks the same to a side, but has other secrets and other dice to come.

        A bot can search it without cheating.
        """
        if side not in self.sides:
            raise MaproomError(f"there is no side {quoted(str(side))}: choose {series(self.sides, 'or')}")
        if seed is None:
            seed = new_seed()
        match = self._match
        view = match.view(side)
        random = Random(seed)
        for _ in range(_IMAGINE_ATTEMPTS):
            origin = Origin(match.game.resample(view, random))
            guess = Match.begin(match.game, seed=seed, dice=match.dice, origin=origin)
            # The mover is known to have a choice, so a guess that has played a forced move is a wrong one.
            if not guess.plies:
                break
        return type(self)(guess)

    def suggest(self, level: str | None = None, *, seconds: float | None = None) -> str:
        """Returns a computer level's move, without playing it. With no time limit, it is the same every time."""
        time_limit = None if seconds is None else search_deadline(seconds)
        return choose_move(self._match, level, time_limit)


def _unpickled(save: bytes) -> Game:
    """Rebuilds a pickled game. Stored pickles refer to this function, so it must keep its name and its module."""
    parsed = save_format.parse(save.decode(), save_format.Save)
    return Game(save_format.restore(parsed))
