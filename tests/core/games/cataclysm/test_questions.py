"""Standing orders, the occasions to interrupt, production as one choice, stacks, and the beaten fleet's port."""

from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.games.cataclysm.ai import cadet
from maproom.core.games.cataclysm.display.presenter import CataclysmPresenter
from maproom.core.games.cataclysm.display.questions import CataclysmQuestions
from maproom.core.games.cataclysm.game import Cataclysm
from support.great_powers import World, cataclysm

QUESTIONS = CataclysmQuestions(cataclysm().index)
LONG_TURN = ("crisis",) * 4


def view_of(world):
    return world.game.view(world.now, world.game.to_move(world.now))


def answer(world, order):
    return QUESTIONS.answer(view_of(world), world.moves, order)


def reasons(world):
    world.run("between-draws")
    return [occasion.reason for occasion in QUESTIONS.occasions(view_of(world), world.moves)]


def beaten_off_guadalcanal(dice, game=None):
    forces = "TRK JP-carrier, ESP US-carrier, NGU JP-army, AUL JP-fleet"
    world = World(forces, game=game, without="naval-treaty").war("JP", "UK US")
    world.run("actions", "JP").play("capture TRK GDC, commit carrier 0, all").play(dice)
    return world


@pytest.mark.parametrize("dice", ["5 3, 5 5, lose TRK JP-carrier, lose ESP US-carrier", "4 3, 5 5, retreat"])
def test_a_beaten_fleet_retreats_to_any_port_in_range(dice):
    world = beaten_off_guadalcanal(dice)
    assert world.offers("withdraw") == {"TRK", "NGU", "AUL"}
    assert (answer(world, "back"), answer(world, "join")) == ("withdraw TRK", "withdraw AUL")
    assert world.play("withdraw NGU").at("TRK") == "" and len(world.at("NGU").split()) == 2


def test_without_the_scenario_key_a_beaten_fleet_goes_back():
    old_rules = Cataclysm(replace(cataclysm().scenario, fleets_retreat_to_any_port=False), {})
    world = beaten_off_guadalcanal("4 3, 5 5, retreat", old_rules)
    assert world.now.operation is None and world.at("TRK") == "JP-carrier"


def test_one_question_offers_every_reserve_of_a_side():
    world = World(cup=LONG_TURN).card("GE", reserve="GE-flag").card("IT", reserve="IT-army")
    world.card("FR", reserve="FR-flag").run("between-draws")
    asking = QUESTIONS.asking(view_of(world), world.moves)
    assert (asking.subject, [subject.label for subject in asking.later]) == ("GE", ["Play Italy's army"])
    assert {QUESTIONS.offered_as(view_of(world), move) for move in world.moves} == {"interrupt", "done"}


def test_the_occasions_are_the_same_at_each_powers_question():
    world = World(cup=("crisis",)).card("GE", reserve="GE-flag").card("IT", reserve="IT-flag").run("between-draws")
    at_first = QUESTIONS.occasions(view_of(world), world.moves)
    assert at_first and QUESTIONS.occasions(view_of(world.play("done")), world.moves) == at_first


def test_a_reserve_is_worth_a_question_only_for_a_reason():
    def holding(kind, placed="", cup=LONG_TURN):
        return World(placed, cup=cup).card("FR", reserve=f"FR-{kind}")

    assert reasons(holding("army")) == reasons(holding("offensive")) == []
    assert reasons(holding("army", cup=("crisis",))) == ["The next draw could end the turn."]
    assert reasons(holding("flag").card("FR", stability=2).card("GE", commitment="mobilization")) == [
        "France is Unstable: propaganda would help.",
        "Germany has mobilized.",
        "France has a flag to play.",
    ]
    assert reasons(holding("army", "LOR GE-army, PRO FR-army").war("GE", "FR")) == [
        "France is at war with Germany.",
        "France has lost Lorraine.",
        "Paris lies open to Lorraine.",
    ]
    assert "No army defends Ruhr." in reasons(holding("offensive", "LOR FR-army").war("GE", "FR"))


@pytest.mark.parametrize(("dice", "answers"), [("4 4, 3 3", [None, "stand"]), ("6 4, 3 3", ["retreat", "retreat"])])
def test_the_orders_for_a_retreat(dice, answers):
    world = World("BEN GE-army, LOR FR-army FR-army").war("GE", "FR").run("actions", "GE")
    world.play(f"attack BEN LOR, commit army 0, {dice}")
    assert [answer(world, order) for order in ("doomed", "hold")] == answers


def test_the_order_for_losses_spares_a_fortress():
    world = World("BEN GE-army, LOR FR-army FR-fortress").war("GE", "FR").run("actions", "GE")
    assert answer(world.play("attack BEN LOR, commit army 0, 5 5, 3 3"), "flip") == "lose LOR FR-army"


@pytest.mark.parametrize(("neighbour", "move"), [("", "stay RUH GE-army"), (", LOR FR-army", None)])
def test_conquerors_move_in_unless_that_opens_their_area_to_an_enemy(neighbour, move):
    world = World(f"RUH GE-army GE-air{neighbour}", without="rhineland stresa").war("GE", "FR").run("actions", "GE")
    assert answer(world.play("attack RUH DEN, commit army 0, all, 5 5 5, 1"), "conquerors") == move


def test_the_suggested_builds_can_all_be_bought():
    world = World("BER GE-army", damaged={"BER": 1}).card("GE", commitment="rearmament").run("build", "GE", 6)
    suggested = QUESTIONS.several(view_of(world), world.moves).suggested
    assert QUESTIONS.preview_picks(view_of(world), suggested).blocks[0].values == ("6 of 6",)
    assert world.play(", ".join(suggested)).step != "build" and not world.now.damaged


def test_a_stack_moves_without_its_fortress_or_units_that_have_moved():
    world = World("BER GE-army GE-fortress GE-air, SIL GE-air").run("deploy", "GE").play("move SIL air BER")
    assert QUESTIONS.stack(view_of(world), world.moves, "move BER army BAV") == ["move BER air BAV"]


def test_the_cadet_takes_a_beaten_fleet_to_the_port_that_faces_the_enemy():
    world = World("BER GE-fleet, LON UK-fleet", without="rhineland").war("GE", "UK")
    world.run("choose-port", "GE", 1, "GE-fleet", "BER", "NTH")
    assert cadet.choose(world.game, view_of(world), world.moves, Random(1), None) == "withdraw RUH"


def test_a_powers_card_tells_its_history():
    game = cataclysm()
    cards = CataclysmPresenter(game).scene(game.view(game.start(), "communism")).cards
    assert [card.title for card in cards if "Stalingrad" in str(card)] == ["Soviet Union"]
