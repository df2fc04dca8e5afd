"""The moves that are asked about twice, since each may be a slip."""

from collections.abc import Sequence

from maproom.core.engine.english import counted
from maproom.core.engine.game import FINISH, Move, verb_of
from maproom.core.games.cataclysm.display import purchases, supply_warnings
from maproom.core.games.cataclysm.game import Cataclysm
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import specials
from maproom.core.games.cataclysm.state import Position

_SPENT_BY_STEP = {"actions": "action", "build": "build"}
"""For each step whose count is lost by finishing early, what that count is of."""


def caution(game: Cataclysm, position: Position, move: Move) -> str | None:
    """Why a legal move should be confirmed, or None if it needn't be."""
    step = position.agenda[0]
    if move == FINISH and step.name in _SPENT_BY_STEP:
        has_a_use = any(other not in (FINISH, specials.RENOUNCE) for other in game.moves(position))
        return f"{counted(step.count, _SPENT_BY_STEP[step.name])} will be lost." if has_a_use else None
    if verb_of(move) == "offensives":
        return _avoidable_waste(game.index, position, move, game.moves(position))
    if verb_of(move) == "declare":
        return "A war ends only with a surrender."
    if move == specials.RENOUNCE:
        return "This provokes Britain and America."
    return supply_warnings.warning(game.index, position, move)


def _avoidable_waste(index: Index, position: Position, move: Move, moves: Sequence[Move]) -> str | None:
    """The warning of builds that can buy nothing, if the resources could be offensives instead."""
    offensives = _offensives_in(move)
    if offensives == max(map(_offensives_in, moves)):
        return None
    return purchases.waste_warning(index, position, offensives)


def _offensives_in(move: Move) -> int:
    return int(move.split()[1])
