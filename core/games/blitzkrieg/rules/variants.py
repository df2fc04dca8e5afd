"""The scenario as the options `deployment`, `grade`, `handicap` and `turn-zero` change it. All are our own.

A scenario inherits their tables when it includes ours, even if it has other troops or another map. So they
are checked only when they are chosen.
"""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Options
from maproom.core.games.blitzkrieg.deployments_scenario import LineUp
from maproom.core.games.blitzkrieg.rules import validation
from maproom.core.games.blitzkrieg.scenario import (
    DEPLOYMENT,
    GERMAN,
    GRADE,
    HANDICAP,
    MOST_TROOPS,
    SIDES,
    TURN_ZERO,
    BlitzkriegScenario,
    Grade,
    Opening,
)


class Misfit(MaproomError):
    """Why an option doesn't suit a scenario."""


def with_options(scenario: BlitzkriegScenario, options: Options) -> BlitzkriegScenario:
    """The scenario that is played with these options. Raises MaproomError if they don't fit it, or each other."""
    scenario = _with_what_ifs(scenario, options)
    if not options.get(TURN_ZERO):
        return scenario
    try:
        return _with_turn_zero(scenario)
    except Misfit as misfit:
        raise MaproomError(f"turn 0 doesn't fit {scenario.name}: {misfit}") from None


def _with_what_ifs(scenario: BlitzkriegScenario, options: Options) -> BlitzkriegScenario:
    grade = options.get(GRADE, 0)
    deployment = options.get(DEPLOYMENT, 0)
    if options.get(HANDICAP):
        if grade:
            problem = f"the handicap and a grade both help the {scenario.words.allies}"
            raise MaproomError(f"{problem}: turn the handicap off, or use grade 0")
        scenario = _with_handicap(scenario)
    if not grade and not deployment:
        return scenario
    try:
        return varied(scenario, _line_ups(scenario, deployment), grade)
    except Misfit as misfit:
        chosen = " with ".join(f"{name} {options[name]}" for name in (GRADE, DEPLOYMENT) if options.get(name))
        raise MaproomError(f"{chosen} doesn't fit {scenario.name}: {misfit}") from None


def varied(scenario: BlitzkriegScenario, line_ups: Sequence[LineUp], grade: int) -> BlitzkriegScenario:
    """The scenario at a grade, with a German and an Allied line-up or with none. Raises Misfit if it is unplayable."""
    if grade > len(scenario.grades):
        raise Misfit(f"it has no grade {grade}")
    if line_ups:
        scenario = _deployed(scenario, *line_ups)
    for step in scenario.grades[:grade]:
        scenario = _one_grade_up(scenario, step)
    if len(scenario.troops) > MOST_TROOPS:
        raise Misfit(f"it would have {len(scenario.troops)} troops, and a game can have at most {MOST_TROOPS}")
    fault = next(validation.faults(scenario), None)
    if fault:
        raise Misfit(fault.problem)
    if line_ups:
        _require_own_ground(scenario)
    return scenario


def _with_turn_zero(scenario: BlitzkriegScenario) -> BlitzkriegScenario:
    """Adds turn 0's nations, and its troops as special ones."""
    turn_zero = scenario.turn_zero
    if turn_zero is None:
        raise Misfit("it has no [turn_zero] table")
    if scenario.opening.schwerpunkt is None:
        raise Misfit("turn 1 must open with its attacks under way, so it can't be used with a deployment")
    nations = (*scenario.nations, *turn_zero.nations)
    troops = (*scenario.troops, *(replace(troop, special=True) for troop in turn_zero.troops))
    areas = [area.id for area in scenario.map.areas]
    nation_ids = [nation.id for nation in nations]
    ids = [*areas, *(troop.id for troop in troops)]
    if len(troops) > MOST_TROOPS:
        raise Misfit(f"it would have {len(troops)} troops, and a game can have at most {MOST_TROOPS}")
    for nation in turn_zero.nations:
        _require_known("side", [nation.side], SIDES)
        _require_known("area", nation.sources, areas)
        if nation_ids.count(nation.id) > 1:
            raise Misfit(f"there is a nation {nation.id} already")
    for troop in turn_zero.troops:
        _require_known("nation", [troop.nation], nation_ids)
        if ids.count(troop.id) > 1:
            raise Misfit(f"the id {troop.id} is taken")
        if troop.kind == "fortification" or troop.start not in scenario.opening.german_areas:
            raise Misfit(f"{troop.id} must be a tank or infantry, and start in one of opening.german_areas")
    return replace(scenario, nations=nations, troops=troops)


