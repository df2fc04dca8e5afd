"""Handing a chore to the staff, and hints that run to several moves. Planning is slow, so a screen uses a thread."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from msgspec import structs

from maproom.core.computer import advisor_for, bot_random, hint_plan
from maproom.core.display.drafts import Draft
from maproom.core.display.journal import write_journal
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.questions import Chore
from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import FINISH, Move
from maproom.tui.session.advice import Hint
from maproom.tui.session.delegation import Delegation
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import search_deadline, think

_MOST_MOVES = 200  # in one proposal


def chore_at(draft: Draft) -> Chore | None:
    """The chore that the next of a draft's moves would belong to; or its last, if that is final."""
    return draft.questions.chore(draft.view())


def is_advice(chore: Chore | None) -> bool:
    """Whether the staff's help with it marks the game as hinted, and is refused where hints are."""
    return chore is None or not chore.is_routine


def leaves_more(draft: Draft) -> bool:
    """Whether the chore may go on after a proposal, which has had to stop short of dice, a secret or an answer."""
    return draft.is_final and chore_at(draft) is not None


def proposal(session: Session, plan: Sequence[Move] = ()) -> Draft:
    """The staff's moves for the present chore, up to the first that is past undoing. None of them is made.

    It begins with any `plan` that a hint has given. Raises a MaproomError if the staff may not help here.
    """
    draft = session.draft()
    chore = chore_at(draft)
    if session.advice_refusal and is_advice(chore):
        raise MaproomError(session.advice_refusal)
    if chore:
        draft = draft.left_to_staff(chore)
    return think(lambda: _continued(draft, chore, plan))


def hinted_run(session: Session, hint: Hint) -> Draft | None:
    """A hint of one move, carried on through its chore; None if it goes no further."""
    if not session.can_draft or hint.is_whole_plan or chore_at(session.draft()) is None:
        return None
    draft = proposal(session, hint.plan)
    return draft if len(draft.all_moves) > 1 else None


def _continued(draft: Draft, chore: Chore | None, plan: Sequence[Move]) -> Draft:
    while True:
        draft = _with_plan(draft, plan or hint_plan(draft.match, search_deadline()))
        plan = ()
        if draft.is_final:
            return _with_rest_of_picks(draft)
        if chore is None or chore_at(draft) != chore or len(draft.moves) >= _MOST_MOVES:
            return draft


def _with_rest_of_picks(draft: Draft) -> Draft:
    """Where dice fall between the picks of a step, the staff makes them all now, as a player would."""
    several = draft.questions.several(draft.view(), draft.match.moves)
    if several is None or not several.has_dice_between or several.count is None or draft.moves[-1] == FINISH:
        return draft
    match = draft.match
    advisor = advisor_for(match.game)
    random = bot_random(match.seed, match.length)
    left = list(several.moves)
    picks = [draft.moves[-1]]
    while picks[-1] in left and len(picks) < several.count and len(left) > 1:
        left.remove(picks[-1])
        picks.append(advisor.plan(draft.view(), list(dict.fromkeys(left)), random, search_deadline())[0])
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


def stories_of(draft: Draft, presenter: AnyPresenter) -> list[Story]:
    """What a draft would do, as the log would tell it. A move that the log passes over, or a final one, is named."""
    match = draft.match
    start = len(draft.start.plies)
    entries = write_journal(match, presenter, draft.side, [draft.side], start)
    stories = []
    for number, ply in enumerate(match.plies[start:], start):
        told = [entry.story for entry in entries if entry.ply == number and not entry.is_heading]
        if not told and ply.decision and ply.move != FINISH:
            told = [_named(ply.move, match.view(draft.side, number), presenter)]
        stories += told
    if draft.moves[-1] == FINISH:
        stories.append(Story(Note("Then finish this step." if stories else "Nothing: finish this step.")))
    elif draft.is_final:
        final = [_named(move, draft.view(), presenter) for move in (draft.moves[-1], *draft.queued)]
        if draft.moves.count(draft.moves[-1]) == 1:  # the steps of one attack have one title
            stories = [story for story in stories if story != final[0]]
        stories += final
    return [_told_once(story, len(list(repeats))) for story, repeats in groupby(stories)]


def _told_once(story: Story, times: int) -> Story:
    if times == 1:
        return story
    sign = f" \N{MULTIPLICATION SIGN}{times}"
    line = structs.replace(story.line, text=story.line.text.removesuffix(".") + sign)
    return structs.replace(story, line=line, brief="")


def _named(move: Move, view: Any, presenter: AnyPresenter) -> Story:
    return Story(Note(presenter.preview(view, move).title or move))
