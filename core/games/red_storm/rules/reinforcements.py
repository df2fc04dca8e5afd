"""Reinforcements, by the schedule and by house rule 5."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import US_INTERVAL, Box
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, NATO
from maproom.core.games.red_storm.state import Position

_CONVOY = 2  # divisions, and assets
_CONVOY_RATING = 4  # and above


def by_convoy(box: Box, unit: str) -> bool:
    division = box.units[unit]
    return division.us and units.rating(division.face) >= _CONVOY_RATING and "us-reinforcements" in box.rules


def due(box: Box, unit: str) -> int | None:
    """Its turn. A convoy comes as the turn closes."""
    if not by_convoy(box, unit):
        return box.units[unit].turn
    place = [each for each in box.units if by_convoy(box, each)].index(unit)
    return US_INTERVAL * (1 + place // _CONVOY)


def _falling_due(box: Box, now: Position, side: Side, *, convoy: bool) -> list[str]:
    coming = (unit for unit in box.units if box.side[unit] == side and unit not in now.destroyed)
    return [unit for unit in coming if by_convoy(box, unit) == convoy and due(box, unit) == now.turn]


@routine("call-up")
def call_up(play: Play, step: Step) -> None:
    play.now.waiting = play.now.waiting.union(_falling_due(play.box, play.now, step.side, convoy=False))


class Enter(Decision, id="enter"):
    def areas(self, box: Box, now: Position, side: Side, unit: str) -> list[str]:
        return [] if by_convoy(box, unit) else [a for a in box.armies[side].entries if now.control[a] == side]

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [
            f"place {unit} {area}"
            for unit in box.units
            if unit in now.waiting and box.side[unit] == step.side
            for area in self.areas(box, now, step.side, unit)
            if units.has_room(box, now, step.side, area) and area not in now.marked
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.waiting -= {nouns[0]}
        play.tell("arrives", step.side, nouns[0], nouns[1])
        units.go(play, *nouns)
        play.again(step)


@routine("convoy")
def convoy(play: Play, step: Step) -> None:
    now = play.now
    now.phase = "Convoy"
    play.then(Step("land", NATO))
    if divisions := tuple(_falling_due(play.box, now, NATO, convoy=True)):
        now.waiting = now.waiting.union(divisions)
        now.support[NATO] += 1
        play.tell("convoy", NATO)
        play.then(Step("convoy-loss", NATO, subject=divisions), Step("choose-asset", NATO, _CONVOY))


class ConvoyLoss(Decision, id="convoy-loss"):
    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"hit {unit}" for unit in step.subject]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.tell("lands-hit", NATO, nouns[0])
        units.hit(play, nouns[0])


class ChooseAsset(Decision, id="choose-asset"):
    unseen = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"take {asset}" for asset in ASSETS]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        stock = play.now.stock[NATO]
        play.now.stock[NATO] = tuple(a for a in ASSETS for _ in range(stock.count(a) + (a == nouns[0])))
        play.tell(Secret("takes-asset", NATO, nouns[0]))
        play.again(step, less=1)


class Land(Enter, id="land"):
    def areas(self, box: Box, now: Position, side: Side, unit: str) -> list[str]:
        return sorted(box.landings & units.supplied_areas(box, now, side)) if by_convoy(box, unit) else []
