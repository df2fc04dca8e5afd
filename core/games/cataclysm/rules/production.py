"""Production: resources, their transfer, and what they are turned into."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import with_added
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, forces, powers, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Offer, Play, routine
from maproom.core.games.cataclysm.scenario import FR, IT, JP, US
from maproom.core.games.cataclysm.state import Marker, Position, kind_of

COSTS = {"army": 1, "air": 1, "fleet": 2, "refit": 1, "upgrade": 2, "fortress": 1, "logistics": 1, "bomb": 1}
"""In builds. A refit is a fleet at a lower price."""
REPAIR_COST = 1
REFIT_MARKERS: dict[str, Marker] = {IT: "IT-refit", FR: "FR-refit"}


def collecting_areas(index: Index, position: Position, power: str) -> list[str]:
    """The areas whose resources a power collects."""
    supplied = supply.supplied_places(index, position, power)
    areas = index.homes[power] if powers.is_idle_democracy(index, position, power) else index.lands
    return [area for area in territory.controlled_places(index, position, power) if area in areas and area in supplied]


def income(index: Index, position: Position, power: str) -> int:
    """The resources that a power would collect now, before any transfers."""
    areas = collecting_areas(index, position, power)
    return sum(territory.resources(index, position, area) + position.limited.count(area) for area in areas)


def builds_from(position: Position, power: str, resources: int) -> int:
    """How many builds some resources buy, at a power's commitment."""
    rate = powers.level(position, power).rate
    return resources * rate.gained // rate.spent


@routine("trade")
def trade(play: Play, step: Step) -> None:
    """America gives Japan a resource, if they are still trading."""
    position = play.position
    position.transfers = {}
    both_in_play = not position.cards[US].has_surrendered and not position.cards[JP].has_surrendered
    if "trade" in position.markers and both_in_play and territory.industry(play.index, position, US):
        _send_american_resource(position, JP)


def _send_american_resource(position: Position, receiver: str) -> None:
    position.transfers = with_added(position.transfers, US, -1)
    position.transfers = with_added(position.transfers, receiver, 1)


class Lend(Offer, id="lend"):
    """America may give one home resource to each belligerent. The subject is the powers that have had theirs."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if "lend-lease" not in position.markers:
            return []
        home_areas = [area for area in collecting_areas(index, position, US) if area in index.homes[US]]
        home_resources = sum(territory.resources(index, position, area) for area in home_areas)
        if home_resources + position.transfers.get(US, 0) <= 0:
            return []
        barred = (US, *step.subject, *position.cards[US].enemies)
        at_war = [power for power in territory.powers_in_play(position) if position.cards[power].enemies]
        return [f"lend {power}" for power in at_war if power not in barred]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        receiver = nouns[0]
        _send_american_resource(play.position, receiver)
        play.tell("lends", US, receiver)
        play.then(Step("lend", US, subject=(*step.subject, receiver)))


@routine("produce")
def produce(play: Play, step: Step) -> None:
    """A power collects its resources, using up any limited ones. A belligerent gains offensives too."""
    index = play.index
    position = play.position
    power = step.side
    resources = max(0, income(index, position, power) + position.transfers.get(power, 0))
    collected = collecting_areas(index, position, power)
    position.limited = tuple(area for area in position.limited if area not in collected)
    play.tell("collects", power, number=resources)
    if position.cards[power].enemies:
        powers.gain(play, power, "offensive", territory.industry(index, position, power))
    play.then(Step("convert", power, resources))


class Convert(Decision, id="convert"):
    """A power turns some resources into offensives, and the rest into builds. The count is its resources."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        most = min(step.count, powers.in_stock(index, position, step.side, "offensive"))
        # Of the choices that leave the same builds, offer only the one with most offensives, so that a Civilian
        # power's odd resource is never wasted.
        offensives_by_builds = {}
        for offensives in range(most + 1):
            offensives_by_builds[builds_from(position, step.side, step.count - offensives)] = offensives
        return [f"offensives {offensives}" for offensives in offensives_by_builds.values()]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        offensives = int(nouns[0])
        powers.gain(play, step.side, "offensive", offensives)
        play.then(Step("build", step.side, builds_from(play.position, step.side, step.count - offensives)))


def affordable(index: Index, position: Position, power: str, builds: int) -> list[str]:
    """What a power could buy with so many builds, out of the kinds in COSTS."""
    allowed = forces.buildable(index, position, power)
    if "fleet" in allowed and REFIT_MARKERS.get(power) in position.markers:
        allowed.append("refit")
    if position.cards[power].commitment != "civilian" and _has_unit_to_upgrade(index, position, power):
        allowed.append("upgrade")
    if power == US and position.bomb == "available":
        allowed.append("bomb")
    return [kind for kind, cost in COSTS.items() if kind in allowed and cost <= builds]


def _has_unit_to_upgrade(index: Index, position: Position, power: str) -> bool:
    """Whether a power has more plain units than it has upgrades on the way."""
    kinds = [kind_of(unit) for _, unit in forces.on_map(index, position, power)]
    kinds += counters.off_map(position, power)
    return sum(kind in forces.UPGRADES for kind in kinds) > kinds.count("upgrade")


def build(play: Play, power: str, kind: str) -> None:
    """Puts a new counter wherever it waits to be played. The caller pays for it."""
    position = play.position
    play.tell("builds", power, kind)
    if kind == "refit":
        position.markers -= {REFIT_MARKERS[power]}
        kind = "fleet"

    counter = f"{power}-{kind}"
    if kind in ("fleet", "fortress"):
        position.track = tuple(sorted((*position.track, counter)))
    elif kind == "bomb":
        position.bomb = "built"
        counters.add_to_cup(position, counter)
    elif position.phase == "Administration":
        position.fresh += (counter,)
    else:
        counters.add_to_cup(position, counter)


def _repair(play: Play, power: str, area: str) -> None:
    position = play.position
    position.damaged = with_added(position.damaged, area, -1)
    position.damaged = {place: damage for place, damage in position.damaged.items() if damage}
    play.tell("repairs", power, place=area)


class Build(Decision, id="build"):
    """A power buys counters and repairs. The count is the builds that it has left."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        damaged = [area for area in index.in_order(position.damaged) if position.control.get(area) == power]
        moves = [f"build {kind}" for kind in affordable(index, position, power, step.count)]
        moves += [f"repair {area}" for area in damaged]
        return moves + specials.renounce_moves(position, power)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "build":
            kind = nouns[0]
            build(play, step.side, kind)
            play.again(step, less=COSTS[kind])
        elif verb == "repair":
            _repair(play, step.side, nouns[0])
            play.again(step, less=REPAIR_COST)
        else:
            specials.enact(play, specials.RENOUNCE)
            play.again(step)
