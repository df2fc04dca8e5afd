"""Chooses Blitzkrieg France's 999 deployments from the plans in `deployment_plans`, and writes their table.

Each side gets some line-ups for each plan, and pairs of them are valued at three grades. Those are kept whose value is
nearest that of the printed opening at all three. Players share deployments by number, so this is not to be run again
on the shipped file: it records how they were chosen.
"""

import textwrap
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from maproom.core.games.blitzkrieg.deployments_scenario import PAIR_SEPARATOR, Army, Plan
from maproom.core.games.blitzkrieg.rules.variants import Misfit, varied
from maproom.scenarios import loader
from maproom.scenarios.parts import DATA
from tuning import deployment_plans, quick_games

DEPLOYMENTS = 999
LINE_UPS_A_PLAN = 10
CANDIDATES = 4000
GRADES = (2, 5, 8)
PRINTED_GAMES = 144  # at each grade
RIDGE = 5  # a trait's effect is shrunk as if so many more candidates had shown none
MOST_OF_ONE_MATCH_UP = 28  # of one German plan against one Allied plan
WIDTH = 118

HEADER = """\
# The openings of Blitzkrieg France's option `deployment`, all Maproom's own. tests/tuning/deployments.py chose them.
# Players share them by number, so they must never change.
"""


class Candidate(NamedTuple):
    german: str
    allied: str
    """The numbers of its line-ups."""
    plans: tuple[str, str]


def main():
    scenario = loader.load_builtin("blitzkrieg-france")
    random = Random(1940)
    german = _army(deployment_plans.GERMAN_TROOPS, deployment_plans.GERMAN_PATTERNS, scenario, random)
    allied = _army(deployment_plans.ALLIED_TROOPS, deployment_plans.ALLIED_PATTERNS, scenario, random)
    line_ups = _candidates(scenario, german, allied, random)
    gaps = _gaps(scenario, line_ups)
    worst_gaps = dict(zip(line_ups, abs(gaps).max(axis=0), strict=True))
    chosen = _fairest(worst_gaps)
    print(f"Kept {len(chosen)} of {len(line_ups)}. The widest gap is {max(map(worst_gaps.get, chosen)):.3f}.")
    print(Counter(plan for candidate in chosen for plan in candidate.plans))
    text = _toml(german, allied, _unlike_neighbours(chosen, random))
    (DATA / "blitzkrieg" / "deployments.toml").write_text(text, "utf-8")


def _army(troops, patterns, scenario, random):
    """Each plan gets line-ups that no other has, and that leave room for the troops that they don't place."""
    used = set()
    plans = []
    for pattern in patterns:
        ways = product(*[choices.split("|") for choices in pattern.choices.split()])
        fresh = [areas for areas in ways if areas not in used and _has_room(scenario, troops, areas)]
        drawn = random.sample(fresh, min(LINE_UPS_A_PLAN, len(fresh)))
        used.update(drawn)
        line_ups = tuple(" ".join(areas) for areas in drawn)
        plans.append(Plan(name=pattern.name, about=pattern.about, holds=pattern.holds, line_ups=line_ups))
    return Army(troops=troops, plans=tuple(plans))


def _has_room(scenario, troops, areas):
    side_of_nation = {nation.id: nation.side for nation in scenario.nations}
    [side] = {side_of_nation[troop.nation] for troop in scenario.troops if troop.id in troops}
    for grade in range(len(scenario.grades) + 1):
        stacks = Counter(areas)
        for troop in varied(scenario, (), grade).troops:
            if troop.start and troop.id not in troops and side_of_nation[troop.nation] == side:
                stacks[troop.start] += 1
        if max(stacks.values()) > scenario.planning.room:
            return False
    return True


def _candidates(scenario, german, allied, random):
    """Pairs of line-ups that can be played at every grade."""
    pairs = list(product(german.line_ups().items(), allied.line_ups().items()))
    random.shuffle(pairs)
    found = {}
    for (german_number, german_line_up), (allied_number, allied_line_up) in pairs:
        line_ups = (german_line_up, allied_line_up)
        if len(found) < CANDIDATES and _fits_every_grade(scenario, line_ups):
            found[Candidate(german_number, allied_number, (german_line_up.plan.name, allied_line_up.plan.name))] = (
                line_ups
            )
    return found


