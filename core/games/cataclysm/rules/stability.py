"""Stability tests, collapse and surrender."""

from collections import Counter
from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import without_key
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import counters, dice_checks, forces, powers, territory, wars
from maproom.core.games.cataclysm.rules.steps import Decision, Play, Roll, routine
from maproom.core.games.cataclysm.scenario import DEMOCRACY, GE, IT, KINDS, POWERS, US
from maproom.core.games.cataclysm.state import STABILITY, WAVERING, Position, kind_of, without

SURRENDERS_TO_END_THE_GAME = 3


@routine("tested")
def finish_test(play: Play, step: Step) -> None:
    """Follows a stability test. If an atomic bomb forced it, the check's target is the losses from the bomb."""
    if step.count != dice_checks.FAILED:
        return
    if is_unstable(play.position, step.side):
        _purpose, *atomic_losses = step.subject
        play.then(Step("collapse", step.side, subject=tuple(atomic_losses)))
    else:
        lose_stability(play, step.side)


def is_unstable(position: Position, power: str) -> bool:
    """Whether a power will collapse if it fails a stability test."""
    return position.cards[power].stability > WAVERING


def lose_stability(play: Play, power: str) -> None:
    """Drops a power's stability by one level. It must not be Unstable already."""
    stability = play.position.cards[power].stability + 1
    play.position.update_card(power, stability=stability)
    play.tell("falters", power, STABILITY[stability])


def lost_homes(index: Index, position: Position, power: str) -> list[str]:
    """The home areas that a power no longer controls."""
    return [area for area in index.homes[power] if position.control.get(area) != power]


def surrender_threshold(index: Index, position: Position, power: str) -> int:
    """The highest die on which a collapsing power surrenders."""
    threshold = 1 if position.cards[power].commitment == "exhaustion" else 0
    for area in lost_homes(index, position, power):
        # Our own rule: an area with no resource doesn't count, or the Soviets would surrender for the loss of Siberia.
        if territory.printed_industry(index, position.markers, area) or index.lands[area].natural:
            threshold += territory.cube_value(index, area)
    return threshold


class Collapse(Roll, id="collapse"):
    """Rolls for surrender. The subject is the losses from an atomic bomb, or ""."""

    def rolled(self, play: Play, step: Step, die: int) -> None:
        power = step.side
        atomic_losses = int(step.subject[0] or 0)
        threshold = surrender_threshold(play.index, play.position, power) + atomic_losses
        play.tell("collapses", power, str(threshold), number=die)
        if die <= threshold:
            surrender(play, power, DEMOCRACY if atomic_losses else None)
        else:
            survive_collapse(play, power)


def survive_collapse(play: Play, power: str) -> None:
    """Applies a collapse that has not brought surrender."""
    position = play.position
    position.update_card(power, stability=WAVERING, reserve=None, collapsed=True)
    if power == IT:
        position.cup = tuple(counter.replace("duce", "flag") for counter in position.cup)
        position.fresh = tuple(counter.replace("duce", "flag") for counter in position.fresh)
    if not position.cards[power].enemies and territory.allies(position, power):
        wars.leave_alliance(position, power)
        play.tell("leaves-alliance", power)
        forces.relocate_stranded(play)
    if powers.is_mobilized(position, power):
        position.update_card(power, commitment="exhaustion")
        play.tell("exhausted", power)
        play.then(Step("disband", power))


class Disband(Decision, id="disband"):
    """An exhausted power removes units, on the map or waiting, until it is within its force pool."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        power = step.side
        if forces.room_in_force_pool(index, position, power) >= 0:
            return []
        waiting = counters.kinds_of(power, position.cup + position.fresh + position.track)
        moves = [f"scrap {kind}" for kind in waiting if kind in KINDS]
        moves += [f"disband {place} {kind_of(unit)}" for place, unit in forces.on_map(index, position, power)]
        return list(dict.fromkeys(moves))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "disband":
            place, kind = nouns
            forces.remove_unit(play.position, place, f"{step.side}-{kind}")
            forces.relocate_stranded(play)
        else:
            kind = nouns[0]
            _scrap(play.position, f"{step.side}-{kind}")
        play.tell("disbands", step.side, kind)
        play.again(step)


def _scrap(position: Position, unit: str) -> None:
    """Removes a waiting unit: the copy that is furthest from the map."""
    if unit in position.track:
        position.track = without(position.track, unit)
    elif unit in position.fresh:
        position.fresh = without(position.fresh, unit)
    else:
        position.cup = without(position.cup, unit)


def surrender(play: Play, power: str, victor: Side | None = None) -> None:
    """Takes a power out of the game. Its Surrender marker goes to `victor`, or else to whoever occupies it most."""
    index = play.index
    position = play.position
    victor = victor or _main_occupier(index, position, power)
    if victor:
        position.surrenders += (victor,)
    play.tell("surrenders", power, victor or "")

    _give_up_territory(index, position, power)
    _remove_counters(index, position, power)
    wars.leave_alliance(position, power)
    wars.end_wars(position, power)
    position.update_card(power, reserve=None, final_score=territory.points(index, position)[power])
    position.agenda = tuple(step for step in position.agenda if step.side != power)

    forces.relocate_stranded(play)
    powers.check_status_quo(play)
    if have_surrenders_ended_the_game(index, position):
        position.agenda = (Step("game-over"),)


def have_surrenders_ended_the_game(index: Index, position: Position) -> bool:
    return is_over_with_only(index, territory.powers_in_play(position))


def is_over_with_only(index: Index, in_play: Sequence[str]) -> bool:
    """Whether the game is over if all other powers have surrendered: enough of them, or all those of one ideology."""
    if len(POWERS) - len(in_play) >= SURRENDERS_TO_END_THE_GAME:
        return True
    return {index.ideology[power] for power in in_play} != set(index.ideology.values())


def _main_occupier(index: Index, position: Position, power: str) -> Side | None:
    """The ideology with most cubes in a power's home, unless there is a tie."""
    cubes = Counter[Side]()
    for area in lost_homes(index, position, power):
        cubes[index.ideology[position.control[area]]] += territory.cube_value(index, area)
    leaders = territory.leaders(cubes)
    return leaders[0] if len(leaders) == 1 else None


def _give_up_territory(index: Index, position: Position, power: str) -> None:
    """Conquests go back to their owners. The rest becomes neutral, with no resistance."""
    for place in territory.controlled_places(index, position, power):
        owner = territory.owner(index, position, place) if place in index.lands else None
        if owner and owner != power:
            position.control = {**position.control, place: owner}
        else:
            position.control = without_key(position.control, place)
            position.subdued |= {place}


def _remove_counters(index: Index, position: Position, power: str) -> None:
    for place, unit in forces.on_map(index, position, power):
        forces.remove_unit(position, place, unit)
    counters.remove_off_map(position, power)
    if power == GE:
        position.markers -= {"rhineland"}
    elif power == IT:
        position.markers -= {"abyssinian-cube"}
    elif power == US:
        position.bomb = "unknown"
        position.bomb_turn = None


@routine("game-over")
def end_game(play: Play, step: Step) -> None:
    play.position.phase = "Game over"
