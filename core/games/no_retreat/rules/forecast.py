"""The odds that a move would lead to, for the previews and the computer player alike."""

from msgspec.structs import replace

from maproom.core.engine.game import Move
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, blitzkrieg, combat, declaring
from maproom.core.games.no_retreat.rules.odds import RESULTS, Odds
from maproom.core.games.no_retreat.scenario import ENEMY
from maproom.core.games.no_retreat.state import Battle, Position, Target

_RANK = {result: rank for rank, result in enumerate(RESULTS)}


def with_unit_in(position: Position, unit: str, place: str) -> Position:
    return replace(position, at=position.at | {unit: place})


def best_odds(index: Index, position: Position, battle: Battle) -> Odds | None:
    """On the table that is chosen, or else on the better."""
    tables = [battle.table] if battle.table else battles.tables_for(index, position, battle)
    options = (battles.odds_of(index, position, battle, table) for table in tables)
    return max(options, key=lambda odds: sum(map(_RANK.__getitem__, odds.results)), default=None)


def staged(index: Index, position: Position, move: Move) -> tuple[Position, Battle] | None:
    """The battle that a move would open or change, with the position that goes with it."""
    (verb, *nouns), step, battle = move.split(), position.agenda[0], position.battle
    if step.name in ("targets", "counterblows") and verb in ("target", "shock", "counterblow"):
        ours = step.name == "targets"
        mark: Target = (
            "shock" if verb == "shock" else declaring.marker_for(index, position, step.side, nouns[0]) or "target"
        )
        position = replace(
            position,
            targets=position.targets
            | {nouns[0]: mark if ours else "counterblow" if verb != "shock" else "shock-counterblow"},
        )
        return position, declaring.opened(index, position, step.side if ours else ENEMY[step.side], nouns[0])
    if verb == "attack":
        if step.name == "thrust":
            return position, blitzkrieg.assault(position, step, nouns[0])
        if step.name == "battles":
            return position, declaring.opened(index, position, step.side, nouns[0])
        return position, next(
            each for each in combat.counterattacks(index, position, step) if each.hexes[0] == nouns[0]
        )
    if battle and step.name == "assemble":
        chosen = next((table for table in index.tables if table == nouns[0]), None) if verb == "assault" else None
        return position, replace(battle, table=chosen) if chosen else declaring.amended(
            index, position, battle, verb, nouns[0]
        )
    if battle and step.name in ("commit", "resolve"):
        return position, _committed(index, battle, step.side, verb, *nouns)
    return None


def odds_after(index: Index, position: Position, move: Move) -> Odds | None:
    found = staged(index, position, move)
    return best_odds(index, *found) if found else None


def _committed(index: Index, battle: Battle, side: str, verb: str, what: str = "") -> Battle:
    if verb not in ("use", "play"):
        return battle
    half = index.halves[side].get(what)
    if half and half.effect in ("double", "ignore-terrain"):
        return replace(battle, used=battle.used | {half.effect})
    name, amount = (half.name, half.amount) if half else (what.capitalize(), 1)
    return replace(battle, shifts=(*battle.shifts, (name, amount if battle.side == side else -amount)))
