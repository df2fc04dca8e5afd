"""Targets, Counterblows, and putting each battle together."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import battles, cards, hands, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position, Target


def attackers(box: Box, now: Position, side: Side, place: str) -> tuple[str, ...]:
    """Those that can still attack a hex."""
    near, brown = box.board.near[place], now.targets.get(place) == "brown"
    beside = [unit for unit in box.army[side] if now.at.get(unit) in near]
    fighting = units.at_war(box, now, side) if beside else ()
    return tuple(
        unit
        for unit in beside
        if unit in fighting and unit not in now.acted and unit not in now.no_actions and unit not in box.forts
        if not (brown and box.nation[unit].role == "main") and "dynamo" not in box.units[unit].traits
    )


def _can_strike(box: Box, now: Position, side: Side, unit: str, *hexes: str) -> bool:
    return bool(battles.tables_for(box, now, Battle(side, hexes, (unit,))))


def _strikers(box: Box, now: Position, side: Side, place: str) -> list[str]:
    return [unit for unit in attackers(box, now, side, place) if _can_strike(box, now, side, unit, place)]


def markers_left(box: Box, now: Position, side: Side) -> int:
    """A side's markers serve as its Targets and as its Counterblows."""
    limit = box.limits.german_targets if side == GERMAN else box.limits.allied_targets
    kind: Target = "target" if side == now.active else "counterblow"
    return limit - [*now.targets.values()].count(kind) - [*now.owed.values()].count(ENEMY[side])


def marker_for(box: Box, now: Position, side: Side, place: str) -> Target | None:
    """A brown Target where only a minor ally can attack, or where nothing else is left."""
    placed = [*now.targets.values()]
    roles = {box.nation[unit].role == "main" for unit in _strikers(box, now, side, place)}
    brown = False in roles and placed.count("brown") < box.limits.brown_targets
    if not roles:
        return None
    if markers_left(box, now, side) > 0 and not (brown and True not in roles):
        return "target"
    extra = side == ALLIED and "initiative" in now.effects | now.perks and "initiative" not in placed
    return "initiative" if extra and (True in roles or not brown) else "brown" if brown else None


@routine("open-combat")
def open_combat(play: Play, step: Step) -> None:
    now = play.now
    for place in sorted(now.owed):
        if now.owed[place] == step.side:
            del now.owed[place]
            now.targets[place] = "counterblow"


