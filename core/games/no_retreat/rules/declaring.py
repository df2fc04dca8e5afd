"""Declaring each battle: its hexes, its units, its table, and the cards and markers that are committed to it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, cards, hands, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position


def _marked_hexes(index: Index, position: Position, side: Side) -> list[str]:
    """The enemy hexes that have a Target or a Counterblow."""
    if not position.targets:
        return []
    return sorted(position.targets.keys() & units.enemy_hexes(index, position, side))


def _has_counterblows(position: Position) -> bool:
    return not set(position.targets.values()).isdisjoint(COUNTERBLOWS)


def unanswerable_counterblows(index: Index, position: Position, battle: Battle) -> list[str]:
    """The other Counterblows whose every attacker a battle would use up. A legal battle leaves none."""
    if battle.kind != "attack" or not _has_counterblows(position):
        return []
    unanswerable = []
    for place in _marked_hexes(index, position, battle.side):
        if position.targets[place] in COUNTERBLOWS and place not in battle.hexes:
            attackers = battles.lone_attackers(index, position, battle.side, place)
            if attackers and set(attackers) <= set(battle.units):
                unanswerable.append(place)
    return unanswerable


def _can_be_made_legal(index: Index, position: Position, battle: Battle) -> bool:
    """Whether leaving units out, and taking in more hexes, can make a legal battle of this one."""
    if battle.kind == "attack" and battles.is_open_to_any_unit(position, (*battle.hexes, *position.targets)):
        return bool(battle.units)
    for unit in battle.units:
        alone = replace(battle, units=(unit,))
        hexes = (*battle.hexes, *unanswerable_counterblows(index, position, alone))
        if battles.tables_for(index, position, replace(alone, hexes=hexes)):
            return True
    return False


def _is_beside_any(index: Index, position: Position, attackers: tuple[str, ...], place: str) -> bool:
    return not set(index.board.neighbours[place]).isdisjoint(map(position.at.get, attackers))


def _attackable_hexes(index: Index, position: Position, side: Side) -> Iterator[str]:
    for place in _marked_hexes(index, position, side):
        if _can_be_made_legal(index, position, battles.full_attack(index, position, side, place)):
            yield place


def amended(index: Index, position: Position, battle: Battle, verb: str, noun: str) -> Battle:
    """The battle after a move of the assemble step: "assault TABLE", "drop UNIT" or "include HEX"."""
    if verb == "assault":
        return replace(battle, table=index.tables[noun].id)
    if verb == "drop":
        return battles.without_unit(battle, noun)
    return battles.with_hex(index, position, battle, noun)


class Battles(Decision, id="battles"):
    """The active side chooses its next battle. It can't finish while it could attack a Counterblow."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"attack {place}" for place in _attackable_hexes(index, position, step.side)]

    def can_finish(self, index: Index, position: Position, step: Step) -> bool:
        if not _has_counterblows(position):
            return True
        attackable = _attackable_hexes(index, position, step.side)
        return not any(position.targets[place] in COUNTERBLOWS for place in attackable)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.battle = battles.full_attack(play.index, play.position, step.side, nouns[0])
        play.then(Step("assemble", step.side), step)

    def finish(self, play: Play, step: Step) -> None:
        super().finish(play, step)
        for place in _marked_hexes(play.index, play.position, step.side):
            play.tell("lapses", step.side, place=place)
        play.position.targets = {}
        play.position.freed = 0


class Assemble(Decision, id="assemble"):
    """The attacker may leave units out and take more hexes in. Choosing the table commits the units that are left."""

    def waits(self, index: Index, position: Position, step: Step) -> bool:
        return step.count >= self.least and any(self._moves(index, position, step))

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return list(self._moves(index, position, step))

    def _moves(self, index: Index, position: Position, step: Step) -> Iterator[Move]:
        battle = battles.current(position)
        if not unanswerable_counterblows(index, position, battle):
            for table in battles.tables_for(index, position, battle):
                yield f"assault {table}"
        for unit in battle.units:
            if _can_be_made_legal(index, position, battles.without_unit(battle, unit)):
                yield f"drop {unit}"
        if battle.kind != "attack":
            return
        for place in _marked_hexes(index, position, step.side):
            if place in battle.hexes or not _is_beside_any(index, position, battle.units, place):
                continue
            if _can_be_made_legal(index, position, battles.with_hex(index, position, battle, place)):
                yield f"include {place}"

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        position = play.position
        battle = amended(play.index, position, battles.current(position), verb, nouns[0])
        position.battle = battle
        if verb != "assault":
            play.again(step)
            return
        if battles.is_unblocked(position, battle):
            position.effects -= {"unblock"}
            position.battle = battles.with_shift(battle, battle.side, "Blanchard", 1)
        if battle.kind != "counterattack":
            position.acted |= set(battle.units)
        play.tell("attacks", step.side, " ".join(battle.units), " ".join(battle.hexes))
        play.then(Step("commit", ALLIED), Step("commit", GERMAN), Step("resolve", step.side))


class Commit(cards.CardWindow, id="commit"):
    """A side adds cards and markers to the battle."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        used = battles.current(position).used
        moves = [f"use {kind}" for kind in _battle_markers(index, position, step.side) if kind not in used]
        return moves + cards.plays(index, position, step)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        (kind,) = nouns
        position = play.position
        if kind == "airborne":
            position.airborne -= 1
        else:
            hands.spend_marker(position, step.side, kind)
        play.tell("uses", step.side, kind)
        position.battle = battles.with_marker(battles.current(position), step.side, kind)


def _battle_markers(index: Index, position: Position, side: Side) -> Iterator[str]:
    """The kinds of marker that a side has for its part in the battle, as attacker or defender."""
    held = position.markers[side]
    if side == battles.current(position).side:
        if "blitz" in held:
            yield "blitz"
        if side == GERMAN and position.airborne > 0 and not position.bad_weather:
            yield "airborne"
    elif "hold" in held and "obsolete" not in units.leader(index, position, side).abilities:
        yield "hold"
