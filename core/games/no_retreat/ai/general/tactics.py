"""Germany's cards of manoeuvre, Rundstedt, the Feint and Aufrollen: when each pays, and which cards to keep."""

from random import Random

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.agenda import Step
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.no_retreat.ai.general import manoeuvres
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.ai.general.planner import Options, Planner
from maproom.core.games.no_retreat.ai.move_values import MoveValues
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, mobility, movement, units
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Position
from maproom.core.games.no_retreat.view import View

# In VP
_KEPT_FOR = {"prepared": 0.3, "feint": 0.2, "aufrollen": 0.1}
"""By effect: what the cards that the cadet never plays are worth in a general's hand."""
_CARD_AND_MARKER = 0.25

_LEAST_FRONT_FOR_RUNDSTEDT = 3  # enemy hexes beside the infantry, which needs the Prepared table
_HEXES_TRIED = 4


def _card_with(appraisal: Appraisal, situation: Situation[View], effect: str) -> str | None:
    """A card with this effect that may be played now."""
    halves = appraisal.index.halves[appraisal.side]
    for card in appraisal.position.hands[appraisal.side]:
        if halves[card].effect == effect and f"play {card}" in situation.moves:
            return card
    return None


def give_up_card(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """Discards or swaps as the cadet does, but for the cards that only a general can use. None if it holds none."""
    halves = appraisal.index.halves[appraisal.side]
    if not any(halves[card].effect in _KEPT_FOR for card in appraisal.position.hands[appraisal.side]):
        return None
    cadets_values = MoveValues(appraisal.index, appraisal.position)

    def value(move: Move) -> float:
        if move == FINISH:
            return 0
        return cadets_values.of(move) - _KEPT_FOR.get(halves[move.split()[1]].effect, 0)

    best = max(situation.moves, key=value)
    if best == FINISH:
        return Choice(best, "a fresh card would likely be worse than any in hand")
    return Choice(best, "every other card in hand is likely to do more")


def rundstedt(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """It shifts every attack on the Prepared table, so it pays when the infantry has a wide front."""
    card = _card_with(appraisal, situation, "prepared")
    if card is None:
        return None
    index = appraisal.index
    position = appraisal.position
    infantry = [unit for unit in units.at_war(index, position, appraisal.side) if unit not in index.mobile]
    enemies = units.hexes_of(index, position, units.at_war(index, position, ENEMY[appraisal.side]))
    front = enemies & index.board.beside(units.hexes_of(index, position, infantry))
    if front.bit_count() < _LEAST_FRONT_FOR_RUNDSTEDT and appraisal.stakes.turns_left:
        return None
    return Choice(f"play {card}", "improves the odds of every Prepared attack this turn")


def feint(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """It is played if the best of the moves that it allows gain more than it costs."""
    card = _card_with(appraisal, situation, "feint")
    if card is None:
        return None
    index = appraisal.index
    moves = movement.Feint().moves(index, appraisal.position, Step("feint", appraisal.side))
    layout = appraisal.layout()
    staying = appraisal.value(layout)
    gains = []
    for (_, unit), hexes in manoeuvres.destinations(appraisal, moves).items():
        planner = Planner(appraisal, {unit: Options(hexes, 0)}, layout, Random(0))
        planner.place(unit, _HEXES_TRIED)
        gains.append(planner.value - staying)
    best_gains = sorted(gains, reverse=True)[: index.halves[appraisal.side][card].amount]
    if sum(best_gains) <= _CARD_AND_MARKER * appraisal.stakes.use_left:
        return None
    return Choice(f"play {card}", "lets units answer the Allies' moves before their battles")


def with_aufrollen(appraisal: Appraisal, layout: Layout) -> tuple[Layout, str | None]:
    """A layout, improved by Aufrollen if that gains more than the card costs; and the panzer that is to use it."""
    index = appraisal.index
    position = appraisal.position
    best: tuple[Layout, str | None] = (layout, None)
    if aufrollen_move(index, position) is None:
        return best
    best_value = appraisal.value(layout) + _CARD_AND_MARKER * appraisal.stakes.use_left
    own = mobility.Mobility(index, position, appraisal.side)
    for unit, hexes in mobility.aufrollen_destinations(index, position).items():
        only_by_card = hexes & ~own.destinations(unit)
        planner = Planner(appraisal, {unit: Options(only_by_card, only_by_card)}, layout, Random(0))
        planner.place(unit, _HEXES_TRIED)
        if planner.value > best_value:
            best = (planner.layout, unit)
            best_value = planner.value
    return best


def aufrollen_move(index: Index, position: Position) -> Move | None:
    """The play of Aufrollen, if it is legal in this Movement Phase."""
    step = position.agenda[0]
    plays = cards.plays(index, position, step)
    return next((move for move in plays if index.halves[step.side][move.split()[1]].effect == "aufrollen"), None)
