import pytest

from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.server.session.turn_orders import TurnOrders
from maproom.tui.session.orders import PlayerOrders
from support import by_turns


def france(**options):
    return game_for(loader.load_builtin("blitzkrieg-france"), options)


@pytest.mark.parametrize("handicap", [False, True])
def test_with_the_offered_orders_the_generals_wargame_changes_hands_at_most_15_times(tmp_path, handicap):
    file = by_turns.begin(tmp_path, france(handicap=handicap))
    assert 7 <= by_turns.changes_of_hands(file, "random", accepts=True) <= 15


def test_either_answer_is_kept_and_only_yes_gives_orders(tmp_path):
    file = by_turns.begin(tmp_path, france())
    TurnOrders(SharedSession(file, "german")).accept()
    assert TurnOrders(SharedSession(file, "allied")).is_on_offer
    TurnOrders(SharedSession(file, "allied")).decline()
    german, allied = SharedSession(file, "german"), SharedSession(file, "allied")
    assert not TurnOrders(german).is_on_offer and not TurnOrders(allied).is_on_offer
    assert PlayerOrders(german).any_stands and not PlayerOrders(allied).any_stands


def test_each_side_of_red_thunder_is_offered_the_stance_that_costs_it_least(tmp_path):
    file = by_turns.begin(tmp_path, game_for(loader.load_builtin("red-thunder")))
    assert "Stance: Static defence" in TurnOrders(SharedSession(file, "pact")).text("n")
    assert "Stance: Counterattack" in TurnOrders(SharedSession(file, "nato")).text("n")


def test_a_spectator_has_no_offer(tmp_path):
    assert not TurnOrders(SharedSession(by_turns.begin(tmp_path, france()), "cy")).is_on_offer


@pytest.mark.parametrize("scenario_id", ["blitzkrieg-france", "red-thunder", "red-storm", "cataclysm"])
def test_each_order_for_play_by_turns_is_one_of_its_questions_own(scenario_id):
    game = game_for(loader.load_builtin(scenario_id))
    for side in game.sides:
        questions = [question for question in presenter_for(game).questions.recurring(side) if question.by_turns]
        assert questions
        assert all(question.by_turns in [order.id for order in question.orders] for question in questions)
