"""A second model of the rules, small and quick enough to search.

It sees the campaign only between battles. An area is a number, and a set of areas is a bit mask. A position is then two
integers: `pact`, the mask of the Pact's areas, and `pins_won`.
"""

from functools import lru_cache
from itertools import product
from math import inf
from random import Random
from typing import NamedTuple

from maproom.core.ai.value_network import ValueNetwork
from maproom.core.engine.dice import chance_of_at_least
from maproom.core.engine.game import Result
from maproom.core.games.red_thunder.ai import ground_weights, weights
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import victory
from maproom.core.games.red_thunder.rules.ground import is_big_city
from maproom.core.games.red_thunder.rules.odds import Odds, battle_odds
from maproom.core.games.red_thunder.scenario import NATO, PACT
from maproom.core.games.red_thunder.state import Ground, State
from maproom.core.maps.area_bits import AreaBits

_CACHED_VALUES = 20_000
_CACHED_ARROW_LISTS = 4096

# An arrow's rough gain is its target's VP, plus a share of the best enemy area beyond, less a share of its origin's.
# The ground scales both what it stands to win and what it risks.
_PACT_SHARE_BEYOND = 1  # the Pact takes that area at once, as its bonus
_NATO_SHARE_BEYOND = 0.2
_ORIGIN_RISK = 0.3

_ANY_AREA = 1  # in VP, so that a defender cares about an area without any
_LEAD_SHARE = 0.2  # of a final position's value, so that a campaign that is decided is still played for points

# These bring the value network's inputs to about 1. Changing any means tuning the weights again.
_PINS_AHEAD = 20  # more pins than this to come all look alike
_EVEN_PACT_VP = 42  # the middle of a stalemate
_PACT_VP_SCALE = 15
_PACT_ARROWS_SCALE = 5
_NATO_ARROWS_SCALE = 3
_ARROWS_SEEN = 4
_GAIN_SCALE = 8
_LESSER_GAINS_SCALE = 12
_RING_VP_SCALE = 20
_TARGET_COUNT_SCALE = 10


class RatedArrow(NamedTuple):
    """An attack, with a rough guess at the VP that it gains."""

    gain: float
    origin: int
    target: int


class _RatedGround(NamedTuple):
    """The odds over one kind of ground, and how they compare with those over plain ground."""

    odds: dict[str, Odds]
    """For each stance."""
    ease: float
    """The attacker's chance against the firmest stance, as a multiple of the same over plain ground."""
    danger: float
    """Likewise, the origin's chance of falling to the boldest."""


