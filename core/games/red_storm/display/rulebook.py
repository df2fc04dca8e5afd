"""The rules in Maproom's own words, each with its source. The figures come from the scenario."""

from collections.abc import Iterator
from typing import NamedTuple

from maproom.core.display.scene import Block, Card, Figure, Heading, Note, interpreted, printed, reconstructed
from maproom.core.games.red_storm.display.names import area_names, side_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.scenario import HouseRule


class _HouseRuleText(NamedTuple):
    rule: str
    rulings: str = ""
    """How Maproom settles what the rule leaves open."""


_HOUSE_RULES: dict[HouseRule, _HouseRuleText] = {
    "refugees": _HouseRuleText(
        "Refugees fill the West German and Danish roads on turn 2, so NATO can't move fast there.",
        "The whole route counts, with its start and its end.",
    ),
    "chemical": _HouseRuleText(
        "The Pact pays 1 VP for chemicals, and keeps its East Germans. NATO can't be the first to use them.",
        "To declare is to use. NATO's reply costs nothing.",
    ),
    "nuclear": _HouseRuleText(
        "From turn 2, a side may pay 2 VP to declare as its attack step opens. It gets 6 Nuclear Delivery Points (NDP) "
        "and the enemy 4. Fast movement ends, and half the aircraft in play are lost, by lot. From then on each attack "
        "step opens with launches, the attacker's first. A side announces all its targets before it rolls: any area "
        "with enemies in it but a city of its own territory, with 2 NDP at most on each. Every unit there takes one "
        "hit on 1-4 and two on 5-6, and the declarer may add 1 to two launches. A side pays 1 VP for each half of its "
        "NDP. The area is marked, and units may pass through it but not stay. Survivors retreat. A retreat into a "
        "marked area goes on one area more; if that is not enough, the unit is destroyed.",
        "War is declared once, and its effects last. Only a completed half costs VP. One NDP is one die; hits add up, "
        "and survivors retreat once, after all of a side's launches. The die is a d6, and a bonus is named "
        "with its target. Both air forces are halved, and an odd aircraft is spared. Territory is as at the "
        "start. A retreat of two areas follows the usual rules in both. A marker makes no difference to control, VP "
        "or supply.",
    ),
    "nuked-areas": _HouseRuleText(
        "If you move before you attack, your units can halt in a marked area, to attack or break through from it. "
        "Once your attacks are over, any that remain have to retreat.",
        "There must be an enemy beside the area. The retreat is as after a nuclear strike, with no hit.",
    ),
    "us-reinforcements": _HouseRuleText(
        "US divisions of rating 4 or 5 come in pairs, one of each type, as every third turn closes. They land in "
        "supplied NATO areas on the Rhine, one with a hit. NATO also picks two assets, and gains a support marker.",
        "Either bank will do, but no marked area. The hit goes where NATO likes. One with no room tries next turn.",
    ),
    "breakthrough": _HouseRuleText("Infantry can break through too."),
    "retreats": _HouseRuleText(
        "A unit needs an engineer to retreat over a major river; without one it takes a hit instead. Combat never "
        "drives a unit out of a city.",
        "The river's hit comes only if every route crosses one, and adds to any other. In a city, a hit brings no "
        "retreat, and a roll equal to the rating has no effect. A nuclear strike does empty a city, and destroys a "
        "unit that a river traps.",
    ),
    "engineers": _HouseRuleText(
        "An engineer is +1 in defence, and not in attack. Or it can become a bridge over a major river, for good. One "
        "air hit destroys the bridge, as does an enemy who enters either end.",
        "The +1 counts only against a roll of 1. A unit builds it while moving, if no enemy is on the far bank. "
        "Friends cross it as if they had engineers, but still attack at the river's penalty. Strikers can reach any "
        "bridge.",
    ),
    "cities": _HouseRuleText(
        "Only armour has the -1 for attacking a city.",
        "Infantry is spared it even with an armour asset.",
    ),
    "armour": _HouseRuleText(
        "Armour units and armour assets are +2 into a clear area.",
        "A city is not clear. The bonus counts once, in place of the asset's +1, and cancels no river.",
    ),
    "helicopters": _HouseRuleText("A helicopter's loss roll is at +1.", "That is a penalty: it is lost more often."),
    "fast-movement": _HouseRuleText("Fast movement stops in a city that the enemy controls."),
}
_SUMMARY = "From a public summary: "


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter."""
    return [
        Card("Outline", tuple(_outline(index))),
        Card("Moving", tuple(_moving(index))),
        Card("Combat", tuple(_combat(index))),
        Card("Air", tuple(_air(index))),
        Card("House rules", tuple(_house_rules(index))),
    ]


def _outline(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    yield Note(
        "This is an unofficial adaptation of Red Storm Rising. We had twelve house rules for it and a public summary "
        "of its ground combat, but not its rulebook, map or counters, so we rebuilt those. Here, printed means stated "
        "in the house rules. The other chapters are the game without them."
    )
    yield reconstructed(
        "The map, the forces and their names. "
        f"Each of {scenario.turns} turns has an air phase, then the Pact, then NATO."
    )
    yield reconstructed("A side opens its turn by taking reinforcements and attaching assets.")
    yield interpreted("It may declare chemical war. Then it moves and attacks, in one order for all its units.")
    yield reconstructed(
        "The enemy sees only that a unit is there, and its hits. Its type, rating and asset show for good after its "
        "first combat, or an air or nuclear strike on it."
    )
    yield reconstructed(
        f"Each city of the enemy's territory that you control is 1 VP. The Pact wins with a lead of "
        f"{scenario.victory.pact} or more at the end, and NATO if it is {scenario.victory.nato} or less."
    )
    yield interpreted("If the Pact uses chemicals, its East Germans leave the war.")
    yield reconstructed("Chemicals add 1 to a side's ground attacks for good. If NATO uses them first, it loses 2 VP.")
    armies = index.armies.values()
    yield Figure("", tuple(side.name for side in scenario.sides))
    yield Figure("Support at the start", tuple(str(army.support) for army in armies))
    yield Figure("Support in each later turn", tuple(str(army.support_a_turn) for army in armies))
    yield Figure("Air units at the start", tuple(str(army.air) for army in armies))
    yield Figure("Air units to come", tuple(str(len(set(army.air_turns))) for army in armies))


def _moving(index: Index) -> Iterator[Block]:
    yield interpreted(
        f"{_SUMMARY}an area holds a front and a rear unit. A river costs a point more, but not with an engineer."
    )
    yield reconstructed(
        "A unit has 2 points, and an area costs 1. It can't enter an enemy's area, and stops beside one. An area is "
        "the last side's to enter it. Maproom takes the route that captures most, and a fast one only if it must."
    )
    yield reconstructed(
        "Fast movement has 4 points. It never starts or comes beside an enemy, and rules out attacking."
    )
    yield reconstructed("An arrival goes to the rear. The owner may reorder a stack while moving.")
    yield reconstructed(
        "A unit is isolated, as each step opens, if no chain of its side's areas reaches a source. It then has no fast "
        f"movement, support or new asset, and attacks at {index.scenario.combat.isolated:+d}."
    )
    for side, army in index.armies.items():
        text = f"{side_name(index, side)} reinforcements and supply come from {area_names(index, army.entries)}"
        if army.sources:
            text += f", and supply from {area_names(index, army.sources)} too"
        yield reconstructed(f"{text}.")


def _combat(index: Index) -> Iterator[Block]:
    table = index.scenario.combat
    yield interpreted(
        f"{_SUMMARY}each front unit attacks once, against the front unit of an area beside it, and risks nothing. If "
        "that one goes, it may attack the one behind. Its rating is less its hits, and at least 1."
    )
    yield Figure("Attack", ("Rating",))
    yield Figure("Across a major river", (f"{table.major_river:+d}",))
    yield Figure("Across a minor river", (f"{table.minor_river:+d}",))
    yield Figure("Into a city", (f"{table.city:+d}",))
    yield Figure("Into forest or rough", (f"{table.rough:+d}",))
    yield interpreted(
        f"{_SUMMARY}a roll of 1 destroys a defender whose rating is no higher than the attack's. Any other roll below "
        "the rating is a hit and a retreat; an equal one, the defender's choice of the two. One hit destroys a rating "
        "of 1 or 2, two a 3, and three a 4 or 5."
    )
    yield reconstructed("The die is a d10, and the rating at most 9.")
    yield reconstructed(
        "A unit has one asset at most, and can't give it up. An armour or engineer asset is +1 in attack. A "
        f"helicopter is {table.helicopter:+d} on any roll for which you risk it."
    )
    yield interpreted(
        f"{_SUMMARY}a retreat goes one area, to a friend with room or to empty ground. It takes no empty area "
        "towards the enemy's edge, and keeps away from enemies if it can. When an area is emptied, rear armour may "
        "break through into it and attack, but over a major river only with an engineer. A support marker buys a "
        f"second die, and the Pact can use {table.support_limit} a turn."
    )
    yield reconstructed("NATO can use as many. The lower die counts. A unit with no retreat is destroyed.")


def _air(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    table = scenario.combat
    yield reconstructed(
        "Unseen by the enemy, you make each air unit a fighter or a striker for the turn. Every fighter rolls a "
        f"d10, and downs an enemy one on {scenario.nato.kills_on} or less for NATO, {scenario.pact.kills_on} or less "
        "for the Pact. The side left with fewer flies half its strikers, rounded up."
    )
    yield reconstructed(
        f"Strikers fly before ground attacks, at enemies beside a friend. A d10 of {table.strike_hits} or less hits "
        f"the front unit. Then a d6 of {table.loss_roll} or more destroys the striker, as it does a helicopter."
    )


def _house_rules(index: Index) -> Iterator[Block]:
    names = {option.id: option.name for option in index.scenario.options}
    for rule, (text, rulings) in _HOUSE_RULES.items():
        setting = "on" if rule in index.house_rules else "off"
        yield Heading(f"{names.get(rule, rule)}: {setting}")
        yield printed(text)
        if rulings:
            yield reconstructed(rulings)
