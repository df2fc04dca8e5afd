"""Reinforcements: by the schedule, and in the US convoys of house rule 5."""

from collections.abc import Sequence
from functools import lru_cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import with_added
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import supply, units
from maproom.core.games.red_storm.rules.events import Secret
from maproom.core.games.red_storm.rules.steps import Decision, Play, routine
from maproom.core.games.red_storm.scenario import ASSETS, NATO
from maproom.core.games.red_storm.state import Position

_CONVOY_INTERVAL = 3  # in turns
_CONVOY_DIVISIONS = 2
_CONVOY_ASSETS = 2
_CONVOY_SUPPORT = 1
_LOWEST_CONVOY_RATING = 4  # weaker US divisions keep to the schedule
_CACHED_SCHEDULES = 128


def comes_by_convoy(index: Index, unit: str) -> bool:
    """Whether house rule 5 takes a unit off the schedule."""
    division = index.units[unit]
    if not division.is_us or "us-reinforcements" not in index.house_rules:
        return False
    return units.rating(division.face) >= _LOWEST_CONVOY_RATING


def turn_due(index: Index, unit: str) -> int | None:
    """The turn in which a unit arrives, or None if it starts on the map."""
    if not comes_by_convoy(index, unit):
        return index.units[unit].turn
    convoy_number = _convoy_queue(index).index(unit) // _CONVOY_DIVISIONS + 1
    return convoy_number * _CONVOY_INTERVAL


@lru_cache(_CACHED_SCHEDULES)
def _convoy_queue(index: Index) -> tuple[str, ...]:
    return tuple(unit for unit in index.units if comes_by_convoy(index, unit))


def _due_this_turn(index: Index, position: Position, side: Side) -> list[str]:
    return [unit for unit in _due(index, side, position.turn) if unit not in position.destroyed]


@lru_cache(_CACHED_SCHEDULES)
def _due(index: Index, side: Side, turn: int) -> tuple[str, ...]:
    return tuple(unit for unit in index.units if index.side[unit] == side and turn_due(index, unit) == turn)


@routine("call-up")
def call_up(play: Play, step: Step) -> None:
    """Adds a side's scheduled reinforcements for this turn to those that are waiting."""
    due = _due_this_turn(play.index, play.position, step.side)
    play.position.waiting |= {unit for unit in due if not comes_by_convoy(play.index, unit)}


class Enter(Decision, id="enter"):
    """A side places its waiting reinforcements, one at a time. Any that find no room go on waiting."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves: list[Move] = []
        if not position.waiting:
            return moves
        for unit in index.units:
            if unit not in position.waiting or index.side[unit] != step.side:
                continue
            for area in self.entry_areas(index, position, unit):
                if units.has_room(index, position, step.side, area) and area not in position.marked:
                    moves.append(f"place {unit} {area}")
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, area = nouns
        play.position.waiting -= {unit}
        play.tell("arrives", step.side, unit, area)
        units.move(play, unit, area)
        play.again(step)

    def entry_areas(self, index: Index, position: Position, unit: str) -> list[str]:
        """Where a unit may arrive in this step, if there is room."""
        if comes_by_convoy(index, unit):
            return []
        side = index.side[unit]
        return [area for area in index.armies[side].entries if position.control[area] == side]


@routine("convoy")
def receive_convoy(play: Play, step: Step) -> None:
    """As a turn closes, brings any convoy that is due, and lands all US divisions that are waiting."""
    position = play.position
    position.phase = "Convoy"
    due = _due_this_turn(play.index, position, NATO)
    divisions = tuple(unit for unit in due if comes_by_convoy(play.index, unit))
    steps = []
    if divisions:
        position.waiting |= set(divisions)
        position.support = with_added(position.support, NATO, _CONVOY_SUPPORT)
        play.tell("convoy", NATO)
        steps = [Step("convoy-loss", NATO, subject=divisions), Step("choose-asset", NATO, count=_CONVOY_ASSETS)]
    play.then(*steps, Step("land", NATO))


class ConvoyLoss(Decision, id="convoy-loss"):
    """NATO chooses which division arrives with a hit. The subject is the convoy's divisions."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"hit {unit}" for unit in step.subject]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit,) = nouns
        play.tell("lands-hit", NATO, unit)
        units.hit(play, unit)


class ChooseAsset(Decision, id="choose-asset"):
    """NATO chooses in secret an asset that the convoy brings. The count is how many are still to be chosen."""

    unseen = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"take {asset}" for asset in ASSETS]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        asset = units.asset_named(nouns[0])
        stock = [*play.position.stock[NATO], asset]
        play.position.stock = {**play.position.stock, NATO: tuple(sorted(stock, key=ASSETS.index))}
        play.tell(Secret("takes-asset", NATO, asset))
        play.again(step, less=1)


class Land(Enter, id="land"):
    """NATO places the divisions of its convoys, in supplied areas beside the landing river."""

    def entry_areas(self, index: Index, position: Position, unit: str) -> list[str]:
        if not comes_by_convoy(index, unit):
            return []
        return sorted(index.landing_areas & supply.supplied_areas(index, position, index.side[unit]))
