"""The comparison of logs allows new wording and new stories, and fails when anything is lost."""

import pytest

from support import release
from support.release_stories import Log, Places, ReviewSteps

PLACES = Places({"B2": "Brussels", "F4": "Sedan"})
TURN = ["Allied turn.", "Allied turn", None]
MARCH = ["XIX marches to F4 Sedan.", "XIX to F4", None]
BATTLE = ["B2 Brussels held, 8 v 8.", "B2 held", "Germans: die 5, +3. Allies: die 6, +2."]
RELEASED = [TURN, MARCH, BATTLE]
LINE, BRIEF, PAGE = BATTLE


def differences(released, present):
    return list(release.differences(released, present))


def test_stories_may_be_reworded_and_added():
    reworded = [
        ["The Allied player's turn.", "Allies", None],
        ["Guderian's corps reaches Sedan.", "To Sedan", "A page of its own."],
        ["The Allies lose 2 VP.", "-2 VP", None],
        ["A tie of 8 v 8 at Brussels.", "Tie", "The Allies roll 6 and add 2. The Germans roll 5 and add 3."],
    ]
    assert not differences(RELEASED, Log(reworded, PLACES))


@pytest.mark.parametrize(
    "present",
    [
        pytest.param([TURN, BATTLE], id="a story"),
        pytest.param([["Rain falls.", "Rain", None], MARCH, BATTLE], id="a story without figures"),
        pytest.param([TURN, BATTLE, MARCH], id="the order"),
        pytest.param([TURN, ["XIX marches to Brussels.", "XIX", None], BATTLE], id="a place"),
        pytest.param([TURN, MARCH, ["B2 Brussels held, at 8.", BRIEF, PAGE]], id="one of two equal figures"),
        pytest.param([TURN, MARCH, [LINE, BRIEF, PAGE.replace("die 6", "die 4")]], id="a die"),
        pytest.param([TURN, MARCH, [LINE, BRIEF, None]], id="a page"),
        pytest.param([TURN, MARCH, [LINE, "", PAGE]], id="a short form"),
    ],
)
def test_a_loss_is_found(present):
    assert differences(RELEASED, Log(present, PLACES))


def test_a_step_of_a_review_keeps_its_score():
    released = [["Battle 1 of 5", "1", "Battle", {"german": 90}]]
    assert not differences(released, ReviewSteps([["Sedan, 1 of 5", "1", "Battle", {"german": 90}]], PLACES))
    assert differences(released, ReviewSteps([["Battle 1 of 5", "1", "Battle", {"german": 60}]], PLACES))


def test_the_loss_of_any_story_of_a_stored_game_is_found(tmp_path):
    released = release.stored_json("saves/blitzkrieg-france.expected.json")["game"]["log"][release.SPECTATOR]
    path = release.copy_file("saves/blitzkrieg-france.json", tmp_path)
    places = release.describe_save(path)["log"][release.SPECTATOR].places
    for index in range(len(released)):
        assert differences(released, Log(released[:index] + released[index + 1 :], places))
