import pytest
from hypothesis import given
from hypothesis import strategies as st

from maproom.core.engine import notation
from maproom.core.engine.english import percent
from maproom.core.engine.errors import AmbiguousMove, IllegalMove, MalformedMove, MoveError
from maproom.core.engine.game import Grammar
from maproom.core.engine.user_text import printable
from support.games import TO_TURN_2, played

PLANNING = played(TO_TURN_2)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("attack XIX F3", "attack XIX F3"),
        ("  ATTACK\txix  f3 ", "attack XIX F3"),
        ("a xix arras", "attack XIX F3"),
        ("xix f3", "attack XIX F3"),
        ("attack xv chalons", "attack XV F11"),
        ("attack xxvi west flanders", "attack XXVI B1"),
        ("d", "done"),
    ],
)
def test_moves_are_read_as_people_type_them(text, move):
    assert PLANNING.check(text) == move


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("", MalformedMove, "no move"),
        ("charge XIX F3", MalformedMove, "write attack TROOP AREA or done"),
        ("attack XIV F3", MalformedMove, "no troop 'XIV'"),
        ("attack XIX F13", MalformedMove, "no area 'F13'"),
        ("attack XIX F3 F2", MalformedMove, "no area 'F3 F2'"),
        ("done now", MalformedMove, "nothing follows"),
        ("x" * 201, MalformedMove, "at most 200"),
        ("attack XX F3", AmbiguousMove, "XXVI, XXXXI or XXX"),
        ("attack XXVI west", AmbiguousMove, "B1 West Flanders or F10"),
        ("attack XIX", AmbiguousMove, "add F2, F3, F5 or F11"),
        ("attack XIX F9", IllegalMove, "does not border"),
    ],
)
def test_bad_input_is_told_apart(text, kind, message):
    with pytest.raises(kind, match=message):
        PLANNING.check(text)


WORDS = st.sampled_from(["attack", "a", "roll", "place", "done", "xix", "bef", "1", "f3", "f1", "west", "\x1b[2J"])


@given(st.one_of(st.text(), st.lists(WORDS, max_size=4).map(" ".join)))
def test_any_text_is_a_legal_move_or_a_one_line_refusal(text):
    try:
        assert PLANNING.check(text) in PLANNING.moves
    except MoveError as error:
        assert str(error) == printable(str(error))


def test_a_doubt_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 0.001, 26 / 36, 0.999, 1)] == ["0%", "1%", "72%", "99%", "100%"]


@pytest.mark.parametrize("text", ["move 8th Oder Kiel", "move 8th oder kie", "8th Oder Kiel", "move oder kiel"])
def test_a_name_of_several_words_can_stand_in_the_middle_of_a_move(text):
    nouns = {"unit": {"P1": "8th Oder", "P2": "8th Guards"}, "area": {"KIE": "Kiel"}}
    grammar = Grammar({"move": ("unit", "area")}, nouns)
    assert notation.read(grammar, ["move P1 KIE"], text) == "move P1 KIE"
