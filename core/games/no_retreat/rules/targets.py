"""The start of the Combat Phase: the active side places Targets, and then its enemy Counterblows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.engine.mappings import without_key
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, cards, hands, units
from maproom.core.games.no_retreat.rules.forces import forces_of
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position, Target

_COUNTERBLOW_COST = 1  # in discards


def markers_left(index: Index, position: Position, side: Side) -> int:
    """How many markers a side has yet to place. The same ones serve as its Targets and as its Counterblows."""
    limit = index.limits.german_targets if side == GERMAN else index.limits.allied_targets
    placed = _count_placed(position, "target" if side == position.active else "counterblow")
    left_by_battles = sum(attacker == ENEMY[side] for attacker in position.owed.values())
    return limit - placed - left_by_battles


def _count_placed(position: Position, marker: Target) -> int:
    return list(position.targets.values()).count(marker)


class _Stock(NamedTuple):
    """The Targets that a side has left."""

    usual: Target | None
    """The kind that any unit may use."""
    has_brown: bool


def _stock(index: Index, position: Position, side: Side) -> _Stock:
    has_brown = _count_placed(position, "brown") < index.limits.brown_targets
    if markers_left(index, position, side) > 0:
        return _Stock("target", has_brown)
    if side == ALLIED and _has_initiative_target(position):
        return _Stock("initiative", has_brown)
    return _Stock(None, has_brown)


def marker_for(index: Index, position: Position, side: Side, place: str) -> Target | None:
    """The kind of Target that a side would put on a hex, or None if it can't put any there."""
    attackers = battles.lone_attackers(index, position, side, place)
    if not attackers:
        return None
    return _marker_from(index, _stock(index, position, side), attackers)


def _marker_from(index: Index, stock: _Stock, attackers: list[str]) -> Target | None:
    """A brown Target is used where only a minor ally can attack, or where nothing else is left."""
    may_use_brown = stock.has_brown and not index.of_main_nations.issuperset(attackers)
    if may_use_brown and (stock.usual is None or index.of_main_nations.isdisjoint(attackers)):
        return "brown"
    return stock.usual


def _has_initiative_target(position: Position) -> bool:
    has_initiative = "initiative" in position.effects or "initiative" in position.perks
    return has_initiative and "initiative" not in position.targets.values()


def target_placed_by(index: Index, position: Position, side: Side, verb: str, place: str) -> Target:
    """The marker that the active side's "target" or "shock" puts on a hex."""
    if verb == "shock":
        return "shock"
    return marker_for(index, position, side, place) or "target"


def counterblow_placed_by(verb: str) -> Target:
    """The marker that the other side's "counterblow" or "shock" puts on a hex."""
    return "shock-counterblow" if verb == "shock" else "counterblow"


def _unmarked_on_front(index: Index, position: Position, attacker: Side, places: Iterable[str]) -> list[str]:
    """Those of these hexes that have no marker yet, and have a unit of the attacker's beside them."""
    front = index.board.beside(units.occupied(index, position, attacker))
    return [place for place in places if index.board.bit[place] & front and place not in position.targets]


@routine("open-combat")
def open_combat(play: Play, step: Step) -> None:
    """The Counterblows that earlier battles left for this side to attack now fall due."""
    position = play.position
    for place in sorted(position.owed):
        if position.owed[place] == step.side:
            position.owed = without_key(position.owed, place)
            position.targets = {**position.targets, place: "counterblow"}


class Targets(Decision, id="targets"):
    """The active side marks the hexes that it may attack."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side = step.side
        places = _unmarked_on_front(index, position, side, units.enemy_hexes(index, position, side))
        attackers = battles.lone_attackers_by_hex(index, position, side, places)
        stock = _stock(index, position, side)
        moves = [f"target {place}" for place in attackers if _marker_from(index, stock, attackers[place])]
        if "shock" in position.markers[side]:
            moves += [f"shock {place}" for place in attackers]
        return moves + cards.plays(index, position, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        (place,) = nouns
        marker = target_placed_by(play.index, play.position, step.side, verb, place)
        play.position.targets = {**play.position.targets, place: marker}
        if verb == "shock":
            hands.spend_marker(play.position, step.side, "shock")
        play.tell(verb, step.side, place=place)


class Counterblows(Decision, id="counterblows"):
    """The other side marks hexes of its own, which the active side must then attack."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side = step.side
        enemy = ENEMY[side]
        may_pay = markers_left(index, position, side) > 0 and hands.can_discard(
            index, position, side, _COUNTERBLOW_COST
        )
        if not may_pay and "shock" not in position.markers[side]:
            return []
        stacks = units.stacks(position, forces_of(index, position, side).at_war)
        on_front = _unmarked_on_front(index, position, enemy, sorted(stacks))
        active = [place for place in on_front if position.no_actions.isdisjoint(stacks[place])]
        places = battles.lone_attackers_by_hex(index, position, enemy, active)
        moves = []
        if may_pay:
            moves += [f"counterblow {place}" for place in places]
        if "shock" in position.markers[side]:
            moves += [f"shock {place}" for place in places]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (place,) = nouns
        play.again(step)
        if verb == "shock":
            hands.spend_marker(play.position, step.side, "shock")
        else:
            hands.charge_discards(play, step.side, _COUNTERBLOW_COST)
        marker = counterblow_placed_by(verb)
        play.position.targets = {**play.position.targets, place: marker}
        play.tell(marker, step.side, place=place)
