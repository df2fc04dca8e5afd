"""How a pool of dice is shown."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Figure
from maproom.core.engine.english import counted, percent
from maproom.core.games.cataclysm.rules import dice
from maproom.core.games.cataclysm.rules.dice import DicePool

_USUAL_DICE = ("", "Effectiveness")
"""The reasons for the dice that every combat or check has."""


def summary(pool: DicePool) -> str:
    """A pool in a few words, as in "2 dice +1"."""
    dice_rolled = counted(pool.dice, "die", "dice")
    return f"{dice_rolled} {pool.modifier:+d}" if pool.modifier else dice_rolled


def factors(pool: DicePool) -> Iterator[Figure]:
    """A line for each thing that makes a pool differ from the usual dice."""
    for reason, amount in pool.dice_from:
        if reason == "Militia":
            yield Figure(reason, (counted(amount, "die", "dice"),), "quiet")
        elif reason not in _USUAL_DICE:
            yield Figure(reason, (f"{amount:+d} die",), "quiet")
    for reason, amount in pool.modifiers:
        yield Figure(reason, (f"{amount:+d}",), "quiet")


def check_blocks(pool: DicePool) -> list[Block]:
    """The chance of passing a check, and the reasons for it."""
    chance = Figure(f"{summary(pool)}, needs {dice.PASSING_SCORE}", (percent(pool.pass_chance()),), "strong")
    return [chance, *factors(pool)]
