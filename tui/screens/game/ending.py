"""The end of a game: who won and why, and how the score ran."""

import math

from maproom.core.analysis.review import Milestone, Review, every_nth_to_last
from maproom.core.display.scene import Figure
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.session.session import Session
from maproom.tui.widgets.menu import Choice

_MOST_COLUMNS = 10


def ending_dialog(session: Session, choices: list[Choice]) -> Dialog:
    match = session.match
    verdict = session.presenter.verdict(match.view(session.viewer))
    typesetter = Typesetter(match.game.scenario)
    blocks = (*verdict.blocks, *_score_by_turn(session))

    def body(width: int) -> list[Line]:
        return typesetter.blocks(blocks, width, spaced=True)

    return Dialog(f"{session.verdict_prefix()}{verdict.title}", choices, body, classes="ending")


def _score_by_turn(session: Session) -> list[Figure]:
    """A table with a row for each side, and a column for as many turns as fit."""
    progress = session.presenter.scene(session.view()).progress
    _start, *turn_ends = Review(session.match, viewer=None, mine=()).milestones
    one_for_each_label = {milestone.label: milestone for milestone in turn_ends}
    milestones = list(one_for_each_label.values()) or [Milestone("", 0, progress.score)]
    columns = every_nth_to_last(milestones, math.ceil(len(milestones) / _MOST_COLUMNS))

    sides = session.match.game.scenario.sides
    if progress.tally:  # one total stands for both sides
        sides = sides[:1]
    labels = tuple(milestone.label for milestone in columns)
    rows = [Figure(f"Score after {progress.turn_word.lower()}", labels, "quiet")]
    for side in sides:
        scores = tuple(str(milestone.score[side.id]) for milestone in columns)
        rows.append(Figure(side.people, scores, side=side.id))
    return rows
