"""Movement, stacking and terrain."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Figure, Rule, interpreted, printed, reconstructed
from maproom.core.engine.english import series
from maproom.core.games.no_retreat.index import Index


def moving(index: Index) -> Iterator[Block]:
    yield interpreted("A unit's zone of control is the six hexes round it. To enter an enemy's ends the move.")
    yield printed("It costs 1 MP more. A weak zone, as Polish cavalry has, costs that but stops nobody.")
    yield reconstructed("A weak zone has no other effect. A move of one hex is always affordable.")
    yield printed("Infantry can't step from zone to zone. If it ends in one after more than a hex, it gets No Actions.")
    yield interpreted("A mobile unit gets none, and may step from zone to zone, but only into a friendly stack.")
    yield printed(
        "No Actions holds every unit in its hex to one hex of movement, with no attack and no Counterblow. It comes "
        "off when their side's turn ends."
    )
    yield reconstructed("A unit keeps No Actions when it moves, and shares it with any stack that it joins.")
    yield from _stacking(index)
    yield reconstructed("A city belongs to the last side to stop in it.")
    if index.forts:
        yield reconstructed("Forts never move or attack, and take no room in a stack.")
    at_home = [nation.name for nation in index.nations.values() if nation.stays_home]
    if at_home:
        yield reconstructed(f"{series(at_home)} units never leave home.")
    yield from _terrain(index)


def _stacking(index: Index) -> Iterator[Rule]:
    yield interpreted(f"A hex holds {index.limits.stacking} units.")
    yield printed("One unit that stacks freely may join them. British and French can't share a hex.")
    if not index.special.stacking_after_movement:
        yield reconstructed("No move may end overstacked, even for a moment.")
        return
    yield printed("Stacking is checked only when the Movement Phase ends.")
    yield reconstructed(
        "A unit may join a full stack if those in its way have yet to move. No Actions isn't shared there until the "
        "phase ends. If they are still there then, they retreat a hex with No Actions, or are eliminated if they can't."
    )


def _terrain(index: Index) -> Iterator[Block]:
    yield printed(
        "Forest, a minor river and a fortified hexside each shift an attack a column left, and a major city two. "
        "Armour has its bonus in clear and forest, but not in a major city or across a fortified hexside. That "
        "hexside also ends an advance."
    )
    yield reconstructed("Every cost in MP, given for mobile units and then for the rest, and most else in this chart.")
    yield Figure("Terrain", ("MP", "Shift", "Armour", "Mobile", "Advance", "Source"), "quiet")
    for terrain in index.scenario.terrain:
        mobile_mp, other_mp = terrain.mp
        armour = "yes" if terrain.armour else "no"
        mobile = "yes" if terrain.mobile else "no"
        advance = "ends" if terrain.stops else "on"
        cells = (f"{mobile_mp}/{other_mp}", str(terrain.shift), armour, mobile, advance, terrain.source)
        yield Figure(terrain.name, cells)
