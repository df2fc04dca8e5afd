"""The battle that a move would lead to, for the previews and the computer player alike."""

from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, blitzkrieg, combat, declaring, targets
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Battle, Position, Target


class Forecast(NamedTuple):
    """A battle that may be fought, and the position that it would be fought in."""

    position: Position
    battle: Battle


def battle_after(index: Index, position: Position, move: Move) -> Forecast | None:
    """The battle that a legal move would lead to, open or change. None if the move has to do with no battle."""
    verb, _, noun = move.partition(" ")
    step = position.agenda[0]
    battle = position.battle
    if step.name == "targets" and verb in ("target", "shock"):
        marker = targets.target_placed_by(index, position, step.side, verb, noun)
        return _after_marking(index, position, step.side, noun, marker)
    if step.name == "counterblows" and verb in ("counterblow", "shock"):
        return _after_marking(index, position, ENEMY[step.side], noun, targets.counterblow_placed_by(verb))
    if verb == "attack":
        return Forecast(position, _opened(index, position, step, noun))
    if battle and step.name == "assemble":
        return Forecast(position, declaring.amended(index, position, battle, verb, noun))
    if battle and step.name in ("commit", "resolve"):
        return Forecast(position, _committed(index, battle, step.side, verb, noun))
    return None


def _after_marking(index: Index, position: Position, attacker: Side, place: str, marker: Target) -> Forecast:
    marked = replace(position, targets={**position.targets, place: marker})
    return Forecast(marked, battles.full_attack(index, marked, attacker, place))


def _opened(index: Index, position: Position, step: Step, place: str) -> Battle:
    if step.name == "thrust":
        return blitzkrieg.assault(step.side, step.subject, place)
    if step.name == "battles":
        return battles.full_attack(index, position, step.side, place)
    return combat.counterattacks(index, position, step)[place]


def _committed(index: Index, battle: Battle, side: Side, verb: str, noun: str) -> Battle:
    if verb == "play":
        return battles.with_card(battle, side, index.halves[side][noun])
    if verb == "use":
        return battles.with_marker(battle, side, noun)
    return battle
