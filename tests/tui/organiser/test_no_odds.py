"""A miniatures event shows none of the dice game's odds or wording, unless an area is rolled."""

import re
from random import Random

import pytest

from maproom.core.display import journal
from maproom.core.engine.game import CHANCE
from maproom.core.tournament import open_play
from support.driver import organising
from support.events import club_night, entrants, tournament

# Red Thunder's map has rolls of its own, for the arrow and the counterattack, even with miniatures.
ODDS = r"\d%|/36|Gauge|\bodds\b|\bchances?\b|\bCV\b|\bthrows\b|\bwith dice\b|\bestimate\b"
DICE = rf"{ODDS}|\bdie\b|\bdice\b"


def all_that_is_shown(presenter, match):
    mover = match.to_move
    view = match.view(None if mover == CHANCE else mover)
    scene = presenter.scene(view)
    yield scene.panels, scene.warnings, scene.hand, presenter.marks, presenter.guide(view), presenter.prompt(view, ())
    yield [presenter.describe(view, each.id) for each in (*scene.spaces, *scene.counters)]
    if mover != CHANCE:
        for move in match.moves[:2] + match.moves[-1:]:
            yield presenter.preview(view, move), presenter.badge(view, move), presenter.reasons(view, [move], [move])


@pytest.mark.parametrize(("begin", "banned"), [(tournament, DICE), (club_night, ODDS)], ids=["rounds", "open"])
def test_no_position_is_shown_with_odds(begin, banned):
    event = begin()
    match = event.match
    random = Random(1)
    while match.to_move and match.length < 70:
        assert re.findall(banned, str(list(all_that_is_shown(event.presenter, match))), re.IGNORECASE) == []
        match = match.play(random.choice([move for move in match.moves if move != "end"]))
    log = [entry.story for entry in journal.write_journal(match, event.presenter, None)]
    assert re.findall(banned, str(log), re.IGNORECASE) == []


def planning_turn_2():
    event = tournament(entrants(1, 1))
    while event.match.state.step != "arrows":
        event = event.with_move(event.match.moves[-1])
    return event


def placing_an_arrow():
    event = club_night()
    return open_play.start(event, open_play.choose_seats(event, 1, 8))


@pytest.mark.parametrize(
    ("begin", "banned"), [(planning_turn_2, DICE), (placing_an_arrow, ODDS)], ids=["rounds", "open"]
)
def test_no_screen_has_odds_and_p_opens_no_editor(library, begin, banned):
    with organising(library, begin(), size=(120, 60)) as console:
        console.press("m")
        for key in ("enter", "?", "right", "right", "escape", "p"):
            console.press(key)
            assert re.findall(banned, console.text, re.IGNORECASE) == [], console.text
        console.sees("The sheets are printed from the console.")
        console.press("q", "q", "w")
        assert re.findall(banned, console.text, re.IGNORECASE) == [], console.text
