"""The keys that a whole game takes on the real game screen, at 80x24, and how often it asks what is not worth asking.

Keys by hints are a mean over several seeds. `make bench ARGS=keys:dunkirk` runs one game, and `keys:dunkirk:5` with one
seed. KEYS_BY_STEP=1 also lists where the keys went.
"""

import os
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from maproom.core.engine.game import verb_of
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from support import driver

SEEDS = (1, 2, 3)
MOST_KEYS = 5000
MOST_INTERRUPT_QUESTIONS = 10


class Contest(NamedTuple):
    name: str
    scenario: str
    release_keys: int
    """By hints, as counted with release 0.1.0."""
    seed: int = SEEDS[0]


CONTESTS = {
    "dunkirk": Contest("Dunkirk", "no-retreat-dunkirk", 674),
    "red-storm": Contest("Red Storm", "red-storm", 452),
    "cataclysm": Contest("Cataclysm", "cataclysm", 1353),
}


class Tally:
    """Presses keys for a player, and counts them and the questions by the step that they went to."""

    def __init__(self, player):
        self.player = player
        self.keys = Counter()
        self.questions = []
        self.last_turn = ""

    @property
    def selection(self):
        return self.player.app.screen.selection

    @property
    def step(self):
        return self.player.match.state.agenda[0].name

    def play(self, decide, until=lambda match: False):
        """Reads each report, and has `decide` answer each question."""
        while not (self.player.match.result or until(self.player.match)):
            assert self.keys.total() < MOST_KEYS, f"the game did not end:\n{self.player.text}"
            if self.selection.mode in ("pick", "draft"):
                self.questions.append(self.step)
                decide(self)
            else:
                offers_hint = decide is by_hint and "h go on and hint" in self.player.lines[-1]
                self.press("h" if offers_hint else "enter", to="(reports)")

    def press(self, key, to):
        self.keys[to] += 1
        self.player.press(key)

    def confirm(self, key, step):
        """Presses a key until the move is made, as a caution takes a second press."""
        plies = self.player.match.plies
        self.press(key, step)
        if self.player.match.plies is plies:
            self.press("enter", step)


def by_hint(tally):
    """Asks for a hint unless one is shown, and plays it with the same key, as the key line offers."""
    step = tally.step
    if tally.selection.hint is None:
        tally.press("h", step)
    tally.confirm("h", step)


def by_staff(tally):
    step = tally.step
    tally.press("a", step)
    tally.confirm("a", step)


def always_passing(tally):
    if tally.step == "interrupt":
        if tally.selection.mode == "draft":
            tally.press("escape", tally.step)
        tally.confirm("d", tally.step)
    else:
        by_hint(tally)


def rows(folder, only=None, seed=None):
    seeds = SEEDS if seed is None else [int(seed)]
    for key, contest in CONTESTS.items():
        if only in (None, key):
            yield from _rows_of(Path(folder) / key, key, contest._replace(seed=seeds[0]), seeds)


def _rows_of(folder, key, contest, seeds):
    """All but the keys by hints are for the contest's own seed."""
    games = [_played(folder / f"hints-{seed}", contest._replace(seed=seed), by_hint) for seed in seeds]
    keys = mean(game.keys.total() for game in games)
    each = "; ".join(f"{game.keys.total():,} in {len(game.questions)} questions{_by_step(game)}" for game in games)
    figure = f"a mean of {keys:,.0f} ({each}); the release took {contest.release_keys:,}"
    yield f"{contest.name}: keys by hints", figure, keys <= contest.release_keys / 2
    handed_over = _played(folder / "staff", contest, by_staff)
    yield (
        f"{contest.name}: keys by the staff",
        f"{handed_over.keys.total():,}, to {handed_over.last_turn}" + _by_step(handed_over),
        None,
    )

    if key == "dunkirk":
        opening = _played(folder / "opening", contest, by_hint, until=_has_unit_moved)
        yield "Dunkirk: questions before the first unit moves", len(opening.questions) - 1, None
    elif key == "red-storm":
        yield 'Red Storm: "what to add" is asked', games[0].questions.count("commit"), None
    else:
        passing = _played(folder / "passing", contest, always_passing, until=_are_two_turns_over)
        asked = passing.questions.count("interrupt")
        figure = f"{asked}, beside {len(passing.questions) - asked} other questions"
        yield 'Cataclysm: "interrupt?" in two turns, always passing', figure, asked <= MOST_INTERRUPT_QUESTIONS


def _played(folder, contest, decide, until=lambda match: False):
    """The first side, against the computer."""
    match = new_match(loader.load_builtin(contest.scenario), seed=contest.seed)
    with driver.running(Library(folder), match) as player:
        tally = Tally(player)
        tally.play(decide, until)
        tally.last_turn = tally.selection.scene.progress.turn_name.lower()
    return tally


def _has_unit_moved(match):
    return any(ply.by_hand and verb_of(ply.move) == "move" for ply in match.plies)


def _are_two_turns_over(match):
    return match.state.turn >= match.origin.state.turn + 2


def _by_step(tally):
    if not os.environ.get("KEYS_BY_STEP"):
        return ""
    return ": " + ", ".join(f"{step} {keys}" for step, keys in tally.keys.most_common())
