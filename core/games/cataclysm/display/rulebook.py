"""The rules in Maproom's own words, each with its source."""

from collections.abc import Iterator

from msgspec.structs import astuple

from maproom.core.display.scene import Block, Card, Figure, Heading, Note, interpreted, printed, reconstructed
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import names
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import powers, stability
from maproom.core.games.cataclysm.scenario import Counters


def rulebook(index: Index) -> list[Card]:
    """A card for each chapter, with this scenario's figures."""
    chapters = {
        "Outline": _outline,
        "Powers": _powers,
        "Special": _special,
        "Politics": _politics,
        "Production": _production,
        "Supply": _supply,
        "War": _war,
        "Combat": _combat,
        "Aftermath": _aftermath,
    }
    return [Card(title, tuple(chapter(index))) for title, chapter in chapters.items()]


def _outline(index: Index) -> Iterator[Block]:
    scenario = index.scenario
    yield Note(
        "This is an unofficial adaptation of Cataclysm: A Second World War. We had its seven power cards, with three "
        "worked operations, but not its rulebook, map or counters, so we rebuilt those. It has no submarines, "
        "intervention or civil wars."
    )
    yield reconstructed("The map, the mix of counters and the setup.")
    yield reconstructed(
        "A turn is two years. In administration each power gains a flag and produces, and may put a new counter in an "
        f"empty reserve. The rest go in the cup, with {scenario.crises} crises and a Home Front for each power that is "
        "not Civilian. Powers go in order of effectiveness, the least first; among equals, Democracies and then "
        "Fascists."
    )
    yield reconstructed(
        "Counters are drawn one at a time, to be played, reserved or rejected. Between two draws one power may play "
        "its reserve; the most effective is asked first. A flag or an offensive that is gained now goes to an empty "
        "reserve, or else the cup. The turn ends with the last crisis or Home Front."
    )
    yield reconstructed(
        "A rejected counter goes back to stock, and one that is pushed out of the reserve goes back in the cup. "
        "Whatever is in the cup or a reserve when the turn ends stays there."
    )
    yield interpreted("The flag in administration, and the military action from Maneuvers, follow from the cards.")
    yield interpreted("A Home Front is a stability test at the commitment's modifier, and then a free deployment.")
    yield reconstructed(
        "A crisis is a die, with a random target: 2 a stability test, 3 a loss of 1 effectiveness for the turn (never "
        "to below 1), 4 a country without units turns neutral, 5 a flag, 6 a neutral has no resistance for the turn."
    )
    yield interpreted("A power scores its cubes, less foreign cubes in its home areas and colonies.")
    yield reconstructed(
        f"An ideology adds {scenario.surrender_points} for each Surrender marker. The game ends at once when a whole "
        f"ideology or {stability.SURRENDERS_TO_END_THE_GAME} powers have surrendered; or with any turn from "
        f"{index.years(scenario.peace_turn)} that closes in peace; or after {index.years(scenario.turns)}. "
        "A tie is shared."
    )
    if scenario.communist_head_start:
        yield reconstructed(
            f"Communism, with one power, has a head start of {counted(scenario.communist_head_start, 'point')}."
        )


def _powers(index: Index) -> Iterator[Block]:
    yield printed(
        "Commitment sets the rate from resources to builds and from offensives to actions, and the Home Front "
        "modifier. Only Mobilization and Total War may declare war, and each brings offensives. Civilians build no "
        "upgrades."
    )
    yield Figure("Commitment", ("Rate", "Home Front"))
    for level in powers.LEVELS.values():
        home_front = "none" if level.home_front is None else str(level.home_front)
        yield Figure(level.name, (str(level.rate), home_front))
    yield printed("A power that escalates or allies provokes those on its list, but for its enemies.")
    yield reconstructed(
        "A power that is provoked gains a flag. An alliance provokes the lists of both who make it. A flag or an "
        "offensive is lost if the power has no marker left for it."
    )
    yield reconstructed("At 2:1, the first offensive is banked, and the second gives the action.")
    yield Figure("Power", ("Effectiveness", "Force pool", "Flags", "Offensives", "Provokes"))
    for power in index.scenario.powers:
        effectiveness = "/".join(map(str, power.effectiveness))
        force_pool = "/".join(map(str, power.force_pool))
        provokes = " ".join(power.provokes)
        yield Figure(power.id, (effectiveness, force_pool, str(power.flags), str(power.offensives), provokes))
    yield interpreted(
        "The German card had lost its name, and is known by elimination. Escalation offensives equal industry."
    )
    yield reconstructed("Germany's numbers of flags and offensives.")
    if index.japan_mobilizes_freely:
        yield reconstructed("By this game's option, and against its card, Japan may mobilize under Status Quo.")


