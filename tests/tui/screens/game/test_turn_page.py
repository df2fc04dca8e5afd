"""The page of a turn's battles, and the replay, by keys."""

from itertools import pairwise

import pytest

from maproom.core.engine.match import Match
from maproom.scenarios import loader
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.game.turn import screen as turn_screen
from maproom.tui.screens.game.turn.selection import TurnSelection
from maproom.tui.session.new_match import new_match
from support.driver import running
from support.frames import selections, session_of, text_of
from support.games import TO_TURN_2, france, played

# The briefing, and then XIX Korps is committed at Sedan. With this seed, only Sedan falls.
TO_THE_BATTLES = ("enter", "enter")


def opening():
    return Match.begin(france(), seed=1, seats={"allied": "cadet"})


def test_one_page_has_every_battle_with_its_odds_and_dice_and_what_mattered(library):
    with running(library, opening()) as player:
        player.press(*TO_THE_BATTLES)
        player.sees("5 battles", "Germans +80 VP", "Upset at Brussels", "Your attack odds", "72%!  1 +3 v  5 +1")
        player.sees("taken +80", "F12 Colmar", "The Germans take F4", "F9 100")
        player.press("enter")
        player.sees("choose a beaten troop")


def test_a_battle_opens_in_full_on_the_position_in_which_it_was_fought(library):
    with running(library, opening()) as player:
        player.press(*TO_THE_BATTLES, "down", "down", "down", "enter")
        player.sees("Battle 3 of 5", "Schwerpunkt", "German odds 83%", "German 90")
        player.press("down")
        player.sees("Battle 4 of 5")
        player.press("enter")
        player.sees("5 battles", "German 170")
        player.press("up", "escape", "enter")
        player.sees("choose a beaten troop")


def test_news_that_does_not_fit_is_shown_before_play_goes_on(library):
    with running(library, opening(), size=(80, 13)) as player:
        player.press("s", "enter")
        assert "The Germans take" not in player.text
        player.press("enter")
        player.sees("The Germans take F4")
        player.press("enter")
        player.sees("choose a beaten troop")


@pytest.fixture
def animated(monkeypatch):
    """With no end in sight, so that only a key can finish it."""
    monkeypatch.setattr(turn_screen.TurnScreen, "is_animated", True)
    monkeypatch.setattr(turn_screen.TurnScreen, "_reveal_later", lambda screen, page: None)


def test_an_enter_while_the_battles_come_up_shows_them_all_and_does_no_more(library, animated):
    with running(library, opening()) as player:
        player.press(*TO_THE_BATTLES)
        player.sees("72%!", "German 90")
        assert "taken" not in player.text and "+80 VP" not in player.text
        player.press("enter")
        player.sees("5 battles", "taken +80", "German 170")


def test_the_last_turn_is_replayed_forward_and_back_and_left(library):
    match = played([*TO_TURN_2[:-1], "march 2A F7", "done"], allied="cadet")
    with running(library, match) as player:
        player.press("s")
        player.sees("b replay")
        at_play = player.text
        player.press("b")
        player.sees("Step 1 of 14", "German 90")
        player.press("end", "left")
        player.sees("Step 13 of 14", "2A marches to F7", "German 230")
        assert [trail.spaces for trail in player.app.screen.selection.highlights().trails] == [("F11", "F7")]
        player.press("escape")
        assert player.text == at_play
        player.press("b", "end", "enter")
        assert player.text == at_play


def test_a_key_numbers_the_hexes(library):
    with running(library, new_match(loader.load_builtin("no-retreat-dunkirk"), opponent="human", seed=1)) as player:
        player.press("x")
        assert player.app.screen.game_layout.numbered
        player.press("x")
        assert not player.app.screen.game_layout.numbered


def test_line_mode_lists_the_battles_together_and_replays_any_in_full(maproom):
    lines = ["commit XIX", "replay", "replay 4", "replay 99", "quit"]
    _, output, _ = maproom("play", "--plain", "--seed", "1", "--opponent", "cadet", lines=lines)
    assert "5 battles.\n  Germans +80 VP, for Sedan." in output
    assert "B2 Brussels held, 4 v 6 (XXVI 1+3 v BEF 5+1). The Germans had 72%." in output
    assert "4. F4 Sedan taken" in output
    assert "Germans attack: die 5, XIX +3, Schwerpunkt +1, total 9." in output
    assert "The last turn has 7 steps" in output


@pytest.mark.parametrize("side", ["german", "allied"])
def test_the_briefing_of_a_game_with_every_option_fits_one_page(library, side):
    options = {"grade": 10, "deployment": 77, "low-luck": True}
    with running(library, new_match(france().scenario, side=side, seed=1, options=options)) as player:
        player.sees("Briefing", "Schlieffen", "luck")
        player.press("enter")
        assert "Briefing" not in player.prompt


def test_a_short_page_does_not_repeat_its_dispatches_as_headlines():
    session = session_of("red-storm")
    typesetter = Typesetter(session.match.game.scenario)
    reports = (selection.report for selection in selections(session, 300) if selection.report)
    short = next(report for report in reports if report.headlines and len(report.stories) <= 2 and not report.battles)
    text = " ".join(text_of(TurnSelection(session, short).page(typesetter, 200, 21)))
    assert all(story.line.text in text for story in short.stories)
    assert not any(headline.text in text for headline in short.headlines)


def test_red_thunder_does_not_stop_for_the_roll_for_the_arrow_but_logs_it():
    session = session_of("red-thunder")
    pages = [selection.report for selection in selections(session, 200) if selection.report]
    assert not any("roll for the arrow" in story.line.text for page in pages for story in page.stories)
    assert any("roll for the arrow" in entry.story.line.text for entry in session.log())


def test_a_counterattack_says_whether_it_succeeds():
    outcomes = set()
    for seed in range(6):
        session = session_of("red-thunder", seed)
        for _ in selections(session, 200, seed):
            pass
        for entry, following in pairwise(session.journal):
            if " counterattacks " in entry.story.line.text:
                is_taken = following.ply == entry.ply and " takes " in following.story.line.text
                assert entry.story.line.text.endswith("succeeds." if is_taken else "fails.")
                outcomes.add(is_taken)
    assert outcomes == {True, False}
