"""Clocks, offers, substitutes and news in a shared game, with no server in between."""

import time

import pytest

from maproom.core.club import draws
from maproom.core.club.clock import HOUR, RECONNECT_SECONDS, Clock
from maproom.core.club.shared_game import CHAT_KEPT, Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.club import outage
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member
from maproom.scenarios import loader
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.session import game_actions, game_setup, rematch
from maproom.tui.server.session.game_news import GameNews
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.server.session.status import answer_command
from support.clocked_games import BY_TURNS, LIVE
from support.club_games import between, user_of
from support.driver import club_app, driving
from support.games import france


class Time:
    now = 2_000_000_000


@pytest.fixture
def clock(monkeypatch):
    clock = Time()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


@pytest.fixture
def club(home):
    club = ClubFolder(home / "server")
    club.prepare()
    members = {name: Member(through_sshd=True, organiser=name == "olive") for name in ("ann", "bo", "cy", "olive")}
    club.members.update(lambda _: members)
    return club


def begin(club, german="ann", allied="bo", control=LIVE):
    return club.games.begin(between(german, allied, grade=0).with_participants(clock=Clock(control)))


def actions(club, login, file):
    listed = game_actions.actions_for(user_of(club, login), club.games.index.entry(file.path.stem), int(time.time()))
    return {action.word: action for action in listed}


def open_game(player, file):
    app = player.app
    app.call_later(lambda: app.show_only(SharedGameScreen(app.user, app.user.club_folder.games.file(file.path))))
    player.wait(lambda: "c chat" in player.text)


def test_a_game_is_won_on_time_and_a_rematch_asked_for(home, club, clock):
    file = begin(club, german="bo", allied="ann")
    with driving(club_app(home)) as ann:
        open_game(ann, file)
        ann.sees("[bo 10:00] you 10:00")
        clock.now += 500
        ann.wait(lambda: "[bo 1:40!]" in ann.text)
        clock.now += 100
        ann.wait(lambda: "bo is out of time" in ann.text and "q decide" in ann.text)
        ann.type("qcy")
        ann.sees("bo (German) ran out of time", "Ratings: ", "Review the game", "Rematch, sides swapped")
        ann.press("b")
        assert "Game over: " in ann.text and "Briefing" not in ann.text
        ann.press("enter", "a")
        ann.sees("Second game of a pair")
    assert file.read().outcome == ("time", ("allied",))


def test_news_leaves_a_players_choice_alone_and_a_remark_is_marked_until_it_is_read(home, club, clock):
    file = begin(club)
    with driving(club_app(home)) as ann:
        open_game(ann, file)
        ann.press("enter", "tab")
        ann.sees("Commit XV in F4")
        file.update(lambda game: game.add_chat("bo", "* bo accepts the draw."))
        ann.wait(lambda: "c 1 unread" in ann.text)
        file.update(lambda game: draws.offer(game, "bo"))
        game_setup.create_game(user_of(club, "cy"), france().scenario, {}, {"allied": "@ann"}, BY_TURNS)
        clock.now += 1
        ann.wait(lambda: "cy invites you" in ann.text and "q draw?" in ann.text)
        ann.sees("Commit XV in F4", "choose the troop")
        lines = [entry.story.brief for entry in ann.app.screen.session.log()[-2:]]
        assert lines == ["bo: * bo accepts the draw.", "* bo offers a draw."]
        ann.press("q", "d", "c", "escape")
        ann.sees("q 1 waiting")
    assert not club.read_marks.unread("ann", file.path.stem, file.read().participants.chat)


def test_news_of_another_game_says_that_it_is_another_and_names_a_rematch(club, clock):
    here, elsewhere = begin(club), begin(club, control=BY_TURNS)
    ann = user_of(club, "ann")
    news = GameNews(ann, SharedSession(here, "ann"))
    assert news.describe_waiting(news.waiting[0]).startswith("Another game waits for your move: ")

    elsewhere.update(lambda game: game.resign("ann"))
    rematch.begin_rematch(user_of(club, "bo"), club.games.index.entry(elsewhere.path.stem))
    assert any(item.text.startswith("bo invites you to a rematch of ") for item in news.fresh(clock.now))
    assert "Invitation to a rematch: " in answer_command(club, "ann", "status", clock.now)


def test_the_actions_follow_the_clock_and_the_list_of_members(club, clock):
    file = begin(club)
    assert list(actions(club, "bo", file)) == ["draw", "resign"] and not actions(club, "cy", file)
    club.members.amend("ann", lambda member: Member())
    claim = actions(club, "bo", file)["claim"]
    club.members.amend("ann", lambda member: Member(through_sshd=True))
    with pytest.raises(MaproomError, match="no longer"):
        claim.function()
    clock.now += 600
    assert list(actions(club, "bo", file)) == ["claim", "call-off", "computer", "draw", "resign"]


def test_a_replaced_player_can_neither_move_nor_see_the_seats_secrets(club, clock):
    match = Match.begin(game_for(loader.load_builtin("no-retreat-dunkirk")), seed=1)
    side = match.to_move
    players = {each: "ann" if each == side else "bo" for each in match.game.sides}
    file = club.games.begin(SharedGame(match, Participants(host="ann", players=players, clock=Clock(LIVE))))
    ann, cy = (SharedSession(club.games.file(file.path), name) for name in ("ann", "cy"))
    ann.skip_reports()
    replace = actions(club, "olive", file)["replace-ann"]
    assert replace.candidates == ("cy", "olive")
    replace.function("cy")
    with pytest.raises(MaproomError, match="changed hands"):
        ann.play(match.moves[0])
    assert ann.view() == match.view(None) != match.view(side)
    assert cy.follow() and cy.viewer == side and file.read().participants.deadline == clock.now + 600


def test_each_remark_is_news_once_even_in_a_full_chat(club):
    file = begin(club)
    game = file.read()
    for number in range(CHAT_KEPT):
        game = game.add_chat("bo", str(number))
    file.write(game)
    session = SharedSession(club.games.file(file.path), "ann")
    news = GameNews(user_of(club, "ann"), session)
    file.update(lambda game: game.add_chat("bo", "again").add_chat("bo", "again"))
    assert not session.follow()
    assert [item.text for item in news.fresh(0) + news.fresh(0)] == ["bo: again", "bo: again"]


def test_a_server_that_was_down_gives_the_time_back(club, clock):
    live, by_turns = begin(club), begin(club, control=BY_TURNS)
    outage.mark_alive(club, clock.now + 100)
    clock.now += 5 * HOUR
    outage.give_back_time(club, clock.now)
    assert live.read().participants.deadline == clock.now + RECONNECT_SECONDS + 500
    assert by_turns.read().participants.deadline == clock.now + BY_TURNS.seconds - 100
