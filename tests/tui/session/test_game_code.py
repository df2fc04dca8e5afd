from itertools import combinations

import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.session import code_spelling
from maproom.tui.session.game_code import code_of, match_from
from maproom.tui.session.new_match import new_guided_game, new_match
from maproom.tui.session.quick_game import next_quick_game
from maproom.tui.session.rematch import rematches

# People keep codes: add to these, and never change one.
KEPT = {
    "B1W39-Z3P5E": ("blitzkrieg-france", {"handicap": True}, "allied", "colonel", 123456),
    "BPSSR-ZD5RE": (
        "blitzkrieg-france",
        {"grade": 7, "deployment": 642, "low-luck": True},
        "german",
        "marshal",
        524287,
    ),
    "NWRF0-0000W": ("blitzkrieg-france", {"grade": 2, "turn-zero": True}, "allied", "cadet", 5),
    "TDYZZ-1500A": ("red-thunder", {"boards": 3}, "pact", "marshal", 524287),
    "SVZSV-ZZZZZ-ZZZZ3-1000S": (
        "red-storm",
        {"nuclear": False, "fast-movement": False},
        "nato",
        "scout",
        9007199254740991,
    ),
    "CNG01-00003": ("cataclysm", {"japan_mobilizes_freely": True}, "fascism,communism", "cadet", 77),
    "D2ZZZ-ZZZZZ-ZZZZH-00003": ("no-retreat-dunkirk", {}, "german", "random", -1),
    "WWYZZ-ZZZZZ-ZZZZ8-0000C": ("no-retreat-warsaw", {}, "german", "human", 9223372036854775807),
    "MJ000-00000-00009-0000A": ("no-retreat-comintern", {}, "german", "cadet", -9223372036854775808),
    "FJ000-0000C": ("no-retreat-france", {}, "german", "cadet", 0),
    "GP100-0000Q": ("no-retreat-france-1939", {}, "german", "cadet", 1),
    "HT200-00002": ("no-retreat-france-historical", {}, "german", "cadet", 2),
    "PY300-0000B": ("no-retreat-poland", {}, "german", "cadet", 3),
    "Q2500-0000Y": ("no-retreat-poland-historical", {}, "german", "cadet", 4),
}
EXCLUSIVE = ("handicap", "turn-zero")  # of a grade, and of a deployment
CODE = next(iter(KEPT))
FRANCE = loader.load_builtin(loader.DEFAULT)


def setup_of(match):
    return match.game.scenario.id, match.game.options, match.seats, match.seed, match.dice, match.record


def latest(library):
    return SaveFile(next(library.games()).path).read()


@pytest.mark.parametrize("code", KEPT)
def test_a_code_names_the_same_game_for_good(code):
    scenario, options, side, opponent, seed = KEPT[code]
    match = new_match(loader.load_builtin(scenario), side=side, opponent=opponent, seed=seed, options=options)
    assert code_of(match) == code
    assert setup_of(match_from(code)) == setup_of(match)


@pytest.mark.parametrize("scenario", loader.builtins().values(), ids=lambda scenario: scenario.id)
def test_every_option_has_room_and_only_secrets_make_a_code_long(scenario):
    options = {option.id: max(option.values) for option in scenario.options if option.id not in EXCLUSIVE}
    match = new_match(scenario, options=options)
    code = code_of(match)
    assert setup_of(match_from(code)) == setup_of(match)
    assert (len(code) > len("12345-67890")) == match.game.has_secrets


def test_a_game_saved_before_turn_zero_was_offered_keeps_its_code():
    today = loader.load_builtin("blitzkrieg-france")
    options = tuple(option for option in today.options if option.id != "turn-zero")
    older = replace(today, options=options, turn_zero=None, about="Five turns.")
    assert code_of(new_match(older, side="allied", opponent="colonel", seed=123456, options={"handicap": True})) == CODE


def test_case_dashes_spaces_and_look_alikes_are_forgiven():
    number = code_spelling.read(code_spelling.spell(1 + 27 * 32**2))
    code = code_spelling.spell(number)
    assert code.startswith("10V00-0000")
    for start in ("lou oo ", " I0v00\u2013", "1-0-V-0-0", "1OV00\xa0"):
        assert code_spelling.read(start + code[6:].lower()) == number


def test_every_single_slip_is_named():
    code = code_spelling.bare(CODE)
    slips = set()
    for place in range(len(code)):
        slips.add(code[:place] + code[place + 1 :])
        for character in code_spelling.ALPHABET:
            slips.add(code[:place] + character + code[place + 1 :])
            slips.add(code[:place] + character + code[place:])
    for first, second in combinations(range(len(code)), 2):
        swapped = list(code)
        swapped[first], swapped[second] = code[second], code[first]
        slips.add("".join(swapped))
    for slip in slips - {code}:
        with pytest.raises(MaproomError, match=r"has a slip in it: a character|and this has (9|11)"):
            match_from(slip)


@pytest.mark.parametrize("number", [31, 26, 11 + 2**94], ids=["no such layout", "no boards", "too large a seed"])
def test_a_well_spelt_code_for_no_game_is_refused(number):
    with pytest.raises(MaproomError, match="from a newer version"):
        match_from(code_spelling.spell(number))


def test_only_a_built_in_start_with_seeded_dice_has_a_code():
    match = new_match(FRANCE)
    later = match.play(match.moves[0])
    assert code_of(later) == code_of(match) is not None
    assert code_of(Match.begin(match.game, seed=1, origin=Origin(later.state))) is None
    assert code_of(new_match(replace(FRANCE, name="Mine"))) is None
    assert code_of(new_match(FRANCE, dice="typed")) is None
    assert code_of(new_guided_game()) is None


def test_play_takes_a_code_even_with_spaces(maproom, library):
    assert maproom("play", *CODE.lower().split("-"), "--plain")[0] == 0
    assert code_of(latest(library)) == CODE


def test_play_can_change_who_plays_a_code_but_not_its_dice(maproom, library):
    maproom("play", CODE, "--plain", "--side", "german")
    match = latest(library)
    assert (match.seats, match.seed) == ({"german": "human", "allied": "colonel"}, 123456)
    assert not match.marks  # nobody changed seats on the way, so it is rated
    assert "only --side and --opponent" in maproom("play", CODE, "--plain", "--seed", 3)[2]


def test_a_save_comes_before_a_code_of_its_name(maproom, library):
    library.save_as(new_match(FRANCE, seed=5), CODE)
    maproom("play", CODE, "--plain")
    assert latest(library).seed == 5


def test_play_tells_a_slip_in_a_code_from_one_in_a_name(maproom):
    assert "that game code has a slip in it" in maproom("play", CODE[:-1] + "Z", "--plain")[2]
    assert "the scenarios are" in maproom("play", "blitzkreig-france", "--plain")[2]


def test_a_quick_game_has_a_short_code(library):
    match = next_quick_game(library).begin()
    assert len(code_of(match)) == len(CODE) and setup_of(match_from(code_of(match))) == setup_of(match)


def test_every_rematch_has_a_short_code(library):
    offered = rematches(new_match(FRANCE, options={"deployment": 7}), library)
    assert [len(code_of(rematch.begin())) for rematch in offered] == [len(CODE)] * 3


def test_red_thunders_first_codes_stay_without_the_ground():
    plain = new_match(loader.load_builtin("red-thunder"), seed=7)
    assert code_of(plain).startswith("T")
    assert match_from(code_of(plain)).game.options == {"boards": 1, "ground": False}
