"""Supply, the Reserve and evacuation."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Heading, Rule, interpreted, printed, reconstructed
from maproom.core.games.no_retreat.index import Index


def supply(index: Index) -> Iterator[Block]:
    yield from _tracing(index)
    yield Heading("The Reserve")
    yield from _reserve(index)
    yield Heading("Evacuation")
    yield from _evacuation(index)


def _tracing(index: Index) -> Iterator[Rule]:
    limits = index.limits
    yield printed(
        "Germans trace supply to Germany; Allies to their map edges or, as limited supply, to a port. A path may be "
        "of any length, but an enemy zone of control cuts it."
    )
    yield interpreted("So does an enemy unit. A friendly unit cancels the zone in its own hex.")
    yield reconstructed(
        f"Both sides check at the start of each side's turn. A unit with no supply has no zone of control and "
        f"{limits.unsupplied_mp} MP at most, and gives attackers {limits.unsupplied_shift:+d}."
    )
    if any(nation.role == "minor" for nation in index.nations.values()):
        yield reconstructed("A minor nation may also trace to a friendly city of its own.")
    if index.special.capital_supplies:
        yield reconstructed("The capital gives limited supply, as a port does.")
    if index.ussr:
        yield reconstructed("Soviets trace to the USSR.")


def _reserve(index: Index) -> Iterator[Rule]:
    yield printed(
        "In Organization the Allies, and then Germany, improve reduced units, rebuild destroyed ones and put "
        "reinforcements in the Reserve. In Deployment, units may withdraw there. Discards pay for improving, "
        "rebuilding, withdrawing and evacuating. An elite unit costs double to improve."
    )
    yield interpreted("The elite units are the panzers. Only a side's main nation may withdraw.")
    yield reconstructed(
        "The cost is one discard. Improving needs full supply. So does withdrawing, which can't be done from an enemy "
        "zone. A rebuilt unit goes to the Reserve, reduced. A fort is never rebuilt or withdrawn."
    )
    yield printed(
        f"The Reserve holds {index.limits.reserve}. At the end of their side's turn, units may leave it for a hex in "
        "or beside a friendly city, outside enemy zones. One that was lost on a port's supply returns only by that "
        "port. One that has surrendered never returns."
    )
    yield reconstructed("The hex must be in supply. Reinforcements arrive even if the Reserve is full.")


def _evacuation(index: Index) -> Iterator[Rule]:
    yield printed("In Deployment, an Allied unit on an exit edge or in an evacuation zone may roll to leave the map.")
    yield reconstructed(
        f"A zone is a port and the coast beside it. The unit needs {index.limits.evacuation}+, and its hex gets No "
        "Actions if it fails. Forts, neutrals and Soviets never leave."
    )
    if index.with_trait("dynamo"):
        yield printed(
            "The British may leave only once their stance is at British Control. At Operation Dynamo, the Dynamo "
            "unit comes to the Reserve, to make evacuation easier."
        )
        yield reconstructed("It goes in a friendly port and never moves or attacks. Leaving there is free and certain.")
