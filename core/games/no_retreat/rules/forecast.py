"""The odds that a move would lead to, for the previews and the computer player alike."""

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import battles, blitzkrieg, combat, declaring
from maproom.core.games.no_retreat.rules.odds import RESULTS, Odds
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Battle, Position, Target

_RANK = {result: rank for rank, result in enumerate(RESULTS)}


def with_unit_in(now: Position, unit: str, place: str) -> Position:
    return replace(now, at=now.at | {unit: place})


def best_odds(box: Box, now: Position, battle: Battle) -> Odds | None:
    """On the table that is chosen, or else on the better."""
    tables = [battle.table] if battle.table else battles.tables_for(box, now, battle)
    options = (battles.odds_of(box, now, battle, table) for table in tables)
    return max(options, key=lambda odds: sum(map(_RANK.__getitem__, odds.results)), default=None)


def staged(box: Box, now: Position, move: Move) -> tuple[Position, Battle] | None:
    """The battle that a move would open or change, with the position that goes with it."""
    (verb, *nouns), step, battle = move.split(), now.agenda[0], now.battle
    if step.name in ("targets", "counterblows") and verb in ("target", "shock", "counterblow"):
        ours = step.name == "targets"
        mark: Target = "shock" if verb == "shock" else declaring.marker_for(box, now, step.side, nouns[0]) or "target"
        now = replace(
            now,
            targets=now.targets
            | {nouns[0]: mark if ours else "counterblow" if verb != "shock" else "shock-counterblow"},
        )
        return now, declaring.opened(box, now, step.side if ours else ENEMY[step.side], nouns[0])
    if verb == "attack":
        if step.name == "thrust":
            return now, blitzkrieg.assault(now, step, nouns[0])
        if step.name == "battles":
            return now, declaring.opened(box, now, step.side, nouns[0])
        return now, next(each for each in combat.counterattacks(box, now, step) if each.hexes[0] == nouns[0])
    if battle and step.name == "assemble":
        chosen = next((table for table in box.tables if table == nouns[0]), None) if verb == "assault" else None
        return now, replace(battle, table=chosen) if chosen else declaring.amended(box, now, battle, verb, nouns[0])
    if battle and step.name in ("commit", "resolve"):
        return now, _committed(box, battle, step.side, verb, *nouns)
    return None


def odds_after(box: Box, now: Position, move: Move) -> Odds | None:
    found = staged(box, now, move)
    return best_odds(box, *found) if found else None


def _committed(box: Box, battle: Battle, side: str, verb: str, what: str = "") -> Battle:
    if verb not in ("use", "play"):
        return battle
    half = box.halves[side].get(what)
    if half and half.effect in ("double", "ignore-terrain"):
        return replace(battle, used=battle.used | {half.effect})
    name, amount = (half.name, half.amount) if half else (what.capitalize(), 1)
    return replace(battle, shifts=(*battle.shifts, (name, amount if battle.side == side else -amount)))