def _with_handicap(scenario: BlitzkriegScenario) -> BlitzkriegScenario:
    handicap = scenario.handicap
    if handicap is None:
        return scenario
    troops = tuple(replace(troop, cv=handicap.cv.get(troop.id, troop.cv)) for troop in scenario.troops)
    planning = replace(scenario.planning, allied_arrow_turns=handicap.allied_arrow_turns)
    return replace(scenario, troops=troops, planning=planning)


def _line_ups(scenario: BlitzkriegScenario, deployment: int) -> Sequence[LineUp]:
    if not deployment:
        return ()
    line_ups = scenario.deployments.line_ups(deployment) if scenario.deployments else None
    if line_ups is None:
        raise Misfit(f"it has no deployment {deployment}")
    return line_ups


def _deployed(scenario: BlitzkriegScenario, german: LineUp, allied: LineUp) -> BlitzkriegScenario:
    """Moves the troops and the front, and leaves turn 1 to be planned."""
    starts: dict[str, str] = {}
    for line_up in (german, allied):
        if len(line_up.areas) != len(line_up.troops):
            raise Misfit(f"a line-up of {line_up.plan.name} doesn't give one area for each troop")
        starts.update(zip(line_up.troops, line_up.areas, strict=True))
    _require_known("area", allied.plan.holds, [area.id for area in scenario.map.areas])
    gained = _joined(scenario.opening.german_areas, german.plan.holds)
    german_areas = tuple(area for area in gained if area not in allied.plan.holds)
    scenario = _with_starts(scenario, starts)
    return replace(scenario, opening=Opening(german_areas=german_areas, marches=scenario.opening.marches))


def _require_own_ground(scenario: BlitzkriegScenario) -> None:
    """A turn that is to be planned begins with no troop in an enemy area."""
    german_nations = [nation.id for nation in scenario.nations if nation.side == GERMAN]
    for troop in scenario.troops:
        is_german = troop.nation in german_nations
        if troop.start and is_german != (troop.start in scenario.opening.german_areas):
            raise Misfit(f"{troop.id} would start in {troop.start}, which the enemy holds")


def _one_grade_up(scenario: BlitzkriegScenario, grade: Grade) -> BlitzkriegScenario:
    scenario = replace(scenario, troops=(*scenario.troops, *grade.troops))
    scenario = _with_starts(scenario, grade.starts)
    _require_known("troop", (*grade.cv, *grade.staying), [troop.id for troop in scenario.troops])
    _require_known("nation", grade.sources, [nation.id for nation in scenario.nations])
    troops = []
    for troop in scenario.troops:
        is_special = troop.special and troop.id not in grade.staying
        troops.append(replace(troop, cv=grade.cv.get(troop.id, troop.cv), special=is_special))
    nations = []
    for nation in scenario.nations:
        nations.append(replace(nation, sources=_joined(nation.sources, grade.sources.get(nation.id, ()))))
    arrivals = {arrival.troop: arrival for arrival in (*scenario.arrivals, *grade.arrivals)}
    arrow_turns = sorted({*scenario.planning.allied_arrow_turns, *grade.allied_arrow_turns})
    manstein = scenario.manstein
    if manstein:
        manstein = replace(manstein, barred=_joined(manstein.barred, grade.barred))
    return replace(
        scenario,
        troops=tuple(troops),
        nations=tuple(nations),
        arrivals=tuple(sorted(arrivals.values(), key=lambda arrival: arrival.turn)),
        planning=replace(scenario.planning, allied_arrow_turns=tuple(arrow_turns)),
        manstein=manstein,
    )


def _with_starts(scenario: BlitzkriegScenario, starts: dict[str, str]) -> BlitzkriegScenario:
    """A troop that is given a start loses its forced marches, which were for the area where it used to start."""
    _require_known("troop", starts, [troop.id for troop in scenario.troops])
    troops = tuple(replace(troop, start=starts.get(troop.id, troop.start)) for troop in scenario.troops)
    marches = tuple(march for march in scenario.opening.marches if march.troop not in starts)
    return replace(scenario, troops=troops, opening=replace(scenario.opening, marches=marches))


def _joined(areas: Iterable[str], more: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*areas, *more)))


def _require_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise Misfit(f"there is no {kind} {name}")
