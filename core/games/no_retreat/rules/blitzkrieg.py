"""The Blitzkrieg Phase: for a marker, the panzers in one hex advance or assault again."""

from collections.abc import Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, hands, mobility, units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.state import Battle, Position

# The counts of a thrust step
_NONE_HAS_ADVANCED = 1
_SOME_HAVE_ADVANCED = 2


def ready_panzers(index: Index, position: Position) -> dict[str, list[str]]:
    """The panzers that could be given a marker, by hex."""
    barred = position.unsupplied | position.no_actions | position.acted
    ready = sorted(unit for unit in index.panzers if unit in position.at and unit not in barred)
    return units.stacks(position, ready)


def assault(side: Side, panzers: tuple[str, ...], place: str) -> Battle:
    """The Blitzkrieg assault of these panzers on a hex."""
    return Battle(side, (place,), panzers, "blitzkrieg")


class Blitzkrieg(Decision, id="blitzkrieg"):
    """Germany chooses a hex of panzers on which to spend a Blitzkrieg! marker."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        if "blitzkrieg" not in position.markers[step.side]:
            return []
        return [f"blitz {place}" for place in sorted(ready_panzers(index, position))]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        panzers = tuple(ready_panzers(play.index, play.position)[place])
        hands.spend_marker(play.position, step.side, "blitzkrieg")
        play.position.acted |= set(panzers)
        play.tell("blitzes", step.side, " ".join(panzers), place)
        play.then(
            Step("thrust", step.side, _NONE_HAS_ADVANCED, panzers),
            Step("mark-blitzkrieg", step.side, subject=panzers),
            step,
        )


class Thrust(Decision, id="thrust"):
    """The panzers in the subject advance a hex each, or assault together."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        panzers = step.subject
        assaults = []
        if step.count == _NONE_HAS_ADVANCED:
            for place in units.enemy_hexes_beside(index, position, step.side, position.at[panzers[0]]):
                if battles.tables_for(index, position, assault(step.side, panzers, place)):
                    assaults.append(f"attack {place}")
        own = Mobility(index, position, step.side)
        destinations = {}
        for unit in panzers:
            closed, full = own.obstacles(unit)
            destinations[unit] = index.board.adjacent[position.at[unit]] & ~closed & ~full
        return assaults + mobility.list_moves(index, "advance", destinations)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        if verb == "attack":
            play.position.battle = assault(step.side, step.subject, nouns[0])
            play.then(Step("assemble", step.side))
            return
        unit, place = nouns
        units.relocate(play, "advances", unit, place)
        others = tuple(panzer for panzer in step.subject if panzer != unit)
        if others:
            play.then(replace(step, count=_SOME_HAVE_ADVANCED, subject=others))

    def finish(self, play: Play, step: Step) -> None:
        """The Blitzkrieg Phase goes on."""


@routine("mark-blitzkrieg")
def mark_blitzkrieg(play: Play, step: Step) -> None:
    """Puts the marker on the panzers in the subject. If they have split up, the largest stack keeps it."""
    survivors = [unit for unit in step.subject if unit in play.position.at]
    if survivors:
        largest = max(units.stacks(play.position, survivors).values(), key=len)
        play.position.blitzing |= set(largest)
