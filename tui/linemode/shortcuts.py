"""Line mode's words for standing orders, for several moves at once, and for the staff."""

from collections.abc import Callable, Sequence

from maproom.core.display.drafts import Draft, Picks
from maproom.core.display.scene import Note
from maproom.core.display.standing_orders import orders_of
from maproom.core.engine import notation
from maproom.core.engine.english import counted, series
from maproom.core.engine.errors import MalformedMove, MaproomError
from maproom.core.engine.game import FINISH, verb_of
from maproom.core.engine.match import Match
from maproom.tui.linemode.commands import STAFF_IS_PLANNING, Command
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import block_text, card_text
from maproom.tui.session import staff
from maproom.tui.session.advice import Hint
from maproom.tui.session.orders import PlayerOrders, order_given
from maproom.tui.session.session import Session

SEPARATOR = ","
"""Between moves that are made together."""


class LineShortcuts:
    def __init__(
        self, session: Session, io: LineIO, play_draft: Callable[[Draft], None], heeds_cautions: Callable[[Draft], bool]
    ) -> None:
        self._session = session
        self._io = io
        self._play_draft = play_draft
        self._heeds_cautions = heeds_cautions
        self._orders = PlayerOrders(session)
        self._proposal: Draft | None = None

    def commands(self) -> dict[str, Command]:
        return {
            "staff": Command(self._staff, "the staff's plan for this phase, to accept or not"),
            "accept": Command(self._accept, "play what was suggested; accept all leaves the whole phase to the staff"),
            "stack": Command(self._stack, "move a unit and its whole stack: stack MOVE"),
            "orders": Command(self._list_or_give, "your standing orders; or give one: orders QUESTION ORDER"),
            "always": Command(self._always, "make a move, now and as a standing order: always MOVE"),
            "break": Command(self._break_in, "be asked at the next chance, whatever your orders"),
            "ask": Command(self._ask, "pass, and act with another of your powers: ask NAME"),
        }

    def announce(self) -> None:
        """Says what shortcuts the present step has, after its moves have been listed."""
        session = self._session
        if not session.can_draft:
            return
        picks = Picks.at(session.draft())
        pending = session.standing_orders.pending(session.match)
        if picks:
            self._announce_picks(picks)
        elif pending:
            for reason in pending.reasons:
                self._io.say(f"  Why you are asked: {reason}")
            for subject in pending.later:
                self._io.say(f"  ask {subject.id} ({subject.label})")
            self._io.say("  (For a standing order, type always before your move, or type orders.)")

    def _announce_picks(self, picks: Picks) -> None:
        self._io.say("  (Type several at once, with commas between them.)")
        if picks.picked:
            self._io.say(f"  Suggested: {', '.join(picks.picked)}. Type accept for that.")
            preview = self._session.presenter.questions.preview_picks(self._session.view(), picks.picked)
            if preview:
                self._io.say(card_text(preview))

    # Several moves at once

    def play_list(self, line: str) -> None:
        """Makes all the moves of a line, or none. A move's verb may be left out if it is the same as the last's."""
        if len(line) > notation.LENGTH_LIMIT:
            raise MalformedMove(f"a line is at most {notation.LENGTH_LIMIT} characters long")
        draft = self._session.draft()
        for text in line.split(SEPARATOR):
            if text.strip():
                draft = _with_typed_move(draft, text.strip())
        if not draft.moves:
            raise MalformedMove("no move was given")
        self._play_typed(draft)

    def _play_typed(self, draft: Draft) -> None:
        if not self._heeds_cautions(draft):
            self._play_draft(draft)

    def _stack(self, text: str) -> None:
        move = self._session.check(text)
        draft = self._session.draft().with_stack(move)
        if len(draft.moves) == 1:
            raise MaproomError(f"nothing can go along with '{move}'")
        self._play_typed(draft)

    def _staff(self, _: str) -> None:
        session = self._session
        with self._io.saying_if_slow(STAFF_IS_PLANNING):
            proposal = staff.proposal(session)
        chore = staff.chore_at(session.draft())
        if staff.is_advice(chore):
            session.note_assistance()
        self._offer("The staff's plan", proposal, proposal.rationale.notes())

    def offer_hinted_run(self, hint: Hint) -> None:
        run = staff.hinted_run(self._session, hint)
        if run:
            self._offer("The whole plan", run, ())  # the hint has named the aim and the plan

    def _offer(self, title: str, proposal: staff.Proposal, preface: Sequence[Note]) -> None:
        session = self._session
        chore = staff.chore_at(session.draft())
        draft = proposal.draft
        self._proposal = draft
        stories = staff.stories_of(proposal, session.presenter)
        self._io.say(f"{title}, in {counted(len(draft.all_moves), 'move')}:")
        self._io.say(*(f"  {block_text(line)}" for line in (*preface, *(story.line for story in stories))))
        undo = "There is no undo after that." if draft.is_final else "One undo takes it all back."
        self._io.say(f"Type accept to play it. {undo}")
        if chore and staff.leaves_more(draft):
            self._io.say(f"Or type accept all, to leave the rest of {chore.name} to them too.")

    def _accept(self, word: str) -> None:
        if word.lower() not in ("", "all"):
            raise MalformedMove("type accept, or accept all")
        session = self._session
        proposal = self._proposal if self._proposal and _is_same(self._proposal.start, session.match) else None
        if proposal and word and staff.leaves_more(proposal):
            staff.hand_over(session, proposal)
        elif proposal:
            self._play_draft(proposal)
        else:
            picks = Picks.at(session.draft())
            if picks is None or not picks.picked:
                raise MaproomError("nothing has been suggested here: type staff for a plan")
            self._play_draft(picks.accepted())

    # Standing orders

    def _list_or_give(self, text: str) -> None:
        self._orders.checked_side()
        listed = self._orders.listed()
        if not text:
            for question, standing in listed:
                others = [f"{order.id} ({order.label})" for order in orders_of(question) if order != standing]
                explanation = self._session.presenter.questions.explanations.get(question.id, "")
                self._io.say(f"{question.name}: {standing.label}. {explanation}".strip())
                self._io.say(f"  To change it: orders {question.id} {series(others, 'or')}")
            return
        question_word, _, order_word = text.partition(" ")
        questions = {question.id: question for question, _ in listed}
        names = {question.id: question.name for question in questions.values()}
        question = questions[notation.noun(names, "question", question_word)]
        labels = {order.id: order.label for order in orders_of(question)}
        if not order_word.strip():
            raise MalformedMove(f"name the order too: {series(labels, 'or')}")
        order_id = notation.noun(labels, "order", order_word.strip())
        self._orders.give({question.id: order_id})
        self._io.say(order_given(question, labels[order_id]))

    def _always(self, text: str) -> None:
        self._io.say(self._orders.always(text))

    def _break_in(self, _: str) -> None:
        self._io.say(self._orders.switch_break_in())

    def _ask(self, name: str) -> None:
        if self._session.wait_reason:  # the question that is pending is another player's
            raise MaproomError(self._session.wait_reason)
        pending = self._session.standing_orders.pending(self._session.match)
        if pending is None or not pending.later:
            raise MaproomError("no other power of yours is about to be asked")
        labels = {subject.id: subject.label for subject in pending.later}
        self._orders.pass_to(notation.noun(labels, "power", name))


def _is_same(one: Match, other: Match) -> bool:
    """Whether a plan made for one still fits the other."""
    return one.plies is other.plies and one.orders == other.orders


def _with_typed_move(draft: Draft, text: str) -> Draft:
    has_verb = verb_of(text.lower()) in draft.match.game.grammar.verbs
    if has_verb or not draft.moves or draft.moves[-1] == FINISH:
        return draft.then(text)
    try:
        return draft.then(f"{verb_of(draft.moves[-1])} {text}")
    except MalformedMove:
        return draft.then(text)