class FastModel:
    """Red Thunder's rules and the value of its positions, over bit masks."""

    def __init__(self, index: Index, network: str | None = None) -> None:
        """`network` is weights to use in place of those that were fitted for the game's rules."""
        fitted = ground_weights.WEIGHTS if index.ground_counts else weights.WEIGHTS
        self._index = index
        self._network = ValueNetwork(network or fitted)
        self.areas = AreaBits({name: area.vp for name, area in index.areas.items()}, index.borders)
        self.pin_count = len(index.blocks)
        self.pact_arrow_chances = [chance_of_at_least(block.pact_arrow) for block in index.blocks.values()]
        """For each number of pins won, the chance that the Pact attacks next."""
        self.dice_stances = [name for name, stance in index.stances.items() if stance.missions]
        """The stances that a defender has when dice settle the battle."""
        self._big_cities = [is_big_city(index, area) for area in self.areas.names]
        self._grounds = {facts: self._rated_ground(Ground(*facts)) for facts in product((False, True), repeat=2)}
        """By whether the target is a big city, and whether the origin is a salient."""
        self.value = lru_cache(_CACHED_VALUES)(self._value)
        self.arrows = lru_cache(_CACHED_ARROW_LISTS)(self._arrows)

    def _rated_ground(self, ground: Ground) -> _RatedGround:
        index = self._index
        odds = {name: battle_odds(index, stance, ground) for name, stance in index.stances.items()}
        here = [odds[name] for name in self.dice_stances]
        plain = [battle_odds(index, index.stances[name], Ground()) for name in self.dice_stances]
        ease = _least_chance_to_win(here) / _least_chance_to_win(plain)
        return _RatedGround(odds, ease, danger=_greatest_risk(here) / _greatest_risk(plain))

    def odds(self, pact: int, origin: int, target: int) -> dict[str, Odds]:
        """The odds of an attack against each stance."""
        held = pact if is_pact_area(pact, origin) else ~pact
        return self._grounds[self._big_cities[target], self._is_salient(origin, held)].odds

    def _is_salient(self, area: int, held: int) -> bool:
        """`held` is the areas of the side that holds this one."""
        near = self.areas.near[area]
        return self._index.ground_counts and (near & ~held).bit_count() >= (near & held).bit_count()

    def bonus_areas(self, pact: int, target: int) -> list[int]:
        """The areas that the Pact could take as well after winning at `target`, those with most VP first."""
        areas = self.areas
        return sorted(areas.members(areas.near[target] & ~pact), key=lambda area: areas.vp[area], reverse=True)

    def _arrows(self, pact: int, for_pact: bool) -> list[RatedArrow]:
        """One arrow for each area that a side can attack, from the origin that gains most. The best comes first."""
        areas = self.areas
        vp = areas.vp
        held = pact if for_pact else areas.everywhere & ~pact
        not_surrounded = held & areas.beside(held)
        share_beyond = _PACT_SHARE_BEYOND if for_pact else _NATO_SHARE_BEYOND

        # Search spends much of its time here, and these loops are quicker than min and max.
        arrows = []
        for target in areas.members(areas.beside(not_surrounded) & ~held):
            vp_beyond = 0
            for area in areas.members(areas.near[target] & ~held):
                if vp[area] > vp_beyond:
                    vp_beyond = vp[area]
            at_stake = vp[target] + vp_beyond * share_beyond
            best_gain = -inf
            for origin in areas.members(areas.near[target] & not_surrounded):
                _, ease, danger = self._grounds[self._big_cities[target], self._is_salient(origin, held)]
                gain = ease * at_stake - danger * _ORIGIN_RISK * vp[origin]
                if gain > best_gain:
                    best_gain = gain
                    best_origin = origin
            arrows.append(RatedArrow(best_gain, best_origin, target))
        arrows.sort(reverse=True)
        return arrows

    def result(self, pact: int) -> Result:
        """The result if the campaign were to end with the Pact holding these areas."""
        pact_areas = frozenset(self.areas.names[area] for area in self.areas.members(pact))
        return victory.standing(self._index, State(step="over", mover=None, pact_areas=pact_areas, pins=()))

    def _value(self, pact: int, pins_won: int) -> float:
        """How good a position is for the Pact: from -1, NATO's greatest victory, to 1."""
        if pins_won < self.pin_count:
            return self._network(self.features(pact, pins_won))
        return self._final_value(self.result(pact))

    def _final_value(self, result: Result) -> float:
        """Mostly the share of its bands that the winner has reached, and partly the lead in VP."""
        score = result.score
        winners_bands = [band for band in self._index.scenario.bands if band.side == result.winner]
        bands_reached = sum(score[band.side] >= band.vp for band in winners_bands)
        sign = 1 if result.winner == PACT else -1
        level = sign * bands_reached / max(len(winners_bands), 1)
        lead = (score[PACT] - score[NATO]) / max(sum(score.values()), 1)
        return (1 - _LEAD_SHARE) * level + _LEAD_SHARE * lead

    def features(self, pact: int, pins_won: int) -> list[float]:
        """The value network's inputs. They name no area, so the network also serves on an edited map."""
        chances_ahead = self.pact_arrow_chances[pins_won : pins_won + _PINS_AHEAD]
        pact_arrows_expected = sum(chances_ahead)
        nato_arrows_expected = len(chances_ahead) - pact_arrows_expected
        return [
            1.0,  # the bias
            (self.areas.points(pact) - _EVEN_PACT_VP) / _PACT_VP_SCALE,
            pact_arrows_expected / _PACT_ARROWS_SCALE,
            nato_arrows_expected / _NATO_ARROWS_SCALE,
            chances_ahead[0],
            1 / len(chances_ahead),
            *self._side_features(pact, for_pact=True),
            *self._side_features(pact, for_pact=False),
        ]

    def _side_features(self, pact: int, for_pact: bool) -> tuple[float, ...]:
        """The gains of a side's best arrows, and the VP of the enemy areas that are one, two and three battles away."""
        gains = [arrow.gain for arrow in self.arrows(pact, for_pact)[:_ARROWS_SEEN]]
        gains += [0] * (_ARROWS_SEEN - len(gains))
        best, second, third, fourth = gains

        areas = self.areas
        held = pact if for_pact else areas.everywhere & ~pact
        not_surrounded = held & areas.beside(held)
        first_ring = areas.beside(not_surrounded) & ~held
        second_ring = areas.beside(first_ring) & ~held & ~first_ring
        third_ring = areas.beside(second_ring) & ~held & ~first_ring & ~second_ring
        return (
            best / _GAIN_SCALE,
            second / _GAIN_SCALE,
            (third + fourth) / _LESSER_GAINS_SCALE,
            areas.points(first_ring) / _RING_VP_SCALE,
            areas.points(second_ring) / _RING_VP_SCALE,
            areas.points(third_ring) / _RING_VP_SCALE,
            first_ring.bit_count() / _TARGET_COUNT_SCALE,
        )

    def take_best_bonus(self, pact: int, target: int) -> int:
        """The Pact's areas after it takes the best bonus area beside `target`, if there is one."""
        bonus_areas = self.bonus_areas(pact, target)
        return capture(pact, bonus_areas[0], by_pact=True) if bonus_areas else pact

    def fight(self, pact: int, for_pact: bool, origin: int, target: int, stance: str | None, random: Random) -> int:
        """The Pact's areas after a battle with a random winner. It is never drawn.

        `for_pact` says who attacks. With no `stance`, the defender chooses by the VP at stake.
        """
        odds = self.odds(pact, origin, target)[stance or self._best_stance(pact, for_pact, origin, target)]
        throw = random.uniform(0, odds.decided)
        if throw < odds.attacker_wins:
            pact = capture(pact, target, by_pact=for_pact)
            return self.take_best_bonus(pact, target) if for_pact else pact
        if throw < odds.attacker_wins + odds.origin_falls:
            return capture(pact, origin, by_pact=not for_pact)
        return pact

    def _best_stance(self, pact: int, for_pact: bool, origin: int, target: int) -> str:
        """The stance that leaves the attacker the smallest expected gain in VP."""
        vp = self.areas.vp
        at_risk = vp[origin] + _ANY_AREA
        at_stake = vp[target] + _ANY_AREA
        bonus_areas = self.bonus_areas(pact, target) if for_pact else []
        if bonus_areas:
            at_stake += vp[bonus_areas[0]]
        odds_by_stance = self.odds(pact, origin, target)

        def attackers_gain(stance: str) -> float:
            odds = odds_by_stance[stance]
            return (odds.attacker_wins * at_stake - odds.origin_falls * at_risk) / odds.decided

        return min(self.dice_stances, key=attackers_gain)

    def play_out(self, pact: int, pins_won: int, random: Random, pact_attacks_first: bool | None = None) -> int:
        """The Pact's areas at the end of a campaign in which each side always takes the arrow with the best gain.

        `pact_attacks_first` says who has the first arrow, if that is known.
        """
        for pin in range(pins_won, self.pin_count):
            if pin == pins_won and pact_attacks_first is not None:
                for_pact = pact_attacks_first
            else:
                for_pact = random.random() < self.pact_arrow_chances[pin]
            if not self.arrows(pact, for_pact):
                for_pact = not for_pact
            arrows = self.arrows(pact, for_pact)
            if arrows:
                best = arrows[0]
                pact = self.fight(pact, for_pact, best.origin, best.target, None, random)
        return pact


def _least_chance_to_win(odds: list[Odds]) -> float:
    return min(each.attacker_wins / each.decided for each in odds)


def _greatest_risk(odds: list[Odds]) -> float:
    return max(each.origin_falls / each.decided for each in odds)


def is_pact_area(pact: int, area: int) -> bool:
    return bool(pact >> area & 1)


def capture(pact: int, area: int, *, by_pact: bool) -> int:
    """The Pact's areas after one side takes an area."""
    bit = 1 << area
    return pact | bit if by_pact else pact & ~bit


@lru_cache(2)
def shared_model(index: Index) -> FastModel:
    """One model for each game in play, so that its caches last from move to move."""
    return FastModel(index)
