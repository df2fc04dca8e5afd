"""The battle report is whole for every game, however far it has got."""

import re

import pytest

from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.review import Review
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.screens.review.report import battle_report
from support.games import random_game

EMPTY_TABLE = re.compile(r"--- \|\n(?!\|)")
EMPTY_SECTION = re.compile(r"^(#{2,}) .*\n(\Z|\n(\1|##) )", re.MULTILINE)
FRAGMENT = re.compile(r"^ ?[a-z]|\n\n\n", re.MULTILINE)


@pytest.mark.parametrize("name", ["blitzkrieg-france", "red-thunder", "red-storm", "cataclysm", "no-retreat-dunkirk"])
def test_a_report_has_no_empty_table_or_section_and_no_fragment(name):
    matches = list(random_game(game_for(loader.load_builtin(name)), 1))
    for match in (matches[0], matches[len(matches) // 4], matches[-1]):
        text = battle_report(analysis_of(Review.of_save(match)))
        for flaw in (EMPTY_TABLE, EMPTY_SECTION, FRAGMENT):
            assert not flaw.search(text)
