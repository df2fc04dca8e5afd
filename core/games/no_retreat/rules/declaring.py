"""Targets, Counterblows, and putting each battle together."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, cards, hands, units
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position, Target


def attackers(index: Index, position: Position, side: Side, place: str) -> tuple[str, ...]:
    """Those that can still attack a hex."""
    near, brown = index.board.near[place], position.targets.get(place) == "brown"
    beside = [unit for unit in index.army[side] if position.at.get(unit) in near]
    fighting = units.at_war(index, position, side) if beside else ()
    return tuple(
        unit
        for unit in beside
        if unit in fighting
        and unit not in position.acted
        and unit not in position.no_actions
        and unit not in index.forts
        if not (brown and index.nation[unit].role == "main") and "dynamo" not in index.units[unit].traits
    )


def _can_strike(index: Index, position: Position, side: Side, unit: str, *hexes: str) -> bool:
    return bool(battles.tables_for(index, position, Battle(side, hexes, (unit,))))


def _strikers(index: Index, position: Position, side: Side, place: str) -> list[str]:
    return [unit for unit in attackers(index, position, side, place) if _can_strike(index, position, side, unit, place)]


def markers_left(index: Index, position: Position, side: Side) -> int:
    """A side's markers serve as its Targets and as its Counterblows."""
    limit = index.limits.german_targets if side == GERMAN else index.limits.allied_targets
    kind: Target = "target" if side == position.active else "counterblow"
    return limit - [*position.targets.values()].count(kind) - [*position.owed.values()].count(ENEMY[side])


def marker_for(index: Index, position: Position, side: Side, place: str) -> Target | None:
    """A brown Target where only a minor ally can attack, or where nothing else is left."""
    placed = [*position.targets.values()]
    roles = {index.nation[unit].role == "main" for unit in _strikers(index, position, side, place)}
    brown = False in roles and placed.count("brown") < index.limits.brown_targets
    if not roles:
        return None
    if markers_left(index, position, side) > 0 and not (brown and True not in roles):
        return "target"
    extra = side == ALLIED and "initiative" in position.effects | position.perks and "initiative" not in placed
    return "initiative" if extra and (True in roles or not brown) else "brown" if brown else None


@routine("open-combat")
def open_combat(play: Play, step: Step) -> None:
    position = play.position
    for place in sorted(position.owed):
        if position.owed[place] == step.side:
            del position.owed[place]
            position.targets[place] = "counterblow"


