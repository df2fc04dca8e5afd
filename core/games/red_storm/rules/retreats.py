"""Retreats: from combat, from a nuclear strike, and out of a nuked area."""

from collections.abc import Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.movement import Path
from maproom.core.games.red_storm.rules.steps import Decision, Play, routine
from maproom.core.games.red_storm.state import Position


def routes(index: Index, position: Position, unit: str, *, over_rivers: bool = False) -> dict[str, Path]:
    """By where each ends. With `over_rivers`, as if house rule 7 were off."""
    side, start = index.side[unit], units.area_of(position, unit)
    assert start
    stopped = "retreats" in index.rules and not over_rivers

    def onward(here: str) -> Iterator[str]:
        for area in index.borders[here]:
            may_enter = area in position.stacks or index.depth[side][area] >= index.depth[side][here]
            barred = stopped and index.is_major(here, area) and not units.has_engineer(position, side, unit, here, area)
            if may_enter and units.has_room(index, position, side, area) and not barred and area != start:
                yield area

    paths: list[Path] = [(area,) for area in onward(start)]
    paths += [(through, area) for (through,) in paths if through in position.marked for area in onward(through)]
    paths = [path for path in paths if path[-1] not in position.marked]
    contact = units.beside_enemy(index, position, side)
    # Both areas keep away from the enemy if they can; failing that, the last does.
    clear = [path for path in paths if contact.isdisjoint(path)] or [path for path in paths if path[-1] not in contact]
    return {path[-1]: path for path in reversed(clear or paths)}  # reversed, so that the shortest is kept


def stands_fast(index: Index, area: str) -> bool:
    """Whether house rule 7 spares its defenders a retreat from combat."""
    return "retreats" in index.rules and area in index.cities


@routine("driven-back")
def driven_back(play: Play, step: Step) -> None:
    """The subject is the unit, and "combat" or "nuclear"."""
    index, position, (unit, cause) = play.index, play.position, step.subject
    if unit in position.destroyed:
        return
    if routes(index, position, unit):
        play.then(Step("retreat", step.side, subject=(unit,)))
    elif cause == "combat" and routes(index, position, unit, over_rivers=True):
        play.tell("river-hit", step.side, unit, units.area_of(position, unit) or "")
        units.hit(play, unit)
    else:
        units.destroy(play, unit, "trapped")


class Retreat(Decision, id="retreat"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"retreat {step.subject[0]} {area}" for area in sorted(routes(index, position, step.subject[0]))]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, area = nouns
        path = routes(play.index, play.position, unit)[area]
        play.tell("retreats", step.side, unit, area)
        units.go(play, unit, *path)


class HitOrRetreat(Retreat, id="hit-or-retreat"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        unit = step.subject[0]
        return [*super().moves(index, position, step), f"retreat {unit} {units.area_of(position, unit)}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        """To name its own area is to stay there, and take the hit."""
        unit, area = nouns
        if area == units.area_of(play.position, unit):
            play.tell("stands", step.side, unit, area)
            units.hit(play, unit)
        else:
            super().make(play, step, verb, *nouns)
