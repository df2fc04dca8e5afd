"""The screen asks before what a stray Enter couldn't take back, and doesn't ask what can't matter."""

from functools import cache

import pytest

from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from support.driver import running
from support.games import TO_TURN_2, altered, france, one_of_each_game, played, random_game

TURN_2 = played(TO_TURN_2, allied="cadet")
MARCHES = played(TO_TURN_2[:-2])


@cache
def at_the_schwerpunkt():
    """With one troop a side in each battle, the dice follow at once."""
    for seed in range(20):
        for match in random_game(france(), seed):
            if match.state.step == "schwerpunkt" and match.play(match.moves[0]).undo_refusal():
                return match
    raise AssertionError


def last_marches(mover, **changes):
    return altered(MARCHES, turn=5, mover=mover, spent=frozenset(), **changes)


def bef_at_dunkirk(**changes):
    """It has been there for a turn, and one army is lost already."""
    at = MARCHES.state.at | {"BEF": "F1"}
    del at["9A"]
    supply = MARCHES.state.out_of_supply - {"9A"}
    return last_marches("allied", at=at, captured=frozenset({"9A"}), out_of_supply=supply, dunkirk_turns=1, **changes)


def test_an_enter_too_many_does_not_place_the_schwerpunkt(library):
    match = at_the_schwerpunkt()
    with running(library, match) as player:
        player.press("s", "enter")
        player.sees(f"There is no undo after '{match.moves[0]}'")
        assert player.match.record == match.record
        player.press("enter")
        assert player.match.record[match.length] == match.moves[0]


@pytest.mark.parametrize("keys", [["tab"], ["tab", "shift+tab"], ["h"], ["enter", "tab"]])
def test_a_schwerpunkt_that_is_aimed_takes_one_enter(library, keys):
    match = at_the_schwerpunkt()
    with running(library, match) as player:
        player.press("s", *keys, "enter")
        assert player.match.record[match.length].startswith("schwerpunkt")


def test_a_move_that_can_be_undone_is_not_asked_about(library):
    with running(library, TURN_2) as player:
        player.press("s", "enter", "enter")
        assert player.match.record[-1].startswith("attack")


@pytest.mark.parametrize("scenario", one_of_each_game())
def test_in_every_game_one_enter_at_a_new_question_can_be_taken_back(library, scenario):
    with running(library, new_match(loader.load_builtin(scenario), opponent="human", seed=1)) as player:
        for _ in range(8):
            while player.app.screen.selection.mode != "pick":
                player.press("s" if player.app.screen.selection.report else "enter")
            selection = player.app.screen.selection
            before = player.match
            move = selection.picker.move
            is_harmless = selection.is_passing or (
                move and selection.session.presenter.is_safe_default(selection.view, move)
            )
            player.press("enter")
            assert player.match is before or is_harmless or player.app.user.session.can_undo
            if player.match is before:
                player.press("escape", ":", *before.moves[-1], "enter")


def test_last_turn_marches_are_not_asked_for(library):
    with running(library, last_marches("german")) as player:
        player.press("s")
        assert player.match.result and player.match.record == ("done", "done")


def test_line_mode_does_not_ask_for_them_either(maproom, library):
    file = library.start(last_marches("german"))
    out = maproom("play", file.path, "--plain")[1]
    assert "march" not in out.rpartition("Take turns")[2] and SaveFile(file.path).read().result


def test_undo_goes_back_to_a_step_that_was_not_asked(library):
    with running(library, last_marches("german")) as player:
        player.press("s", "s", "escape", "u")
        player.sees("Undone: done")
        assert player.match.to_move == "allied"


def test_a_march_from_dunkirk_is_asked_for_if_it_changes_the_result(library):
    match = bef_at_dunkirk(german_areas=MARCHES.state.german_areas | {"F10"})
    assert match.play("done").result != match.play("march BEF F2").play("done").result
    with running(library, match) as player:
        player.press("s")
        player.sees("the result turns on whether BEF ends in F1 Dunkirk")


def test_an_evacuation_that_changes_nothing_is_not_asked_about(library):
    with running(library, bef_at_dunkirk()) as player:
        player.press("s")
        assert player.match.result and player.match.state.evacuated


def test_scripts_still_get_the_last_marches():
    match = last_marches("german")
    assert len(match.moves) > 1 and match.play("done").to_move == "allied"


def test_red_thunders_cursor_stays_on_an_attack_that_failed(library):
    match = new_match(loader.load_builtin("red-thunder"), opponent="human", dice="typed")
    attack = match.moves[-1]
    _, origin, target = attack.split()
    with running(library, match) as player:
        player.press("s")
        assert player.app.screen.selection.picker.cursor != origin
        for move in (attack, "stance static", "roll 1", "roll 6", "roll 1"):
            player.press(":", *move, "enter", "s")
        assert player.match.state.step == "arrow"
        assert player.app.screen.selection.picker.cursor == origin
        player.press("enter")
        assert player.app.screen.selection.picker.cursor == target


def test_a_what_if_keeps_the_opponent_and_leaves_continue_alone(library):
    with running(library, played(TO_TURN_2, allied="colonel")) as player:
        path = player.app.user.session.file.path
        player.press("s", "w")
        player.sees("Colonel")
        player.press("enter", "enter", "enter")
        assert player.match.seats == {"german": "human", "allied": "colonel"}
    assert len(list(library.games())) == 2 and library.to_continue().path == path