def _fits_every_grade(scenario, line_ups):
    """Grades only add troops or move them, so the lowest and the highest have every area that any troop starts in."""
    try:
        for grade in (0, len(scenario.grades)):
            varied(scenario, line_ups, grade)
    except Misfit:
        return False
    return True


def _gaps(scenario, line_ups):
    """How much better each candidate is for the Germans than the printed opening, with a row for each grade.

    A search of turn 1 tells the candidates apart, but misjudges some line-ups. Whole games show by how much.
    """
    with ProcessPoolExecutor(len(GRADES)) as pool:
        measured = pool.map(partial(_measure, scenario, list(line_ups.values())), GRADES)
        searched, played, printed = (np.array(rows) for rows in zip(*measured, strict=True))
    errors = played - searched
    grade_errors = errors.mean(axis=1, keepdims=True)
    line_up_errors = _explained_by_line_ups(list(line_ups), (errors - grade_errors).mean(axis=0))
    return searched + grade_errors + line_up_errors - printed[:, None]


def _measure(scenario, pairs, grade):
    """The Germans' chances: of each pair by search, of each pair in one game, and of the printed opening."""
    random = np.random.default_rng(grade)
    scenarios = [varied(scenario, line_ups, grade) for line_ups in pairs]
    printed = quick_games.played([varied(scenario, (), grade)] * PRINTED_GAMES, random).mean()
    return quick_games.searched(scenarios), quick_games.played(scenarios, random), printed


def _explained_by_line_ups(candidates, errors):
    """The part of each error that its line-ups and its match-up of plans share with others, by ridge regression."""
    traits = [{("german", each.german), ("allied", each.allied), each.plans} for each in candidates]
    every_trait = sorted(set().union(*traits))
    has_trait = np.array([[trait in own for trait in every_trait] for own in traits], float)
    effects = np.linalg.solve(has_trait.T @ has_trait + RIDGE * np.eye(len(every_trait)), has_trait.T @ errors)
    return has_trait @ effects


def _fairest(worst_gaps):
    chosen = []
    match_ups = Counter()
    for candidate in sorted(worst_gaps, key=worst_gaps.get):
        if match_ups[candidate.plans] < MOST_OF_ONE_MATCH_UP:
            match_ups[candidate.plans] += 1
            chosen.append(candidate)
    assert len(chosen) >= DEPLOYMENTS
    return chosen[:DEPLOYMENTS]


def _unlike_neighbours(candidates, random):
    """A random order in which neither side follows one plan twice running."""
    waiting = random.sample(candidates, len(candidates))
    ordered = []
    while waiting:
        candidate = waiting.pop()
        places = [place for place in range(len(ordered) + 1) if _is_unlike(candidate, ordered, place)]
        if places:
            ordered.insert(random.choice(places), candidate)
        else:
            waiting.insert(0, candidate)
    return ordered


def _is_unlike(candidate, ordered, place):
    neighbours = ordered[max(place - 1, 0) : place + 1]
    return all(set(candidate.plans).isdisjoint(neighbour.plans) for neighbour in neighbours)


def _toml(german, allied, chosen):
    grid = textwrap.fill(" ".join(f"{each.german}{PAIR_SEPARATOR}{each.allied}" for each in chosen), WIDTH)
    # A literal string is far quicker to parse than one that may hold escapes.
    tables = [HEADER, f"[deployments]\ngrid = '''\n{grid}\n'''\n"]
    for side, army in (("german", german), ("allied", allied)):
        tables.append(f"[deployments.{side}]\ntroops = [{_quoted(army.troops)}]\n")
        for plan in army.plans:
            lines = [f"[[deployments.{side}.plans]]", f'name = "{plan.name}"', f'about = "{plan.about}"']
            if plan.holds:
                lines.append(f"holds = [{_quoted(plan.holds)}]")
            lines += ["line_ups = [", *[f"    '{areas}'," for areas in plan.line_ups], "]\n"]
            tables.append("\n".join(lines))
    return "\n".join(tables)


def _quoted(words):
    return ", ".join(f'"{word}"' for word in words)
