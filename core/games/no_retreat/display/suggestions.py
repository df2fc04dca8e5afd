"""Rules of thumb that put the likeliest choice first. They look nothing ahead, so they are no hints."""

from collections.abc import Sequence
from math import inf

from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.no_retreat.display import battle_previews, cautions, combat_plan
from maproom.core.games.no_retreat.display.consequences import after_move
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, targets, units
from maproom.core.games.no_retreat.rules.odds import SUCCESSES
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position
from maproom.core.maps.hex_map import distance

_MARKERS_LEAST_USEFUL_FIRST = ("dummy", "halt", "shock", "hold", "blitz", "blitzkrieg", "vp", "surrender")
_SCORING_EFFECTS = ("score", "staff", "evacuate")
_GOOD_CHANCE = 0.5  # of success, for an attack to be suggested


def likeliest_first(index: Index, position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """The moves in an order such that Enter alone does something sensible."""
    if not position.agenda:
        return moves
    step = position.agenda[0]
    if step.name == "assemble":
        planned = combat_plan.next_move(index, position, moves)
        return sorted(moves, key=lambda move: move != planned)
    if step.name in ("targets", "battles"):
        return sorted(moves, key=lambda move: _attack_rank(index, position, move), reverse=True)
    if step.name == "deploy":
        moves = sorted(moves, key=lambda move: _distance_from_enemy(index, position, move))
    if FINISH in moves or step.name == "unstack":
        return _with_harmless_move_first(index, position, moves)
    return sorted(moves, key=lambda move: _reluctance(index, position, move))


def _distance_from_enemy(index: Index, position: Position, move: Move) -> float:
    """Of the hex that a move ends in. A move that names no hex is furthest."""
    place = move.split()[-1]
    if not move.startswith("place"):
        return inf
    enemies = units.enemy_hexes(index, position, position.agenda[0].side)
    return min((distance(place, enemy) for enemy in enemies), default=inf)


def _with_harmless_move_first(index: Index, position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """If the first move had a caution, the cursor would start nowhere, and Enter would finish the step."""
    for number, move in enumerate(moves):
        if move != FINISH and not cautions.caution(index, position, move):
            return [move, *moves[:number], *moves[number + 1 :]]
    return moves


def is_planned_and_good(index: Index, position: Position, move: Move) -> bool:
    """Whether a move opens a battle of the plan that is likely to succeed."""
    return position.agenda[0].name == "battles" and _attack_rank(index, position, move)[1] >= _GOOD_CHANCE


def _attack_rank(index: Index, position: Position, move: Move) -> tuple[bool, float]:
    expected = battle_previews.expected_after(index, position, move)
    chance = expected.attack.odds.chance(*SUCCESSES) if expected and expected.attack else -1
    return move.startswith(("target", "attack")), chance


def _reluctance(index: Index, position: Position, move: Move) -> tuple[float, ...]:
    """The lower, the sooner a move is made, at a step where one must be."""
    side = position.agenda[0].side
    verb, noun, *_ = move.split()
    match verb:
        case "pay" | "return":
            # Each of several of a kind is missed less.
            return (_MARKERS_LEAST_USEFUL_FIRST.index(noun) / position.markers[side].count(noun),)
        case "take":
            return (noun == "dummy", position.markers[side].count(noun), -_MARKERS_LEAST_USEFUL_FIRST.index(noun))
        case "discard":
            return _card_usefulness(index, side, noun)
        case "lose":
            return units.steps_left(index, position, noun) == 1, noun in index.panzers, index.units[noun].sp
        case "stop":
            return _unimportance(index, position, noun, its_enemy=side)
        case "clear":
            return _unimportance(index, position, noun, its_enemy=ENEMY[side])
        case "improve":
            return (-index.units[noun].sp,)
        case "evacuate":
            return (index.units[noun].sp,)
    return ()


def _card_usefulness(index: Index, side: Side, card: str) -> tuple[int, ...]:
    half = index.halves[side][card]
    return cards.is_event(index, card), half.effect in _SCORING_EFFECTS, half.amount - half.cost


def _unimportance(index: Index, position: Position, place: str, its_enemy: Side) -> tuple[int, ...]:
    """Units at the front matter most, and then the strongest."""
    is_at_front = bool(index.board.adjacent[place] & units.occupied(index, position, its_enemy))
    strength = sum(units.strength(index, position, unit) for unit in units.units_in(position, place))
    return not is_at_front, -strength


def first_picks(index: Index, position: Position, picks: Sequence[Move], count: int) -> tuple[Move, ...]:
    """The likeliest `count` of some picks, each judged once those before it are made."""
    left = list(picks)
    chosen: list[Move] = []
    while left and len(chosen) < count:
        chosen.append(likeliest_first(index, position, left)[0])
        left.remove(chosen[-1])
        position = after_move(index, position, chosen[-1])
    return tuple(chosen)


def good_targets(index: Index, position: Position, picks: Sequence[Move]) -> tuple[Move, ...]:
    """The best Targets first, for as long as every battle of the plan is likely to succeed."""
    side = position.agenda[0].side
    chosen = []
    for move in likeliest_first(index, position, picks):
        place = move.split()[1]
        if not targets.marker_for(index, position, side, place):
            continue
        after = after_move(index, position, move)
        plan = combat_plan.plan_for(index, after, side)
        attacks = [plan.attack_on(marked) for marked in after.targets if after.targets[marked] != "counterblow"]
        if all(attack and attack.odds.chance(*SUCCESSES) >= _GOOD_CHANCE for attack in attacks):
            chosen.append(move)
            position = after
    return tuple(chosen)
