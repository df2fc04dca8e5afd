"""The keys that a whole game takes on the real game screen, at 80x24, and how often it asks what is not worth asking.

`make bench ARGS=keys:dunkirk` runs one game, and `keys:dunkirk:5` with another seed. KEYS_BY_STEP=1 also lists where
the keys went.
"""

import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from maproom.core.engine.game import verb_of
from maproom.saves.storage.library import Library
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from support import driver

SEED = 1
MOST_KEYS = 5000
MOST_INTERRUPT_QUESTIONS = 10


class Contest(NamedTuple):
    name: str
    scenario: str
    release_keys: int
    """By hints, as counted with release 0.1.0."""
    seed: int = SEED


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
        """Reads each report with Enter, and has `decide` answer each question."""
        while not (self.player.match.result or until(self.player.match)):
            assert self.keys.total() < MOST_KEYS, f"the game did not end:\n{self.player.text}"
            if self.selection.mode == "pick":
                self.questions.append(self.step)
                decide(self)
            else:
                self.press("enter", to="(reports)")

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
    step = tally.step
    tally.press("h", step)
    tally.confirm("enter", step)


def by_staff(tally):
    step = tally.step
    tally.press("a", step)
    tally.confirm("a", step)


def always_passing(tally):
    if tally.step == "interrupt":
        tally.confirm("d", tally.step)
    else:
        by_hint(tally)


def rows(folder, only=None, seed=SEED):
    for key, contest in CONTESTS.items():
        if only in (None, key):
            yield from _rows_of(Path(folder) / key, key, contest._replace(seed=int(seed)))


def _rows_of(folder, key, contest):
    hints = _played(folder / "hints", contest, by_hint)
    keys = hints.keys.total()
    figure = (
        f"{keys:,} in {len(hints.questions)} questions, to {hints.last_turn}; the release took {contest.release_keys:,}"
    )
    yield f"{contest.name}: keys by hints", figure + _by_step(hints), keys <= contest.release_keys / 2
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
        yield 'Red Storm: "what to add" is asked', hints.questions.count("commit"), None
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
