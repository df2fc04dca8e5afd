"""Stability tests, collapse and surrender."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, powers, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, GE, IT, POWERS, US
from maproom.core.games.cataclysm.state import STABILITY, WAVERING, Marker, Position, kind_of, without

LAST_SURRENDER = 3
_GO_WITH: dict[Marker, str] = {"abyssinian-cube": IT, "rhineland": GE}


@routine("tested")
def tested(play: Play, step: Step) -> None:
    """The check's target is the losses from an atomic bomb, if it is for one."""
    if not step.count and not falter(play, step.side):
        play.then(Step("collapse", step.side, subject=step.subject[1:]))


def falter(play: Play, power: str) -> bool:
    """Drops a level, and says whether there was one left above Collapse."""
    stability = play.position.cards[power].stability + 1
    if stability < len(STABILITY):
        play.position.mark(power, stability=stability)
        play.tell("falters", power, STABILITY[stability])
    return stability < len(STABILITY)


def lost_homes(index: Index, position: Position, power: str) -> list[str]:
    return [area for area in index.homes[power] if position.control.get(area) != power]


def threshold(index: Index, position: Position, power: str) -> int:
    """A reconstructed mend leaves out areas with no resource, or the Soviets surrender for the loss of Siberia."""
    vital = (
        area
        for area in lost_homes(index, position, power)
        if territory.printed_industry(index, position, area) or index.lands[area].natural
    )
    lost = sum(territory.cube_value(index, area) for area in vital)
    return lost + (position.cards[power].commitment == "exhaustion")


class Collapse(Roll, id="collapse"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        power, atomic = step.side, int(step.subject[0] or 0)
        most = threshold(play.index, play.position, power) + atomic
        play.tell("collapses", power, str(most), number=die)
        if die <= most:
            surrender(play, power, DEMOCRACY if atomic else None)
        else:
            recover(play, power)


def recover(play: Play, power: str) -> None:
    """From a collapse that has not brought surrender."""
    position = play.position
    position.mark(power, stability=WAVERING, reserve=None, collapsed=True)
    if power == IT:
        position.cup, position.fresh = (
            tuple(c.replace("duce", "flag") for c in each) for each in (position.cup, position.fresh)
        )
    if not position.cards[power].enemies and territory.friends(position, power) != [power]:
        powers.leave_alliance(position, power)
        play.tell("leaves-alliance", power)
        forces.rehome_stranded(play)
    if powers.level(position, power).warlike:
        position.mark(power, commitment="exhaustion")
        play.tell("exhausted", power)
        play.then(Step("disband", power))


class Disband(Decision, id="disband"):
    """Until it is within its force pool. Units that are waiting can go too."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        if forces.in_pool(position, power).total() <= forces.force_pool(index, position, power):
            return []
        placed = (f"disband {place} {kind_of(unit)}" for place, unit in forces.on_map(index, position, power))
        unplaced = (
            kind_of(each) for each in (*position.cup, *position.fresh, *position.track) if each.startswith(power)
        )
        return list(dict.fromkeys((*(f"scrap {kind}" for kind in unplaced if kind in forces.ARM), *placed)))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, unit = play.position, f"{step.side}-{nouns[-1]}"
        if verb == "disband":
            forces.lift(position, nouns[0], unit)
            forces.rehome_stranded(play)
        else:
            heap = next(name for name in ("track", "fresh", "cup") if unit in getattr(position, name))
            setattr(position, heap, without(getattr(position, heap), unit))
        play.tell("disbands", step.side, nouns[-1])
        play.again(step)


def surrender(play: Play, power: str, to: Side | None = None) -> None:
    """With `to`, that ideology takes the Surrender marker whatever the cubes say."""
    index, position = play.index, play.position
    if victor := to or _occupier(index, position, power):
        position.surrenders += (victor,)
    play.tell("surrenders", power, victor or "")
    for place in territory.held(index, position, power):
        if place in index.lands and (owner := territory.owner(index, position, place)) not in (None, power):
            position.control[place] = owner or power
        else:
            del position.control[place]
            position.subdued |= {place}
    _clear_counters(index, position, power)
    powers.leave_alliance(position, power)
    for each in POWERS:
        position.mark(
            each, enemies=tuple(enemy for enemy in position.cards[each].enemies if power not in (each, enemy))
        )
    position.mark(power, reserve=None, final_score=territory.points(index, position)[power])
    position.agenda = tuple(step for step in position.agenda if step.side != power)
    forces.rehome_stranded(play)
    powers.check_status_quo(play)
    if ends_the_game(index, position):
        position.agenda = (Step("game-over"),)


def ends_the_game(index: Index, position: Position) -> bool:
    """Whether the surrenders so far do."""
    standing = territory.in_play(position)
    return len(POWERS) - len(standing) >= LAST_SURRENDER or {index.ideology[p] for p in standing} != {
        *index.ideology.values()
    }


def _occupier(index: Index, position: Position, power: str) -> Side | None:
    cubes = Counter[Side]()
    for area in lost_homes(index, position, power):
        cubes[index.ideology[position.control[area]]] += territory.cube_value(index, area)
    leaders = [side for side, number in cubes.items() if number == max(cubes.values())]
    return leaders[0] if len(leaders) == 1 else None


def _clear_counters(index: Index, position: Position, power: str) -> None:
    for place, unit in forces.on_map(index, position, power):
        forces.lift(position, place, unit)
    position.cup, position.fresh, position.track = (
        tuple(each for each in heap if not each.startswith(power))
        for heap in (position.cup, position.fresh, position.track)
    )
    position.crossing = tuple(each for each in position.crossing if not each[0].startswith(power))
    position.markers -= {marker for marker, whose in _GO_WITH.items() if whose == power}
    if power == US:
        position.bomb, position.bomb_turn = "unknown", None


@routine("game-over")
def game_over(play: Play, step: Step) -> None:
    play.position.phase = "Game over"
