"""The standing orders of the two Firestorm games."""

import dataclasses

import pytest
from msgspec import structs

from maproom.core.analysis.performance import Judge
from maproom.core.analysis.plans import runs
from maproom.core.computer import choose_move
from maproom.core.display.standing_orders import with_orders_given
from maproom.core.engine.match import Match
from maproom.core.engine.plies import Manner
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.session.plan_comparison import label_for_played
from maproom.tui.session.unsaved import UnsavedSession
from support.games import TO_TURN_2, altered, played


def ordered_move(match, pick=0):
    """What one of its orders gives at this step; None if the step takes no orders."""
    questions = presenter_for(match.game).questions
    view = match.view(match.to_move)
    asking = questions.asking(view, match.moves)
    if asking is None:
        return None
    (question,) = [each for each in questions.recurring(match.to_move) if each.id == asking.question]
    assert question.default == "ask"
    return questions.answer(view, match.moves, question.orders[pick % len(question.orders)].id)


def sides_asked(game, seed):
    """Who is asked each question of a game between two people who have given every order."""
    match = Match.begin(game, seed=seed)
    for side in game.sides:
        questions = presenter_for(game).questions.recurring(side)
        given = {question.id: question.orders[seed % len(question.orders)].id for question in questions}
        match = with_orders_given(match, side, given)
    session = UnsavedSession(match)
    session.set_pace("fast")
    session.skip_reports()
    session.finish_needless_steps()
    while session.match.to_move:
        yield session.match.to_move, session.match.state.step
        session.play(choose_move(session.match, "random"))
        session.finish_needless_steps()


@pytest.mark.parametrize("seed", range(2))
def test_with_every_order_red_thunder_asks_only_for_arrows(seed):
    game = game_for(loader.load_builtin("red-thunder"))
    assert {step for _, step in sides_asked(game, seed)} == {"arrow"}


def test_the_strongest_is_committed():
    assert ordered_move(played([])) == "commit XIX"


def test_the_schwerpunkt_goes_where_it_gains_most():
    match = played([*TO_TURN_2, "attack XXVI B1", "attack XIX F3", "attack XII F5", "done"])
    assert match.moves == [f"schwerpunkt {area}" for area in ("B1", "F3", "F4", "F5")]
    assert ordered_move(match) == "schwerpunkt F4"  # 80 VP, against the 4e DCr


def test_a_retreat_leaves_the_last_room_to_the_troop_that_needs_it():
    match = played(TO_TURN_2[:13])
    match = altered(match, at=match.state.at | {"7A": "F2"})
    while match.state.step == "retreat":
        match = match.play(ordered_move(match))
    assert not match.state.captured and match.state.at["1A"] == "F2"


def test_a_stack_marches_together_but_attacks_apart():
    match = played(TO_TURN_2[:-1])
    match = altered(match, at=match.state.at | {"7A": "F11"})
    stack = presenter_for(match.game).questions.stack
    assert stack(match.view("allied"), match.moves, "march 2A F7") == ["march 7A F7"]
    match = played(TO_TURN_2)
    assert not stack(match.view("german"), match.moves, "attack XIX F3")


def test_the_pact_takes_the_richest_extra_area():
    match = Match.begin(game_for(loader.load_builtin("red-thunder")), seed=0, dice="typed").play("attack THU FUL")
    assert [ordered_move(match, pick) for pick in (0, 1)] == ["stance counterattack", "stance static"]
    assert ordered_move(match.continued(["stance static", "roll 6", "roll 1"])) == "take FRA"


def test_a_move_by_standing_order_is_labelled_only_for_its_own_side():
    match = played(TO_TURN_2)
    run = next(run for run in runs(match) if run.mover in match.game.sides and len(run.moves) == 1)
    plies = list(match.plies)
    plies[run.start] = structs.replace(plies[run.start], manner=Manner(question="commits"))
    judge = Judge(match.game)
    assert label_for_played(judge.judge_plan(match, run), [run.mover]) == "Played"
    plan = judge.judge_plan(dataclasses.replace(match, plies=tuple(plies)), run)
    assert label_for_played(plan, [run.mover]) == "By standing order"
    assert label_for_played(plan, []) == "Played"
