"""Stability tests, collapse and surrender."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.cataclysm.index import Box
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
    stability = play.now.cards[power].stability + 1
    if stability < len(STABILITY):
        play.now.mark(power, stability=stability)
        play.tell("falters", power, STABILITY[stability])
    return stability < len(STABILITY)


def lost_homes(box: Box, now: Position, power: str) -> list[str]:
    return [area for area in box.homes[power] if now.control.get(area) != power]


def threshold(box: Box, now: Position, power: str) -> int:
    """A reconstructed mend leaves out areas with no resource, or the Soviets surrender for the loss of Siberia."""
    vital = (
        area
        for area in lost_homes(box, now, power)
        if territory.printed_industry(box, now, area) or box.lands[area].natural
    )
    lost = sum(territory.cube_value(box, area) for area in vital)
    return lost + (now.cards[power].commitment == "exhaustion")


class Collapse(Roll, id="collapse"):
    def rolled(self, play: Play, step: Step, die: int) -> None:
        power, atomic = step.side, int(step.subject[0] or 0)
        most = threshold(play.box, play.now, power) + atomic
        play.tell("collapses", power, str(most), number=die)
        if die <= most:
            surrender(play, power, DEMOCRACY if atomic else None)
        else:
            recover(play, power)


def recover(play: Play, power: str) -> None:
    """From a collapse that has not brought surrender."""
    now = play.now
    now.mark(power, stability=WAVERING, reserve=None, collapsed=True)
    if power == IT:
        now.cup, now.fresh = (tuple(c.replace("duce", "flag") for c in each) for each in (now.cup, now.fresh))
    if not now.cards[power].enemies and territory.friends(now, power) != [power]:
        powers.leave_alliance(now, power)
        play.tell("leaves-alliance", power)
        forces.rehome_stranded(play)
    if powers.level(now, power).warlike:
        now.mark(power, commitment="exhaustion")
        play.tell("exhausted", power)
        play.then(Step("disband", power))


class Disband(Decision, id="disband"):
    """Until it is within its force pool. Units that are waiting can go too."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        power = step.side
        if forces.in_pool(now, power).total() <= forces.force_pool(box, now, power):
            return []
        placed = (f"disband {place} {kind_of(unit)}" for place, unit in forces.on_map(box, now, power))
        unplaced = (kind_of(each) for each in (*now.cup, *now.fresh, *now.track) if each.startswith(power))
        return list(dict.fromkeys((*(f"scrap {kind}" for kind in unplaced if kind in forces.ARM), *placed)))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, unit = play.now, f"{step.side}-{nouns[-1]}"
        if verb == "disband":
            forces.lift(now, nouns[0], unit)
            forces.rehome_stranded(play)
        else:
            heap = next(name for name in ("track", "fresh", "cup") if unit in getattr(now, name))
            setattr(now, heap, without(getattr(now, heap), unit))
        play.tell("disbands", step.side, nouns[-1])
        play.again(step)


def surrender(play: Play, power: str, to: Side | None = None) -> None:
    """With `to`, that ideology takes the Surrender marker whatever the cubes say."""
    box, now = play.box, play.now
    if victor := to or _occupier(box, now, power):
        now.surrenders += (victor,)
    play.tell("surrenders", power, victor or "")
    for place in territory.held(box, now, power):
        if place in box.lands and (owner := territory.owner(box, now, place)) not in (None, power):
            now.control[place] = owner or power
        else:
            del now.control[place]
            now.subdued |= {place}
    _clear_counters(box, now, power)
    powers.leave_alliance(now, power)
    for each in POWERS:
        now.mark(each, enemies=tuple(enemy for enemy in now.cards[each].enemies if power not in (each, enemy)))
    now.mark(power, reserve=None, final_score=territory.points(box, now)[power])
    now.agenda = tuple(step for step in now.agenda if step.side != power)
    forces.rehome_stranded(play)
    powers.check_status_quo(play)
    if ends_the_game(box, now):
        now.agenda = (Step("game-over"),)


def ends_the_game(box: Box, now: Position) -> bool:
    """Whether the surrenders so far do."""
    standing = territory.in_play(now)
    return len(POWERS) - len(standing) >= LAST_SURRENDER or {box.ideology[p] for p in standing} != {
        *box.ideology.values()
    }


def _occupier(box: Box, now: Position, power: str) -> Side | None:
    cubes = Counter[Side]()
    for area in lost_homes(box, now, power):
        cubes[box.ideology[now.control[area]]] += territory.cube_value(box, area)
    leaders = [side for side, number in cubes.items() if number == max(cubes.values())]
    return leaders[0] if len(leaders) == 1 else None


def _clear_counters(box: Box, now: Position, power: str) -> None:
    for place, unit in forces.on_map(box, now, power):
        forces.lift(now, place, unit)
    now.cup, now.fresh, now.track = (
        tuple(each for each in heap if not each.startswith(power)) for heap in (now.cup, now.fresh, now.track)
    )
    now.crossing = tuple(each for each in now.crossing if not each[0].startswith(power))
    now.markers -= {marker for marker, whose in _GO_WITH.items() if whose == power}
    if power == US:
        now.bomb, now.bomb_turn = "unknown", None


@routine("game-over")
def game_over(play: Play, step: Step) -> None:
    play.now.phase = "Game over"
