from collections import Counter

import pytest

from maproom.core.engine.dice import draw, wins_in_36
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.match import Match
from support.cards import Cards, Saw
from support.games import TO_TURN_2, played, random_game


def test_forced_moves_are_played(france):
    match = Match.begin(france, seed=1)
    assert match.record == ("commit XXVI", "commit BEF", "commit XVI", "commit 1A")
    assert match.moves == ["commit XV", "commit XIX"]


def test_a_seed_gives_the_same_dice_for_good(france):
    # Saved games go on with these dice, so the figures must never change.
    assert [draw(7, number, [1] * 6) + 1 for number in range(10)] == DICE_OF_SEED_7
    first, again, other = (Match.begin(france, seed=seed).play("commit XIX").record for seed in (7, 7, 8))
    assert first == again != other


DICE_OF_SEED_7 = [5, 2, 2, 4, 6, 1, 1, 6, 3, 5]


def test_draws_follow_their_weights():
    counts = Counter(draw(1, number, [3, 1, 2]) for number in range(6000))
    assert [round(counts[index] / 1000) for index in range(3)] == [3, 1, 2]


def test_the_odds_are_those_of_the_rules():
    assert [wins_in_36(edge) for edge in range(-3, 6)] == [3, 6, 10, 15, 21, 26, 30, 33, 35]


def test_a_seed_must_fit_a_save(france):
    with pytest.raises(MaproomError, match="64 bits"):
        Match.begin(france, seed=2**63)


def test_only_the_mover_may_move():
    with pytest.raises(IllegalMove, match="waiting for the Germans"):
        played([]).play("commit XIX", by="allied")


def test_no_move_follows_the_end(france):
    *_, finished = random_game(france, 1)
    with pytest.raises(IllegalMove, match="over"):
        finished.play("done")


def test_undo_takes_back_a_whole_plan_and_the_forced_moves_after_it():
    start = played(TO_TURN_2)
    planned = start.play("attack XIX F3").play("attack XV F11").play("done")
    assert planned.record[-1] == "place 4DCr F4"
    assert planned.undo().undo().undo().plies == start.plies


@pytest.mark.parametrize(
    ("moves", "reason"),
    [([], "no move to undo"), (["commit XIX", "roll 3"], "a roll"), (TO_TURN_2[:11], "a roll")],
)
def test_undo_stops(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(moves).undo()


def test_undo_stops_at_another_players_move():
    match = played([*TO_TURN_2, "attack XIX F3"]).undo()
    with pytest.raises(IllegalMove, match="another player"):
        match.undo()
    with pytest.raises(IllegalMove, match="another player"):
        played(TO_TURN_2).undo(by="german")
    assert played(TO_TURN_2).undo(by="allied").to_move == "allied"


def test_undo_stops_where_a_secret_was_seen():
    match = Match.begin(Cards(), seed=1)
    assert match.play("stand").undo().plies == match.plies
    with pytest.raises(IllegalMove, match="secret"):
        match.play("peek").undo()


def test_the_move_that_ends_a_game_with_secrets_stands():
    match = Match.begin(Cards(), seed=1).play("stand").play("stand").play("stand")
    assert match.result and "secret" in match.undo_refusal()


def test_undo_stops_at_any_other_sides_turn_in_a_game_that_gives_no_extremes(monkeypatch):
    monkeypatch.delattr(Cards, "extremes")
    assert "secret" in Match.begin(Cards(), seed=1).play("stand").undo_refusal("north")


def test_the_log_hides_what_a_side_may_not_know():
    match = Match.begin(Cards(), seed=1, dice="typed", moves=["deal high", "deal low", "deal high"])
    assert [(entry.move, entry.events) for entry in match.log("east")] == [
        ("deal", ()),
        ("deal low", (Saw("east", "low"),)),
        ("deal", ()),
    ]
    assert {(entry.move, entry.events) for entry in match.log(None)} == {("deal", ())}


def test_options_are_checked_and_used():
    assert "peek" not in Match.begin(Cards({"peeking": False}), seed=1).moves
    with pytest.raises(MaproomError, match="no option 'pekking': it has peeking"):
        Cards({"pekking": False})
    with pytest.raises(MaproomError, match="true or false"):
        Cards({"peeking": "no"})
