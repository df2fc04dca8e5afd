"""The companion's odds calculator: the move "battle" describes a combat on the table."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import cast

from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.rules import dice
from maproom.core.games.cataclysm.rules.dice import CombatPools, Factor
from maproom.core.games.cataclysm.state import Domain, Role

_DOMAINS = ("land", "naval", "air")
_ADVANTAGES: dict[str, Role | None] = {"neither": None, "attacker": "attacker", "defender": "defender"}
_GROUNDS = ("open", "adverse", "invasion")
_DEFENCES = ("units", "fortress", "militia", "resistance")
_MODIFIERS = ("+0", "+1", "+2", "+3", "+4", "-1", "-2", "-3")
_PENALTIES = ("+0", "-1", "-2", "-3")
_MILITIA_DICE = {"militia": dice.MILITIA_DICE, "resistance": dice.RESISTING_MILITIA_DICE}

NOUNS: dict[str, Collection[str]] = {
    "combat": _DOMAINS,
    "side-with-air-superiority": _ADVANTAGES,
    "heavier-side": _ADVANTAGES,
    "ground": _GROUNDS,
    "defence": _DEFENCES,
    "attack-modifier": _MODIFIERS,
    "defence-modifier": _MODIFIERS,
}
WORD_KINDS = tuple(NOUNS)
"""The kind of each word after "battle". `dice_pools` says what each one means."""


def _moves(
    domain: Domain, advantages: Collection[str], grounds: Collection[str], defences: Collection[str]
) -> list[Move]:
    answers = product(advantages, advantages, grounds, defences, _MODIFIERS, _PENALTIES)
    return [f"battle {domain} {' '.join(words)}" for words in answers]


MOVES = (
    *_moves("land", _ADVANTAGES, _GROUNDS, _DEFENCES),
    *_moves("naval", _ADVANTAGES, ["open"], ["units", "fortress", "militia"]),
    *_moves("air", ["neither"], ["open"], ["units", "militia"]),
)
"""Every combat that can be described."""


def dice_pools(words: Sequence[str]) -> CombatPools:
    """What each side rolls, from the words after "battle"."""
    domain, air_superiority, heavier, ground, defence, attacker_modifier, defender_modifier = words
    circumstances = dice.Circumstances(
        cast(Domain, domain),
        superiority=_ADVANTAGES[air_superiority],
        heavier=_ADVANTAGES[heavier],
        adverse=ground == "adverse",
        invasion=ground == "invasion",
        fortress=defence == "fortress",
        militia_dice=_MILITIA_DICE.get(defence, 0),
    )
    return dice.combat_pools(
        circumstances,
        [Factor("Other modifiers", int(attacker_modifier))],
        [Factor("Other modifiers", int(defender_modifier))],
    )
