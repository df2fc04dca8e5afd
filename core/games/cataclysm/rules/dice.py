"""Cataclysm's dice: a score, a check, a combat, and the exact odds of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from maproom.core.engine.dice import FACES
from maproom.core.games.cataclysm.state import ROLES, Domain, Role

PASS = 5
COMBAT_DICE = 2

Reasons = tuple[tuple[str, int], ...]


class Hand(Struct, frozen=True):
    """What one side rolls."""

    dice_from: Reasons
    modifiers: Reasons = ()

    @property
    def dice(self) -> int:
        return max(1, sum(amount for _, amount in self.dice_from))

    @property
    def modifier(self) -> int:
        return sum(amount for _, amount in self.modifiers)

    def scores(self) -> Mapping[int, float]:
        return _scores(self.dice, self.modifier)

    def passes(self) -> float:
        return sum(chance for each, chance in self.scores().items() if each >= PASS)


def hand(dice_from: Iterable[tuple[str, int]], modifiers: Iterable[tuple[str, int]] = ()) -> Hand:
    """Reasons that come to nothing are left out."""
    return Hand(tuple(each for each in dice_from if each[1]), tuple(each for each in modifiers if each[1]))


def score(dice: Sequence[int], modifier: int = 0) -> int:
    return max(1, max(dice) + max(0, dice.count(6) - 1) + modifier)


def losses(attacker: int, defender: int) -> tuple[int, int]:
    """Of each side, from their scores. Division is reconstructed: other rules also fit the worked examples."""
    if attacker == defender:
        return 1, 1
    return (0, attacker // defender) if attacker > defender else (defender // attacker, 0)


def outcomes(attacker: Hand, defender: Hand) -> Mapping[tuple[int, int], float]:
    """The chance of each pair of losses."""
    return _outcomes(attacker.dice, attacker.modifier, defender.dice, defender.modifier)


class Circumstances(Struct, frozen=True):
    domain: Domain
    superiority: Role | None = None
    heavier: Role | None = None
    """The side with more tanks or carriers."""
    adverse: bool = False
    invasion: bool = False
    fortress: bool = False
    militia_dice: int = 0


def combat_hands(given: Circumstances, modifiers: Mapping[Role, Reasons]) -> tuple[Hand, Hand]:
    on_land, in_the_air = given.domain == "land", given.domain == "air"
    heavier = None if in_the_air or (on_land and given.adverse) else given.heavier
    defence = (
        ("Adverse terrain" if given.adverse else "Against invasion", on_land and (given.adverse or given.invasion)),
        ("Fortress", given.fortress and not in_the_air),
    )
    attacker, defender = (
        hand(
            (
                ("Militia", given.militia_dice) if role == "defender" and given.militia_dice else ("", COMBAT_DICE),
                ("Air superiority", int(role == given.superiority and not in_the_air)),
                (f"Enemy {'tanks' if on_land else 'carriers'}", -int(heavier not in (None, role))),
            ),
            (*modifiers[role], *((why, int(holds)) for why, holds in defence if role == "defender")),
        )
        for role in ROLES
    )
    return attacker, defender


@cache
def _scores(dice: int, modifier: int) -> dict[int, float]:
    throws = Counter(score(faces, modifier) for faces in product(FACES, repeat=dice))
    return {each: ways / len(FACES) ** dice for each, ways in throws.items()}


@cache
def _outcomes(dice: int, modifier: int, their_dice: int, their_modifier: int) -> dict[tuple[int, int], float]:
    found: dict[tuple[int, int], float] = defaultdict(float)
    for (mine, p), (theirs, q) in product(_scores(dice, modifier).items(), _scores(their_dice, their_modifier).items()):
        found[losses(mine, theirs)] += p * q
    return dict(found)