def _special(index: Index) -> Iterator[Block]:
    for rule in (*names.MARKERS.values(), *names.TRAITS.values()):
        yield printed(f"{rule.name}. {rule.text}")
    yield Heading("Soviet postures")
    yield printed(
        "The Soviets change posture once a turn at most: for a flag, with no check, or free after their "
        "Home Front test."
    )
    for rule in names.POSTURES.values():
        yield printed(f"{rule.name}. {rule.text}")
    yield Heading("Our readings")
    yield interpreted(
        "The treaty zone has every Pacific base. Japan may renounce the treaty whenever it draws a counter, builds, "
        "deploys or has an action to spend. While it trades, America can't declare war on Japan's allies either."
    )
    yield interpreted(
        "The war status marker appears with the first war between powers. America lends nothing to its enemies. Il "
        "Duce is one of Italy's two flags. Siberia's lack of supply touches only Soviet units."
    )
    yield reconstructed(
        "The treaty holds each navy to its size at the start. Il Duce is the first flag that Italy takes. A unit that "
        "crosses the Urals without the railroad arrives next turn, and no line or operation crosses them."
    )
    yield reconstructed(
        "A limited resource is collected once. Trade sends nothing while America has no working industry at home. The "
        "atomic bomb goes back to stock if Washington has fallen."
    )


def _politics(index: Index) -> Iterator[Block]:
    yield interpreted("Of several dice, the highest counts, as it does in each of the worked operations.")
    yield reconstructed(
        "Each six after the first adds 1. A check rolls a die for each point of effectiveness, and needs 5. A flag "
        "buys one check, and each failure in a row is +1 to the same action. No roll has less than one die, or scores "
        "less than 1."
    )
    yield reconstructed(
        "Increase commitment: one level a turn, with no check for a belligerent. Total War needs a war of your own, or "
        "all three ideologies at war. On leaving Civilian, a power puts its Home Front in the cup at once. Nobody "
        "escalates into Exhaustion, or out of it."
    )
    yield reconstructed(
        "Alliance: with your own ideology, at the lower effectiveness. Allies share wars, and only a power that could "
        "declare war may join one."
    )
    yield reconstructed(
        "Declare war: on another ideology's power. Both alliances go to war, which only a surrender ends. Each new "
        "enemy gains a flag, and you take a military action."
    )
    yield reconstructed(
        "Diplomacy: in your interest, less the country's resistance. A neutral takes your cube, and a rival's country "
        "without units turns neutral. Like an attack on a country, it provokes other ideologies with an interest "
        "there."
    )
    yield reconstructed(
        "Your interest is what you control, the land beside it, and every coast of a sea that your own lands or "
        "bases touch."
    )
    yield reconstructed(
        "Maneuvers give a military action, pressure gives a flag to a power of your ideology, and propaganda restores "
        "a level of stability."
    )
    yield printed("An Unstable power that fails a stability test collapses, and checks for surrender.")
    yield reconstructed(
        "A failed stability test drops a level: Steady, Wavering, Unstable, Collapse. On collapse a power surrenders "
        "if a die is no more than its lost home areas that have resources, with 2 for the capital and 1 for "
        "Exhaustion. Otherwise it is Wavering, loses its reserve, leaves its alliance if at peace, and goes from "
        "Mobilization or Total War to Exhaustion, removing units until it is within its force pool."
    )
    yield reconstructed(
        "A power that loses every home area surrenders. Its conquests go back to their owners, and its own lands "
        "become countries with no resistance. The ideology with most cubes in its home takes its Surrender marker, "
        "or nobody on a tie. Its counters and cubes leave play, and its score is then frozen."
    )


def _production(index: Index) -> Iterator[Block]:
    yield reconstructed(
        "A power collects the undamaged resources to which it has a line of communications, and turns each into an "
        "offensive or into builds. A belligerent gains as many more offensives as it has industry at home. "
        "Nothing is saved for next turn."
    )
    yield printed("A fleet or an upgrade costs 2 builds. New fleets and fortresses arrive next turn.")
    yield reconstructed("Any other unit costs 1, as does a repair. The force pool counts units that are waiting, too.")
    yield reconstructed(
        "A power builds no more of a kind than it has counters, below, and no more upgrades than it has plain units "
        "to take them. A destroyed unit can be built again."
    )
    yield Figure("Power", tuple(kind.capitalize() for kind in Counters.__struct_fields__))
    for power in index.scenario.powers:
        yield Figure(power.id, tuple(map(str, astuple(power.counters))))
    yield reconstructed(
        "A new unit is placed in a home area that its power controls, and a fortress in any supplied place that it "
        "controls. An upgrade flips a supplied army to tanks, an air force to strategic, or a fleet to carriers."
    )


def _supply(index: Index) -> Iterator[Block]:
    yield reconstructed("A fleet covers each sea that its area touches, or that its base lies in.")
    yield reconstructed(
        "A line runs from a friendly capital or home industry, through friendly land and seas that aren't blocked. It "
        "passes through a restricted area only with logistics, and a Soviet line uses no sea. An enemy fleet blocks a "
        "sea that it covers, unless a friendly one does too. Egypt's friends use Suez, and America's use Panama. "
        "With no such source left, a line runs from any home area that the power still holds."
    )
    yield reconstructed(
        "In a restricted area without logistics, a unit is -1 in combat. With no line it is -2, and can't attack, "
        "support or upgrade. A side takes the worst penalty among its units in the main combat, in the air too."
    )
    yield reconstructed(
        "A land area holds two land units, at most one a fortress, two air forces, two fleets if coastal, and one "
        "logistics; a restricted one, one of each. A base holds an air force and a fortress or logistics, and a "
        "naval base two fleets as well. Logistics lift a restriction, and can't leave units that need them for room."
    )
    yield reconstructed(
        "A unit whose place is no longer friendly, or has no room for it, goes to the nearest friendly place with "
        "room. If there is none, it is lost."
    )


