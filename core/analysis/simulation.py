"""Whole games between computer players, from one position."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from maproom.core.computer import choose_move
from maproom.core.engine.game import AnyGame, Options, Result, Side
from maproom.core.engine.match import Match, Origin
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for

_SEED_BITS = 63


@dataclass(frozen=True)
class Simulation:
    """It can be pickled until it has played, so that other processes can share the games out."""

    scenario: Scenario
    options: Options
    state: Any
    players: Mapping[Side, str]
    """Each side's computer level."""
    seed: int

    @cached_property
    def _game(self) -> AnyGame:
        return game_for(self.scenario, self.options)

    def play(self, number: int) -> Result:
        """The result of one game. It depends only on the seed and the number, whichever process plays it."""
        seed = Random(f"trial/{self.seed}/{number}").getrandbits(_SEED_BITS)
        match = Match.begin(self._game, seed=seed, origin=Origin(self.state))
        while match.to_move is not None:
            match = match.play(choose_move(match, self.players[match.to_move]))
        assert match.result is not None
        return match.result
