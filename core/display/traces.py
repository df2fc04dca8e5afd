"""What a move leaves on the map, found by comparing the scenes before and after it.

Only a viewer's own scenes are compared, so a trace holds nothing that the viewer could not have seen.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Counter, Scene, Trail
from maproom.core.engine.game import Side


class Stroke(NamedTuple):
    """A trail, and whose it is."""

    trail: Trail
    side: Side | None
    """None for an attack whose side the scene doesn't show."""
    counter: str | None = None
    """The counter that moved, if it can be followed from one move to the next."""


class Trace(NamedTuple):
    strokes: tuple[Stroke, ...] = ()
    changed: frozenset[str] = frozenset()
    """The spaces that changed hands, and those where a counter was lost."""

    @property
    def trails(self) -> tuple[Trail, ...]:
        return tuple(dict.fromkeys(stroke.trail for stroke in self.strokes))

    @property
    def has_movement(self) -> bool:
        return any(stroke.trail.kind != "attack" for stroke in self.strokes)

    def without(self, sides: Collection[Side]) -> "Trace":
        """The trace, less the trails of these sides."""
        return Trace(tuple(stroke for stroke in self.strokes if stroke.side not in sides), self.changed)


class _Shift(NamedTuple):
    """A counter as it was, and the space that it has gone to: None if it has been lost."""

    counter: Counter
    origin: str
    target: str | None


def trace_between(before: Scene, after: Scene, presenter: AnyPresenter) -> Trace:
    """The trace of one move."""
    if presenter.counters_keep_ids:
        shifts = list(_shifts_by_id(before, after))
    else:
        shifts = list(_shifts_by_strength(before, after, presenter.map.distance))
    attacks = list(_new_attacks(before, after))
    arrows = {attack.trail.spaces for attack in attacks}

    moves = []
    changed = _changed_hands(before, after)
    for counter, origin, target in shifts:
        if target is None:
            changed.add(origin)
        elif (origin, target) not in arrows:
            trail = Trail((origin, target), counter.colour, "retreat" if _is_driven_out(counter, before) else "move")
            moves.append(Stroke(trail, counter.side, counter.id if presenter.counters_keep_ids else None))
    return Trace((*attacks, *moves), frozenset(changed))


def joined(traces: Iterable[Trace]) -> Trace:
    """The trace of several moves in turn. A counter that goes on in the same way leaves one longer trail."""
    strokes: list[Stroke] = []
    changed: set[str] = set()
    latest_of: dict[str | None, int] = {}
    for trace in traces:
        changed |= trace.changed
        for stroke in trace.strokes:
            place = latest_of.get(stroke.counter) if stroke.counter else None
            if place is not None and _continues(strokes[place].trail, stroke.trail):
                spaces = strokes[place].trail.spaces + stroke.trail.spaces[1:]
                strokes[place] = stroke._replace(trail=replace(stroke.trail, spaces=spaces))
            else:
                latest_of[stroke.counter] = len(strokes)
                strokes.append(stroke)
    return Trace(tuple(strokes), frozenset(changed))


def _continues(earlier: Trail, later: Trail) -> bool:
    return earlier.kind == later.kind and earlier.spaces[-1] == later.spaces[0]


def _shifts_by_id(before: Scene, after: Scene) -> Iterator[_Shift]:
    spaces_after = {counter.id: counter.space for counter in after.counters}
    withdrawn = {counter.id for counter in after.counters if counter.is_withdrawn}
    for counter in before.counters:
        target = spaces_after.get(counter.id)
        if counter.space and target != counter.space and counter.id not in withdrawn:
            yield _Shift(counter, counter.space, target)


def _shifts_by_strength(before: Scene, after: Scene, distance: Callable[[str, str], float]) -> Iterator[_Shift]:
    """Strength that leaves a space has gone to the nearest that gains some of its colour, or else is lost."""
    gains: dict[tuple[str, str], int] = defaultdict(int)
    for scene, sign in ((before, -1), (after, 1)):
        for counter in scene.counters:
            if counter.space:
                gains[counter.colour, counter.space] += sign * counter.value

    standing = {(counter.colour, counter.space): counter for counter in before.counters if counter.space}
    for (colour, origin), counter in standing.items():
        if gains[colour, origin] < 0:
            gaining = [space for (its_colour, space), gain in gains.items() if its_colour == colour and gain > 0]
            distances = {space: distance(origin, space) for space in gaining}
            yield _Shift(counter, origin, min(distances, key=distances.__getitem__, default=None))


def _new_attacks(before: Scene, after: Scene) -> Iterator[Stroke]:
    for arrow in after.arrows:
        if arrow not in before.arrows:
            yield Stroke(Trail((arrow.origin, arrow.target), arrow.colour, "attack"), _attacker(arrow.origin, before))


def _attacker(origin: str, scene: Scene) -> Side | None:
    """The side that holds the space which an attack starts from, or else the one that has a counter there."""
    sides = [space.owner for space in scene.spaces if space.id == origin and space.owner]
    sides += [counter.side for counter in scene.counters if counter.space == origin]
    return next(iter(sides), None)


def _changed_hands(before: Scene, after: Scene) -> set[str]:
    old_owners = {space.id: space.owner for space in before.spaces}
    return {space.id for space in after.spaces if space.owner != old_owners.get(space.id)}


def _is_driven_out(counter: Counter, scene: Scene) -> bool:
    """Whether a counter that leaves its space is leaving a battle, or ground that the enemy holds."""
    for space in scene.spaces:
        if space.id == counter.space:
            return space.contested or space.owner not in (None, counter.side)
    return False
