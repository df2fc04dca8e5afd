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
    HandItem,
    Mark,
    Note,
    Overlay,
    Progress,
    Scene,
    Space,
)
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.display import names
from maproom.core.games.no_retreat.display.narration import PERKS
from maproom.core.games.no_retreat.index import Index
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


def progress(index: Index, position: Position) -> Progress:
    calendar = index.scenario.calendar
    is_over = not position.agenda
    points = victory.result(index, position).score[GERMAN] if is_over else victory.total(index, position)
    return Progress(
        turns=tuple(map(str, range(calendar.first, calendar.last + 1))),
        turn=position.turn - calendar.first,
        score=victory.score(index, points),
        tally=f"{points} VP; Germany needs {victory.needed(index)}",
    )


def scene(index: Index, view: View, moves: Sequence[Move]) -> Scene:
    """`moves` are the viewer's own, if it is their turn."""
    position = view.seen
    battle = position.battle
    fought_over = battle.hexes if battle else ()
    notable = sorted({*position.cities, *position.targets, *position.owed, *fought_over})
    colour = index.main[battle.side if battle else GERMAN].colour
    return Scene(
        progress=progress(index, position),
        phase=position.phase,
        spaces=tuple(
            Space(each, holder if holder in ENEMY else None, each in fought_over, tuple(hex_marks(position, each)))
            for each in notable
            for holder in [position.cities.get(each)]
        ),
        counters=tuple(_counter(index, position, unit) for unit in index.units),
        arrows=tuple(
            Arrow(origin, place, colour)
            for origin in sorted(
                {position.at[unit] for unit in (battle.units if battle else ()) if unit in position.at}
            )
            for place in fought_over
            if place in index.board.near[origin]
        ),
        spotlight=fought_over[0] if fought_over else None,
        hand=Card("In hand", tuple(_hand(index, view, moves))),
        panels=(
            Card("Commands", tuple(_commands(index, view))),
            Card("Tracks", tuple(_tracks(index, view))),
            Card("Boxes", tuple(_boxes(index, position))),
        ),
    )


def hex_marks(position: Position, place: str) -> Iterator[Mark]:
    if position.targets.get(place) in COUNTERBLOWS or place in position.owed:
        yield COUNTERBLOW
    elif place in position.targets:
        yield TARGET
    if place in position.surrender:
        yield SURRENDER


def unit_marks(position: Position, unit: str) -> tuple[Mark, ...]:
    marked = ((UNSUPPLIED, position.unsupplied), (NO_ACTIONS, position.no_actions), (BLITZKRIEG, position.blitzing))
    return tuple(mark for mark, who in marked if unit in who)


def status(index: Index, position: Position, unit: str) -> str:
    due = index.units[unit].turn
    if unit not in position.at:
        return position.boxes.get(unit) or (f"turn {due}" if due else "by event")
    notes = {
        "acted": position.acted,
        "no supply": position.unsupplied,
        "No Actions": position.no_actions,
        "reduced": position.reduced,
    }
    return next((note for note, who in notes.items() if unit in who), "")


def _counter(index: Index, position: Position, unit: str) -> Counter:
    info = index.units[unit]
    return Counter(
        id=unit,
        name=info.name,
        side=index.side[unit],
        colour=index.nation[unit].colour,
        kind=_FACES.get(info.kind, "tank"),
        value=units.strength(index, position, unit),
        speed=info.mp,
        space=position.at.get(unit),
        status=status(index, position, unit),
        marks=unit_marks(position, unit),
    )


def _hand(index: Index, view: View, moves: Sequence[Move]) -> Iterator[Block]:
    if (side := view.side) is None:
        return
    position, verbs = view.seen, {move.partition(" ")[0] for move in moves}
    for card in position.hands[side]:
        half = index.halves[side][card]
        yield HandItem(
            card,
            half.name,
            names.card_cost(half),
            names.card_text(index, side, half),
            "play" in verbs and f"play {card}" in moves,
        )
    usable = {kind for verb, kind in _MARKER_VERBS.items() if verb in verbs}
    for kind, count in Tally(position.markers[side]).items():
        marker = next(each for each in index.scenario.markers if each.id == kind)
        yield HandItem(
            kind, marker.name, "IM", marker.text, kind in usable or ("use" in verbs and f"use {kind}" in moves), count
        )
    if side == GERMAN and position.airborne:
        yield HandItem(
            "airborne",
            "Airborne",
            "once",
            "+1 on a German attack, in clear weather.",
            "use" in verbs and "use airborne" in moves,
            position.airborne,
        )


def _commands(index: Index, view: View) -> Iterator[Block]:
    for side in ENEMY:
        leader, held = units.leader(index, view.seen, side), view.held[side]
        yield Figure(
            leader.name + ", failing" * (side in view.seen.failing),
            (f"{held.cards}/{leader.cards} cards", f"{held.markers}/{leader.markers} IM"),
            side=side,
        )


def _tracks(index: Index, view: View) -> Iterator[Block]:
    position, scenario = view.seen, index.scenario
    yield Figure(scenario.calendar.dates[position.turn - 1], ("bad weather" if position.bad_weather else "clear",))
    yield Figure(
        scenario.stance.boxes[position.stance].name, ("face up" if position.stance_up else "face down",), side=ALLIED
    )
    yield from (
        Figure(label, (f"{points:+d} VP",)) for label, points in victory.ledger(index, position).items() if points
    )
    for check in [each for each in scenario.calendar.checks if each.turn > position.turn][:1]:
        yield Figure(f"Turn {check.turn} check", (f"{check.floor} to {check.ceiling} VP",))
    for side, plans in position.plans.items():
        yield from (Note(plan_text(index, plan), side=side) for plan in plans)
    yield from (
        Note(f"{PERKS[perk].partition(':')[0].removeprefix('the ')}.", "quiet") for perk in sorted(position.perks)
    )


def plan_text(index: Index, plan: str) -> str:
    cities, info = {city.id: city.name for city in index.scenario.map.cities}, index.plans[plan]
    goals = (
        f"{cities[city]} on turn {turn}"
        for city, turn in zip(info.goals, index.scenario.calendar.goal_turns, strict=False)
    )
    return f"{info.name}: hold {series(goals)}."


def _boxes(index: Index, position: Position) -> Iterator[Block]:
    for side in ENEMY:
        for place in ("reserve", "destroyed", "surrendered", "evacuated"):
            if inside := reserve.in_box(index, position, side, place):
                yield Note(f"{place.capitalize()}: {' '.join(inside)}", side=side)
    yield Note(f"{counted(len(position.discards), 'card')} discarded.", "quiet")


def overlays(index: Index, view: View) -> list[Overlay]:
    position, hexes, mine = view.seen, index.board.hexes, view.side or ALLIED

    def zones(side: Side) -> Overlay:
        return Overlay(
            f"{index.scenario.side(side).name} zones of control",
            frozenset(hexes(units.zoc(index, position, side))),
            side,
        )

    def lines(side: Side) -> Overlay:
        return Overlay(
            f"{index.main[side].name} supply",
            frozenset(hexes(supply.lines(index, position, index.main[side]).any)),
            side,
        )

    exits = Overlay("Exits for evacuation", frozenset(hexes(reserve.evacuation_zone(index))), ALLIED)
    return [zones(ENEMY[mine]), lines(mine), zones(mine), lines(ENEMY[mine]), exits]
