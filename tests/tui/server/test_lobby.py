"""The lobby, with no server in between."""

import shutil
import time
from unittest.mock import patch

import pytest

from maproom.core.club import draws
from maproom.core.club.clock import DAY, HOUR, MINUTE, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.club.folder import ClubFolder
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.server.session import lobby_rows
from maproom.tui.server.session.lobby_state import LobbyState
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.status import answer_command
from support.driver import club_app, driving
from support.games import DATA

THREE_DAYS = TimeControl("days", 3 * DAY)
LIVE = TimeControl("live", 15 * MINUTE, 20)
PHONE = (44, 20)


@pytest.fixture
def club(home):
    folder = ClubFolder(home / "server")
    folder.prepare()
    return folder


@pytest.fixture
def ann(club):
    return ClubUser(club, "ann", DisplayOptions())


def begin(club, control=None, invited=None, options=None, **players):
    """A game of Red Thunder, in which the Pact moves first. With options, it is Blitzkrieg France."""
    game = game_for(loader.load_builtin("blitzkrieg-france" if options else "red-thunder"), options)
    clock = Clock(control) if control else None
    host = next(iter(players.values()))
    participants = Participants(host=host, players=players, invited=invited or {}, clock=clock)
    return club.games.begin(SharedGame(Match.begin(game, seed=0), participants))


def begun_at(file):
    return file.read().participants.waiting_since


def standing(user, now):
    return [(row.group, row.cells[-1]) for row in lobby_rows.rows_for(user, now)]


def test_it_says_who_has_waited_how_long_and_what_time_is_left(club, ann):
    start = begun_at(begin(club, THREE_DAYS, pact="ann", nato="bo"))
    bo = ClubUser(club, "bo", DisplayOptions())
    assert standing(ann, start + 30 * HOUR) == [("Your move", "42 h left, bo has waited 30 h")]
    assert standing(bo, start + 30 * HOUR) == [("Your other games", "waiting 30 h for ann, 42 h left")]
    assert standing(bo, start + 3 * DAY) == [("Your move", "ann is out of time")]


def test_both_players_see_an_offer_of_a_draw(club, ann):
    file = begin(club, pact="ann", nato="bo")
    file.update(lambda game: draws.offer(game, "bo"))
    bo = ClubUser(club, "bo", DisplayOptions())
    now = begun_at(file) + 2 * HOUR
    assert standing(ann, now) == [("Your move", "bo offers a draw")]
    assert standing(bo, now) == [("Your other games", "waiting 2 h for ann, draw offered")]


def test_a_replaced_player_sees_who_has_their_seat_until_the_game_ends(club, ann):
    file = begin(club, pact="ann", nato="bo")
    file.update(lambda game: game.replace_player("pact", "time", "cy"))
    now = begun_at(file)
    assert standing(ann, now) == [("Your other games", "cy has your seat")]
    assert [game.path for game in club.games.index.unfinished_of("ann")] == [file.path]
    assert answer_command(club, "ann", "status", now) == "No game is waiting for you."
    file.update(lambda game: game.resign("cy"))
    assert standing(ann, now) == []


def test_the_move_with_least_time_left_comes_first(club, ann):
    begin(club, THREE_DAYS, pact="ann", nato="bo")
    begin(club, TimeControl("days", DAY), pact="ann", nato="cy")
    begin(club, pact="ann", nato="di")
    assert [row.players for row in lobby_rows.rows_for(ann, int(time.time()))] == ["ann v cy", "ann v bo", "ann v di"]


def test_a_finished_game_has_its_winner_and_date(club, ann):
    file = begin(club, pact="ann", nato="bo")
    with patch("time.time", lambda: time.mktime((2026, 5, 10, 12, 0, 0, 0, 0, -1))):
        file.update(lambda game: game.resign("bo"))
    assert standing(ann, int(time.time())) == [("Finished", "you won: bo resigned, 10 May 2026")]


def test_a_change_that_the_member_cannot_see_redraws_nothing_and_reads_no_event(club, ann):
    club.library.start_tournament(TournamentFile(DATA / "event-format-1.json").read())
    file = begin(club, pact="bo", nato="cy")
    now = begun_at(file)
    state = LobbyState(ann)
    assert state.catch_up(now)
    with patch.object(TournamentFile, "summary", side_effect=AssertionError):
        file.update(lambda game: game.add_chat("bo", "Hello"))
        assert not state.catch_up(now)
        assert not state.catch_up(now + HOUR)
        file.update(lambda game: game.resign("bo"))
        assert state.catch_up(now + HOUR)
    assert [row.group for row in state.rows] == ["Events"]


def test_only_a_members_own_games_make_their_lobby_read_the_list_again(club, ann):
    own, others = begin(club, pact="ann", nato="bo"), begin(club, pact="bo", nato="cy")
    state = LobbyState(ann)
    state.catch_up(begun_at(own))
    with patch.object(lobby_rows, "rows_for", wraps=lobby_rows.rows_for) as rows_for:
        for file, reads in ((others, 0), (own, 1)):
            file.update(lambda game: game.with_match(game.match.play(game.match.moves[0])))
            state.catch_up(begun_at(own))
            assert rows_for.call_count == reads


def test_it_says_so_while_an_upgrade_is_listing_older_games(home, club):
    shutil.copy(DATA / "shared-game-format-1.json", club.games.folder)
    with driving(club_app(home)) as player:
        player.sees("Still listing older games")
        club.games.index.scan()
        player.wait(lambda: "Still listing" not in player.text)


def test_time_runs_out_in_a_lobby_where_nothing_else_happens(club, ann):
    deadline = begun_at(begin(club, THREE_DAYS, pact="bo", nato="ann")) + 3 * DAY
    state = LobbyState(ann)
    state.catch_up(deadline - 1)
    assert state.catch_up(deadline)
    assert state.rows[0].awaits_member


def test_chat_is_unread_until_it_is_opened(home, club):
    begin(club, LIVE, pact="ann", nato="bo").update(lambda game: game.add_chat("bo", "Good luck"))
    with driving(club_app(home)) as player:
        player.sees("1 unread", "bo: Good luck")
        player.press("enter", "c", "escape", "q", "h")
        player.sees("ann v bo")
        assert "unread" not in player.text


def test_a_phone_shows_an_invitations_terms_and_offers_the_game_in_lines(home, club):
    file = begin(club, LIVE, invited={"allied": "ann"}, options={"grade": 3}, german="bo")
    app = club_app(home)
    with driving(app, PHONE) as player:
        player.sees("Live: 15 min + 20 s a move · grade 3", "enter join", "x decline", "? help")
        player.press("s")
        player.sees("Theme", "←→ change", "enter save")
        player.press("escape", "enter")
        player.sees("A map needs 80 columns", "Back")
        player.press("l")
    assert app.game_in_lines == file.path


def test_one_key_gives_the_orders_for_play_by_turns(home, club):
    file = begin(club, THREE_DAYS, options={"grade": 3}, german="bo", allied="ann")
    with driving(club_app(home)) as player:
        player.press("enter")
        player.sees("Commit the strongest", "You give up")
        player.press("enter", "y")
    assert file.read().match.orders_of("allied").given == {"commit": "strongest", "retreat": "safest"}
