"""The line for typing a move offers only what it will take."""

from threading import Event

from rich.cells import cell_len
from textual import events

from maproom.core.engine.match import Match
from maproom.tui.screens.dialogs.form import Form, Row
from maproom.tui.session import advice
from support.driver import Player, running
from support.games import france, random_game


def opening():
    return Match.begin(france(), seed=1, dice="typed", seats={"allied": "cadet"})


def test_a_move_typed_over_a_report_skips_it_and_is_played(library):
    with running(library, opening()) as player:
        player.press(":")
        player.sees("Briefing", "Typing a move skips the reports.")
        player.type("commit xix")
        player.sees("Enter plays: commit XIX")
        player.press("enter")
        assert "commit XIX" in player.match.record


def test_a_command_typed_over_a_report_leaves_it_unread(library):
    with running(library, opening()) as player:
        player.press(":", *"help", "enter", "escape")
        assert player.prompt.startswith("Briefing")


def test_what_would_be_refused_is_not_offered_and_is_explained_before_enter(library):
    with running(library, opening()) as player:
        player.press("enter", ":")
        assert "commit" in player.prompt and "undo" not in player.prompt
        player.type("commit BEF")
        said = player.prompt
        player.press("enter")
        assert "BEF" in said and player.prompt == said


def test_after_the_end_it_says_at_once_that_there_is_no_move(library):
    *_, finished = random_game(france(), seed=1)
    with running(library, finished) as player:
        player.press("escape", ":")
        player.sees("No move can be typed now: the game is over.")


def test_it_waits_for_the_computer_and_then_offers_moves(library, monkeypatch):
    may_move = Event()

    def slow_move(match, level, thought):
        may_move.wait()
        return match.moves[0]

    monkeypatch.setattr(advice, "computer_move", slow_move)
    monkeypatch.setattr(Player, "waits_for_work", False)
    with running(library, Match.begin(france(), seed=1, dice="typed", seats={"german": "cadet"})) as player:
        try:
            player.press("enter", ":")
            player.sees("No move can be typed now: it is the computer's move.")
        finally:
            may_move.set()
        player.wait(lambda: "computer's move" not in player.text)
        assert "Tab completes" in player.text


def test_a_note_too_long_for_its_dialog_can_be_scrolled(library):
    note = "\n".join(f"Remark {number}." for number in range(9))
    form = Form("Chat", [Row("say", "Say")], lambda values: None, note=note)
    with running(library, opening=lambda app: app.show(form)) as player:
        player.wait(lambda: "PgDn" in player.text)
        assert "Remark 8." not in player.text
        player.press("pagedown")
        player.wait(lambda: "Remark 8." in player.text)


def test_an_emoji_that_is_cut_off_after_its_joiner_leaves_the_line_whole(library):
    with running(library, opening()) as player:
        player.press(":")
        player.post(events.Paste("👨\u200d"))
        player.press("home")
        assert {cell_len(line) for line in player.lines} == {80}
