"""Cataclysm's dice: a score, a check, a combat, and the exact odds of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from msgspec import Struct

from maproom.core.engine.dice import FACES
from maproom.core.games.cataclysm.state import Domain, Role

PASSING_SCORE = 5
COMBAT_DICE = 2
MILITIA_DICE = 1
RESISTING_MILITIA_DICE = 2


class Factor(NamedTuple):
    """Dice or a modifier, with the reason that players are shown for it."""

    reason: str
    amount: int


def _total(factors: Iterable[Factor]) -> int:
    total = 0
    for _, amount in factors:
        total += amount
    return total


def count(dice_from: Iterable[Factor]) -> int:
    """How many dice are rolled. It is never less than one."""
    return max(1, _total(dice_from))


class DicePool(Struct, frozen=True):
    """What one side rolls: where its dice come from, and what is added to its score."""

    dice_from: tuple[Factor, ...]
    modifiers: tuple[Factor, ...] = ()

    @property
    def dice(self) -> int:
        return count(self.dice_from)

    @property
    def modifier(self) -> int:
        return _total(self.modifiers)

    def pass_chance(self) -> float:
        """The chance of passing a check."""
        chances = _score_chances(self.dice, self.modifier)
        return sum(chance for result, chance in chances.items() if result >= PASSING_SCORE)


class CombatPools(NamedTuple):
    """What both sides roll in a combat."""

    attacker: DicePool
    defender: DicePool


class Losses(NamedTuple):
    """The losses that a combat deals to each side."""

    attacker: int
    defender: int

    def of(self, role: Role) -> int:
        return self.attacker if role == "attacker" else self.defender


TIE = Losses(1, 1)
_PLAIN_COMBAT_DICE = Factor("", COMBAT_DICE)


def make_pool(dice_from: Iterable[Factor], modifiers: Iterable[Factor]) -> DicePool:
    """A pool, without any modifiers that come to nothing."""
    return DicePool(tuple(dice_from), tuple([modifier for modifier in modifiers if modifier.amount]))


def score(dice: Sequence[int], modifier: int = 0) -> int:
    """The highest die, plus 1 for each six after the first, plus the modifier. It is never less than 1."""
    extra_sixes = max(0, dice.count(6) - 1)
    return max(1, max(dice) + extra_sixes + modifier)


def losses(attacker_score: int, defender_score: int) -> Losses:
    """The loser takes the winner's score divided by its own.

    Division is our reconstruction: other rules would also fit the worked examples.
    """
    if attacker_score > defender_score:
        return Losses(0, attacker_score // defender_score)
    if defender_score > attacker_score:
        return Losses(defender_score // attacker_score, 0)
    return TIE


def outcomes(pools: CombatPools) -> Mapping[Losses, float]:
    """The chance of each result of a combat."""
    attacker, defender = pools
    return _loss_chances(attacker.dice, attacker.modifier, defender.dice, defender.modifier)


def win_chance(chances: Mapping[Losses, float]) -> float:
    """The chance that the attacker wins, given that of each result."""
    return sum(chance for result, chance in chances.items() if not result.attacker)


class Circumstances(Struct, frozen=True):
    """The facts of a combat that decide its dice."""

    domain: Domain
    superiority: Role | None = None
    """The side with air superiority."""
    heavier: Role | None = None
    """The side with more tanks or carriers."""
    adverse: bool = False
    invasion: bool = False
    fortress: bool = False
    militia_dice: int = 0
    """What the defender rolls, if it has no units."""


def combat_pools(
    circumstances: Circumstances, attacker_modifiers: Iterable[Factor], defender_modifiers: Iterable[Factor]
) -> CombatPools:
    """What each side rolls, given any modifiers beyond those for the ground and a fortress."""
    return _combat_pools(circumstances, tuple(attacker_modifiers), tuple(defender_modifiers))


@lru_cache(4096)
def _combat_pools(
    circumstances: Circumstances, attacker_modifiers: tuple[Factor, ...], defender_modifiers: tuple[Factor, ...]
) -> CombatPools:
    return CombatPools(
        make_pool(_combat_dice(circumstances, "attacker"), attacker_modifiers),
        make_pool(_combat_dice(circumstances, "defender"), [*defender_modifiers, *_defence_bonuses(circumstances)]),
    )


@cache
def dice_in_combat(circumstances: Circumstances) -> int:
    """How many dice the two sides roll between them."""
    return count(_combat_dice(circumstances, "attacker")) + count(_combat_dice(circumstances, "defender"))


def _combat_dice(circumstances: Circumstances, role: Role) -> list[Factor]:
    if role == "defender" and circumstances.militia_dice:
        dice = [Factor("Militia", circumstances.militia_dice)]
    else:
        dice = [_PLAIN_COMBAT_DICE]
    if circumstances.domain == "air":
        return dice

    if circumstances.superiority == role:
        dice.append(Factor("Air superiority", 1))
    if circumstances.heavier not in (None, role):
        if circumstances.domain == "naval":
            dice.append(Factor("Enemy carriers", -1))
        elif not circumstances.adverse:
            dice.append(Factor("Enemy tanks", -1))
    return dice


def _defence_bonuses(circumstances: Circumstances) -> list[Factor]:
    bonuses = []
    if circumstances.domain == "land":
        if circumstances.adverse:
            bonuses.append(Factor("Adverse terrain", 1))
        elif circumstances.invasion:
            bonuses.append(Factor("Against invasion", 1))
    if circumstances.fortress and circumstances.domain != "air":
        bonuses.append(Factor("Fortress", 1))
    return bonuses


@cache
def _score_chances(dice: int, modifier: int) -> dict[int, float]:
    """Throws are counted by their highest face and their sixes, since many dice have too many to list."""
    *low_faces, six = FACES
    throws: Counter[int] = Counter()
    for highest in low_faces:
        throws[score([highest], modifier)] += highest**dice - (highest - 1) ** dice
    for sixes in range(1, dice + 1):
        throws[score([six] * sixes, modifier)] += comb(dice, sixes) * len(low_faces) ** (dice - sixes)
    return {result: ways / len(FACES) ** dice for result, ways in throws.items()}


@cache
def _loss_chances(
    attacker_dice: int, attacker_modifier: int, defender_dice: int, defender_modifier: int
) -> dict[Losses, float]:
    chances: dict[Losses, float] = defaultdict(float)
    for attacker_score, attacker_chance in _score_chances(attacker_dice, attacker_modifier).items():
        for defender_score, defender_chance in _score_chances(defender_dice, defender_modifier).items():
            chances[losses(attacker_score, defender_score)] += attacker_chance * defender_chance
    return dict(chances)
