"""Production: resources, their transfer, and what they are turned into."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, powers, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FR, IT, JP, US
from maproom.core.games.cataclysm.state import Marker, Position, kind_of

COSTS = {"army": 1, "air": 1, "fleet": 2, "refit": 1, "upgrade": 2, "fortress": 1, "logistics": 1, "bomb": 1}
REFITS: dict[str, Marker] = {IT: "IT-refit", FR: "FR-refit"}


def yielding(box: Box, now: Position, power: str) -> list[str]:
    """The areas whose resources it collects."""
    homebound = box.ideology[power] == DEMOCRACY and "status-quo" in now.markers
    reached = supply.lines(box, now, power)
    areas = box.homes[power] if homebound else box.lands
    return [area for area in areas if now.control.get(area) == power and area in reached]


def income(box: Box, now: Position, power: str) -> int:
    return sum(territory.resources(box, now, area) + now.limited.count(area) for area in yielding(box, now, power))


def builds_from(now: Position, power: str, resources: int) -> int:
    spent, builds = powers.level(now, power).ratio
    return resources * builds // spent


@routine("trade")
def trade(play: Play, step: Step) -> None:
    box, now = play.box, play.now
    now.transfers = {}
    if "trade" in now.markers and {US, JP} <= set(territory.in_play(now)) and territory.industry(box, now, US):
        now.transfers = {US: -1, JP: 1}


class Lend(Decision, id="lend"):
    optional = True

    def waits(self, box: Box, now: Position, step: Step) -> bool:
        return bool(self.moves(box, now, step))

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        """The subject is those that have had theirs."""
        home = sum(territory.resources(box, now, a) for a in yielding(box, now, US) if a in box.homes[US])
        if "lend-lease" not in now.markers or home + now.transfers.get(US, 0) <= 0:
            return []
        barred = (US, *step.subject, *now.cards[US].enemies)
        return [f"lend {power}" for power in territory.in_play(now) if power not in barred and now.cards[power].enemies]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        for power, change in ((US, -1), (nouns[0], 1)):
            play.now.transfers[power] = play.now.transfers.get(power, 0) + change
        play.tell("lends", US, nouns[0])
        play.then(Step("lend", US, subject=(*step.subject, *nouns)))


@routine("produce")
def produce(play: Play, step: Step) -> None:
    box, now, power = play.box, play.now, step.side
    resources = max(0, income(box, now, power) + now.transfers.get(power, 0))
    collected = yielding(box, now, power)
    now.limited = tuple(area for area in now.limited if area not in collected)
    play.tell("collects", power, number=resources)
    if now.cards[power].enemies:
        powers.gain(play, power, "offensive", territory.industry(box, now, power))
    play.then(Step("convert", power, resources))


class Convert(Decision, id="convert"):
    """Some resources become offensives, and the rest builds."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        most = min(step.count, powers.markers_left(box, now, step.side, "offensive"))
        builds = [builds_from(now, step.side, step.count - number) for number in range(most + 1)]
        # A Civilian power's odd resource would buy nothing else.
        return [f"offensives {n}" for n in range(most + 1) if builds[n] not in builds[n + 1 :]]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        powers.gain(play, step.side, "offensive", int(nouns[0]))
        play.then(Step("build", step.side, builds_from(play.now, step.side, step.count - int(nouns[0]))))


def affordable(box: Box, now: Position, power: str, builds: int) -> list[str]:
    kinds = forces.buildable(box, now, power)
    plain = [kind_of(unit) for _, unit in forces.on_map(box, now, power)] + forces.waiting(now, power)
    upgradable = sum(kind in forces.UPGRADES for kind in plain) > plain.count("upgrade")
    kinds += ["refit"] * ("fleet" in kinds and REFITS.get(power) in now.markers)
    kinds += ["upgrade"] * (upgradable and now.cards[power].commitment != "civilian")
    kinds += ["bomb"] * (power == US and now.bomb == "available")
    return [kind for kind, cost in COSTS.items() if kind in kinds and cost <= builds]


def manufacture(play: Play, power: str, kind: str) -> None:
    now = play.now
    play.tell("builds", power, kind)
    if kind == "refit":
        now.markers, kind = now.markers - {REFITS[power]}, "fleet"
    if kind in ("fleet", "fortress"):
        now.track = tuple(sorted((*now.track, f"{power}-{kind}")))
    elif kind == "bomb" or now.phase != "Administration":
        now.bomb = "built" if kind == "bomb" else now.bomb
        powers.to_cup(now, f"{power}-{kind}")
    else:
        now.fresh += (f"{power}-{kind}",)


class Build(Decision, id="build"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        power = step.side
        return [
            *(f"build {kind}" for kind in affordable(box, now, power, step.count)),
            *(f"repair {area}" for area in box.lands if area in now.damaged and now.control.get(area) == power),
            *specials.renunciation(now, power),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now = play.now
        if verb == "build":
            manufacture(play, step.side, nouns[0])
        elif verb == "repair":
            now.damaged = {a: left for a, n in now.damaged.items() if (left := n - (a == nouns[0]))}
            play.tell("repairs", step.side, place=nouns[0])
        else:
            specials.enact(play, verb)
        play.again(step, less={"build": COSTS.get("".join(nouns), 0), "repair": 1}.get(verb, 0))
