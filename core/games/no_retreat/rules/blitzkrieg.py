"""The Blitzkrieg Phase."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, hands, movement, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.state import Battle, Position


def ready(index: Index, position: Position) -> dict[str, list[str]]:
    """The panzers that could be given a marker, by hex."""
    barred = position.unsupplied | position.no_actions | position.acted
    return units.stacks(position, sorted(unit for unit in index.panzers if unit in position.at and unit not in barred))


def assault(position: Position, step: Step, place: str) -> Battle:
    return Battle(step.side, (place,), step.subject, "blitzkrieg")


class Blitzkrieg(Decision, id="blitzkrieg"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return (
            [f"blitz {place}" for place in sorted(ready(index, position))]
            if "blitzkrieg" in position.markers[step.side]
            else []
        )

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position, panzers = play.position, tuple(ready(play.index, play.position)[nouns[0]])
        hands.spend(position, step.side, "blitzkrieg")
        position.acted |= set(panzers)
        play.tell("blitzes", step.side, " ".join(panzers), nouns[0])
        play.then(Step("thrust", step.side, 1, panzers), Step("mark-blitzkrieg", step.side, 1, panzers), step)


class Thrust(Decision, id="thrust"):
    """The panzers advance a hex each, or assault together. The count rises once one has advanced."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        ways, ring = movement.Ways(index, position, step.side), index.board.ring
        steps = (
            (unit, ring[position.at[unit]] & ~ways.limits(unit)[0] & ~ways.limits(unit)[1]) for unit in step.subject
        )
        near = index.board.near[position.at[step.subject[0]]] if step.count == 1 else ()
        places = (place for place in units.enemy_hexes(index, position, step.side) if place in near)
        assaults = [
            f"attack {place}" for place in places if battles.tables_for(index, position, assault(position, step, place))
        ]
        return assaults + movement.written(index, "advance", steps)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "attack":
            play.position.battle = assault(play.position, step, nouns[0])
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
    parts = units.stacks(play.position, (unit for unit in step.subject if unit in play.position.at))
    largest: list[str] = max(parts.values(), key=len, default=[])
    play.position.blitzing |= set(largest)