def _war(index: Index) -> Iterator[Block]:
    yield reconstructed(
        "A military action is a deployment, a unit of cost 1 for a belligerent, or an operation. A deployment moves "
        "any supplied units along friendly land and open seas, and others one land area, each once. Fortresses don't "
        "move, fleets go only by sea and in supply, and Soviet armies and air forces use no sea."
    )
    yield reconstructed(
        "An operation aims up to two units from one place at an enemy, at a neutral, or at a country that another "
        "ideology holds without units. A Democracy attacks only its enemies."
    )
    yield interpreted("An invasion costs an action for each army, and crosses one sea that a friendly fleet covers.")
    yield printed(
        "Each extra action is +1. Fleets and strategic air forces reach 2, and a strategic air force one more at -1. "
        "A base capture or a bombing costs one action."
    )
    yield reconstructed(
        "Tactical air reaches 1. It and fleets too can reach one more at -1. For range, a base counts as its sea. "
        "Extra actions and range count only in the main combat."
    )
    yield reconstructed(
        "A land attack, a naval raid or an air raid costs one action. A naval raid fights the fleets of one port, in a "
        "sea that they cover, and an air raid the air forces in one place. Neither takes ground."
    )
    yield reconstructed(
        "Enemy fleets of one port may intercept an invasion, and fight its two strongest "
        "escorts without support; if any stays afloat and stands, the invasion is off."
    )
    yield interpreted(
        "The attacker, then the defender, may add air forces in or beside the target, and at sea, fleets too. Allies "
        "may join against a common enemy."
    )
    yield reconstructed(
        "A side fields two units of each arm at most. A country that is not an enemy's gets no support."
    )


def _combat(index: Index) -> Iterator[Block]:
    yield printed(
        "Each side rolls two dice. If both bring air forces, those fight first for air superiority, which is an extra "
        "die; a side that alone brings any has it at once. A defender is +1 on land in adverse terrain or against "
        "invasion, but not for both, and adverse terrain cancels a lead in tanks."
    )
    yield interpreted(
        "Air superiority goes to a side that alone has air forces left in the battle. The target's units of the arm "
        "that fights must defend it. A fortress takes no part in any air combat."
    )
    yield reconstructed(
        "The side with fewer tanks, or carriers, rolls a die less. A fortress is +1. With no units, a place has a "
        "militia of one step and one die; on land it has two dice if it has resistance or is the home of the power "
        "that holds it. Against bombing, a place without air forces rolls one die."
    )
    yield reconstructed("The loser's losses are the winner's score divided by its own, rounded down.")
    yield printed(
        "A tie costs each side a loss, and allows no retreat. Otherwise the loser may retreat, which cancels one "
        "loss, unless the rest would still destroy all its units. Bombing losses beyond the air forces damage the "
        "area's resource."
    )
    yield interpreted(
        "A loss flips an upgraded unit, which so has two steps, or destroys any other. Each bombing loss beyond the "
        "air forces' steps damages one resource."
    )
    yield reconstructed(
        "The first loss must be a flip, if it can be. Bombs damage industry first. More losses than steps, on land or "
        "at sea, are a disaster: a stability test, and a flag for the winner."
    )


def _aftermath(index: Index) -> Iterator[Block]:
    yield printed("If a defending fleet is left, the attackers must retreat.")
    if index.scenario.fleets_retreat_to_any_port:
        yield printed("A fleet that retreats may go to any of its power's ports in range.")
        yield interpreted(
            "That holds for any beaten fleet, and for an ally's ports too. The range is 2 from the battle, and there "
            "must be room; but the port that it sailed from is always open to it."
        )
    else:
        yield reconstructed("A fleet that put to sea goes back to its port, though the cards allow any in range.")
    yield reconstructed(
        "From the target, an army retreats to friendly land beside it, and any other unit to a friendly place in "
        "range, if there is room. Armies and air forces that came from elsewhere go back. A militia, or a defence "
        "with a fortress, never retreats, and a beaten attacker always does if it can."
    )
    yield printed(
        "If no defending army is left, an attacking army conquers the area, even after a tie. A capital takes two "
        "cubes; its conqueror gains two flags, and its owner tests stability twice. Survivors may stay, or go back."
    )
    yield interpreted(
        "Any other area takes one cube and, if it is taken from its owner, is worth one flag and one test. A fleet "
        "takes a base as an army takes an area. Survivors stay only in a friendly place with room."
    )
    yield reconstructed(
        "Air forces and fleets escape from a conquered place to the nearest friendly one with room, and other units "
        "are lost. A base takes no cube. A friend's own land goes back to it."
    )
    yield reconstructed(
        "Land that its owner has already lost brings no flag and no test. A surrendered power's capital takes two "
        "cubes, even by diplomacy."
    )
