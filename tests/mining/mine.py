"""Mines one more set of puzzles, and writes it beside the others, which never change."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import msgspec
from msgspec.structs import fields, replace

from maproom.core.engine import position_table
from maproom.core.puzzles.puzzle import DIFFICULTIES, Puzzle, PuzzleSet, difficulty_of, puzzles_of
from maproom.core.registry import game_for
from maproom.scenarios import loader, puzzle_sets
from mining import blitzkrieg
from mining.candidates import Trials, candidate, is_confirmed, level_plan, self_play

CPU = "seconds of CPU"
GAMES_AT_A_TIME = 12
MOST_FROM_A_GAME = 3
MOST_FOR_A_THEME = 0.14


def search_game(full, seed):
    """Plays one game, and returns its puzzles and a tally of its work. `full` has steps and themes to pass over."""
    started = time.process_time()
    random = Random(seed)
    game = game_for(loader.load_builtin(blitzkrieg.SCENARIO), blitzkrieg.options(random))
    tally = Counter(games=1)
    puzzles = []
    for state in self_play(game, random):
        step = blitzkrieg.step_of(position_table.to_table(state))
        if step in full or not blitzkrieg.is_worth_searching(state, random):
            continue
        tally["positions"] += 1
        found = candidate(game, state)
        puzzle = confirmed(found, full, tally) if found else None
        if puzzle:
            puzzles.append(puzzle)
        if len(puzzles) == MOST_FROM_A_GAME:
            break
    tally[CPU] = time.process_time() - started
    return puzzles, tally


def confirmed(found, full, tally):
    judge = found.judge
    best = Trials(judge, found.best)
    tempting, *others = (Trials(judge, plan) for plan in found.obvious)
    tally["with a clear gap"] += 1
    if is_confirmed(best, tempting):
        title = blitzkrieg.theme(judge.game, judge.state, best.facts, tempting.facts)
        if title in full:
            return None
        if all(is_confirmed(best, other) for other in others):
            return as_puzzle(found, title)
    tally["not confirmed by trials"] += 1
    return None


def full_kinds(puzzles, wanted):
    """The steps and themes that have had their share."""
    steps = Counter(blitzkrieg.step_of(puzzle.position) for puzzle in puzzles)
    themes = Counter(puzzle.title for puzzle in puzzles)
    full_steps = {step for step, number in steps.items() if number >= blitzkrieg.greatest_share(step) * wanted}
    return full_steps | {theme for theme, number in themes.items() if number >= MOST_FOR_A_THEME * wanted}


def search(set_number, wanted, cpu_seconds):
    puzzles = []
    tally = Counter()
    with ProcessPoolExecutor() as pool:
        while len(puzzles) < wanted and tally[CPU] < cpu_seconds:
            seeds = [f"{set_number}/{tally['games'] + number}" for number in range(GAMES_AT_A_TIME)]
            for found, work in pool.map(partial(search_game, full_kinds(puzzles, wanted)), seeds):
                puzzles += found
                tally.update(work)
            print(f"{len(puzzles)} puzzles from {tally['games']} games, in {tally[CPU]:.0f} s of CPU", flush=True)
    return puzzles[:wanted], tally


def as_puzzle(found, title):
    judge = found.judge
    quick = level_plan(judge.game, judge.state, "colonel", Random(0))
    needs_long_search = not judge.verdict(quick.moves, found.best.moves).is_pass
    return Puzzle(
        id="0",
        title=title,
        goal=blitzkrieg.GOALS[title],
        people=judge.game.scenario.side(judge.side).people,
        difficulty=difficulty_of(found.best.moves, found.tempting.moves, needs_long_search=needs_long_search),
        options={name: value for name, value in judge.game.options.items() if value},
        position=without_defaults(judge.state),
        best=found.best.moves,
        tempting=found.tempting.moves,
    )


def without_defaults(state):
    table = position_table.to_table(state)
    return {field.name: table[field.name] for field in fields(state) if getattr(state, field.name) != field.default}


def encoded(puzzle_set):
    """JSON with a puzzle on each line."""
    opening = msgspec.json.encode(replace(puzzle_set, puzzles=())).removesuffix(b"]}")
    lines = b",\n".join(msgspec.json.encode(puzzle) for puzzle in puzzle_set.puzzles)
    return b"%s\n%s\n]}\n" % (opening, lines)


def mine(wanted=130, cpu_seconds=600):
    earlier = puzzle_sets.builtin_sets()
    set_number = len(earlier) + 1
    found, tally = search(set_number, wanted, cpu_seconds)
    Random(set_number).shuffle(found)  # the rare themes come last, as the common ones fill up
    first_id = len(puzzles_of(earlier)) + 1
    puzzles = tuple(replace(puzzle, id=str(number)) for number, puzzle in enumerate(found, first_id))
    scenario = loader.to_data(loader.load_builtin(blitzkrieg.SCENARIO))
    path = puzzle_sets.FOLDER / f"set-{set_number:02}.json"
    path.write_bytes(encoded(PuzzleSet(first_day=puzzle_sets.today(), scenario=scenario, puzzles=puzzles)))

    print(f"Wrote {len(puzzles)} puzzles to {path}")
    steps = Counter(blitzkrieg.step_of(puzzle.position) for puzzle in puzzles)
    difficulties = Counter(DIFFICULTIES[puzzle.difficulty] for puzzle in puzzles)
    for counts in (tally, steps, difficulties, Counter(puzzle.title for puzzle in puzzles)):
        print("; ".join(f"{name}: {number:.0f}" for name, number in counts.most_common()))
