"""House rules 3 and 4: tactical nuclear warfare. A point here is a Nuclear Delivery Point, which is one launch."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import with_added
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.events import Nuked
from maproom.core.games.red_storm.rules.steps import D6, Decision, Play, routine
from maproom.core.games.red_storm.scenario import ENEMY, SIDES
from maproom.core.games.red_storm.state import Launch, Position

FIRST_TURN = 2  # in which war may be declared
DECLARATION_COST = 2  # in VP
DECLARERS_POINTS = 6
OPPONENTS_POINTS = 4
MOST_POINTS_ON_AN_AREA = 2
TWO_HITS_ROLL = 5  # or more; a lower roll gives one hit
_HALF_COST = 1  # in VP, for each half of its points that a side has used
_BOOSTED_LAUNCHES = 2  # for the declarer only

BONUS_BY_YIELD = {"plain": 0, "boosted": 1}
"""What the last word of a `launch` move adds to the die."""


def may_declare(index: Index, position: Position) -> bool:
    return "nuclear" in index.house_rules and position.turn >= FIRST_TURN and position.declarer is None


def total_points(position: Position, side: Side) -> int:
    """The points that a side has for the whole war, including those that it has used."""
    if position.declarer is None:
        return 0
    return DECLARERS_POINTS if side == position.declarer else OPPONENTS_POINTS


def points_left(position: Position, side: Side) -> int:
    return total_points(position, side) - position.launched.get(side, 0)


def points_aimed_at(position: Position, area: str) -> int:
    """The launches at an area that have been announced, and not yet rolled for."""
    return sum(launch.area == area for launch in position.launches)


def next_launch_cost(position: Position, side: Side) -> int:
    """The VP that one more launch would cost a side, once war has been declared."""
    half = total_points(position, side) // 2
    used_after_launch = position.launched.get(side, 0) + 1
    return _HALF_COST if used_after_launch % half == 0 else 0


def is_own_city(index: Index, side: Side, area: str) -> bool:
    """Whether an area is a city of this side's own territory, which it may not strike."""
    return area in index.cities and index.territory[area] == side


def air_units_lost(position: Position, side: Side) -> int:
    """How many air units a declaration of war, by either side, would cost this one."""
    return position.air[side] // 2


def declare(play: Play, side: Side) -> None:
    """Starts nuclear war."""
    position = play.position
    position.declarer = side
    position.penalties = with_added(position.penalties, side, DECLARATION_COST)
    play.tell("goes-nuclear", side, number=DECLARATION_COST)
    groundings = [Step("grounding", owner, count=air_units_lost(position, owner)) for owner in SIDES]
    play.then(*groundings)


class Grounding(Decision, id="grounding"):
    """One of a side's air units is drawn by lot, and lost. The count is how many are still to be drawn."""

    by_chance = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return list(self._air_units_by_move(position, step.side))

    def weights(self, index: Index, position: Position, step: Step) -> Sequence[int]:
        return list(self._air_units_by_move(position, step.side).values())

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (aircraft,) = nouns
        play.position.air = with_added(play.position.air, step.side, -1)
        if aircraft == "fighter":
            play.position.fighters = with_added(play.position.fighters, step.side, -1)
        play.tell("grounded", step.side, aircraft)
        play.again(step, less=1)

    def _air_units_by_move(self, position: Position, side: Side) -> dict[Move, int]:
        fighters = position.fighters[side]
        counts = {"lose fighter": fighters, "lose striker": position.air[side] - fighters}
        return {move: count for move, count in counts.items() if count}


@routine("strike-phase")
def open_launches(play: Play, step: Step) -> None:
    """In a nuclear war, each attack step opens with both sides' launches, the attacker's first."""
    if play.position.declarer:
        play.then(Step("announce", step.side), Step("announce", ENEMY[step.side]))


class Announce(Decision, id="announce"):
    """A side announces its launches, one at a time. All are rolled for when it finishes."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side = step.side
        if not points_left(position, side):
            return []
        may_boost = side == position.declarer and position.bonuses_used < _BOOSTED_LAUNCHES
        moves = []
        for area in units.stacks_of(index, position, ENEMY[side]):
            if is_own_city(index, side, area) or points_aimed_at(position, area) >= MOST_POINTS_ON_AN_AREA:
                continue
            moves.append(f"launch {area} plain")
            if may_boost:
                moves.append(f"launch {area} boosted")
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        side = step.side
        area, warhead_yield = nouns
        vp_lost = next_launch_cost(position, side)
        position.penalties = with_added(position.penalties, side, vp_lost)
        position.launched = with_added(position.launched, side, 1)
        if warhead_yield == "boosted":
            position.bonuses_used += 1
        position.launches += (Launch(area, BONUS_BY_YIELD[warhead_yield]),)
        play.tell("aims-at-a-cost" if vp_lost else "aims", side, place=area)
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        targets = tuple(launch.area for launch in play.position.launches)
        if targets:
            play.then(
                Step("nuclear-roll", step.side, count=len(targets)),
                Step("evacuate", ENEMY[step.side], subject=targets),
            )


def hits_for(die: int, bonus: int) -> int:
    """The hits that a strike gives each unit in its area."""
    return 2 if die + bonus >= TWO_HITS_ROLL else 1


class NuclearRoll(D6, id="nuclear-roll"):
    """The roll for the earliest launch that is still waiting. The count is how many are."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        position = play.position
        launch = position.launches[0]
        position.launches = position.launches[1:]
        stack = position.stacks.get(launch.area, ())
        position.revealed |= set(stack)
        position.marked |= {launch.area}

        hits = hits_for(die, launch.bonus)
        struck = tuple(units.id_and_face(position, unit) for unit in stack)
        play.tell(Nuked(step.side, launch.area, die, launch.bonus, hits, struck))
        for unit in stack:
            units.hit(play, unit, hits)
        play.again(step, less=1)


@routine("evacuate")
def evacuate(play: Play, step: Step) -> None:
    """A side's units retreat from the areas in the subject or, if it is empty, from every nuked area."""
    nuked = step.subject or play.position.marked
    retreats = []
    for area, stack in units.stacks_of(play.index, play.position, step.side).items():
        if area in nuked:
            retreats += [Step("driven-back", step.side, subject=(unit, "nuclear")) for unit in stack]
    play.then(*retreats)
