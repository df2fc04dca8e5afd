"""What a scenario must have to be playable."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import get_args

from maproom.core.engine.game import Side
from maproom.core.engine.validation import Fault, KeyPath, nested_under, repeated_ids, suggestion, unknown_ids
from maproom.core.games.no_retreat.components import Card, Filler, TableName, TerrainId
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import cards, setup, units
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, row_results
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES, NoRetreatScenario

_ONLY_FOR = {"intercept": ALLIED, "evacuate": ALLIED, "initiative": ALLIED, "aufrollen": GERMAN, "feint": GERMAN}
"""The effects that only one side's half of a card may have."""
_NEVER_MUST_PLAY = (*cards.BATTLE_EFFECTS, "score", "intercept")
"""The effects that need a battle, a marker or an air card, which may not be there when the card is drawn."""
_MOST_CARDS = 200
_LEAST_PLANS = 2


def faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    """Everything that would make a scenario unplayable. Each stage is checked only if those before it are sound."""
    yield from scenario.side_faults(*SIDES)
    found = list(nested_under("map", scenario.map.faults()))
    if not found:
        for check in (_id_faults, _missing_entries, _table_faults, _track_faults, _card_faults):
            found += check(scenario)
    if not found:
        found += _start_faults(scenario)
    yield from found


def _id_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for kind in ("unit", "nation", "card", "plan"):
        yield from repeated_ids(scenario, kind, f"{kind}s.id")
    nations = [nation.id for nation in scenario.nations]
    yield from unknown_ids(scenario, "nation", nations, "units.nation", "setup.neutrals")
    cities = [city.id for city in scenario.map.cities]
    yield from unknown_ids(scenario, "city", cities, "plans.goals", "setup.german_cities", "setup.surrender")


def _missing_entries(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for side in SIDES:
        yield from _side_faults(scenario, side)
    yield from _missing_ids("terrain", get_args(TerrainId), [terrain.id for terrain in scenario.terrain])
    yield from _missing_ids("tables", get_args(TableName), [table.id for table in scenario.tables])


def _side_faults(scenario: NoRetreatScenario, side: Side) -> Iterator[Fault]:
    plans = [plan.id for plan in scenario.plans if plan.side == side]
    yield from unknown_ids(scenario, "plan", plans, f"setup.{side}.plans")
    if not any(nation.side == side and nation.role == "main" for nation in scenario.nations):
        yield Fault(("nations",), f"the {side} side needs its main nation", "add to the list")
    if not any(leader.side == side for leader in scenario.leaders):
        yield Fault(("leaders",), f"the {side} side needs its leader", "add to the list")
    if scenario.setup.plans and len(plans) < _LEAST_PLANS:
        yield Fault(("plans",), f"the {side} side needs its two plans", "add to the list")


def _missing_ids(key: str, needed: Iterable[str], listed: Iterable[str]) -> Iterator[Fault]:
    for missing in sorted(set(needed) - set(listed)):
        yield Fault((key,), f"{missing} is missing", "add it to the list")


def _table_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for table_number, table in enumerate(scenario.tables):
        for row_number, row in enumerate(table.rows):
            path = ("tables", table_number, "rows", row_number)
            results = row_results(row)
            if len(results) != len(COLUMNS):
                yield Fault(path, f"the row has {len(results)} results", f"write one for each of {' '.join(COLUMNS)}")
            for result in results:
                if result not in RESULTS:
                    yield Fault(path, f"{result} is not a result", suggestion(result, RESULTS))


def _track_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    calendar = scenario.calendar
    if not calendar.first <= calendar.last <= min(len(calendar.dates), len(calendar.markers)):
        yield Fault(("calendar",), "a turn has no date or no allowance", "list both for every turn from 1 to the last")
    deck_size = scenario.deck.last - scenario.deck.first + 1
    if not 1 <= deck_size <= _MOST_CARDS:
        yield Fault(
            ("deck",), f"the deck must have from 1 to {_MOST_CARDS} cards", "correct its first and last numbers"
        )
    if scenario.stance.start >= len(scenario.stance.boxes):
        yield Fault(("stance", "start"), "there is no such box", "count them from 0")
    if any(lower.vp >= higher.vp for lower, higher in pairwise(scenario.victory.levels)):
        yield Fault(("victory", "levels"), "the levels are out of order", "list them from the least total up")


def _card_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    for number, card in enumerate(scenario.cards):
        yield from _half_faults(scenario, ("cards", number), card)
    for number, filler in enumerate(scenario.deck.fillers):
        yield from _half_faults(scenario, ("deck", "fillers", number), filler)


def _half_faults(scenario: NoRetreatScenario, path: KeyPath, card: Card | Filler) -> Iterator[Fault]:
    nations = [nation.id for nation in scenario.nations]
    for side, half in ((GERMAN, card.german), (ALLIED, card.allied)):
        if half is None:
            continue
        if _ONLY_FOR.get(half.effect) == ENEMY[side]:
            yield Fault((*path, side), f"{half.effect} is for the other side", "choose another effect")
        if half.must_play and half.effect in _NEVER_MUST_PLAY:
            yield Fault((*path, side), f"{half.effect} can't be a must-play", "set must_play = false")
        if half.effect == "stop-land" and half.nation and half.nation not in nations:
            yield Fault((*path, side, "nation"), f"there is no nation {half.nation}", suggestion(half.nation, nations))


def _start_faults(scenario: NoRetreatScenario) -> Iterator[Fault]:
    if not scenario.map.in_play():
        yield Fault(("map", "grid"), "no hex is in play", "give a land a colour")
        return
    index = Index(scenario)
    starts = setup.starting_hexes(index)
    stacks: dict[str, list[str]] = {}
    for number, unit in enumerate(scenario.units):
        if unit.id not in starts:
            continue
        path = ("units", number, "start")
        place = starts[unit.id]
        stack = stacks.setdefault(place, [])
        if place not in index.board.bit:
            yield Fault(path, f"hex {place} is not in play", "write its column, then its row")
        elif not units.can_share_hex(index, unit.id, stack):
            yield Fault(path, f"it can't share {place} with {' '.join(stack)}", "move one")
        stack.append(unit.id)
