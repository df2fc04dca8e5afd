"""What a power's builds can buy in all: to pick from, to suggest, and to warn of waste."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, repeat

from maproom.core.display.questions import Several
from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, production
from maproom.core.games.cataclysm.rules.steps import PROCEDURE
from maproom.core.games.cataclysm.state import Position

_SUGGESTED_FIRST = ("bomb",)
_SUGGESTED_IN_TURN = ("army", "air", "upgrade", "army", "refit", "fleet")
_SUGGESTED_LAST = ("fortress", "logistics")
_DEAREST_FIRST = ("fleet", "army", "air", "refit", "fortress", "logistics", "upgrade", "bomb")
"""Buying in this order spends most: the force pool takes the dearest units, and each of those can take an upgrade."""


class _Basket:
    """Purchases that the power whose step it is makes on a copy of the position."""

    def __init__(self, index: Index, position: Position, builds: int) -> None:
        self._play = PROCEDURE.play(index, position)
        self._power = position.agenda[0].side
        self.builds_left = builds
        self.moves: list[Move] = []

    def buy(self, kind: str) -> bool:
        """Buys one counter if the rules allow it, and says whether they did."""
        play = self._play
        if kind not in production.affordable(play.index, play.position, self._power, self.builds_left):
            return False
        production.build(play, self._power, kind)
        self.builds_left -= production.COSTS[kind]
        self.moves.append(f"build {kind}")
        return True

    def buy_all(self, kinds: Iterable[str]) -> None:
        """Buys as many as it can of each kind, before going on to the next."""
        for kind in kinds:
            while self.buy(kind):
                pass

    def buy_in_turn(self, kinds: Sequence[str]) -> None:
        """Buys one of each kind, round and round, until none can be had."""
        refusals = 0
        for kind in cycle(kinds):
            refusals = 0 if self.buy(kind) else refusals + 1
            if refusals == len(kinds):
                return

    def repair_all(self) -> None:
        position = self._play.position
        for area, damage in position.damaged.items():
            if position.control.get(area) == self._power:
                for _ in range(min(damage, self.builds_left // production.REPAIR_COST)):
                    self.builds_left -= production.REPAIR_COST
                    self.moves.append(f"repair {area}")


def unspendable(index: Index, position: Position, builds: int) -> int:
    """How many of so many builds the current power could not spend, even on the dearest things."""
    basket = _Basket(index, position, builds)
    basket.buy_all(_DEAREST_FIRST)
    basket.repair_all()
    return basket.builds_left


def builds_after(position: Position, offensives: int) -> int:
    """The builds that the power which is dividing its resources has, if it takes so many offensives."""
    step = position.agenda[0]
    return production.builds_from(position, step.side, step.count - offensives)


def waste_warning(index: Index, position: Position, offensives: int) -> str | None:
    """A sentence, if this division of resources leaves builds for which there is nothing to buy."""
    wasted = unspendable(index, position, builds_after(position, offensives))
    if not wasted:
        return None
    return f"{counted(wasted, 'build')} would have no counter to buy."


def choice(index: Index, position: Position, moves: Sequence[Move]) -> Several | None:
    """A power's builds as a choice of several, or None if there is nothing to buy."""
    builds = position.agenda[0].count
    picks = []
    for move in moves:
        verb, *nouns = move.split()
        if verb == "build":
            basket = _Basket(index, position, builds)
            basket.buy_all(nouns)
            picks += basket.moves
        elif verb == "repair":
            picks += repeat(move, min(position.damaged[nouns[0]], builds))
    if not picks:
        return None
    suggested = Counter(_suggestion(index, position)) & Counter(picks)
    units_first = sorted(suggested.elements(), key=lambda move: move == "build upgrade")
    return Several(tuple(picks), "build", suggested=tuple(units_first))


def _suggestion(index: Index, position: Position) -> list[Move]:
    """Repairs, and then a mix of units that is mostly armies."""
    basket = _Basket(index, position, position.agenda[0].count)
    basket.repair_all()
    basket.buy_all(_SUGGESTED_FIRST)
    basket.buy_in_turn(_SUGGESTED_IN_TURN)
    basket.buy_in_turn(_SUGGESTED_LAST)
    return basket.moves


def preview(index: Index, position: Position, picks: Sequence[Move]) -> Card:
    """What some purchases come to, against the power's builds and its force pool."""
    step = position.agenda[0]
    kinds = [move.split()[1] for move in picks if move.startswith("build")]
    repairs = sum(move.startswith("repair") for move in picks)
    cost = sum(production.COSTS[kind] for kind in kinds) + repairs * production.REPAIR_COST
    units = forces.units_built(index, position, step.side).total() + sum(
        kind not in ("upgrade", "bomb") for kind in kinds
    )
    blocks: list[Block] = [
        Figure("Builds spent", (f"{cost} of {step.count}",), "strong"),
        Figure("Force pool", (f"{units} of {forces.force_pool(index, position, step.side)}",)),
    ]
    if cost < step.count:
        blocks.append(Note(f"{counted(step.count - cost, 'build')} will be lost.", "warning"))
    return Card(f"{names.ADJECTIVES[step.side]} production", tuple(blocks))
