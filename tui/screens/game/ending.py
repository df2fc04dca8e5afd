"""The end of a game: who won and why, and how the score ran."""

from maproom.core.analysis.review import Review
from maproom.core.display.scene import Figure
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.session.session import Session
from maproom.tui.widgets.menu import Choice

_MOST_COLUMNS = 10


def ending(session: Session, choices: list[Choice]) -> Dialog:
    match = session.match
    verdict = session.presenter.verdict(match.view(session.viewer))
    setter = Typesetter(match.game.scenario)
    blocks = (*verdict.blocks, *_score_by_turn(session))

    def body(width: int) -> list[Line]:
        return setter.blocks(blocks, width, airy=True)

    return Dialog(f"{session.verdict_prefix()}{verdict.title}", choices, body, classes="ending")


def _score_by_turn(session: Session) -> list[Figure]:
    scene = session.presenter.scene(session.view())
    scores = {each.label: each.score for each in Review(session.match, None, ()).milestones[1:]} or {
        "": scene.progress.score
    }
    every = -(-len(scores) // _MOST_COLUMNS)
    scores = dict(list(scores.items())[::-every][::-1])
    rows = [
        Figure(side.people, tuple(str(score[side.id]) for score in scores.values()), side=side.id)
        for side in session.match.game.scenario.sides[: 1 if scene.progress.tally else None]
    ]
    return [
        Figure(f"Score after {scene.progress.turn_word.lower()}", tuple(scores), "quiet"),
        *rows,
    ]
