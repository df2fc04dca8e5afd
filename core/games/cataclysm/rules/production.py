"""Production: resources, their transfer, and what they are turned into."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, powers, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FR, IT, JP, US
from maproom.core.games.cataclysm.state import Marker, Position, kind_of

COSTS = {"army": 1, "air": 1, "fleet": 2, "refit": 1, "upgrade": 2, "fortress": 1, "logistics": 1, "bomb": 1}
REFITS: dict[str, Marker] = {IT: "IT-refit", FR: "FR-refit"}


def yielding(index: Index, position: Position, power: str) -> list[str]:
    """The areas whose resources it collects."""
    homebound = index.ideology[power] == DEMOCRACY and "status-quo" in position.markers
    reached = supply.lines(index, position, power)
    areas = index.homes[power] if homebound else index.lands
    return [area for area in areas if position.control.get(area) == power and area in reached]


def income(index: Index, position: Position, power: str) -> int:
    return sum(
        territory.resources(index, position, area) + position.limited.count(area)
        for area in yielding(index, position, power)
    )


def builds_from(position: Position, power: str, resources: int) -> int:
    spent, builds = powers.level(position, power).ratio
    return resources * builds // spent


@routine("trade")
def trade(play: Play, step: Step) -> None:
    index, position = play.index, play.position
    position.transfers = {}
    if (
        "trade" in position.markers
        and {US, JP} <= set(territory.in_play(position))
        and territory.industry(index, position, US)
    ):
        position.transfers = {US: -1, JP: 1}


class Lend(Decision, id="lend"):
    optional = True

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return bool(self.moves(index, position, step))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        """The subject is those that have had theirs."""
        home = sum(
            territory.resources(index, position, a) for a in yielding(index, position, US) if a in index.homes[US]
        )
        if "lend-lease" not in position.markers or home + position.transfers.get(US, 0) <= 0:
            return []
        barred = (US, *step.subject, *position.cards[US].enemies)
        return [
            f"lend {power}"
            for power in territory.in_play(position)
            if power not in barred and position.cards[power].enemies
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        for power, change in ((US, -1), (nouns[0], 1)):
            play.position.transfers[power] = play.position.transfers.get(power, 0) + change
        play.tell("lends", US, nouns[0])
        play.then(Step("lend", US, subject=(*step.subject, *nouns)))


@routine("produce")
def produce(play: Play, step: Step) -> None:
    index, position, power = play.index, play.position, step.side
    resources = max(0, income(index, position, power) + position.transfers.get(power, 0))
    collected = yielding(index, position, power)
    position.limited = tuple(area for area in position.limited if area not in collected)
    play.tell("collects", power, number=resources)
    if position.cards[power].enemies:
        powers.gain(play, power, "offensive", territory.industry(index, position, power))
    play.then(Step("convert", power, resources))


class Convert(Decision, id="convert"):
    """Some resources become offensives, and the rest builds."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        most = min(step.count, powers.markers_left(index, position, step.side, "offensive"))
        builds = [builds_from(position, step.side, step.count - number) for number in range(most + 1)]
        # A Civilian power's odd resource would buy nothing else.
        return [f"offensives {n}" for n in range(most + 1) if builds[n] not in builds[n + 1 :]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        powers.gain(play, step.side, "offensive", int(nouns[0]))
        play.then(Step("build", step.side, builds_from(play.position, step.side, step.count - int(nouns[0]))))


def affordable(index: Index, position: Position, power: str, builds: int) -> list[str]:
    kinds = forces.buildable(index, position, power)
    plain = [kind_of(unit) for _, unit in forces.on_map(index, position, power)] + forces.waiting(position, power)
    upgradable = sum(kind in forces.UPGRADES for kind in plain) > plain.count("upgrade")
    kinds += ["refit"] * ("fleet" in kinds and REFITS.get(power) in position.markers)
    kinds += ["upgrade"] * (upgradable and position.cards[power].commitment != "civilian")
    kinds += ["bomb"] * (power == US and position.bomb == "available")
    return [kind for kind, cost in COSTS.items() if kind in kinds and cost <= builds]


def manufacture(play: Play, power: str, kind: str) -> None:
    position = play.position
    play.tell("builds", power, kind)
    if kind == "refit":
        position.markers, kind = position.markers - {REFITS[power]}, "fleet"
    if kind in ("fleet", "fortress"):
        position.track = tuple(sorted((*position.track, f"{power}-{kind}")))
    elif kind == "bomb" or position.phase != "Administration":
        position.bomb = "built" if kind == "bomb" else position.bomb
        powers.to_cup(position, f"{power}-{kind}")
    else:
        position.fresh += (f"{power}-{kind}",)


class Build(Decision, id="build"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        return [
            *(f"build {kind}" for kind in affordable(index, position, power, step.count)),
            *(
                f"repair {area}"
                for area in index.lands
                if area in position.damaged and position.control.get(area) == power
            ),
            *specials.renunciation(position, power),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        if verb == "build":
            manufacture(play, step.side, nouns[0])
        elif verb == "repair":
            position.damaged = {a: left for a, n in position.damaged.items() if (left := n - (a == nouns[0]))}
            play.tell("repairs", step.side, place=nouns[0])
        else:
            specials.enact(play, verb)
        play.again(step, less={"build": COSTS.get("".join(nouns), 0), "repair": 1}.get(verb, 0))
