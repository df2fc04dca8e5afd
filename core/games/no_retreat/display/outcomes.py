"""What each face of a battle's die would come to in this position, which is not always what the table prints."""

from typing import Literal

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.display.combat_plan import Attack
from maproom.core.games.no_retreat.display.consequences import after_move
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, losses, retreats, units
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.rules.steps import PROCEDURE
from maproom.core.games.no_retreat.state import Position

Outcome = Literal[
    "surrender",
    "eliminated",
    "step",
    "DS",
    "DR",
    "D",
    "exchange",
    "must-counter",
    "counterblow",
    "nothing",
    "may-counter",
    "repulse",
]
"""From the attacker's best to the worst. The three kinds of retreat keep the table's names."""

_PLAIN_OUTCOMES: dict[str, Outcome] = {
    "A1": "repulse",
    "CA": "may-counter",
    "-": "nothing",
    "CB": "counterblow",
    "CR": "must-counter",
    "EX": "exchange",
    "D": "D",
    "DR": "DR",
    "D1": "step",
    "DS": "DS",
}
"""While any defender is left on the map."""
_STEP_OF_RESULT = {"CA": "may-counterattack", "CR": "counterattack", "CB": "flip"}


def outcomes_of(index: Index, position: Position, attack: Attack) -> list[Outcome]:
    """For each face of the die. Each result is tried on a copy of the position, so that the rules decide."""
    results = attack.odds.results
    rolling = replace(position, battle=attack.battle, agenda=(Step("resolve", attack.battle.side),))
    by_result = {result: _outcome(index, rolling, result, results.index(result) + 1) for result in set(results)}
    return [by_result[result] for result in results]


def _outcome(index: Index, rolling: Position, result: str, die: int) -> Outcome:
    defenders = units.units_in(rolling, *battles.current(rolling).hexes)
    play = PROCEDURE.play(index, after_move(index, rolling, f"roll {die}"))
    after = play.position
    if result in _STEP_OF_RESULT and not _will_wait_at(index, after, _STEP_OF_RESULT[result]):
        return "nothing"
    if result == "D1" and len(defenders) == 1:
        losses.lose_step(play, defenders[0])
    if result in RETREATS:
        for unit in defenders:
            retreats.fall_back(play, Step("fall-back", index.side_of[unit], RETREATS[result], (unit, result)))
    if any(unit in after.at for unit in defenders):
        return _PLAIN_OUTCOMES[result]
    return "surrender" if all(after.boxes[unit] == "surrendered" for unit in defenders) else "eliminated"


def _will_wait_at(index: Index, position: Position, name: str) -> bool:
    """Whether a step of this name is on the agenda, and has a move to offer."""
    steps = [step for step in position.agenda if step.name == name]
    return any(PROCEDURE.decisions[name].moves(index, position, step) for step in steps)
