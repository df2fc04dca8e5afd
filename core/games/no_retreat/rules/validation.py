"""What a scenario must have."""

from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from maproom.core.engine.validation import Fault, nested_under, repeated_ids, suggestion, unknown_ids
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, units
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS
from maproom.core.games.no_retreat.scenario import (
    ALLIED,
    ENEMY,
    GERMAN,
    Card,
    Filler,
    NoRetreatScenario,
    TableName,
    TerrainId,
)

_ONLY_FOR = {"intercept": ALLIED, "evacuate": ALLIED, "initiative": ALLIED, "aufrollen": GERMAN, "feint": GERMAN}
_NEEDS_ITS_MOMENT = (*cards.IN_BATTLE, "score", "intercept")


def scenario_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    if found := list(nested_under("map", scenario.map.faults())):
        yield from found
        return
    found = [*_names(scenario), *_tables(scenario), *_tracks(scenario), *_cards(scenario)]
    yield from found or _starts(scenario)


def _names(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for kind, path in (("unit", "units.id"), ("nation", "nations.id"), ("card", "cards.id"), ("plan", "plans.id")):
        yield from repeated_ids(scenario, kind, path)
    yield from unknown_ids(scenario, "nation", [each.id for each in scenario.nations], "units.nation", "setup.neutrals")
    cities = [city.id for city in scenario.map.cities]
    yield from unknown_ids(scenario, "city", cities, "plans.goals", "setup.german_cities", "setup.surrender")
    for side in ENEMY:
        yield from unknown_ids(
            scenario, "plan", [p.id for p in scenario.plans if p.side == side], f"setup.{side}.plans"
        )
        lacks = {
            "nations": ("main nation", any((each.side, each.role) == (side, "main") for each in scenario.nations)),
            "leaders": ("leader", any(each.side == side for each in scenario.leaders)),
            "plans": ("two plans", sum(each.side == side for each in scenario.plans) >= 2 or not scenario.setup.plans),
        }
        yield from (
            Fault((key,), f"the {side} side needs its {what}", "add to the list")
            for key, (what, has) in lacks.items()
            if not has
        )
    for key, needed, listed in (("terrain", TerrainId, scenario.terrain), ("tables", TableName, scenario.tables)):
        for missing in sorted(set(get_args(needed)) - {each.id for each in listed}):
            yield Fault((key,), f"{missing} is missing", "add it to the list")


def _tables(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for index, table in enumerate(scenario.tables):
        for die, row in enumerate(table.rows):
            place, results = ("tables", index, "rows", die), [word.rstrip("*") for word in row.split()]
            if len(results) != len(COLUMNS):
                yield Fault(place, f"the row has {len(results)} results", f"write one for each of {' '.join(COLUMNS)}")
            yield from (
                Fault(place, f"{each} is not a result", suggestion(each, RESULTS))
                for each in results
                if each not in RESULTS
            )


def _cards(scenario: NoRetreatScenario) -> Iterator[Fault]:
    lists: dict[tuple[str, ...], tuple[Card | Filler, ...]] = {
        ("cards",): scenario.cards,
        ("deck", "fillers"): scenario.deck.fillers,
    }
    for key, listed in lists.items():
        for index, card in enumerate(listed):
            for side, half in ((GERMAN, card.german), (ALLIED, card.allied)):
                if half and _ONLY_FOR.get(half.effect, side) != side:
                    yield Fault((*key, index, side), f"{half.effect} is for the other side", "choose another effect")
                if half and half.must_play and half.effect in _NEEDS_ITS_MOMENT:
                    yield Fault((*key, index, side), f"{half.effect} can't be a must-play", "set must_play = false")


def _tracks(scenario: NoRetreatScenario) -> Iterator[Fault]:
    calendar, deck = scenario.calendar, scenario.deck
    if not calendar.first <= calendar.last <= min(len(calendar.dates), len(calendar.markers)):
        yield Fault(("calendar",), "a turn has no date or no allowance", "list both for every turn from 1 to the last")
    if not 0 <= deck.last - deck.first < 200:
        yield Fault(("deck",), "the deck must have from 1 to 200 cards", "correct its first and last numbers")
    if scenario.stance.start >= len(scenario.stance.boxes):
        yield Fault(("stance", "start"), "there is no such box", "count them from 0")
    if any(low.vp >= high.vp for low, high in pairwise(scenario.victory.levels)):
        yield Fault(("victory", "levels"), "the levels are out of order", "list them from the least total up")


def _starts(scenario: NoRetreatScenario) -> Iterator[Fault]:
    if not scenario.map.in_play():
        yield Fault(("map", "grid"), "no hex is in play", "give a land a colour")
        return
    index, placed = Index(scenario), dict[str, list[str]]()
    for number, unit in enumerate(scenario.units):
        if (
            unit.id in index.units
            and unit.start
            and unit.start != "reserve"
            and (unit.turn or 0) < scenario.calendar.first
        ):
            stack = placed.setdefault(unit.start, [])
            if unit.start not in index.board.bit:
                yield Fault(
                    ("units", number, "start"), f"hex {unit.start} is not in play", "write its column, then its row"
                )
            elif not units.fits(index, unit.id, stack) or any(
                index.side[each] != index.side[unit.id] for each in stack
            ):
                yield Fault(
                    ("units", number, "start"), f"it can't share {unit.start} with {' '.join(stack)}", "move one"
                )
            stack.append(unit.id)
