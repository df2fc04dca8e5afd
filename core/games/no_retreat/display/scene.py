"""The scene: counters and markers on the map, the hand, and the tracks and boxes beside it."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence

from maproom.core.display.scene import (
    Arrow,
    Block,
    Card,
    Counter,
    CounterKind,
    Figure,
    Holding,
    Mark,
    Note,
    Overlay,
    Scene,
    Space,
)
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.display.narration import PERKS
from maproom.core.games.no_retreat.index import Box
from maproom.core.games.no_retreat.rules import reserve, supply, units, victory
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Position
from maproom.core.games.no_retreat.view import View

TARGET = Mark("⊕", "T", "a Target", "the hex may be attacked")
COUNTERBLOW = Mark("‡", "C", "a Counterblow", "the hex must be attacked, and loses its terrain shifts")
SURRENDER = Mark("±", "S", "a Surrender! marker", "the city is worth 1 less")
NO_ACTIONS = Mark("ø", "o", "No Actions", "one hex of movement at most, and no attack")
UNSUPPLIED = Mark("!", "!", "out of supply", "no zone of control, slower, and easier to attack")
BLITZKRIEG = Mark("»", ">", "a Blitzkrieg marker", "can be attacked only on the Mobile table")
MARKS = (TARGET, COUNTERBLOW, SURRENDER, NO_ACTIONS, UNSUPPLIED, BLITZKRIEG)

_FACES: dict[str, CounterKind] = {
    "fort": "fortification",
    "infantry": "infantry",
    "motorised": "motorised",
    "cavalry": "cavalry",
}
_MARKER_VERBS = {"shock": "shock", "blitz": "blitzkrieg", "surrender": "surrender"}


def scene(box: Box, view: View, moves: Sequence[Move]) -> Scene:
    """`moves` are the viewer's own, if it is their turn."""
    now, calendar = view.seen, box.scenario.calendar
    battle, points = now.battle, victory.result(box, now).score[GERMAN] if not now.agenda else victory.total(box, now)
    fought_over = battle.hexes if battle else ()
    notable = sorted({*now.cities, *now.targets, *now.owed, *fought_over})
    colour = box.main[battle.side if battle else GERMAN].colour
    return Scene(
        turns=tuple(map(str, range(calendar.first, calendar.last + 1))),
        turn=now.turn - calendar.first,
        phase=now.phase,
        score=victory.score(box, points),
        tally=f"{points} VP; Germany needs {victory.needed(box)}",
        spaces=tuple(
            Space(each, holder if holder in ENEMY else None, each in fought_over, tuple(hex_marks(now, each)))
            for each in notable
            for holder in [now.cities.get(each)]
        ),
        counters=tuple(_counter(box, now, unit) for unit in box.units),
        arrows=tuple(
            Arrow(origin, place, colour)
            for origin in sorted({now.at[unit] for unit in (battle.units if battle else ()) if unit in now.at})
            for place in fought_over
            if place in box.board.near[origin]
        ),
        spotlight=fought_over[0] if fought_over else None,
        hand=Card("In hand", tuple(_hand(box, view, moves))),
        panels=(
            Card("Commands", tuple(_commands(box, view))),
            Card("Tracks", tuple(_tracks(box, view))),
            Card("Boxes", tuple(_boxes(box, now))),
        ),
    )


def hex_marks(now: Position, place: str) -> Iterator[Mark]:
    if now.targets.get(place) in COUNTERBLOWS or place in now.owed:
        yield COUNTERBLOW
    elif place in now.targets:
        yield TARGET
    if place in now.surrender:
        yield SURRENDER


def unit_marks(now: Position, unit: str) -> tuple[Mark, ...]:
    marked = ((UNSUPPLIED, now.unsupplied), (NO_ACTIONS, now.no_actions), (BLITZKRIEG, now.blitzing))
    return tuple(mark for mark, who in marked if unit in who)


def status(box: Box, now: Position, unit: str) -> str:
    due = box.units[unit].turn
    if unit not in now.at:
        return now.boxes.get(unit) or (f"turn {due}" if due else "by event")
    notes = {"acted": now.acted, "no supply": now.unsupplied, "No Actions": now.no_actions, "reduced": now.reduced}
    return next((note for note, who in notes.items() if unit in who), "")


