"""The Blitzkrieg Phase."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import battles, hands, movement, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.state import Battle, Position


def ready(box: Box, now: Position) -> dict[str, list[str]]:
    """The panzers that could be given a marker, by hex."""
    barred = now.unsupplied | now.no_actions | now.acted
    return units.stacks(now, sorted(unit for unit in box.panzers if unit in now.at and unit not in barred))


def assault(now: Position, step: Step, place: str) -> Battle:
    return Battle(step.side, (place,), step.subject, "blitzkrieg")


class Blitzkrieg(Decision, id="blitzkrieg"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"blitz {place}" for place in sorted(ready(box, now))] if "blitzkrieg" in now.markers[step.side] else []

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        now, panzers = play.now, tuple(ready(play.box, play.now)[nouns[0]])
        hands.spend(now, step.side, "blitzkrieg")
        now.acted |= set(panzers)
        play.tell("blitzes", step.side, " ".join(panzers), nouns[0])
        play.then(Step("thrust", step.side, 1, panzers), Step("mark-blitzkrieg", step.side, 1, panzers), step)


class Thrust(Decision, id="thrust"):
    """The panzers advance a hex each, or assault together. The count rises once one has advanced."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        ways, ring = movement.Ways(box, now, step.side), box.board.ring
        steps = ((unit, ring[now.at[unit]] & ~ways.limits(unit)[0] & ~ways.limits(unit)[1]) for unit in step.subject)
        near = box.board.near[now.at[step.subject[0]]] if step.count == 1 else ()
        places = (place for place in units.enemy_hexes(box, now, step.side) if place in near)
        assaults = [f"attack {place}" for place in places if battles.tables_for(box, now, assault(now, step, place))]
        return assaults + movement.written(box, "advance", steps)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "attack":
            play.now.battle = assault(play.now, step, nouns[0])
            play.then(Step("assemble", step.side))
            return
        movement.go(play, "advances", *nouns)
        if rest := tuple(unit for unit in step.subject if unit != nouns[0]):
            play.then(replace(step, count=2, subject=rest))

    def finish(self, play: Play, step: Step) -> None:
        pass


@routine("mark-blitzkrieg")
def mark_blitzkrieg(play: Play, step: Step) -> None:
    """If the stack has split, the larger part keeps the marker."""
    parts = units.stacks(play.now, (unit for unit in step.subject if unit in play.now.at))
    largest: list[str] = max(parts.values(), key=len, default=[])
    play.now.blitzing |= set(largest)
