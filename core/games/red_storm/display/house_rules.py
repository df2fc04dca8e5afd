"""The twelve house rules in Maproom's own words: what each says, and then how Maproom settles what it leaves open."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Heading, Rule, interpreted, printed, reconstructed
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.scenario import HouseRule

_TEXTS: dict[HouseRule, tuple[Rule, ...]] = {
    "refugees": (
        printed("Refugees fill the West German and Danish roads on turn 2, so NATO can't move fast there."),
        interpreted("The whole route counts, with its start and its end."),
    ),
    "chemical": (
        printed("The Pact pays 1 VP for chemicals, and keeps its East Germans. NATO can't be the first to use them."),
        interpreted("To declare is to use. NATO's reply costs nothing."),
    ),
    "nuclear": (
        printed(
            "From turn 2, a side may pay 2 VP to declare nuclear war before its attack step. It gets 6 Nuclear "
            "Delivery Points (NDP) and the enemy 4. Fast movement ends, and half the air units are lost, by lot; "
            "those still to come are spared."
        ),
        interpreted(
            "It declares as that step opens, so after its moves if it moves first. War is declared once, and its "
            "effects last. Each air force is halved apart, and an odd aircraft is spared."
        ),
        printed(
            "From then on, each attack step opens with launches, the attacker's first. A side announces all its "
            "targets before it rolls: any area with enemies in it but a city of friendly territory, with 2 NDP at "
            "most on each. Every unit there takes one hit on 1-4 and two on 5-6, and the declarer may add 1 to two "
            "launches. A side pays 1 VP for each half of its NDP that it uses."
        ),
        interpreted(
            "One NDP is one launch and one d6, and hits add up. The limit of 2 is for one side in one step. The "
            "declarer has two bonuses for the whole war, and names each with its target. Territory is as at the "
            "start, whoever holds the city now. Only a completed half costs VP."
        ),
        printed(
            "The area is marked. It is open to passing units, but as a rule none can stay in it. Survivors "
            "retreat. A retreat into a marked area goes on one area more. A unit that would have to go further, or "
            "has no retreat, is destroyed."
        ),
        interpreted(
            "Survivors retreat once, after all of a side's launches and before the other side's. Both areas of a "
            "longer retreat follow the usual rules. Only rule 4 lets a move end in a marked area, and no "
            "reinforcement arrives in one."
        ),
        reconstructed("A marker stays for good, and makes no difference to control, VP or supply."),
    ),
    "nuked-areas": (
        printed(
            "If you move before you attack, your units can halt in a marked area, to attack or break through from "
            "it. Once your attacks are over, any that remain have to retreat."
        ),
        interpreted(
            "There must be an enemy beside the area, but you needn't attack it. The retreat is as after a nuclear "
            "strike, with no hit."
        ),
    ),
    "us-reinforcements": (
        printed(
            "US divisions of rating 4 or 5 come in pairs, one of each type, as every third turn closes. They land "
            "along the Rhine, in NATO areas that are not isolated, and one has a hit. A support marker and two "
            "optional assets come with them."
        ),
        interpreted(
            "NATO picks the assets, which join its stock, and the division that is hit. Either bank will do. A "
            "division with no room tries again as each later turn closes."
        ),
    ),
    "breakthrough": (printed("Infantry can break through, as armour can."),),
    "retreats": (
        printed(
            "A unit needs an engineer to retreat over a major river; without one it takes a hit instead. A unit in "
            "a city ignores a result of retreat."
        ),
        interpreted(
            "The engineer is not used up. The river's hit comes only if every route crosses one, and adds to any "
            "other. In a city, a hit brings no retreat, and a roll equal to the rating has no effect. A nuclear "
            "strike does empty a city, and destroys a unit that a river traps."
        ),
    ),
    "engineers": (
        printed(
            "An engineer adds 1 to its unit's rating, but only in defence. It can be laid over a major river as a "
            "bridge, which never moves. One air hit destroys the bridge, as does an enemy who enters either end."
        ),
        interpreted(
            "The +1 counts only against a roll of 1. Friends move, retreat and break through over a bridge as if "
            "they had engineers, but still attack at the river's penalty."
        ),
        reconstructed(
            "A unit gives up its engineer to build one, at any time in its movement step and at no cost in points, "
            "if no enemy is on the far bank. Strikers can reach any bridge."
        ),
    ),
    "cities": (
        printed("An attack into a major city is at -1 only if an armour unit makes it."),
        interpreted("So infantry has no penalty, even with an armour asset."),
    ),
    "armour": (
        printed("Armour units and armour assets are +2 into a clear area."),
        interpreted("A city is not clear. The bonus counts once, in place of the asset's +1, and cancels no river."),
    ),
    "helicopters": (
        printed("A helicopter's loss roll is at +1."),
        interpreted("That is a penalty: it is lost more often."),
    ),
    "fast-movement": (printed("Fast movement stops in a city that the enemy controls."),),
}


def house_rules(index: Index) -> Iterator[Block]:
    """Each rule, under a heading that says whether it is on."""
    names = {option.id: option.name for option in index.scenario.options}
    for rule, texts in _TEXTS.items():
        setting = "on" if rule in index.house_rules else "off"
        yield Heading(f"{names.get(rule, rule)}: {setting}")
        yield from texts