def _counter(box: Box, now: Position, unit: str) -> Counter:
    info = box.units[unit]
    return Counter(
        id=unit,
        name=info.name,
        side=box.side[unit],
        colour=box.nation[unit].colour,
        kind=_FACES.get(info.kind, "tank"),
        value=units.strength(box, now, unit),
        speed=info.mp,
        space=now.at.get(unit),
        status=status(box, now, unit),
        marks=unit_marks(now, unit),
    )


def _hand(box: Box, view: View, moves: Sequence[Move]) -> Iterator[Block]:
    if (side := view.side) is None:
        return
    now, verbs = view.seen, {move.partition(" ")[0] for move in moves}
    for card in now.hands[side]:
        half = box.halves[side][card]
        yield Holding(
            card,
            half.name,
            names.card_cost(half),
            names.card_text(box, side, half),
            "play" in verbs and f"play {card}" in moves,
        )
    usable = {kind for verb, kind in _MARKER_VERBS.items() if verb in verbs}
    for kind, count in Tally(now.markers[side]).items():
        marker = next(each for each in box.scenario.markers if each.id == kind)
        yield Holding(
            kind, marker.name, "IM", marker.text, kind in usable or ("use" in verbs and f"use {kind}" in moves), count
        )
    if side == GERMAN and now.airborne:
        yield Holding(
            "airborne",
            "Airborne",
            "once",
            "+1 on a German attack, in clear weather.",
            "use" in verbs and "use airborne" in moves,
            now.airborne,
        )


def _commands(box: Box, view: View) -> Iterator[Block]:
    for side in ENEMY:
        leader, held = units.leader(box, view.seen, side), view.held[side]
        yield Figure(
            leader.name + ", failing" * (side in view.seen.failing),
            (f"{held.cards}/{leader.cards} cards", f"{held.markers}/{leader.markers} IM"),
            side=side,
        )


def _tracks(box: Box, view: View) -> Iterator[Block]:
    now, scenario = view.seen, box.scenario
    yield Figure(scenario.calendar.dates[now.turn - 1], ("bad weather" if now.bad_weather else "clear",))
    yield Figure(scenario.stance.boxes[now.stance].name, ("face up" if now.stance_up else "face down",), side=ALLIED)
    yield from (Figure(label, (f"{points:+d} VP",)) for label, points in victory.ledger(box, now).items() if points)
    for check in [each for each in scenario.calendar.checks if each.turn > now.turn][:1]:
        yield Figure(f"Turn {check.turn} check", (f"{check.floor} to {check.ceiling} VP",))
    for side, plans in now.plans.items():
        yield from (Note(plan_text(box, plan), side=side) for plan in plans)
    yield from (Note(f"{PERKS[perk].partition(':')[0].removeprefix('the ')}.", "quiet") for perk in sorted(now.perks))


def plan_text(box: Box, plan: str) -> str:
    cities, info = {city.id: city.name for city in box.scenario.map.cities}, box.plans[plan]
    goals = (
        f"{cities[city]} on turn {turn}"
        for city, turn in zip(info.goals, box.scenario.calendar.goal_turns, strict=False)
    )
    return f"{info.name}: hold {series(goals)}."


def _boxes(box: Box, now: Position) -> Iterator[Block]:
    for side in ENEMY:
        for place in ("reserve", "destroyed", "surrendered", "evacuated"):
            if inside := reserve.in_box(box, now, side, place):
                yield Note(f"{place.capitalize()}: {' '.join(inside)}", side=side)
    yield Note(f"{counted(len(now.discards), 'card')} discarded.", "quiet")


def overlays(box: Box, view: View) -> list[Overlay]:
    now, hexes, mine = view.seen, box.board.hexes, view.side or ALLIED

    def zones(side: Side) -> Overlay:
        return Overlay(
            f"{box.scenario.side(side).name} zones of control", frozenset(hexes(units.zoc(box, now, side))), side
        )

    def lines(side: Side) -> Overlay:
        return Overlay(
            f"{box.main[side].name} supply", frozenset(hexes(supply.lines(box, now, box.main[side]).any)), side
        )

    exits = Overlay("Exits for evacuation", frozenset(hexes(reserve.evacuation_zone(box))), ALLIED)
    return [zones(ENEMY[mine]), lines(mine), zones(mine), lines(ENEMY[mine]), exits]