class Targets(Decision, id="targets"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, index.board.beside(units.occupied(index, position, step.side))
        places = [
            p
            for p in units.enemy_hexes(index, position, side)
            if index.board.bit[p] & front and p not in position.targets
        ]
        shocks = [
            place for place in places if "shock" in position.markers[side] and _strikers(index, position, side, place)
        ]
        targets = (f"target {place}" for place in places if marker_for(index, position, side, place))
        return [*targets, *(f"shock {place}" for place in shocks), *cards.plays(index, position, step)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == "play":
            cards.play_card(play, step.side, nouns[0])
            return
        kind = "shock" if verb == "shock" else marker_for(play.index, play.position, step.side, nouns[0]) or "target"
        _mark(play, step.side, nouns[0], kind)


class Counterblows(Decision, id="counterblows"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        side, front = step.side, index.board.beside(units.occupied(index, position, ENEMY[step.side]))
        own = units.stacks(position, units.at_war(index, position, side))
        near = (
            p
            for p in sorted(own)
            if index.board.bit[p] & front and p not in position.targets and position.no_actions.isdisjoint(own[p])
        )
        places = [place for place in near if _strikers(index, position, ENEMY[side], place)]
        can_pay = markers_left(index, position, side) > 0 and hands.can_discard(index, position, side, 1)
        verbs = ["counterblow"] * can_pay + ["shock"] * ("shock" in position.markers[side])
        return [f"{verb} {place}" for verb in verbs for place in places]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        hands.charge(play, step.side, verb != "shock")
        _mark(play, step.side, nouns[0], "shock-counterblow" if verb == "shock" else "counterblow")


def _mark(play: Play, side: Side, place: str, kind: Target) -> None:
    if kind.startswith("shock"):
        hands.spend(play.position, side, "shock")
    play.position.targets[place] = kind
    play.tell(kind if kind in ("shock", *COUNTERBLOWS) else "target", side, place=place)


# A battle may not use up every unit that could answer another Counterblow.


def _marked(index: Index, position: Position, side: Side) -> list[str]:
    return [place for place in units.enemy_hexes(index, position, side) if place in position.targets]


def _orphans(index: Index, position: Position, battle: Battle) -> list[str]:
    if battle.kind != "attack":
        return []
    blows = (
        p
        for p in _marked(index, position, battle.side)
        if position.targets[p] in COUNTERBLOWS and p not in battle.hexes
    )
    return [
        p
        for p in blows
        if (strikers := _strikers(index, position, battle.side, p)) and set(strikers) <= set(battle.units)
    ]


def _viable(index: Index, position: Position, battle: Battle) -> bool:
    """Whether leaving units out, and taking in more hexes, can make it a legal battle."""
    alone = (replace(battle, units=(unit,)) for unit in battle.units)
    return any(
        battles.tables_for(index, position, replace(b, hexes=(*b.hexes, *_orphans(index, position, b)))) for b in alone
    )


def opened(index: Index, position: Position, side: Side, place: str) -> Battle:
    return Battle(side, (place,), attackers(index, position, side, place))


def amended(index: Index, position: Position, battle: Battle, verb: str, noun: str) -> Battle:
    if verb == "drop":
        return replace(battle, units=tuple(unit for unit in battle.units if unit != noun))
    able = attackers(index, position, battle.side, noun)
    return replace(battle, hexes=(*battle.hexes, noun), units=tuple(unit for unit in battle.units if unit in able))


class Battles(Decision, id="battles"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        return [f"attack {place}" for place in self._open(index, position, step.side)]

    def can_finish(self, index: Index, position: Position, step: Step) -> bool:
        return not any(position.targets[place] in COUNTERBLOWS for place in self._open(index, position, step.side))

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.position.battle = opened(play.index, play.position, step.side, nouns[0])
        play.then(Step("assemble", step.side), step)

    def finish(self, play: Play, step: Step) -> None:
        super().finish(play, step)
        play.position.targets, play.position.freed = {}, 0

    def _open(self, index: Index, position: Position, side: Side) -> Iterator[str]:
        return (
            place
            for place in _marked(index, position, side)
            if _viable(index, position, opened(index, position, side, place))
        )


class Assemble(Decision, id="assemble"):
    """Every unit that can take part starts in. Choosing the table commits them."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        battle = position.battle
        assert battle is not None
        tables = [] if _orphans(index, position, battle) else battles.tables_for(index, position, battle)
        others = (p for p in _marked(index, position, step.side) if p not in battle.hexes and battle.kind == "attack")
        changes = [*(("drop", unit) for unit in battle.units), *(("include", place) for place in others)]
        viable = (change for change in changes if _viable(index, position, amended(index, position, battle, *change)))
        return [*(f"assault {table}" for table in tables), *map(" ".join, viable)]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        index, position, battle = play.index, play.position, play.position.battle
        assert battle is not None
        if verb != "assault":
            position.battle = amended(index, position, battle, verb, nouns[0])
            play.again(step)
            return
        position.battle = replace(battle, table=next(table for table in index.tables if table == nouns[0]))
        if battles.unblocked(position, battle):
            position.effects -= {"unblock"}
            cards.shift(position, "Blanchard", 1)
        position.acted |= set(battle.units) if battle.kind != "counterattack" else set()
        play.tell("attacks", step.side, " ".join(battle.units), " ".join(battle.hexes))
        play.then(Step("commit", ALLIED), Step("commit", GERMAN), Step("resolve", step.side))


class Commit(cards.Window, id="commit"):
    """Cards and markers for the battle."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        battle, side = position.battle, step.side
        assert battle is not None
        held = position.markers[side]
        usable = {
            "blitz": battle.side == side and "blitz" in held,
            "hold": battle.side != side
            and "hold" in held
            and "obsolete" not in units.leader(index, position, side).abilities,
            "airborne": battle.side == side == GERMAN and position.airborne > 0 and not position.bad_weather,
        }
        return [
            *(f"use {kind}" for kind, can in usable.items() if can and kind not in battle.used),
            *cards.plays(index, position, step),
        ]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        (what,) = nouns
        if verb == "play":
            cards.play_card(play, step.side, what)
            return
        if what == "airborne":
            play.position.airborne -= 1
        else:
            hands.spend(play.position, step.side, what)
        play.tell("uses", step.side, what)
        cards.shift(play.position, what.capitalize(), -1 if what == "hold" else 1, once=what)
