import pytest

from maproom.core.bots import suggest
from maproom.core.errors import MaproomError
from maproom.core.match import Match
from support.games import TO_TURN_2, played


def lead(game, seed, **levels):
    match = Match.begin(game, seed=seed)
    while match.to_move:
        match = match.play(suggest(match, levels[match.to_move]))
    return match.result.score["german"] - match.result.score["allied"]


def test_the_cadet_beats_random_from_either_side(france):
    assert sum(lead(france, seed, german="cadet", allied="random") >= 50 for seed in range(20)) >= 18
    assert sum(lead(france, seed, german="random", allied="cadet") <= -50 for seed in range(20)) >= 12


def test_the_cadet_commits_its_stronger_troop_and_goes_for_the_richest_area():
    assert suggest(played([]), "cadet") == "commit XIX"
    assert suggest(played(TO_TURN_2), "cadet") == "attack XV F3"  # XIX stays to meet 4DCr at Sedan


def test_a_suggestion_is_repeatable():
    match = played(TO_TURN_2)
    assert len({suggest(match, "random") for _ in range(5)}) == 1


def test_there_is_no_suggestion_for_a_die_or_from_an_unknown_level():
    with pytest.raises(MaproomError, match="roll of the dice"):
        suggest(played(["commit XIX"]))
    with pytest.raises(MaproomError, match="no computer level 'genius': choose random, scout"):
        suggest(played([]), "genius")
