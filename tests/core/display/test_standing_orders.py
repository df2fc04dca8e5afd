"""Standing orders, drafts and picks, on a game so small that each case can be read off."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from maproom.core.display.drafts import Draft, Picks
from maproom.core.display.questions import Asking, Chore, Occasion, Order, Question, Questions, Several, Subject
from maproom.core.display.standing_orders import StandingOrders, with_break_in
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import Grammar
from maproom.core.engine.match import Match
from support.games import france

MOVES = {"move": ["go"], "ask": ["yes"], "pick": ["take a", "take b", "take c"]}
PASSING = Question("ask", "Asking", (Order("new", "If new", heeds_occasions=True), Order("yes", "Yes")), "new")
CHORE = Chore("all", "everything")


class Steps(Struct, frozen=True):
    waiting: tuple[str, ...]
    """Each is a side, a kind of step, and perhaps a subject and an occasion: "german ask north storm"."""
    taken: tuple[str, ...] = ()

    @property
    def words(self):
        return [*self.waiting[0].split(), "", ""]


class Script:
    """Its steps are given. `done` passes any of them, and two things can be taken at a `pick`."""

    scenario = france().scenario
    sides = ("german", "allied")
    has_secrets = False
    typed_dice_refusal = None
    grammar = Grammar(
        {"go": (), "yes": (), "done": (), "take": ("thing",)}, {"thing": dict(zip("abc", "abc", strict=True))}
    )

    def __init__(self, *steps):
        self.steps = (*steps, "german move end")

    def opening(self):
        return Steps(self.steps)

    def to_move(self, state):
        return state.words[0]

    def moves(self, state):
        if self.to_move(state) == "chance":
            return ["roll 1", "roll 2"]
        return [*(move for move in MOVES[state.words[1]] if move not in state.taken), "done"]

    def apply(self, state, move, tell):
        if move.startswith("take") and not state.taken:
            return replace(state, taken=(move,))
        return Steps(state.waiting[1:])

    def view(self, state, viewer):
        return state

    def weights(self, state):
        return [1, 1]

    def draw_name(self, state):
        return None


class ScriptQuestions(Questions):
    def recurring(self, side):
        return [PASSING]

    def asking(self, view, moves):
        _, kind, subject, *_ = view.words
        later = (Subject("south", "South"),) if subject == "north" else ()
        return Asking("ask", subject, later) if kind == "ask" else None

    def answer(self, view, moves, order):
        return "yes" if order == "yes" else "done"

    def occasions(self, view, moves):
        occasion = view.words[3]
        return [Occasion(occasion, f"A {occasion}.")] if occasion else []

    def chore(self, view):
        return CHORE if view.words[2] != "end" else None

    def several(self, view, moves):
        return Several(tuple(MOVES["pick"]), "thing", 2, ("take c",)) if view.words[1] == "pick" else None


ORDERS = StandingOrders(ScriptQuestions(), Script.sides)


def begin(*steps):
    return Match.begin(Script(*steps), seed=1)


def play(match, *moves):
    for move in moves:
        match = ORDERS.play(match, move)
    return match


def test_an_order_answers_but_a_plain_match_is_asked():
    start = begin("german move", "german ask", "allied ask")
    assert play(start, "go").record == ("go", "done", "done")
    assert start.play("go").record == ("go",)


def test_an_occasion_is_asked_once_and_again_after_an_undo():
    asked = play(begin("german move", "german ask east storm", "german ask west storm"), "go")
    assert ORDERS.pending(asked).reasons == ["A storm."]
    passed = play(asked, "done")
    assert passed.record == ("go", "done", "done")
    assert ORDERS.pending(passed.undo("german")).reasons == ["A storm."]


def test_another_part_of_the_side_can_be_chosen_at_the_one_question():
    asked = begin("german ask north storm", "german ask east storm", "german ask south storm", "german ask south")
    at_south = ORDERS.pass_to(asked, "south")
    assert at_south.length == 2
    assert play(at_south, "yes").record == ("done", "done", "yes", "done")
    with pytest.raises(IllegalMove):
        ORDERS.pass_to(asked, "east")


def test_breaking_in_lasts_for_one_question():
    match = with_break_in(begin("german move", "german ask", "german ask"), "german", is_wanted=True)
    assert play(match, "go").length == 1
    assert play(match, "go", "yes").record == ("go", "yes", "done")


def test_a_new_order_answers_the_waiting_question_and_an_unknown_one_asks():
    asked = begin("german ask east storm")
    assert ORDERS.give(asked, "german", {"ask": "yes"}).record == ("yes",)
    assert ORDERS.give(asked, "german", {"ask": "from-a-later-version"}).record == ()
    assert ORDERS.give(asked, "allied", {"ask": "yes"}).record == ()


def test_undo_goes_back_over_ones_own_orders_but_not_over_anothers():
    assert play(begin("german move", "german ask", "german ask"), "go").undo("german").record == ()
    answered = play(begin("german move", "allied ask"), "go")
    assert "another player" in answered.undo_refusal("german")
    assert "another player" in answered.undo_refusal("allied")


@pytest.mark.parametrize("next_step", ["chance roll", "allied ask"])
def test_a_draft_shows_nothing_that_follows_a_final_move(next_step):
    start = begin("german move", "german move", "german ask", next_step)
    draft = Draft.begin(start, ORDERS).then("go").then("go")
    assert draft.is_final and draft.match.record == ("go",)
    with pytest.raises(IllegalMove, match="no undo"):
        draft.then("go")
    assert draft.played_on(start, ORDERS).length == 4


def test_the_staff_answers_its_chores_questions_itself_and_that_uses_up_the_occasion():
    start = begin("german move", "german ask east storm", "chance roll", "german ask west storm")
    draft = Draft.begin(start, ORDERS).left_to_staff(CHORE).then("go").then("yes")
    *_, last = draft.played_on(start, ORDERS).plies
    assert last.by_order


def test_picks_start_from_the_suggestion_and_are_undone_as_one():
    start = begin("german pick")
    picks = Picks.at(Draft.begin(start, ORDERS))
    assert picks.picked == ["take c"]
    picks.toggle("take a")
    picks.toggle("take b")
    assert picks.picked == ["take a", "take b"]
    played = picks.accepted().played_on(start, ORDERS)
    assert played.record == ("take a", "take b")
    assert played.undo("german").record == ()
    picks.toggle("take a")
    assert picks.accepted().moves == ("take b", "done")
