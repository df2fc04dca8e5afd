"""Reinforcements, by the schedule and by house rule 5."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import US_INTERVAL, Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, NATO
from maproom.core.games.red_storm.state import Position

_CONVOY = 2  # divisions, and assets
_CONVOY_RATING = 4  # and above


def by_convoy(index: Index, unit: str) -> bool:
    division = index.units[unit]
    return division.us and units.rating(division.face) >= _CONVOY_RATING and "us-reinforcements" in index.rules


def due(index: Index, unit: str) -> int | None:
    """Its turn. A convoy comes as the turn closes."""
    if not by_convoy(index, unit):
        return index.units[unit].turn
    place = [each for each in index.units if by_convoy(index, each)].index(unit)
    return US_INTERVAL * (1 + place // _CONVOY)


def _falling_due(index: Index, position: Position, side: Side, *, convoy: bool) -> list[str]:
    coming = (unit for unit in index.units if index.side[unit] == side and unit not in position.destroyed)
    return [unit for unit in coming if by_convoy(index, unit) == convoy and due(index, unit) == position.turn]


@routine("call-up")
def call_up(play: Play, step: Step) -> None:
    play.position.waiting = play.position.waiting.union(
        _falling_due(play.index, play.position, step.side, convoy=False)
    )


class Enter(Decision, id="enter"):
    def areas(self, index: Index, position: Position, side: Side, unit: str) -> list[str]:
        return [] if by_convoy(index, unit) else [a for a in index.armies[side].entries if position.control[a] == side]

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [
            f"place {unit} {area}"
            for unit in index.units
            if unit in position.waiting and index.side[unit] == step.side
            for area in self.areas(index, position, step.side, unit)
            if units.has_room(index, position, step.side, area) and area not in position.marked
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.waiting -= {nouns[0]}
        play.tell("arrives", step.side, nouns[0], nouns[1])
        units.go(play, *nouns)
        play.again(step)


@routine("convoy")
def convoy(play: Play, step: Step) -> None:
    position = play.position
    position.phase = "Convoy"
    play.then(Step("land", NATO))
    if divisions := tuple(_falling_due(play.index, position, NATO, convoy=True)):
        position.waiting = position.waiting.union(divisions)
        position.support[NATO] += 1
        play.tell("convoy", NATO)
        play.then(Step("convoy-loss", NATO, subject=divisions), Step("choose-asset", NATO, _CONVOY))


class ConvoyLoss(Decision, id="convoy-loss"):
    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"hit {unit}" for unit in step.subject]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.tell("lands-hit", NATO, nouns[0])
        units.hit(play, nouns[0])


class ChooseAsset(Decision, id="choose-asset"):
    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"take {asset}" for asset in ASSETS]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        stock = play.position.stock[NATO]
        play.position.stock[NATO] = tuple(a for a in ASSETS for _ in range(stock.count(a) + (a == nouns[0])))
        play.tell(Secret("takes-asset", NATO, nouns[0]))
        play.again(step, less=1)


class Land(Enter, id="land"):
    def areas(self, index: Index, position: Position, side: Side, unit: str) -> list[str]:
        return sorted(index.landings & units.supplied_areas(index, position, side)) if by_convoy(index, unit) else []
