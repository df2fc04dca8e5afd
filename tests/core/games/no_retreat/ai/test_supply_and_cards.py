"""How the colonel guards its supply and its capital, and when it spends a card or a Counterblow."""

from random import Random

import pytest

from maproom.core.ai.general import PhaseStart
from maproom.core.computer import bot_for
from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.rules import supply
from support.hexfield import MID, city, field

RUNDSTEDT, FEINT, AUFROLLEN = "8", "11", "23"


def holding(card):
    return {"hands": {"german": card}, "markers": {"german": "shock"}}


def colonel_plays(board):
    """Plays on until the steps are done or the other side is to move. Returns each move, with its reason."""
    general = bot_for("no-retreat", "colonel")
    side = board.now.agenda[0].side
    start = PhaseStart(side, board.game.view(board.now, side), 0)
    given = {}
    while not board.settled and board.now.agenda[0].side == side:
        choice = general.choose(board.game, start, board.game.view(board.now, side), board.moves, Random(0), None)
        given[choice.move] = choice.reason
        board.play(choice.move)
    return given


def to_move(board, side="german"):
    return board.set(phase="Movement", active=side).run(Step("check-supply", side), Step("movement", side))


def test_it_relieves_a_pocket():
    board = field("Pz 0505 4 panzer, Inf 0805 4", "F1 0405 3, F2 0604 3, F3 0606 3")
    assert "Pz" in to_move(board).now.unsupplied
    colonel_plays(board)
    assert "Pz" not in supply.find_shortages(board.index, board.now).unsupplied


def test_a_spearhead_keeps_a_line_that_a_step_cannot_cut():
    paris = city("0105", name="Paris", size="major", capital=True)
    wall = "F0 0105 9, F1 0600 9, F2 0602 9, F3 0608 9, F4 0610 9"
    board = to_move(field("Pz 0805 4 panzer, Inf 0905 4", wall, cities=[paris]))
    colonel_plays(board)
    appraisal = Appraisal(board.index, board.now, "german", None)
    assert board.now.at["Pz"] < "0700"
    assert not appraisal.own_at_risk(appraisal.layout())


def test_the_capital_gets_a_garrison_before_the_enemy_can_reach_it():
    paris = city("0105", name="Paris", size="major", capital=True)
    board = to_move(field("Pz 1105 4 panzer", "Fr 0306 3", cities=[paris]), "allied")
    assert colonel_plays(board)["move Fr 0105"] == "guards Paris against a breakthrough"


@pytest.mark.parametrize(("allies", "is_played"), [("F1 0505 2, F2 0604 2, F3 0606 2", True), ("F1 0105 2", False)])
def test_rundstedt_waits_for_a_wide_front(allies, is_played):
    board = field("Inf 0605 4", allies, **holding(RUNDSTEDT)).step("strategy")
    assert (f"play {RUNDSTEDT}" in colonel_plays(board)) == is_played


def test_the_feint_takes_an_empty_city():
    board = field("Inf 0605 4", "Fr 0000 2", cities=[city(MID, size="major")], **holding(FEINT))
    colonel_plays(board.set(active="allied").step("after-movement"))
    assert board.now.cities[MID] == "german"


def test_aufrollen_takes_a_city_in_a_zone_of_control():
    board = field("Pz 0605 4 panzer", "F1 0604 9, F2 0606 9", cities=[city(MID, size="major")], **holding(AUFROLLEN))
    colonel_plays(to_move(board))
    assert board.now.cities[MID] == "german"
    assert not board.now.hands["german"]


def test_a_counterblow_draws_off_the_only_attacker():
    board = field("Inf 0605 8", f"Weak {MID} 1, Strong 0604 9", cities=[city(MID)], hands={"allied": "1"})
    board.combat().play(f"target {MID}", "done")
    assert "counterblow 0604" in colonel_plays(board)
