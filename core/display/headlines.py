"""What mattered in a stretch of play: the swing in points, the troops lost or cut off, and the upset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from maproom.core.display.battles import BattleSummary
from maproom.core.display.scene import Note, Progress, Story
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario


def swing(scenario: Scenario, before: Progress, after: Progress, battles: Sequence[BattleSummary]) -> Iterator[Note]:
    """A note for each side whose score rose or, if none did, for each whose score fell."""
    changes = {side: points - before.score[side] for side, points in after.score.items()}
    gains = {side: change for side, change in changes.items() if change > 0}
    losses = {side: change for side, change in changes.items() if change < 0}
    for side, change in (gains or losses).items():
        text = f"{scenario.side(side).people} {change:+d} VP{_best_prize(side, change, battles)}."
        yield Note(text, "strong", side)


def _best_prize(side: Side, gain: int, battles: Sequence[BattleSummary]) -> str:
    prizes = [battle for battle in battles if battle.attacker == side and 0 < battle.prize <= gain]
    if not prizes:
        return ""
    best = max(prizes, key=lambda battle: battle.prize)
    return f", for {best.place}" if best.prize == gain else f", with {best.prize} for {best.place}"


def fates(scenario: Scenario, stories: Sequence[Story]) -> Iterator[Note]:
    """A note for each fate, of all of a side's troops that met it: "Cut off (Allied): 7A, 1A and BEF."."""
    troops_by_fate: dict[tuple[str, Side], list[str]] = defaultdict(list)
    for story in stories:
        if story.fate:
            troops_by_fate[story.fate.name, story.fate.side].append(story.fate.troops)
    for (fate, side), troops in troops_by_fate.items():
        yield Note(f"{fate} ({scenario.side(side).name}): {series(troops)}.", "warning")


def upset(battles: Sequence[BattleSummary]) -> Iterator[Note]:
    """A note of the greatest upset, if there was any."""
    greatest = min(battles, key=lambda battle: battle.chance_of_outcome, default=None)
    if greatest and greatest.is_upset and greatest.chance is not None:
        outcome = "wins" if greatest.is_won else "fails"
        yield Note(f"Upset at {greatest.place}: an attack at {percent(greatest.chance)} {outcome}.", "strong")
