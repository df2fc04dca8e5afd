"""The chapter of the rules on fighting the battles with miniatures."""

from collections.abc import Iterator

from maproom.core.display.scene import Card, Note, Rule, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.miniatures_scenario import Fortifications, Miniatures, Stukas
from maproom.core.games.blitzkrieg.scenario import Words

_MISPRINTED_ROLLS = " Two misprinted rolls are read as 3-4 for four tanks, and 1-5 for the French rifle platoon."


def chapter(index: Index, rules: Miniatures, *, is_france: bool) -> Card:
    scoring = rules.scoring
    least_for_draw, most_for_draw = scoring.draw
    scale = series(f"{won}-{lost}" for won, lost in scoring.by_losses)
    return Card(
        "Tables",
        (
            Note("In an event, Flames of War games settle the battles. Each table's briefing has its figures."),
            printed(
                "Any number of games may be played for an area, all with the same committed troops. The "
                "attacker needs more wins than losses and draws together. An area with no game is rolled."
            ),
            interpreted("Odd numbers of games are best. One line of the booklet says even."),
            printed("A commander may play several games, and any army may fight for either side."),
            printed("Each player adds the committed troop's platoon to an agreed force, or its points instead."),
            interpreted(f"The player chooses before any roll.{_MISPRINTED_ROLLS if is_france else ''}"),
            *_air_support_rules(index, rules.stukas),
            *_field_rules(rules.fortifications),
            printed("A player who is out of supply rolls for an effect that lasts the game."),
            interpreted("Which faces give which effect; and that reduced strength is rounded down."),
            *_fortification_rules(index.words, rules.fortifications),
            printed("A table's mission is rolled, given by the organiser, or agreed."),
            reconstructed(
                "The booklet has no mission table, so ours follow Flames of War. With Battle Plans, the two "
                "plans pick the row that is rolled on, and the bolder attacks on the table."
            ),
            reconstructed(
                "Nor has it game points. A win scores "
                f"{scale} as the winner loses 0, 1, 2 and more units. In a draw each player scores the "
                f"enemy units destroyed, from {least_for_draw} to {most_for_draw}."
            ),
            reconstructed(
                f"Commanders rank by wins, game points, then opponents' wins. A bye is a win, for {scoring.bye}."
            ),
        ),
    )


def _air_support_rules(index: Index, stukas: Stukas | None) -> Iterator[Rule]:
    if stukas is None:
        return
    words = index.words
    rolls = f"{stukas.arrive}+"
    if index.scenario.battle.has_schwerpunkt:
        rolls += f", or on {stukas.with_schwerpunkt}+ under the {words.schwerpunkt}"
    yield printed(f"The {words.germans} buy no {words.stukas}. They get {stukas.flight}, arriving on {rolls}.")


def _field_rules(forts: Fortifications | None) -> Iterator[Rule]:
    if forts:
        yield printed(f"A fortification that has left the line has the platoon and points of {forts.in_the_field}.")


def _fortification_rules(words: Words, forts: Fortifications | None) -> Iterator[Rule]:
    if forts is None:
        return
    yield printed(
        f"Against an attack across the Fortified Boundary, the {words.allied} player may defend in {forts.mission} "
        f"with 1/{forts.defender_share} of the attacker's points, some of them in reserve. Each "
        f"{forts.for_each} of the attacker's gives a minefield, a barbed wire entanglement and "
        f"{forts.points} points of bunkers."
    )
    yield interpreted(
        "That means on turn 1, or when the committed troop's arrow crosses it, and only while the "
        "fortification stands. The shares are of the agreed size, rounded down. No rolls destroy troops, "
        "though that passage mentions them."
    )
