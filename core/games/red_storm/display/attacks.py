"""How an attack's rating and chances are shown, both before it is made and in its report."""

from maproom.core.display.scene import Block, Figure
from maproom.core.games.red_storm.rules.odds import Odds, Outcome


def rating_blocks(odds: Odds) -> list[Block]:
    """The unit's full rating, each modifier, and the attack rating that they come to."""
    blocks: list[Block] = [Figure("Full rating", (str(odds.printed),))]
    for label, amount in odds.modifiers:
        blocks.append(Figure(label, (f"{amount:+d}",), "quiet"))
    total_label = "Attack rating, 2 dice" if odds.dice > 1 else "Attack rating"
    blocks.append(Figure(total_label, (str(odds.rating),), "strong"))
    return blocks


def effect(outcome: Outcome, *, stands_fast: bool) -> str:
    """What an outcome does, in words. A defender that stands fast under house rule 7 never retreats."""
    if stands_fast and outcome == "hit and retreat":
        return "one hit"
    if stands_fast and outcome == "hit or retreat":
        return "nothing"
    return outcome


def effect_chances(odds: Odds, *, stands_fast: bool) -> dict[str, float]:
    """The chance of each effect, from the worst for the defender down to "nothing"."""
    chances: dict[str, float] = {}
    for outcome, chance in odds.chances().items():
        name = effect(outcome, stands_fast=stands_fast)
        chances[name] = chances.get(name, 0) + chance
    return chances
