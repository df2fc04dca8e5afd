"""The checks that a Blitzkrieg France scenario must pass to be playable."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations_with_replacement

from maproom.core.engine.dice import FACES
from maproom.core.engine.english import series
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids, values_at
from maproom.core.games.blitzkrieg.miniatures_scenario import Miniatures
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES, BlitzkriegScenario, Troop

_OTHER_VERBS = ("attack", "place", "commit", "roll", "result", "retreat", "march", "done")
_KEYS_NAMING_TROOPS = (
    "arrivals.troop",
    "arrivals.else_beside",
    "opening.marches.troop",
    "dunkirk.troop",
    "handicap.cv",
)
_KEYS_NAMING_AREAS = (
    "nations.sources",
    "troops.start",
    "arrivals.areas",
    "opening.german_areas",
    "opening.schwerpunkt",
    "opening.marches.area",
    "manstein.barred",
    "manstein.until",
    "maginot.boundary",
    "dunkirk.area",
    "victory.complete_areas",
)


def faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    """Everything that makes the scenario unplayable, beyond what `Scenario.faults` finds in any game."""
    yield from scenario.side_faults(GERMAN, ALLIED)
    yield from nested_under("map", scenario.map.faults())
    yield from _id_faults(scenario)
    yield from _arrival_faults(scenario)
    yield from _nation_faults(scenario)
    yield from _deployment_faults(scenario)
    yield from _schwerpunkt_faults(scenario)
    if scenario.miniatures:
        troops = [troop.id for troop in scenario.troops]
        for area in sorted(scenario.miniatures.opening_shares.keys() - {area.id for area in scenario.map.areas}):
            yield Fault(("miniatures", "opening_shares", area), f"there is no area {area}", "name one on the map")
        yield from nested_under("miniatures", _miniatures_faults(scenario.miniatures, troops))
    leads = [level.lead for level in scenario.victory.levels]
    if leads != sorted(set(leads), reverse=True):
        yield Fault(("victory", "levels"), "they must run from the greatest lead to the least", "reorder them")


def _id_faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    areas = [area.id for area in scenario.map.areas]
    troops = [troop.id for troop in scenario.troops]
    nations = [nation.id for nation in scenario.nations]
    yield from repeated_ids(scenario, "nation", "nations.id")
    yield from repeated_ids(scenario, "troop", "troops.id")
    areas_in_capitals = {area.upper() for area in areas}
    for place, troop in values_at(scenario, "troops.id"):
        if troop.upper() in areas_in_capitals:
            yield Fault(place, f"{troop} is both a troop and an area", "change the id of one")
    yield from unknown_ids(scenario, "side", SIDES, "nations.side")
    yield from unknown_ids(scenario, "nation", nations, "troops.nation")
    yield from unknown_ids(scenario, "troop", troops, *_KEYS_NAMING_TROOPS)
    yield from unknown_ids(scenario, "area", areas, *_KEYS_NAMING_AREAS)


def _arrival_faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    yield from repeated_ids(scenario, "the arrival on turn", "arrivals.turn")
    yield from repeated_ids(scenario, "the arrival of", "arrivals.troop")
    for place, turn in values_at(scenario, "arrivals.turn"):
        # Troops arrive in the Planning Phase, and turn 1 has none.
        # One that is due after the last turn never comes, so that a game can be cut short by `turns` alone.
        if turn < 2:
            yield Fault(place, f"no troop can arrive on turn {turn}", "write turn 2 or later")


def _schwerpunkt_faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    if scenario.opening.schwerpunkt and not scenario.battle.has_schwerpunkt:
        advice = "add its bonus as battle.schwerpunkt, or remove this"
        yield Fault(("opening", "schwerpunkt"), "the campaign has no such rule", advice)
    verb = scenario.names.schwerpunkt_verb
    if verb in _OTHER_VERBS or not (verb.isalpha() and verb.islower()):
        advice = f"write one word in small letters, other than {series(_OTHER_VERBS, 'or')}"
        yield Fault(("names", "schwerpunkt_verb"), f"it can't be {verb}", advice)


def _nation_faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    side_of_nation = {nation.id: nation.side for nation in scenario.nations}
    for side in SIDES:
        if side not in side_of_nation.values():
            yield Fault(("nations",), f"the {side} side has no nation", f'add one with side = "{side}"')


def _deployment_faults(scenario: BlitzkriegScenario) -> Iterator[Fault]:
    side_of_nation = {nation.id: nation.side for nation in scenario.nations}
    room = scenario.planning.room
    needing_room = [troop for troop in scenario.troops if troop.start and not troop.special]
    stack_sizes = Counter((troop.start, side_of_nation.get(troop.nation)) for troop in needing_room)
    for number, troop in enumerate(scenario.troops):
        side = side_of_nation.get(troop.nation)
        yield from _troop_faults(scenario, number, troop, side)
        # Popped, so that a stack is reported only at its first troop.
        count = stack_sizes.pop((troop.start, side), 0)
        if count > room:
            problem = f"{troop.start} starts with {count} {side} troops, but has room for {room}"
            yield Fault(("troops", number), problem, "start some elsewhere, or raise planning.room")


def _troop_faults(scenario: BlitzkriegScenario, number: int, troop: Troop, side: str | None) -> Iterator[Fault]:
    place = ("troops", number)
    starts = troop.start is not None
    arrives = any(arrival.troop == troop.id for arrival in scenario.arrivals)
    is_fortification = troop.kind == "fortification"
    if starts == arrives:
        advice = "remove one of them" if arrives else 'add start = "AREA", or list it in arrivals'
        yield Fault(place, f"troop {troop.id} needs either a start or an arrival", advice)
    if side == GERMAN and (arrives or is_fortification):
        problem = f"troop {troop.id} is on the attacking side, so it can't be an arrival or a fortification"
        yield Fault(place, problem, "make it a tank or infantry, with a start")
    if is_fortification and (not starts or troop.start in scenario.opening.german_areas):
        problem = f"fortification {troop.id} must start in an area of the defending side"
        yield Fault(place, problem, "choose one that is not in opening.german_areas")
    if is_fortification and scenario.maginot is None:
        problem = f"troop {troop.id} is a fortification, but the campaign has no rule for those"
        yield Fault(place, problem, "add a [maginot] table, or make it infantry")
    if troop.special and not arrives:
        problem = f"troop {troop.id} is special, so it must be an arrival"
        yield Fault(place, problem, "list it in arrivals, or remove special")


def _miniatures_faults(miniatures: Miniatures, troops: Collection[str]) -> Iterator[Fault]:
    yield from unknown_ids(miniatures, "troop", troops, "platoons.troops", "fortifications.in_the_field")
    faces: list[int] = []
    for shortage in miniatures.shortages:
        faces += shortage.faces
    if sorted(faces) != list(FACES):
        yield Fault(("shortages",), "they must cover each face of the die once", "share out the faces 1 to 6")
    for one, other in combinations_with_replacement(miniatures.plans, 2):
        if not miniatures.missions_for(one, other):
            advice = "add one with no plans" if one == other else f'add one with plans = ["{one}", "{other}"]'
            yield Fault(("plan_missions",), f"there is no row for {one} against {other}", advice)
