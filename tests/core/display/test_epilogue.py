import pytest
from msgspec.structs import replace

from maproom.core.display.epilogue import epilogue
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.session.game_code import code_of
from support.games import france, random_game

THUNDER = loader.load_builtin("red-thunder")
FRANCE = france().scenario
OUTCOMES = [
    (FRANCE, [(side.id, level.name) for side in FRANCE.sides for level in FRANCE.victory.levels]),
    (THUNDER, [(band.side, band.level) for band in THUNDER.bands]),
]


@pytest.mark.parametrize(("scenario", "wins"), OUTCOMES, ids=["france", "thunder"])
def test_every_firestorm_outcome_has_its_story(scenario, wins):
    assert {(story.winner, story.level) for story in scenario.epilogues} == {*wins, (None, None)}


def test_the_story_is_told_at_the_end_and_is_the_results():
    told = set()
    for seed in range(12):
        first, *_, last = random_game(game_for(THUNDER), seed)
        (note,) = epilogue(last)
        (story,) = [story for story in THUNDER.epilogues if note.text == f"An imagined outcome: {story.text}"]
        assert epilogue(first) == [] and story.winner == last.result.winner
        assert story.level == (last.result.level if story.winner else None)
        told.add(story)
    assert len(told) > 1


def test_a_save_from_before_the_stories_has_none_but_keeps_its_game_code():
    old_game = game_for(replace(THUNDER, epilogues=()))
    *_, last = random_game(old_game, 1)
    assert epilogue(last) == []
    assert code_of(last) == code_of(Match.begin(game_for(THUNDER), seed=1)) is not None
