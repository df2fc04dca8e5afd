import pytest
from msgspec.structs import replace

from maproom.core.computer import choose_move
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.match import Match, Origin
from maproom.core.games.red_thunder.rules import victory
from maproom.core.registry import campaign_for, game_for
from maproom.scenarios import loader
from support.conformance import conform

SCENARIO = loader.load_builtin("red-thunder")
DICE = game_for(SCENARIO)
TABLES = campaign_for(SCENARIO).game


def played(game, *moves, **changes):
    """A match with typed dice after some moves, from the opening state with `changes` made to it."""
    match = Match.begin(game, seed=1, dice="typed", origin=Origin(replace(game.start(), **changes)))
    for move in moves:
        match = match.play(move)
    return match


def gains(match):
    """The areas that the Pact has won since the start, and those that it has lost."""
    held = match.state.pact_areas
    held_at_start = DICE.start().pact_areas
    return set(held - held_at_start), set(held_at_start - held)


def test_the_map_is_that_of_the_rules():
    assert sum(map(len, DICE.index.borders.values())) == 2 * 92
    assert played(DICE).view(None).score == {"pact": 29, "nato": 69}


def test_more_boards_lengthen_each_block():
    blocks = [block.name for block in game_for(SCENARIO, {"boards": 2}).index.blocks.values()]
    assert blocks == ["Surprise Attack"] * 10 + ["Breakthrough"] * 10 + ["Exploitation"] * 10


@pytest.mark.parametrize(("won", "die", "side"), [(5, 2, "nato"), (5, 3, "pact"), (10, 3, "nato"), (10, 4, "pact")])
def test_the_block_decides_the_roll_for_the_arrow(won, die, side):
    pins = ("pact",) * won + (None,) * (15 - won)
    assert played(TABLES, "start", f"roll {die}", pins=pins).to_move == side


def test_a_winning_pact_attack_takes_one_more_area_beside_the_target():
    match = played(DICE, "attack THU KAS", "stance counterattack", "roll 4", "roll 3")
    assert {"take RUH", "done"} <= set(match.moves) and "take COL" not in match.moves
    assert gains(match.play("take RUH")) == ({"KAS", "RUH"}, set()) and match.state.pins[0] == "pact"


def test_nato_gets_no_extra_area():
    pins = ("pact",) * 5 + (None,) * 10
    match = played(TABLES, "start", "roll 1", "attack KAS THU", "stance static", "result 6 nato", pins=pins)
    assert gains(match) == (set(), {"THU"}) and match.state.step == "tables"


@pytest.mark.parametrize(
    ("stance", "die", "lost"),
    [
        ("counterattack", 3, set()),
        ("counterattack", 4, {"THU"}),
        ("agreed", 4, {"THU"}),
        ("static", 5, set()),
        ("static", 6, {"THU"}),
    ],
)
def test_a_winning_defender_rolls_for_the_area_the_attack_came_from(stance, die, lost):
    match = played(TABLES, "start", "attack THU KAS", f"stance {stance}", "result 1 nato", f"roll {die}")
    assert gains(match) == (set(), lost) and match.state.pins[0] == "nato"


def test_static_defence_adds_one_and_a_tie_puts_the_pin_back():
    match = played(DICE, "attack THU KAS", "stance static", "roll 4", "roll 3")
    assert gains(match) == (set(), set()) and not any(match.state.pins) and match.state.step == "arrow"


OPEN = ["start", "attack THU KAS", "stance static", "start"]


def test_two_areas_have_one_open_arrow_and_others_may_share_either():
    match = played(TABLES, *OPEN)
    assert "attack THU FUL" in match.moves
    with pytest.raises(IllegalMove, match="open arrow between THU and KAS"):
        match.play("attack THU KAS")


def test_a_game_stands_though_its_areas_have_changed_hands():
    moves = [*OPEN, "attack THU FUL", "stance agreed", "result 2 pact", "take KAS", "result 1 pact"]
    match = played(TABLES, *moves, "take RUH")
    assert gains(match) == ({"FUL", "KAS", "RUH"}, set()) and match.state.pins[:3] == ("pact", "pact", None)


def test_the_lowest_free_pin_is_taken_again_after_a_draw():
    match = played(TABLES, *OPEN, "attack THU FUL", "stance agreed", "result 1 nobody", "start", "attack MAG HAN")
    assert match.state.current.pin == 1


def test_no_arrow_starts_from_a_surrounded_area():
    with pytest.raises(IllegalMove, match="RUH is surrounded"):
        played(DICE, "attack RUH COL", pact_areas=DICE.start().pact_areas | {"RUH"})


def test_a_side_without_an_arrow_passes_it_and_without_any_the_campaign_ends():
    assert played(TABLES, "start", pact_areas=frozenset({"BER"})).to_move == "nato"
    last_stand = played(TABLES, "start", "attack SAL BER", "stance static", pact_areas=frozenset({"BER"}))
    assert last_stand.play("result 1 nato").result.winner == "nato"


@pytest.mark.parametrize(
    ("pact", "outcome"),
    [
        (71, "pact strategic"), (70, "pact operational"), (55, "pact operational"), (54, "pact tactical"),
        (47, "pact tactical"), (46, "None stalemate"), (39, "None stalemate"), (38, "nato tactical"),
        (29, "nato tactical"), (28, "nato operational"), (18, "nato operational"), (17, "nato strategic"),
    ],
)  # fmt: skip
def test_the_bands_decide(pact, outcome):
    areas = set()
    for area in sorted(SCENARIO.map.areas, key=lambda area: -area.vp):
        if area.vp <= pact - sum(DICE.index.areas[taken].vp for taken in areas):
            areas.add(area.id)
    result = victory.standing(DICE.index, replace(DICE.start(), pact_areas=frozenset(areas)))
    assert (result.score["pact"], f"{result.winner} {result.level}") == (pact, outcome)


@pytest.mark.parametrize("boards", [2, 3])
def test_more_boards_conform(boards):
    assert conform(game_for(SCENARIO, {"boards": boards}), boards, lambda state, viewer: state).result


def test_the_cadet_outscores_random_from_either_side():
    def pact_vp(**levels):
        total = 0
        for seed in range(40):
            match = Match.begin(DICE, seed=seed)
            while match.to_move:
                match = match.play(choose_move(match, levels.get(match.to_move, "random")))
            total += match.result.score["pact"]
        return total / 40

    assert pact_vp(nato="cadet") + 2 < pact_vp() < pact_vp(pact="cadet") - 10
