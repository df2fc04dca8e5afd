"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note, interpreted, reconstructed
from maproom.core.engine.english import counted, series
from maproom.core.games.red_storm.display.house_rules import house_rules
from maproom.core.games.red_storm.display.names import area_names, face_name, side_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.scenario import ASSETS, PACT

_SUMMARY = "From a public summary: "


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter."""
    return [
        Card("Outline", tuple(_outline(index))),
        Card("Forces", tuple(_forces(index))),
        Card("Moving", tuple(_moving(index))),
        Card("Combat", tuple(_combat(index))),
        Card("Air", tuple(_air(index))),
        Card("House rules", tuple(house_rules(index))),
    ]


def _outline(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    yield Note(
        "This is an unofficial adaptation of Red Storm Rising. We had twelve house rules for it and a public summary "
        "of its ground combat, but not its rulebook, map or counters, so we rebuilt those. Here, printed means stated "
        "in the house rules, which are no part of the boxed game. What they only imply, and all that comes from the "
        "summary, is marked as interpreted. The other chapters are the game without the house rules."
    )
    yield reconstructed(
        f"The map is ours. Each of {scenario.turns} turns has an air phase, then the Pact's part, then NATO's. A side "
        "opens its part by taking reinforcements, attaching assets and, if it likes, declaring chemical war."
    )
    yield interpreted("It then moves and attacks, or attacks and moves: one order for all its units.")
    yield reconstructed(
        "The enemy sees only that a unit is there, and its hits. Its type, rating and asset show for good after its "
        "first combat, or an air or nuclear strike on it."
    )
    has_draws = scenario.victory.pact - scenario.victory.nato > 1
    draws = " Anything between is a draw." if has_draws else ""
    yield reconstructed(
        "Each city of the enemy's territory that you control is 1 VP. The Pact wins with a lead of "
        f"{scenario.victory.pact} or more at the end, and NATO if that lead is {scenario.victory.nato} or less.{draws}"
    )
    yield interpreted("Either side may use chemicals. If the Pact does, its East Germans leave the war.")
    turns = scenario.combat.chemical_turns
    lasting = f"for {counted(turns, 'turn')}, once in a game" if turns else "for good"
    yield reconstructed(
        f"Chemicals add 1 to a side's ground attacks {lasting}. If NATO uses them first, it loses 2 VP."
    )


def _forces(index: Index) -> Iterator[Block]:
    armies = index.armies.values()
    yield reconstructed(
        "The units, their names and these figures are ours. Only the support at the start follows the public summary."
    )
    yield Figure("", tuple(side_name(index, side) for side in index.armies))
    yield Figure("Support at the start", tuple(str(army.support) for army in armies))
    yield Figure("Support in each later turn", tuple(str(army.support_a_turn) for army in armies))
    yield Figure("Air units at the start", tuple(str(army.air) for army in armies))
    for asset in ASSETS:
        yield Figure(f"{asset.capitalize()} assets", tuple(str(army.assets.count(asset)) for army in armies))
    yield reconstructed(
        "An asset is attached in secret, to a unit that has none, and can't be given up. It is lost with its unit. "
        "Support markers and assets that you don't use are kept."
    )
    yield reconstructed(
        "A reinforcement must be placed in an entry area that its side controls. If none has room, it waits."
    )
    for side, army in index.armies.items():
        sentences = [f"{side_name(index, side)} entry areas: {area_names(index, army.entries)}."]
        for arrival in army.reinforcements:
            nation = "US " if arrival.us else ""
            arriving = series(f"{nation}{face_name(face)}" for face in arrival.units)
            sentences.append(f"{_on_turns(arrival.turns)}: {arriving}.")
        if army.air_turns:
            sentences.append(f"{_on_turns(army.air_turns)}: an air unit.")
        yield reconstructed(" ".join(sentences))


def _on_turns(turns: tuple[int, ...]) -> str:
    """Such as "On turns 3, 5 and 7"."""
    noun = "turn" if len(turns) == 1 else "turns"
    return f"On {noun} {series(str(turn) for turn in turns)}"


def _moving(index: Index) -> Iterator[Block]:
    yield interpreted(
        f"{_SUMMARY}an area holds a front and a rear unit. A river costs a point more, but not with an engineer."
    )
    yield reconstructed(
        "A unit moves once a turn. It has 2 points, and an area costs 1. It may pass through friends, but can't enter "
        "an area with an enemy in it, and stops beside one. An area is the last side's to enter it, even in passing "
        "or in retreat. Maproom takes the route that captures most, and a fast one only if it must."
    )
    yield reconstructed(
        "Fast movement has 4 points. It never starts or comes beside an enemy. A unit can't use it in the same turn "
        "as it attacks, nor break through after it."
    )
    yield reconstructed(
        "An arrival goes to the rear. While its side is moving, a rear unit may come to the front for nothing, once "
        "in each area."
    )
    sources = []
    for side, army in index.armies.items():
        sources.append(f"{side_name(index, side)} sources: {area_names(index, (*army.entries, *army.sources))}.")
    yield reconstructed(
        "Supply is a chain of a side's own areas, back to a source that it controls. It is checked as the side's part "
        "of the turn opens, and again before it moves and before it attacks. A unit with none is isolated: it has no "
        f"fast movement, support or new asset, and attacks at {index.scenario.combat.isolated:+d}. {' '.join(sources)}"
    )


def _combat(index: Index) -> Iterator[Block]:
    table = index.scenario.combat
    yield interpreted(
        f"{_SUMMARY}each front unit attacks once, against the front unit of an area beside it, and risks nothing. If "
        "that one goes, it may attack the one behind. A unit's rating is less its hits. The ground changes an "
        "attack's rating as below, but it is always at least 1."
    )
    yield Figure("Attack", ("Rating",))
    yield Figure("Across a major river", (f"{table.major_river:+d}",))
    yield Figure("Across a minor river", (f"{table.minor_river:+d}",))
    yield Figure("Into a city", (f"{table.city:+d}",))
    yield Figure("Into forest or rough", (f"{table.rough:+d}",))
    yield interpreted(
        f"{_SUMMARY}a roll of 1 destroys a defender whose rating is no higher than the attack's. Any other roll below "
        "the rating is a hit and a retreat; an equal one, the defender's choice of the two; a higher one, nothing. "
        "One hit destroys a unit whose full rating is 1 or 2, two a 3, and three a 4 or 5."
    )
    yield reconstructed(
        "The die is a d10, and the rating at most 9. Hits are never mended. An area may be attacked many times."
    )
    yield reconstructed(
        f"An armour or engineer asset is +1 in attack. A helicopter is {table.helicopter:+d} on any attack for which "
        "you risk it."
    )
    yield interpreted(
        f"{_SUMMARY}a support marker buys an attack a second die, and the {side_name(index, PACT)} can use "
        f"{table.support_limit} a turn."
    )
    yield reconstructed("NATO can use as many. An attack takes one at most, and the lower die counts.")
    yield interpreted(
        f"{_SUMMARY}a retreat goes one area, to a friend with room or to empty ground. It takes no empty area "
        "towards the enemy's edge, and keeps away from enemies if it can."
    )
    yield reconstructed("A unit that must retreat and can't is destroyed. If it had the choice, it takes the hit.")
    yield interpreted(
        f"{_SUMMARY}when an attack empties an area, armour behind the attacker may break through into it and attack "
        "from there, but over a major river only with an engineer. The attacker itself stays where it is."
    )
    yield reconstructed("To attack or to break through doesn't use up a unit's move.")


def _air(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    table = scenario.combat
    yield reconstructed(
        "Unseen by the enemy, you make each air unit a fighter or a striker for the turn. All fighters fire at once. "
        f"Each rolls a d10, and destroys an enemy fighter on {scenario.nato.kills_on} or less for NATO, "
        f"{scenario.pact.kills_on} or less for the Pact. A side that is left with fewer than the other is outfought, "
        "and flies half its strikers, rounded up."
    )
    yield reconstructed(
        "Strikers fly one at a time, before ground attacks, at enemies beside a friend. Several may strike one area. "
        f"A d10 of {table.strike_hits} or less hits the front unit, which doesn't retreat. Then a d6 of "
        f"{table.loss_roll} or more destroys the striker, as it does a helicopter after its attack."
    )
