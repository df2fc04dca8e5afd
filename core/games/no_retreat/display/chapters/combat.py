"""Battles, their results and the tables."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Figure, Heading, Rule, interpreted, printed, reconstructed
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS


def combat(index: Index) -> Iterator[Block]:
    yield from _marking(index)
    yield Heading("A battle")
    yield from _battle(index)
    yield Heading("Its result")
    yield from _results(index)
    if not index.conservative:
        yield Heading("Blitzkrieg")
        yield from _blitzkrieg()


def _marking(index: Index) -> Iterator[Rule]:
    limits = index.limits
    yield printed(
        f"The active side marks its Targets: Germany has {limits.german_targets} markers and the Allies "
        f"{limits.allied_targets}. There are {limits.brown_targets} more for minor allies alone, and an event can give "
        "the Allies another. A marker stays in its hex, whoever moves."
    )
    yield printed(
        "The enemy may then use his own markers as Counterblows on his own hexes, for a discard each. Those hexes "
        "must be attacked, and lose their terrain shifts. One battle may cover several marked hexes."
    )
    yield reconstructed(
        "A unit attacks once, and must be beside every hex of its battle. The best terrain among those hexes counts. "
        "No battle may leave a Counterblow unanswerable. A marker that is not attacked lapses."
    )
    if any(nation.role == "british" for nation in index.nations.values()):
        yield printed("From British Control on, British and French can't join in one attack.")


def _battle(index: Index) -> Iterator[Rule]:
    if index.conservative:
        yield printed("Attacks use the Prepared table.")
    else:
        yield printed(
            "The Mobile table allows one attacker that isn't mobile, if terrain and leader do. Otherwise use Prepared."
        )
        yield interpreted("Mobile needs at least one mobile attacker, and is never compulsory.")
    yield interpreted("A fort is attacked on the Fortress table.")
    yield printed("Round the odds down to a column, then shift it. A river counts only if every attacker crosses it.")
    yield printed(
        "Armour gives +1 against infantry, motorised or not. Panzers earn it only on the Mobile and Blitzkrieg "
        "tables, and regular tanks on Prepared too."
    )
    yield reconstructed(
        "Light tanks never earn it, and any defending armour denies it. A fortified hexside counts as a river does. "
        "Odds beyond the table count as its last column, both before and after the shifts."
    )
    yield printed("The Allies commit cards and markers first.")
    yield reconstructed("A battle takes one marker of each kind.")
    airborne = index.scenario.setup.airborne
    if airborne:
        yield printed(f"Germany has {airborne} airborne counters.")
        yield reconstructed("Each is spent for +1 in a German attack: one to a battle, and not in bad weather.")


def _results(index: Index) -> Iterator[Block]:
    yield Figure("Result", ("Effect",), "quiet")
    for result, meaning in RESULTS.items():
        yield Figure(result, (meaning,))
    yield printed("All of those but A1. Each side chooses its own losses.")
    yield printed(
        "CB flips a free Target marker onto the active side's units, and does nothing if there is none. The enemy "
        "must attack that hex in his next Combat Phase, unless he moves away."
    )
    if not index.special.unplaced_targets_flip:
        yield interpreted("Only a marker whose battle is over is free.")
    yield printed("A counterattack has no terrain shifts, and can win an advance.")
    yield reconstructed(
        "A1 is ours. The side that will have to attack a CB chooses its hex. A counterattack strikes one hex, even "
        "under No Actions, and can't itself be counterattacked."
    )
    yield printed(
        "A retreat heads for the nearest supply, and a friendly unit cancels an enemy zone on its way. A unit that is "
        "eliminated with no way to retreat surrenders."
    )
    yield reconstructed(
        "It goes steadily away, and up to three hexes further to find room. A unit also surrenders if it must retreat "
        "and can't, or is eliminated with no supply. Any other loss is destroyed."
    )
    yield printed(
        "Attackers may advance into the hex that they win, and mobile ones one further if terrain allows. Enemy "
        "zones don't matter. There is no advance after EX or D1."
    )


def _blitzkrieg() -> Iterator[Rule]:
    yield printed(
        "For a Blitzkrieg! marker, the panzers of one hex advance a hex, even from zone to zone, or assault one hex "
        "at +1 on the Blitzkrieg table. Until the Allied turn ends, they can be attacked only on Mobile. If they "
        "split up, only one hex keeps the marker."
    )
    yield reconstructed(
        "The largest stack keeps it. They need supply, can't be under No Actions, and can't assault a fort."
    )


def tables(index: Index) -> Iterator[Block]:
    yield printed("The results marked *.")
    yield reconstructed("All the rest, to fit the playbook's remarks. The Allies read Mobile DS as DR.")
    for table in index.scenario.tables:
        yield Heading(table.name)
        yield Figure("Die", COLUMNS, "quiet")
        for die, row in enumerate(table.rows, 1):
            yield Figure(str(die), tuple(row.split()))
