"""Handing a chore to the staff, and hints that run to several moves. Planning is slow, so a screen uses a thread."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import structs

from maproom.core.ai.budget import IsTimeUp
from maproom.core.computer import bot_for, bot_random, choose_move, strongest, thinking_seconds
from maproom.core.display.drafts import Draft
from maproom.core.display.journal import write_journal
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.questions import Chore
from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import FINISH, Move
from maproom.tui.session.advice import Hint, Rationale, hint_deadline, staffs_plan
from maproom.tui.session.delegation import Delegation, staff_level
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import search_deadline, think

_MOST_MOVES = 200  # in one proposal
_BEFORE_REASON = "; this "


class Proposal(NamedTuple):
    draft: Draft
    rationale: Rationale


def chore_at(draft: Draft) -> Chore | None:
    """The chore that the next of a draft's moves would belong to; or its last, if that is final."""
    return draft.questions.chore(draft.view())


def is_advice(chore: Chore | None) -> bool:
    """Whether the staff's help with it marks the game as hinted, and is refused where hints are."""
    return chore is None or not chore.is_routine


def leaves_more(draft: Draft) -> bool:
    """Whether the chore may go on after a proposal, which has had to stop short of dice, a secret or an answer."""
    return draft.is_final and chore_at(draft) is not None


def proposal(session: Session, hint: Hint | None = None) -> Proposal:
    """The staff's moves for the present chore, up to the first that is past undoing. None of them is made.

    It begins with the plan of any `hint`. Raises a MaproomError if the staff may not help here.
    """
    draft = session.draft()
    chore = chore_at(draft)
    if session.advice_refusal and is_advice(chore):
        raise MaproomError(session.advice_refusal)
    if chore:
        draft = draft.left_to_staff(chore)
    return think(lambda: _Planner(draft, chore, hint).proposal())


def hinted_run(session: Session, hint: Hint) -> Proposal | None:
    """A hint, carried on through its chore. None if it goes no further, or its own card tells of the whole plan."""
    if not session.can_draft or chore_at(session.draft()) is None:
        return None
    if hint.is_whole_plan and not session.presenter.has_long_turns:
        return None
    run = proposal(session, hint)
    return run if len(run.draft.all_moves) > 1 else None


class _Planner:
    def __init__(self, start: Draft, chore: Chore | None, hint: Hint | None) -> None:
        game = start.match.game.scenario.game
        self._start = start
        self._chore = chore
        self._level = staff_level(game, chore)
        self._searches = self._level == strongest(game)
        self._hint = hint
        self._shared_deadline: IsTimeUp | None = None
        if thinking_seconds(game):  # one search may take seconds, so all share that time; a hint has had its own
            self._shared_deadline = search_deadline() if hint else hint_deadline(start.match)

    def proposal(self) -> Proposal:
        draft = self._start
        hint = self._hint
        plan, rationale = (hint.plan, hint.rationale) if hint else self._next_plan(draft)
        while True:
            draft = _with_plan(draft, plan)
            if draft.is_final:
                return Proposal(self._with_rest_of_picks(draft), rationale)
            if self._chore is None or chore_at(draft) != self._chore or len(draft.moves) >= _MOST_MOVES:
                return Proposal(draft, rationale)
            plan, later = self._next_plan(draft)
            rationale = rationale.followed_by(later)

    def _deadline(self) -> IsTimeUp:
        return self._shared_deadline or search_deadline()

    def _next_plan(self, draft: Draft) -> tuple[Sequence[Move], Rationale]:
        if self._searches:
            return staffs_plan(draft.match, self._deadline())
        return [choose_move(draft.match, self._level, self._deadline())], Rationale()

    def _with_rest_of_picks(self, draft: Draft) -> Draft:
        """Where dice fall between the picks of a step, the staff makes them all now, as a player would."""
        several = draft.questions.several(draft.view(), draft.match.moves)
        if several is None or not several.has_dice_between or several.count is None or draft.moves[-1] == FINISH:
            return draft
        match = draft.match
        bot = bot_for(match.game.scenario.game, self._level)
        random = bot_random(match.seed, match.length)
        left = list(several.moves)
        picks = [draft.moves[-1]]
        while picks[-1] in left and len(picks) < several.count and len(left) > 1:
            left.remove(picks[-1])
            picks.append(bot(match.game, draft.view(), list(dict.fromkeys(left)), random, self._deadline()))
        return replace(draft, queued=tuple(pick for pick in picks[1:] if pick in several.moves))


def _with_plan(draft: Draft, plan: Sequence[Move]) -> Draft:
    """As much of a plan is added as is legal."""
    for move in plan:
        if not draft.allows(move):
            break
        draft = draft.then(draft.questions.offered_as(draft.view(), move))
    return draft


def hand_over(session: Session, draft: Draft) -> None:
    """Plays the staff's proposal, and leaves the rest of its chore to them, dice and all."""
    delegation = Delegation.of(session.match, session.presenter)
    session.play_draft(draft)
    if delegation and delegation.lasts(session.match, session.presenter):
        session.delegate(delegation)


def and_more(moves: Sequence[Move]) -> str:
    """What to add after naming the first of some moves."""
    return f", and {counted(len(moves) - 1, 'more move')}" if len(moves) > 1 else ""


def stories_of(proposed: Proposal, presenter: AnyPresenter) -> list[Story]:
    """What it would do, as the log would tell it, and why. A move that the log omits, or a final one, is named."""
    draft = proposed.draft
    reasons = proposed.rationale.reasons
    match = draft.match
    start = len(draft.start.plies)
    entries = write_journal(match, presenter, draft.side, [draft.side], start)
    stories = []
    for number, ply in enumerate(match.plies[start:], start):
        if ply.by_order:
            continue  # it is the player's standing order, and no step of the staff's
        told = [entry.story for entry in entries if entry.ply == number and not entry.is_heading]
        if not told and ply.decision and ply.move != FINISH:
            told = [_named(ply.move, match.view(draft.side, number), presenter)]
        if told and ply.decision:
            told[0] = _with_reason(told[0], reasons.get(ply.move))
        stories += told
    if draft.moves[-1] == FINISH:
        stories.append(Story(Note("Then finish this step." if stories else "Nothing: finish this step.")))
    elif draft.is_final:
        last_moves = (draft.moves[-1], *draft.queued)
        final = [_with_reason(_named(move, draft.view(), presenter), reasons.get(move)) for move in last_moves]
        if draft.moves.count(draft.moves[-1]) == 1:  # the steps of one attack have one title
            title = _named(draft.moves[-1], draft.view(), presenter).line.text
            stories = [story for story in stories if story.line.text.partition(_BEFORE_REASON)[0] != title]
        stories += final
    return [_told_once(story, len(list(repeats))) for story, repeats in groupby(stories)]


def _with_reason(story: Story, reason: str | None) -> Story:
    if not reason:
        return story
    text = f"{story.line.text.removesuffix('.')}{_BEFORE_REASON}{reason}."
    return structs.replace(story, line=structs.replace(story.line, text=text), brief=story.brief or story.line.text)


def _told_once(story: Story, times: int) -> Story:
    if times == 1:
        return story
    sign = f" \N{MULTIPLICATION SIGN}{times}"
    deed, before_reason, reason = story.line.text.partition(_BEFORE_REASON)
    line = structs.replace(story.line, text=deed.removesuffix(".") + sign + before_reason + reason)
    return structs.replace(story, line=line, brief="")


def _named(move: Move, view: Any, presenter: AnyPresenter) -> Story:
    return Story(Note(presenter.preview(view, move).title or move))
