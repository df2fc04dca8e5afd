"""Whole games between computer players, from one position. They keep no record, and narrate nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from maproom.core.ai.advisor import Bot
from maproom.core.computer import ask, bot_for, bot_random
from maproom.core.engine.dice import draw, lot_of
from maproom.core.engine.errors import TooManyMoves
from maproom.core.engine.game import CHANCE, AnyGame, Options, Result, Side
from maproom.core.engine.match import MOVE_LIMIT
from maproom.core.engine.scenario import Scenario
from maproom.core.registry import game_for

_SEED_BITS = 63
_TOO_LONG = f"a game can have at most {MOVE_LIMIT:,} moves"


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

    @cached_property
    def _bots(self) -> dict[Side, Bot]:
        return {side: bot_for(self.scenario.game, level) for side, level in self.players.items()}

    def play(self, number: int) -> Result:
        """The result of one game. It depends only on the seed and the number, whichever process plays it."""
        random = Random(f"trial/{self.seed}/{number}")
        if set(self.players.values()) == {"random"}:
            end = self._play_at_random(random)
        else:
            end = self._play_as_match(random.getrandbits(_SEED_BITS))
        result = self._game.result(end)
        assert result is not None
        return result

    def _play_as_match(self, seed: int) -> Any:
        """The last state, by just the moves and dice that a match with this seed would have."""
        game = self._game
        state = self.state
        states = [state]
        lot = lot_of(seed)
        for length in range(MOVE_LIMIT + 1):
            mover = game.to_move(state)
            if mover is None:
                return state
            moves = game.moves(state)
            if len(moves) == 1:
                move = moves[0]
            elif mover == CHANCE:
                move = moves[draw(seed, game.draw_name(state) or length, game.weights(state))]
            else:
                move = ask(self._bots[mover], game, reversed(states), lot, moves, bot_random(seed, length))
            state = game.apply(state, move)
            states.append(state)
        raise TooManyMoves(_TOO_LONG)

    def _play_at_random(self, random: Random) -> Any:
        """The last state. Nobody needs a view, and one generator serves: seeding one takes longer than a move."""
        game = self._game
        state = self.state
        for _ in range(MOVE_LIMIT + 1):
            moves = game.moves(state)
            if not moves:
                return state
            if len(moves) == 1:
                move = moves[0]
            elif game.to_move(state) == CHANCE:
                [move] = random.choices(moves, game.weights(state))
            else:
                move = random.choice(moves)
            state = game.apply(state, move)
        raise TooManyMoves(_TOO_LONG)
