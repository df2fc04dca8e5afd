"""One language of counters: their only letters are whole words of a name, and the legend has all their signs."""

import re
from functools import cache
from itertools import islice

import pytest

from maproom.core.maps.geometry import Rect
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.linemode.describe_map import describe_troop, describer_for
from maproom.tui.maps import counters
from maproom.tui.maps.hex.shapes import SIZES
from maproom.tui.maps.hex.stacks import stack_rows, stacks_of
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.legend import legend
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.panels.panels import Panels
from support.frames import text_of
from support.games import random_game

SCENARIOS = ["red-storm", "cataclysm", "no-retreat-france", "no-retreat-poland"]
LOOKS = [DisplayOptions(), DisplayOptions(colour=False), DisplayOptions(colour=False, ascii=True)]
FORMATS = [
    counters.two_rows,
    counters.named_row,
    counters.padded_row,
    counters.compact_row,
    counters.id_only,
    counters.one_cell,
]
PLIES = 600
PLIES_BETWEEN_SAMPLES = 100
LETTERS = re.compile(r"[^\W\d_]+")


@cache
def sample(scenario):
    """A game's presenter, and the first side's scenes along a seeded match."""
    game = game_for(loader.load_builtin(scenario))
    presenter = presenter_for(game)
    matches = islice(random_game(game, 1), 0, PLIES, PLIES_BETWEEN_SAMPLES)
    return game.scenario, presenter, [presenter.scene(match.view(game.sides[0])) for match in matches]


def drawn(scene, look):
    """Each counter, with its text in each format and in each size of hex."""
    for counter in scene.counters:
        for counter_format in FORMATS:
            yield counter, " ".join(counter_format(counter, look))
    for stack in stacks_of(scene).values():
        for size in SIZES:
            for row in stack_rows(stack, Rect(0, 0, size.across - 1, size.down - 1), look):
                yield row.counter, f"{row.name} {row.figures}"


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_counter_has_only_words_of_its_name_figures_and_signs_in_the_legend(scenario, look):
    scenario, presenter, scenes = sample(scenario)
    explained = set("".join(line[0][0] for line in legend(scenario, presenter, look, 80) if line))
    for scene in scenes:
        for counter, text in drawn(scene, look):
            beginning, stop, rest = text.strip().partition(".")
            if stop and counter.label.startswith(beginning):  # an abbreviation, which says that it is one
                text = rest
            assert set(LETTERS.findall(text)) <= set(LETTERS.findall(f"{counter.name} {counter.label}")), text
            assert set(re.sub(r"[\w\s]", "", text)) <= explained | set(counter.name) | {"+", "-"}, text


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_lists_of_troops_give_names_and_not_ids(scenario):
    scenario, presenter, scenes = sample(scenario)
    scene = scenes[-1]
    panels = Panels(scenario, DisplayOptions())
    lines = text_of(panels.troops_in_full(scene, Highlights(), 70))
    for space in stacks_of(scene):
        lines += text_of(panels.stack(scene, Highlights(cursor=space), 40))
    lines += describer_for(presenter.map, scenario).describe(scene)
    lines += [describe_troop(scenario, counter).partition("Typed as")[0] for counter in scene.counters]
    text = " ".join(lines)
    names = " ".join(counter.name for counter in scene.counters)
    codes = {counter.id for counter in scene.counters} - set(re.findall(r"\w+", names))
    assert codes
    assert codes.isdisjoint(re.findall(r"\w+", text))
    assert all(counter.name in text for counter in scene.counters)


def test_without_colour_a_sign_tells_the_allied_nations_apart():
    _, _, scenes = sample("no-retreat-france")
    by_id = {counter.id: counter for counter in scenes[0].counters}
    french_british_and_belgian = [by_id["F9a"], by_id["BEF1"], by_id["Be1"]]

    def different_signs(look):
        return {counters.signs(counter, look) for counter in french_british_and_belgian}

    assert different_signs(DisplayOptions()) == {""}
    assert len(different_signs(DisplayOptions(colour=False))) == len(french_british_and_belgian)
