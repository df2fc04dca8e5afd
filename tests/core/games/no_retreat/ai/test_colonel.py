"""What the colonel and the marshal do in small positions, and what they can't know."""

from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.computer import bot_for, choose_move
from maproom.core.engine.agenda import Step
from maproom.core.engine.match import Match, Origin
from maproom.core.games.no_retreat.ai.general import aims
from maproom.core.games.no_retreat.rules import retreats, supply
from maproom.core.games.no_retreat.rules.mobility import Mobility
from support.hexfield import MID, Board, city, field, setup


def to_move(board, side):
    return board.set(phase="Movement", active=side).run(Step("movement", side))


def after_movement(board):
    """The position once the colonel has ended the phase, and the reason that it gave for each move."""
    general = bot_for("no-retreat", "colonel")
    side = board.now.active
    start = PhaseStart(side, board.game.view(board.now, side), 0)
    given = {}
    while board.waiting == "movement":
        choice = general.choose(board.game, start, board.game.view(board.now, side), board.moves, Random(0), None)
        given[choice.move] = choice.reason
        board.play(choice.move)
    return board.now, given


def test_it_closes_a_ring_and_says_so():
    board = field("Pz1 0804 4 panzer, Pz2 0806 4 panzer, Inf 0605 4", f"Fr {MID} 3", cities=[city(MID, name="Lille")])
    position, reasons = after_movement(to_move(board, "german"))
    assert not retreats.can_retreat(board.index, position, "Fr")
    assert "closes the ring round Lille" in reasons.values()


def test_it_leaves_no_way_into_its_capital():
    paris = city("0305", name="Paris", size="major", capital=True)
    board = field("Pz 0805 4 panzer", "Fr 0208 3", cities=[paris])
    assert Mobility(board.index, board.now, "german").destinations("Pz") & board.index.board.capital
    position, reasons = after_movement(to_move(board, "allied"))
    assert not Mobility(board.index, position, "german").destinations("Pz") & board.index.board.capital
    assert any("Paris" in reason for reason in reasons.values())


def test_it_steps_back_from_a_pocket():
    board = field("Pz1 0603 4 panzer, Pz2 0607 4 panzer, Inf1 0805 4, Inf2 0805 4", "Fr 0605 2")
    position, _ = after_movement(to_move(board, "allied"))
    assert position.at["Fr"] < "0500"
    assert not supply.find_shortages(board.index, position).unsupplied


def test_a_plan_is_mended_when_a_player_has_moved_otherwise():
    board = field("Pz1 0804 4 panzer, Pz2 0806 4 panzer, Pz3 0805 4 panzer", f"Fr {MID} 2", cities=[city(MID)])
    match = Match.begin(board.game, seed=1, origin=Origin(to_move(board, "german").now)).play("move Pz1 1100")
    while match.to_move:
        match = match.play(choose_move(match, "colonel"))
    assert not retreats.can_retreat(board.index, match.state, "Fr")


def test_it_goes_on_after_a_unit_has_moved_and_been_evacuated():
    cards = {"hands": {"allied": "24"}, "markers": {"allied": "shock"}}
    board = to_move(field("Pz 1100 4 panzer", f"F1 0101 3, F2 {MID} 3", **cards), "allied")
    match = Match.begin(board.game, seed=1, origin=Origin(board.now)).play("move F1 0001").play("play 24")
    assert match.state.boxes == {"F1": "evacuated"}
    assert choose_move(match, "colonel") in match.moves


def test_the_marshal_plays_alike_whatever_the_enemy_holds():
    def first_move(allied_hand, allied_markers):
        hands = {"hands": {"allied": allied_hand}, "markers": {"allied": allied_markers}}
        board = field("Pz1 0804 4 panzer, Pz2 0806 4 panzer", f"Fr {MID} 3", **hands)
        board.set(phase="Movement", active="german").run(Step("player-turn", "german"), Step("phase", subject=("End",)))
        match = Match.begin(board.game, seed=1, origin=Origin(board.now))
        return [choose_move(match, "marshal"), choose_move(match.play(choose_move(match, "marshal")), "marshal")]

    assert first_move("27 1", "shock hold") == first_move("2 8", "vp halt")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("france", {"a sickle cut to the sea", "a push through Belgium", "a drive on Paris"}),
        ("poland", {"a push through the border cities", "a drive on Warsaw"}),
    ],
)
def test_aims_come_from_the_map_and_differ_from_match_to_match(name, expected):
    board = Board(setup(name))
    strategy = bot_for("no-retreat", "colonel").strategy(board.game)
    view = board.game.view(board.now, "german")
    assert {aim_for(strategy, PhaseStart("german", view, lot)).name for lot in range(60)} == expected


def test_the_sickle_cut_is_over_once_a_port_has_fallen():
    board = Board(setup("france"))
    sickle_cut = aims.aims_of(board.index, "german")[0]
    assert aims.works(board.index, board.now, sickle_cut)
    assert not aims.works(board.index, replace(board.now, cities=board.now.cities | {"0407": "german"}), sickle_cut)
