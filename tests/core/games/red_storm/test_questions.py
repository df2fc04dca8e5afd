"""Standing orders, stacks and chores."""

from random import Random

from maproom.core.engine.game import CHANCE
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from maproom.core.registry import presenter_for
from support.central_front import Front, game_with


def asked(front):
    return presenter_for(front.game).questions, front.game.view(front.now, front.game.to_move(front.now)), front.moves


def answer(front, order):
    questions, view, moves = asked(front)
    return questions.answer(view, moves, order)


def occasions(front):
    questions, view, moves = asked(front)
    return [occasion.key for occasion in questions.occasions(view, moves)]


def test_every_order_gives_a_legal_move_or_asks():
    game = game_with(*HOUSE_RULES)
    questions = presenter_for(game).questions
    by_id = {question.id: question for question in questions.recurring("pact")}
    random = Random(1)
    met = set()
    for _ in range(3):
        state = game.start()
        while state.agenda:
            side = game.to_move(state)
            moves = game.moves(state)
            if side != CHANCE and len(moves) > 1:
                view = game.view(state, side)
                asking = questions.asking(view, moves)
                for order in by_id[asking.question].orders if asking else ():
                    assert questions.answer(view, moves, order.id) in (None, *moves)
                    met.add(asking.question)
            is_moving = state.agenda[0].name == "movement" and random.random() < 0.2
            state = game.apply(state, "done" if is_moving else random.choice(moves))
    assert met == set(by_id)


def test_by_default_what_to_add_is_asked_for_a_citys_last_defender():
    def attack_on(defenders):
        front = Front(pact="WUR A4", nato=defenders, support={"pact": 2, "nato": 0}).run("attacks")
        return front.play(front.moves[0])

    assert answer(attack_on("FRA I3"), "matters") is None
    for defenders in ("FRA I3 I3", "GIE I3"):
        assert (answer(attack_on(defenders), "matters"), occasions(attack_on(defenders))) == ("commit nothing", [])


def test_spare_support_is_a_new_occasion_only_after_some_is_spent():
    def occasions_around(aid):
        front = Front(pact="ERF A4, HAL A4", nato="FUL I3", support={"pact": 9, "nato": 0}).run("attacks")
        first = occasions(front.play("attack P1 FUL"))
        dice = "10 10" if aid == "support" else "10"
        return first, occasions(front.play(f"commit {aid}, {dice}, attack P2 FUL"))

    first, second = occasions_around("nothing")
    assert first and first == second
    first, second = occasions_around("support")
    assert second and first != second


def test_the_order_to_advance_asks_if_the_unit_would_be_out_of_supply():
    assert answer(Front(pact="ERF I4 A4", nato="FUL I2").attack("P1", "FUL", 2), "advance") == "advance P2 FUL"
    assert answer(Front(pact="GIE I4 A4", nato="SIE I2").attack("P1", "SIE", 2), "advance") is None


def test_the_order_to_fall_back_prefers_a_city_to_a_hit():
    assert answer(Front(pact="FUL I4", nato="GIE I4").attack("P1", "GIE", 3), "back") == "retreat N1 FRA"


def test_by_default_a_retreat_is_asked_unless_one_choice_alone_is_sound():
    def pushed(defender):
        return Front(pact="ROS I5", nato=f"COP {defender}").attack("P1", "COP", 2)

    assert answer(pushed("I2"), "doubt") == "retreat N1 JUT"
    assert answer(pushed("I3"), "doubt") is None
    assert answer(Front(pact="FUL I4", nato="GIE I2").attack("P1", "GIE", 3), "doubt") is None


def test_a_stack_moves_as_one_only_where_both_fit():
    questions, view, moves = asked(Front(pact="DRE I4 A4, LEI I3").run("movement", phase="Movement"))
    assert questions.stack(view, moves, "move P1 ERF") == ["move P2 ERF"]
    assert not questions.stack(view, moves, "move P1 LEI")
    assert not questions.stack(view, moves, "move P2 DRE")
