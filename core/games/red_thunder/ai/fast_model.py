"""The campaign between games, as the Pact's areas in bits and the number of pins won: quick enough to search."""

from functools import lru_cache
from random import Random

from maproom.core.ai.value_network import ValueNetwork
from maproom.core.engine.game import Result
from maproom.core.games.red_thunder.ai.weights import WEIGHTS
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules.odds import odds
from maproom.core.games.red_thunder.scenario import NATO, PACT
from maproom.core.games.red_thunder.state import State
from maproom.core.maps.area_bits import AreaBits

_RISK = 0.3  # of its own area's VP, that an attacker sets against the prize
_VP_SHARE = 0.2  # so that a campaign that is decided is still played for points
_FAR_AHEAD = 20  # games; more than this look alike


class FastModel:
    def __init__(self, index: Index, weights: str = WEIGHTS) -> None:
        self._index, self._valuation = index, ValueNetwork(weights)
        self.ground = AreaBits({name: area.vp for name, area in index.areas.items()}, index.borders)
        self.pins = len(index.blocks)
        self.pact_arrow = [(7 - block.pact_arrow) / 6 for block in index.blocks.values()]
        self.stances = {name: odds(stance) for name, stance in index.stances.items()}
        self.dice_stances = [name for name, stance in index.stances.items() if stance.missions]
        self.worth = lru_cache(20_000)(self._worth)
        self.arrows = lru_cache(4096)(self._arrows)

    def extras(self, pact: int, target: int) -> list[int]:
        """The areas that the Pact could add to a win, the richest first."""
        return sorted(
            self.ground.members(self.ground.near[target] & ~pact), key=self.ground.vp.__getitem__, reverse=True
        )

    def _arrows(self, pact: int, for_pact: bool) -> list[tuple[float, int, int]]:
        """For each target: a rough gain, its cheapest origin, and itself. The best first."""
        ground, vp = self.ground, self.ground.vp
        held = pact if for_pact else ground.everywhere & ~pact
        bases, found = held & ground.beside(held), []
        for target in ground.members(ground.beside(bases) & ~held):
            origin = min(ground.members(ground.near[target] & bases), key=vp.__getitem__)
            beyond = max(map(vp.__getitem__, ground.members(ground.near[target] & ~held)), default=0)
            found.append((vp[target] + beyond * (1 if for_pact else 0.2) - _RISK * vp[origin], origin, target))
        return sorted(found, reverse=True)

    def result(self, pact: int) -> Result:
        areas = frozenset(self.ground.names[area] for area in self.ground.members(pact))
        return self._index.standing(State(step="over", mover=None, pact_areas=areas, pins=()))

    def _worth(self, pact: int, won: int) -> float:
        """From -1, a great NATO victory, to 1."""
        if won < self.pins:
            return self._valuation(self.features(pact, won))
        result, bands = self.result(pact), self._index.scenario.bands
        reached = [result.score[band.side] >= band.vp for band in bands if band.side == result.winner]
        level = (1 if result.winner == PACT else -1) * sum(reached) / max(len(reached), 1)
        lead = (result.score[PACT] - result.score[NATO]) / max(sum(result.score.values()), 1)
        return (1 - _VP_SHARE) * level + _VP_SHARE * lead

    def features(self, pact: int, won: int) -> list[float]:
        ground, ahead = self.ground, self.pact_arrow[won:][:_FAR_AHEAD]
        found = [
            1.0,
            (ground.points(pact) - 42) / 15,
            sum(ahead) / 5,
            (len(ahead) - sum(ahead)) / 3,
            ahead[0],
            1 / len(ahead),
        ]
        for for_pact, held in ((True, pact), (False, ground.everywhere & ~pact)):
            gains = [gain for gain, _, _ in self.arrows(pact, for_pact)[:4]] + [0] * 4
            first = ground.beside(held & ground.beside(held)) & ~held
            second = ground.beside(first) & ~held & ~first
            third = ground.beside(second) & ~held & ~first & ~second
            found += (gains[0] / 8, gains[1] / 8, (gains[2] + gains[3]) / 12)
            found += (
                ground.points(first) / 20,
                ground.points(second) / 20,
                ground.points(third) / 20,
                first.bit_count() / 10,
            )
        return found

    def captured(self, pact: int, area: int, by_pact: bool) -> int:
        return pact | 1 << area if by_pact else pact & ~(1 << area)

    def fought(self, pact: int, for_pact: bool, origin: int, target: int, stance: str | None, random: Random) -> int:
        """After a game that has a winner. With no `stance`, the defender goes by the VP at stake."""
        vp = self.ground.vp
        prize = vp[target] + 1 + for_pact * sum(vp[area] for area in self.extras(pact, target)[:1])

        def cost(name: str) -> float:
            wins, holds, origin_falls = self.stances[name]
            return (wins * prize - origin_falls * (vp[origin] + 1)) / (wins + holds)

        wins, holds, origin_falls = self.stances[stance or min(self.dice_stances, key=cost)]
        throw = random.uniform(0, wins + holds)
        if throw < wins:
            pact = self.captured(pact, target, for_pact)
            return pact | sum(1 << area for area in self.extras(pact, target)[:for_pact])
        return self.captured(pact, origin, not for_pact) if throw < wins + origin_falls else pact

    def played_out(self, pact: int, won: int, random: Random, for_pact: bool | None = None) -> int:
        """Each side takes the arrow with the best rough gain. `for_pact` says who has the first, if that is known."""
        for pin in range(won, self.pins):
            side = random.random() < self.pact_arrow[pin] if for_pact is None or pin > won else for_pact
            side = side if self.arrows(pact, side) else not side
            for _, origin, target in self.arrows(pact, side)[:1]:
                pact = self.fought(pact, side, origin, target, None, random)
        return pact