class Targets(Decision, id="targets"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, box.board.beside(units.occupied(box, now, step.side))
        places = [p for p in units.enemy_hexes(box, now, side) if box.board.bit[p] & front and p not in now.targets]
        shocks = [place for place in places if "shock" in now.markers[side] and _strikers(box, now, side, place)]
        targets = (f"target {place}" for place in places if marker_for(box, now, side, place))
        return [*targets, *(f"shock {place}" for place in shocks), *cards.plays(box, now, step)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        kind = "shock" if verb == "shock" else marker_for(play.box, play.now, step.side, nouns[0]) or "target"
        _mark(play, step.side, nouns[0], kind)


class Counterblows(Decision, id="counterblows"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, box.board.beside(units.occupied(box, now, ENEMY[step.side]))
        own = units.stacks(now, units.at_war(box, now, side))
        near = (
            p
            for p in sorted(own)
            if box.board.bit[p] & front and p not in now.targets and now.no_actions.isdisjoint(own[p])
        )
        places = [place for place in near if _strikers(box, now, ENEMY[side], place)]
        can_pay = markers_left(box, now, side) > 0 and hands.can_discard(box, now, side, 1)
        verbs = ["counterblow"] * can_pay + ["shock"] * ("shock" in now.markers[side])
        return [f"{verb} {place}" for verb in verbs for place in places]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        hands.charge(play, step.side, verb != "shock")
        _mark(play, step.side, nouns[0], "shock-counterblow" if verb == "shock" else "counterblow")


def _mark(play: Play, side: Side, place: str, kind: Target) -> None:
    if kind.startswith("shock"):
        hands.spend(play.now, side, "shock")
    play.now.targets[place] = kind
    play.tell(kind if kind in ("shock", *COUNTERBLOWS) else "target", side, place=place)


# A battle may not use up every unit that could answer another Counterblow.


def _marked(box: Box, now: Position, side: Side) -> list[str]:
    return [place for place in units.enemy_hexes(box, now, side) if place in now.targets]


def _orphans(box: Box, now: Position, battle: Battle) -> list[str]:
    if battle.kind != "attack":
        return []
    blows = (p for p in _marked(box, now, battle.side) if now.targets[p] in COUNTERBLOWS and p not in battle.hexes)
    return [
        p for p in blows if (strikers := _strikers(box, now, battle.side, p)) and set(strikers) <= set(battle.units)
    ]


def _viable(box: Box, now: Position, battle: Battle) -> bool:
    """Whether leaving units out, and taking in more hexes, can make it a legal battle."""
    alone = (replace(battle, units=(unit,)) for unit in battle.units)
    return any(battles.tables_for(box, now, replace(b, hexes=(*b.hexes, *_orphans(box, now, b)))) for b in alone)


def opened(box: Box, now: Position, side: Side, place: str) -> Battle:
    return Battle(side, (place,), attackers(box, now, side, place))


def amended(box: Box, now: Position, battle: Battle, verb: str, noun: str) -> Battle:
    if verb == "drop":
        return replace(battle, units=tuple(unit for unit in battle.units if unit != noun))
    able = attackers(box, now, battle.side, noun)
    return replace(battle, hexes=(*battle.hexes, noun), units=tuple(unit for unit in battle.units if unit in able))


class Battles(Decision, id="battles"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        return [f"attack {place}" for place in self._open(box, now, step.side)]

    def can_finish(self, box: Box, now: Position, step: Step) -> bool:
        return not any(now.targets[place] in COUNTERBLOWS for place in self._open(box, now, step.side))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.now.battle = opened(play.box, play.now, step.side, nouns[0])
        play.then(Step("assemble", step.side), step)

    def finish(self, play: Play, step: Step) -> None:
        super().finish(play, step)
        play.now.targets, play.now.freed = {}, 0

    def _open(self, box: Box, now: Position, side: Side) -> Iterator[str]:
        return (place for place in _marked(box, now, side) if _viable(box, now, opened(box, now, side, place)))


class Assemble(Decision, id="assemble"):
    """Every unit that can take part starts in. Choosing the table commits them."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        battle = now.battle
        assert battle is not None
        tables = [] if _orphans(box, now, battle) else battles.tables_for(box, now, battle)
        others = (p for p in _marked(box, now, step.side) if p not in battle.hexes and battle.kind == "attack")
        changes = [*(("drop", unit) for unit in battle.units), *(("include", place) for place in others)]
        viable = (change for change in changes if _viable(box, now, amended(box, now, battle, *change)))
        return [*(f"assault {table}" for table in tables), *map(" ".join, viable)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        box, now, battle = play.box, play.now, play.now.battle
        assert battle is not None
        if verb != "assault":
            now.battle = amended(box, now, battle, verb, nouns[0])
            play.again(step)
            return
        now.battle = replace(battle, table=next(table for table in box.tables if table == nouns[0]))
        if battles.unblocked(now, battle):
            now.effects -= {"unblock"}
            cards.shift(now, "Blanchard", 1)
        now.acted |= set(battle.units) if battle.kind != "counterattack" else set()
        play.tell("attacks", step.side, " ".join(battle.units), " ".join(battle.hexes))
        play.then(Step("commit", ALLIED), Step("commit", GERMAN), Step("resolve", step.side))


class Commit(cards.Window, id="commit"):
    """Cards and markers for the battle."""

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        battle, side = now.battle, step.side
        assert battle is not None
        held = now.markers[side]
        usable = {
            "blitz": battle.side == side and "blitz" in held,
            "hold": battle.side != side and "hold" in held and "obsolete" not in units.leader(box, now, side).abilities,
            "airborne": battle.side == side == GERMAN and now.airborne > 0 and not now.bad_weather,
        }
        return [
            *(f"use {kind}" for kind, can in usable.items() if can and kind not in battle.used),
            *cards.plays(box, now, step),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        (what,) = nouns
        if verb == "play":
            cards.play_card(play, step.side, what)
            return
        if what == "airborne":
            play.now.airborne -= 1
        else:
            hands.spend(play.now, step.side, what)
        play.tell("uses", step.side, what)
        cards.shift(play.now, what.capitalize(), -1 if what == "hold" else 1, once=what)
