from itertools import product

import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import IllegalMove, MoveError
from maproom.core.games.blitzkrieg.rules import victory
from support.games import TO_TURN_2, altered, played, random_game

BORDERS = """N1 N2 G1; N2 N1 B1 B2 B3 G1; B1 N2 B2 F1 F2; B2 N2 B1 B3 F2; B3 N2 B2 B4 G1 F2 F4; B4 B3 B5 G2 F4;
B5 B4 G2 G3 F4 F5; G1 N1 N2 B3 G2; G2 B4 B5 G1 G3; G3 B5 G2 F5 F12; F1 B1 F2 F3; F2 B1 B2 B3 F1 F3 F4;
F3 F1 F2 F4 F6 F7; F4 B3 B4 B5 F2 F3 F5 F7 F11; F5 B5 G3 F4 F11 F12; F6 F3 F7 F8; F7 F3 F4 F6 F9 F10 F11; F8 F6 F9;
F9 F7 F8 F10; F10 F7 F9 F11; F11 F4 F5 F7 F10 F12; F12 G3 F5 F11"""


def test_the_painted_grid_has_exactly_the_borders_of_the_rules(france):
    rows = [row.split() for row in BORDERS.split(";")]
    assert list(france.index.borders.items()) == [(row[0], tuple(row[1:])) for row in rows]


def test_the_opening_score():
    assert played([]).view(None).score == {"german": 90, "allied": 480}


def test_a_first_win_only_breaches_the_maginot_line():
    view = played(TO_TURN_2).view(None)
    assert view.breached == ("F5", "F12") and view.control["F5"] == "allied"
    assert view.score == {"german": 230, "allied": 340}


def test_a_tie_is_a_failed_attack():
    # XXVI's 3 and a 2, against the BEF's 1 and a 4.
    assert played(["commit XIX", "roll 2", "roll 4", *TO_TURN_2[3:11]]).view(None).control["B2"] == "allied"


@pytest.mark.parametrize(
    ("german_areas", "captured", "evacuated", "outcome"),
    [
        ("F4 F3 F2 B2 B3", "", False, (None, "draw")),
        ("F4 F3 F2 B2 B3 B1 F12", "", False, ("german", "tactical")),
        ("F4 B2 B3", "", False, ("allied", "operational")),
        ("F6", "7A", False, ("allied", "strategic")),
        ("F6", "7A", True, ("german", "strategic")),
        ("F3", "7A 9A", False, ("allied", "strategic")),
    ],
)
def test_victory(france, german_areas, captured, evacuated, outcome):
    start = france.start()
    areas = start.german_areas.union(german_areas.split())
    state = replace(start, german_areas=areas, captured=frozenset(captured.split()), evacuated=evacuated)
    result = victory.current_result(france.index, state)
    assert (result.winner, result.level) == outcome


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ([], "done", "'done' is not a move now: the Germans must commit a troop"),
        ([], "commit XII", "XII is in F5, and this battle is in F4"),
        ([], "commit 9A", "9A does not belong to the Germans"),
        (["commit XIX"], "done", "the dice are being rolled"),
        (TO_TURN_2[:11], "retreat XIX B5", "XIX need not retreat"),
        (TO_TURN_2[:11], "retreat XII F11", "the Allies control it"),
        (TO_TURN_2[:11], "retreat XII F4", "F4 has no room: it holds 2 German troops"),
        (TO_TURN_2[:-2], "march XIX B4", "XIX can't march"),
        (TO_TURN_2[:-1], "march 1AD F8", "1AD has not arrived yet"),
        (TO_TURN_2, "attack XIX F7", "the Manstein Plan bars F7 until a turn ends with B1, F1 and F2"),
        (TO_TURN_2, "attack XIX B3", "the Germans control B3 already"),
        (TO_TURN_2, "attack XXXXI", "XXXXI has nowhere to attack from B4"),
        ([*TO_TURN_2, "attack XIX F3"], "attack XIX F1", "XIX is already attacking F3"),
        ([*TO_TURN_2, "attack XIX F3", "done"], "schwerpunkt F9", "the Schwerpunkt goes on F3 or F4"),
    ],
)
def test_an_illegal_move_is_explained(moves, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        played(moves).play(move)


def test_a_fortification_cannot_attack():
    with pytest.raises(IllegalMove, match="3A is a fortification"):
        altered(played(TO_TURN_2), turn=5, mover="allied").play("attack 3A F4")


def test_every_move_that_can_be_written_is_legal_or_refused_with_a_reason(france):
    nouns = france.grammar.nouns
    everything = set()
    for verb, kinds in france.grammar.verbs.items():
        for length in range(len(kinds) + 1):
            for words in product(*(nouns[kind] for kind in kinds[:length])):
                everything.add(" ".join([verb, *words]))
    for match in list(random_game(france, 4, "typed"))[:-1:9]:
        accepted = set()
        for move in everything:
            try:
                accepted.add(match.check(move))
            except MoveError as error:
                if "has no room" in str(error):  # the reason of last resort must be true
                    assert move.split()[2] in france.index.full_areas(match.state, match.to_move)
        assert accepted == set(match.moves)
