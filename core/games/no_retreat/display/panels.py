"""The panels beside the map: the hand, the leaders, the tracks and the boxes; and the verdict at the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from maproom.core.display.as_it_stands import as_it_stands
from maproom.core.display.scene import Block, Card, Figure, HandItem, Note
from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.display import battle_previews, names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import boxes, units, victory
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.no_retreat.state import Box, Position
from maproom.core.games.no_retreat.view import View

_VERB_THAT_SPENDS = {"shock": "shock", "blitzkrieg": "blitz", "surrender": "surrender"}
"""For the markers that are spent by a verb of their own, and not by "use"."""


def hand_panel(index: Index, view: View, moves: Sequence[Move]) -> Card:
    """The viewer's cards and markers, showing which of them `moves` can play. A spectator's is empty."""
    items = _hand_items(index, view.seen, view.side, moves) if view.side else ()
    return Card("In hand", tuple(items))


def side_panels(index: Index, view: View) -> tuple[Card, ...]:
    """The panels that every viewer has."""
    return (
        *battle_previews.plan_panels(index, view.seen, view.side),
        _standing(index, view.seen),
        Card("Commands", tuple(_commands(index, view))),
        Card("Tracks", tuple(_tracks(index, view.seen))),
        Card("Boxes", tuple(_boxes(index, view.seen))),
    )


def _standing(index: Index, position: Position) -> Card:
    """Until the game is over it leaves out the plans, which are secret."""
    if not position.agenda:
        result = victory.result(index, position)
        return as_it_stands(f"{names.adjective(index, result.winner or GERMAN)} {result.level} win", result.winner)
    level = victory.level_for(index, victory.total(index, position))
    return as_it_stands(f"{names.adjective(index, level.side)} {level.name} win", level.side)


def _hand_items(index: Index, position: Position, side: Side, moves: Sequence[Move]) -> Iterator[Block]:
    legal = set(moves)
    verbs = {move.partition(" ")[0] for move in moves}
    for card in position.hands[side]:
        half = index.halves[side][card]
        text = names.card_text(index, side, half)
        yield HandItem(card, half.name, names.card_cost(half), text, playable=f"play {card}" in legal)
    for kind, count in Counter(position.markers[side]).items():
        marker = next(marker for marker in index.scenario.markers if marker.id == kind)
        playable = _VERB_THAT_SPENDS.get(kind) in verbs or f"use {kind}" in legal
        yield HandItem(kind, marker.name, "marker", marker.text, playable, count)
    if side == GERMAN and position.airborne:
        text = "+1 on a German attack, in clear weather."
        yield HandItem("airborne", "Airborne", "once", text, "use airborne" in legal, position.airborne)


def _commands(index: Index, view: View) -> Iterator[Block]:
    yield Figure("Held/most", ("Cards", "Markers"), "quiet")
    for side in SIDES:
        leader = units.leader(index, view.seen, side)
        held = view.held[side]
        label = f"{leader.name}, failing" if side in view.seen.failing else leader.name
        yield Figure(label, (f"{held.cards}/{leader.cards}", f"{held.markers}/{leader.markers}"), side=side)


def _tracks(index: Index, position: Position) -> Iterator[Block]:
    scenario = index.scenario
    weather = "bad weather" if position.bad_weather else "clear"
    yield Figure(names.date(index, position.turn), (weather,))
    facing = "face up" if position.stance_up else "face down"
    yield Figure(scenario.stance.boxes[position.stance].name, (facing,), side=ALLIED)
    for label, points in victory.breakdown(index, position).items():
        if points:
            yield Figure(label, (f"{points:+d} VP",))
    next_check = next((check for check in scenario.calendar.checks if check.turn > position.turn), None)
    if next_check:
        yield Figure(f"Turn {next_check.turn} check", (f"{next_check.floor} to {next_check.ceiling} VP",))
    yield from _known_plans(index, position)
    for perk in sorted(position.perks):
        yield Note(f"{names.perk_name(perk)}.", "quiet")


def _known_plans(index: Index, position: Position) -> Iterator[Block]:
    for side, plans in position.plans.items():
        for plan in plans:
            yield Note(names.plan_text(index, plan), side=side)


def _boxes(index: Index, position: Position) -> Iterator[Block]:
    for side in SIDES:
        for box in get_args(Box):
            inside = boxes.in_box(index, position, side, box)
            if inside:
                yield Note(f"{box.capitalize()}: {names.unit_names(index, inside)}", side=side)
    if position.discards:
        yield Note(f"{counted(len(position.discards), 'card')} discarded.", "quiet")


def verdict(index: Index, position: Position) -> Card:
    """Who has won a finished game, how the total was made up, and both sides' plans."""
    result = victory.result(index, position)
    parts = victory.breakdown(index, position, final=not position.decided)
    blocks: list[Block] = [Note("Germany's victory points", "strong")]
    blocks += [Figure(label, (f"{points:+d}",)) for label, points in parts.items() if points]
    blocks.append(Figure("Total", (str(result.score[GERMAN]),), "strong"))
    if position.decided:
        blocks.append(Note("The game ended early, by an automatic victory or sudden death."))
    else:
        levels = index.scenario.victory.levels[1:]  # the lowest takes any total
        scale = series(
            f"{level.vp} or more for {names.adjective(index, level.side)} {level.name} victory" for level in levels
        )
        blocks.append(Note(f"It takes a total of {scale}."))
    if index.special.comintern:
        blocks.append(Note("In this setup, any total above 0 rises a level for Germany."))
    blocks += _known_plans(index, position)
    return Card(f"{names.adjective(index, result.winner or GERMAN)} {result.level} victory", tuple(blocks))
