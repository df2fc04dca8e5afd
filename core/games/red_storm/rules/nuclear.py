"""House rules 3 and 4: tactical nuclear warfare."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Index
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


def may_declare(index: Index, position: Position) -> bool:
    return "nuclear" in index.rules and position.turn >= FIRST_TURN and position.declarer is None


def allowance(position: Position, side: Side) -> int:
    return 0 if position.declarer is None else DECLARERS_POINTS if side == position.declarer else OPPONENTS_POINTS


def points_left(position: Position, side: Side) -> int:
    return allowance(position, side) - position.launched.get(side, 0)


def next_cost(position: Position, side: Side) -> int:
    """The VP that one more launch costs: 1 if it completes a half of the side's points."""
    return int((position.launched.get(side, 0) + 1) % (allowance(position, side) // 2) == 0)


def is_spared(index: Index, side: Side, area: str) -> bool:
    return area in index.cities and index.territory[area] == side


def declare(play: Play, side: Side) -> None:
    position = play.position
    position.declarer = side
    position.penalties[side] += COST
    play.tell("goes-nuclear", side, number=COST)
    play.then(*(Step("grounding", each, position.air[each] // 2) for each in ENEMY))


class Grounding(Decision, id="grounding"):
    """A random half of a side's air units is lost."""

    by_chance = True

    def _pool(self, position: Position, side: Side) -> dict[Move, int]:
        pool = {"lose fighter": position.fighters[side], "lose striker": position.air[side] - position.fighters[side]}
        return {move: number for move, number in pool.items() if number}

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return list(self._pool(position, step.side))

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(self._pool(position, step.side).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.air[step.side] -= 1
        play.position.fighters[step.side] -= nouns[0] == "fighter"
        play.tell("grounded", step.side, nouns[0])
        play.again(step, less=1)


@routine("strike-phase")
def strike_phase(play: Play, step: Step) -> None:
    if play.position.declarer:
        play.then(Step("announce", step.side), Step("announce", ENEMY[step.side]))


class Announce(Decision, id="announce"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side, aimed = step.side, [launch.area for launch in position.launches]
        yields = ("plain", "boosted") if side == position.declarer and position.bonuses_used < BONUSES else ("plain",)
        return [
            f"launch {area} {each}"
            for area in (units.held_by(index, position, ENEMY[side]) if points_left(position, side) else ())
            if not is_spared(index, side, area) and aimed.count(area) < MOST_ON_AN_AREA
            for each in yields
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, side, bonus = play.position, step.side, int(nouns[1] == "boosted")
        cost = next_cost(position, side)
        position.penalties[side] += cost
        position.launched[side] = position.launched.get(side, 0) + 1
        position.bonuses_used += bonus
        position.launches += (Launch(nouns[0], bonus),)
        play.tell("aims-at-a-cost" if cost else "aims", side, place=nouns[0])
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        if struck := tuple(launch.area for launch in play.position.launches):
            play.then(Step("nuclear-roll", step.side, len(struck)), Step("evacuate", ENEMY[step.side], subject=struck))


class NuclearRoll(D6, id="nuclear-roll"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        position = play.position
        launch, position.launches = position.launches[0], position.launches[1:]
        stack, hits = position.stacks.get(launch.area, ()), 1 + (die + launch.bonus >= TWO_HITS)
        position.revealed, position.marked = position.revealed.union(stack), position.marked | {launch.area}
        named = tuple(f"{unit} {position.faces[unit]}" for unit in stack)
        play.tell(Nuked(step.side, launch.area, die, launch.bonus, hits, named))
        for unit in stack:
            units.hit(play, unit, hits)
        play.again(step, less=1)


@routine("evacuate")
def evacuate(play: Play, step: Step) -> None:
    """A side's units leave the nuked areas: those just struck or, as its attack step ends, all."""
    position = play.position
    areas = step.subject or position.marked
    caught = [
        unit
        for area, stack in units.held_by(play.index, position, step.side).items()
        if area in areas
        for unit in stack
    ]
    play.then(*(Step("driven-back", step.side, subject=(unit, "nuclear")) for unit in caught))
