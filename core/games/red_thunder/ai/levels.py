"""The colonel and the marshal: expectimax over whole games, a pin at a time, down to a tuned valuation."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from random import Random

from maproom.core.ai.advisor import Advisor, RunningTrial, Trial
from maproom.core.ai.budget import Budget, BudgetSpent, Expired
from maproom.core.engine.dice import FACES
from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.ai.fast_model import FastModel
from maproom.core.games.red_thunder.display.narration import place
from maproom.core.games.red_thunder.game import RedThunder, state_of
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.state import Battle, State
from maproom.core.games.red_thunder.view import View

_MARSHALS_WORK = 6000
_LOOKED_INTO = 4  # of the arrows, at each depth but the last
_DEEPEST = 3


@lru_cache(2)
def _table(game: RedThunder) -> FastModel:
    return FastModel(game.index)


class Search:
    """Each worth is the Pact's. `depth` counts the games still to be looked into, after the present one."""

    def __init__(self, table: FastModel, budget: Budget) -> None:
        self._table, self._budget = table, budget
        self._known: dict[tuple[int, int, int], float] = {}

    def between_games(self, pact: int, won: int, depth: int) -> float:
        table = self._table
        if (key := (pact, won, depth)) not in self._known:
            self._budget.spend()
            if depth == 0 or won == table.pins:
                self._known[key] = table.worth(pact, won)
            else:
                chances = ((True, table.pact_arrow[won]), (False, 1 - table.pact_arrow[won]))
                self._known[key] = sum(p * self.best_arrow(pact, won, side, depth - 1)[0] for side, p in chances if p)
        return self._known[key]

    def best_arrow(self, pact: int, won: int, for_pact: bool, depth: int) -> tuple[float, tuple[int, int] | None]:
        arrows = self._table.arrows(pact, for_pact)[: _LOOKED_INTO + 2] or self._table.arrows(pact, not for_pact)[:1]
        if not arrows:
            return self._table.worth(pact, self._table.pins), None
        return (max if for_pact else min)((self.arrow(pact, won, *arrow[1:], depth), arrow[1:]) for arrow in arrows)

    def arrow(self, pact: int, won: int, origin: int, target: int, depth: int) -> float:
        replies = (self.game(pact, won, origin, target, stance, depth) for stance in self._table.dice_stances)
        return min(replies) if pact >> origin & 1 else max(replies)

    def game(self, pact: int, won: int, origin: int, target: int, stance: str, depth: int) -> float:
        """A drawn game is played again, so only decided ones count."""
        table, for_pact = self._table, pact >> origin & 1
        wins, holds, origin_falls = table.stances[stance]
        taken = pact ^ 1 << target
        extras = table.extras(taken, target)[: 1 if depth else 3] if for_pact else []
        victory = max(
            self.between_games(after, won + 1, depth) for after in [taken | 1 << e for e in extras] or [taken]
        )
        repulse, rout = (self.between_games(after, won + 1, depth) for after in (pact, pact ^ 1 << origin))
        return (wins * victory + (holds - origin_falls) * repulse + origin_falls * rout) / (wins + holds)

    def move(self, state: State, move: Move, depth: int) -> float:
        index, pact = self._table.ground.index, self._table.ground.mask(state.pact_areas)
        won = len(state.pins) - state.pins.count(None)
        match move.split(), state.current:
            case ["attack", origin, target], _:
                return self.arrow(pact, won, index[origin], index[target], depth)
            case ["stance", stance], Battle(origin=origin, target=target):
                return self.game(pact, won, index[origin], index[target], stance, depth)
            case ["take", area], _:
                return self.between_games(pact | 1 << index[area], won, depth)
        return self.between_games(pact, won, depth)


def _choose(game: RedThunder, view: View, moves: Sequence[Move], deepest: int, expired: Expired | None) -> Move:
    state, search = state_of(view), Search(_table(game), Budget(_MARSHALS_WORK, expired))
    sign, ranked = 1 if state.mover == PACT else -1, list(moves)
    with suppress(BudgetSpent):
        for depth in range(deepest + 1):
            ranked = sorted(
                ranked[:_LOOKED_INTO] if depth else ranked, key=lambda move: -sign * search.move(state, move, depth)
            )
    return ranked[0]


def colonel(game: RedThunder, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    return _choose(game, view, moves, 0, expired)


def marshal(game: RedThunder, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    return _choose(game, view, moves, _DEEPEST, expired)


class RedThunderAdvisor(Advisor):
    trials = 3000
    game: RedThunder

    def move_values(self, view: View, moves: Sequence[Move], random: Random) -> list[float]:
        search, sign = Search(_table(self.game), Budget(inf)), 1 if view.to_move == PACT else -1
        return [sign * search.move(state_of(view), move, 0) for move in moves]

    def trial(self, state: State, random: Random, *, as_planned: bool = False) -> RunningTrial:
        yield
        table = _table(self.game)
        ground, battle = table.ground, state.current
        pact = before = ground.mask(state.pact_areas)
        won = table.pins if state.step == "over" else len(state.pins) - state.pins.count(None)
        if battle and state.step == "bonus":
            pact |= sum(1 << area for area in table.extras(pact, ground.index[battle.target])[:1])
        elif battle and state.step == "counterattack":
            falls = random.choice(FACES) >= self.game.index.stances[battle.stance or ""].captures
            pact = table.captured(pact, ground.index[battle.origin], battle.attacker != PACT) if falls else pact
        for each in (*state.open, *([battle] if battle and state.step in ("stance", "battle") else [])):
            arrow = ground.index[each.origin], ground.index[each.target]
            wins, holds, _ = table.stances[each.stance or table.dice_stances[0]]
            if random.random() < (wins + holds) / 36:  # after a draw, the pin is played for afresh
                pact, won = table.fought(pact, each.attacker == PACT, *arrow, each.stance, random), won + 1
        taken = {"The Pact takes": pact & ~before, "NATO takes": before & ~pact}
        facts = frozenset(
            (heading, place(self.game.index, ground.names[a]))
            for heading in taken
            for a in ground.members(taken[heading])
        )
        holder = state.mover == PACT if state.step == "arrow" else None
        return Trial(table.result(table.played_out(pact, won, random, holder)), facts)
