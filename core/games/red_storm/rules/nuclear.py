"""House rules 3 and 4: tactical nuclear warfare."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.events import Nuked
from maproom.core.games.red_storm.rules.steps import D6, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Launch, Position

FIRST_TURN = 2
COST = 2
DECLARERS_POINTS, OPPONENTS_POINTS = 6, 4
BONUSES = 2
MOST_ON_AN_AREA = 2
TWO_HITS = 5


def may_declare(box: Box, now: Position) -> bool:
    return "nuclear" in box.rules and now.turn >= FIRST_TURN and now.declarer is None


def allowance(now: Position, side: Side) -> int:
    return 0 if now.declarer is None else DECLARERS_POINTS if side == now.declarer else OPPONENTS_POINTS


def points_left(now: Position, side: Side) -> int:
    return allowance(now, side) - now.launched.get(side, 0)


def next_cost(now: Position, side: Side) -> int:
    """The VP that one more launch costs: 1 if it completes a half of the side's points."""
    return int((now.launched.get(side, 0) + 1) % (allowance(now, side) // 2) == 0)


def is_spared(box: Box, side: Side, area: str) -> bool:
    return area in box.cities and box.territory[area] == side


def declare(play: Play, side: Side) -> None:
    now = play.now
    now.declarer = side
    now.penalties[side] += COST
    play.tell("goes-nuclear", side, number=COST)
    play.then(*(Step("grounding", each, now.air[each] // 2) for each in ENEMY))


class Grounding(Decision, id="grounding"):
    """A random half of a side's air units is lost."""

    by_chance = True

    def _pool(self, now: Position, side: Side) -> dict[Move, int]:
        pool = {"lose fighter": now.fighters[side], "lose striker": now.air[side] - now.fighters[side]}
        return {move: number for move, number in pool.items() if number}

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return list(self._pool(now, step.side))

    def weights(self, box: Box, now: Position, step: Step) -> Sequence[int]:
        return list(self._pool(now, step.side).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.air[step.side] -= 1
        play.now.fighters[step.side] -= nouns[0] == "fighter"
        play.tell("grounded", step.side, nouns[0])
        play.again(step, less=1)


@routine("strike-phase")
def strike_phase(play: Play, step: Step) -> None:
    if play.now.declarer:
        play.then(Step("announce", step.side), Step("announce", ENEMY[step.side]))


class Announce(Decision, id="announce"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        side, aimed = step.side, [launch.area for launch in now.launches]
        yields = ("plain", "boosted") if side == now.declarer and now.bonuses_used < BONUSES else ("plain",)
        return [
            f"launch {area} {each}"
            for area in (units.held_by(box, now, ENEMY[side]) if points_left(now, side) else ())
            if not is_spared(box, side, area) and aimed.count(area) < MOST_ON_AN_AREA
            for each in yields
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, side, bonus = play.now, step.side, int(nouns[1] == "boosted")
        cost = next_cost(now, side)
        now.penalties[side] += cost
        now.launched[side] = now.launched.get(side, 0) + 1
        now.bonuses_used += bonus
        now.launches += (Launch(nouns[0], bonus),)
        play.tell("aims-at-a-cost" if cost else "aims", side, place=nouns[0])
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        if struck := tuple(launch.area for launch in play.now.launches):
            play.then(Step("nuclear-roll", step.side, len(struck)), Step("evacuate", ENEMY[step.side], subject=struck))


class NuclearRoll(D6, id="nuclear-roll"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        now = play.now
        launch, now.launches = now.launches[0], now.launches[1:]
        stack, hits = now.stacks.get(launch.area, ()), 1 + (die + launch.bonus >= TWO_HITS)
        now.revealed, now.marked = now.revealed.union(stack), now.marked | {launch.area}
        named = tuple(f"{unit} {now.faces[unit]}" for unit in stack)
        play.tell(Nuked(step.side, launch.area, die, launch.bonus, hits, named))
        for unit in stack:
            units.hit(play, unit, hits)
        play.again(step, less=1)


@routine("evacuate")
def evacuate(play: Play, step: Step) -> None:
    """A side's units leave the nuked areas: those just struck or, as its attack step ends, all."""
    now = play.now
    areas = step.subject or now.marked
    caught = [
        unit for area, stack in units.held_by(play.box, now, step.side).items() if area in areas for unit in stack
    ]
    play.then(*(Step("driven-back", step.side, subject=(unit, "nuclear")) for unit in caught))
