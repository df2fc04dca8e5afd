"""The VP total, the stance track, sudden death and the levels of victory."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Rule, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.victory import total_to_win
from maproom.core.games.no_retreat.scenario import GERMAN


def victory(index: Index) -> Iterator[Block]:
    yield from _points(index)
    yield from _stance(index)
    yield from _sudden_death(index)
    yield from _levels(index)


def _points(index: Index) -> Iterator[Rule]:
    rules = index.scenario.victory
    yield printed(f"One total measures German success. An Allied unit that surrenders adds {rules.surrendered}.")
    yield interpreted(
        f"A captured city adds {rules.minor_city}, or {rules.major_city} a hex if major. A German surrender takes "
        f"{rules.surrendered} off."
    )
    yield reconstructed(
        f"A German city in Allied hands is {rules.german_city}. At the end, each evacuation is {rules.evacuated} and "
        f"each panzer that stands destroyed {rules.panzer_destroyed}."
    )
    if index.has_plans:
        yield reconstructed(f"Each goal of a plan that is met moves the final total {rules.goal} its side's way.")
    if index.special.running_score:
        yield printed("In this short setup, what would count at the end counts at once, except for the stance.")


def _stance(index: Index) -> Iterator[Rule]:
    stance = index.scenario.stance
    yield Rule(stance.source, f"The {stance.name} stance changes on a turn that opens above {stance.threshold} VP.")
    yield interpreted(
        "A face-down marker turns face up. A face-up one moves on a box, and lies face down. A card moves it without "
        "turning it."
    )
    boxes = series(f"{box.name} {box.vp}" for box in stance.boxes)
    yield reconstructed(f"It is checked from turn {stance.from_turn}, and scores at the end: {boxes}.")


def _sudden_death(index: Index) -> Iterator[Rule]:
    calendar = index.scenario.calendar
    if calendar.checks or index.special.allies_fail_on:
        yield printed(
            "A side that fails a sudden-death check draws no markers that turn. Its enemy puts No Actions on two dice "
            "of its hexes, and its leader is replaced next turn."
        )
    if calendar.checks:
        yield printed(
            "The Allies fail with the total above a ceiling. A side that fails under its second leader loses at once, "
            "if Germany holds the Allied capital or, for Germany, if an Allied unit is in Germany."
        )
        yield interpreted("Germany fails with the total below a floor.")
        checks = "; ".join(f"turn {check.turn}, {check.floor} to {check.ceiling}" for check in calendar.checks)
        yield reconstructed(f"The checks, of which only France's first ceiling is printed: {checks}.")


def _levels(index: Index) -> Iterator[Rule]:
    rules = index.scenario.victory
    if index.special.running_score:
        yield printed(f"Germany wins with {total_to_win(index)} at the end, and otherwise the Allies do.")
    else:
        levels = series(f"{level.vp} {names.adjective(index, level.side)} {level.name}" for level in rules.levels[1:])
        yield reconstructed(
            f"Germany wins with {total_to_win(index)}. The levels start at {levels}. We set these, and what the stance "
            "scores, to make a contest of it."
        )
    if index.special.comintern:
        yield printed("The result rises a level for Germany. A total of 0 or less is an Allied major victory.")
        yield interpreted("Only the final total counts for that, since the game starts at 0.")
    if rules.automatic:
        yield reconstructed(
            f"A turn that opens at {rules.automatic[-1]} is won by the {names.people(index, GERMAN)}; at "
            f"{rules.automatic[0]}, lost."
        )
