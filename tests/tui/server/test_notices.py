import logging
import time

import pytest

from maproom.core.club.clock import DAY, HOUR, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import challenges, players
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member
from maproom.saves.club.notices import subscriptions
from maproom.saves.club.notices.services import Service
from maproom.saves.club.presence import Presence
from maproom.tui.cli import main
from maproom.tui.server.background.notice_sender import NoticeSender
from maproom.tui.server.session.game_actions import actions_for
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.membership import Membership
from maproom.tui.server.session.notice_settings import NoticeSettings
from maproom.tui.terminal import terminal_capabilities
from support.driver import club_app, driving
from support.events import club_night
from support.games import TO_TURN_2, played
from support.notice_services import PASSWORD, MailService, WebService

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:apprise")

# It is Ann's move.
GAME = SharedGame(played(TO_TURN_2), Participants(host="ann", players={"german": "ann", "allied": "bo"}))
NAME = GAME.match.game.scenario.name
WAIT = 65


class Club(ClubFolder):
    """Ann and Bo have notices sent to topics of their own names."""

    def __init__(self, web):
        super().__init__()
        self.prepare()
        self.web = web
        self.sender = NoticeSender(self)
        self.notice_services.add(Service("ntfy", web.url))
        self.address.record_listening("club.example", 2222)
        for name in ("ann", "bo"):
            self.members.add_key(name, f"key of {name}")
            NoticeSettings(self, name).turn_on("ntfy", name)

    def sent_after(self, seconds):
        """Returns the lines about games that each topic gets, that long from now."""
        self.web.received.clear()
        while self.sender.send_due(int(time.time()) + seconds):
            self.sender.wait_for_an_answer()
        lines = {message["topic"]: message["message"].partition("\n\n")[0] for message in self.web.received}
        assert len(lines) == len(self.web.received)
        return {topic: text.replace(f"{NAME}, against ", "") for topic, text in lines.items()}


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with WebService() as web:
        yield Club(web)


def pass_the_move(game):
    match = game.match
    while match.to_move == game.match.to_move:
        match = match.play(match.moves[0])
    return game.with_match(match)


def test_a_members_games_share_one_message_after_a_wait_and_it_is_not_repeated(club):
    file = club.games.begin(GAME)
    invitation = Participants(host="bo", players={"german": "bo"}, invited={"allied": "ann"}, rematch_of=file.path.stem)
    club.games.begin(SharedGame(GAME.match, invitation))
    file.update(lambda game: game.add_chat("bo", "my plan is Sedan"))
    assert club.sent_after(5) == {}

    club.sender = NoticeSender(ClubFolder())  # as after a restart
    assert club.sent_after(WAIT)["ann"] == "bo: your move; there is a new remark.\nbo: you are invited to a rematch."
    (message,) = (message for message in club.web.received if message["topic"] == "ann")
    assert "ssh -p 2222 ann@club.example" in message["message"] and "Sedan" not in str(message)

    file.update(lambda game: game.add_chat("bo", "or not"))
    club.games.index.enter(file.path)
    assert club.sent_after(DAY) == {}


def test_a_member_who_leaves_without_moving_is_told_but_not_of_what_they_were_there_for(club):
    lost_game = club.games.begin(GAME)
    club.games.begin(GAME)
    with Presence(club.online, "ann"):
        lost_game.update(lambda game: game.resign("ann"))
        assert club.sent_after(HOUR) == {"bo": "ann: you won by resignation."}
    assert club.sent_after(HOUR + 5) == {}
    assert club.sent_after(HOUR + WAIT) == {"ann": "bo: your move."}


def test_a_notice_is_dropped_when_it_is_no_longer_true(club):
    club.games.begin(GAME).update(pass_the_move)
    invited = club.games.begin(GAME.with_participants(players={"german": "ann"}, invited={"allied": "bo"}))
    club.games.leave(invited.path, "ann")
    assert club.sent_after(WAIT) == {"bo": "ann: your move."}


def test_both_players_hear_of_the_clock_and_the_opponent_of_a_draw(club):
    file = club.games.begin(GAME.with_participants(clock=Clock(TimeControl("days", 3 * DAY))))
    assert club.sent_after(WAIT) == {"ann": "bo: your move (3 days left)."}
    ann = ClubUser(club, "ann", terminal_capabilities(ascii_only=False))
    actions = actions_for(ann, club.games.index.entry(file.path.stem), int(time.time()))
    next(action for action in actions if "draw" in action.label).function()
    assert club.sent_after(2 * DAY) == {"bo": "ann: a draw is offered."}
    assert club.sent_after(3 * DAY - 10 * HOUR - 5 * WAIT) == {"ann": "bo: your time is nearly out (10 hours left)."}
    assert club.sent_after(3 * DAY + 1) == {"bo": "ann: your opponent's time is out."}


def test_a_player_who_is_replaced_hears_only_that(club):
    file = club.games.begin(GAME)
    file.update(lambda game: game.replace_player("german", "time", None))
    file.update(lambda game: game.add_chat("bo", "now for the marshal"))
    assert club.sent_after(WAIT) == {
        "ann": f"{NAME}, with bo and the computer: your seat has been given to another player."
    }


def test_a_host_hears_that_an_invitation_is_declined_unless_the_seat_is_soon_taken(club):
    invitation = GAME.with_participants(players={"allied": "bo"}, invited={"german": "ann"})
    club.games.begin(invitation).update(lambda game: game.decline("ann"))
    refilled = club.games.begin(invitation)
    refilled.update(lambda game: game.decline("ann"))
    refilled.update(lambda game: game.join("cy", "german"))
    assert club.sent_after(WAIT) == {"bo": f"{NAME}: your invitation is declined."}
    assert club.sent_after(DAY) == {}


def test_a_player_hears_that_their_opponent_is_removed_unless_the_seat_is_soon_filled(club):
    club.games.begin(GAME)
    refilled = club.games.begin(GAME)
    Membership(club, None).remove("ann")
    refilled.update(lambda game: game.replace_player("german", "removed", "cy"))
    assert club.sent_after(WAIT) == {"bo": "ann: your opponent has been removed from the club."}
    assert club.sent_after(DAY) == {}


def test_one_who_plays_alone_is_told_only_of_a_move_that_came_while_they_were_away(club):
    match = GAME.match.reseated({"german": "human", "allied": "cadet"}, GAME.match.dice)
    alone = SharedGame(match, Participants(host="ann", players={"german": "ann"}))
    with Presence(club.online, "ann"):
        file = club.games.begin(alone)
    assert club.sent_after(WAIT) == {}
    file.update(pass_the_move)
    file.update(pass_the_move)
    assert club.sent_after(WAIT) == {"ann": "the computer: your move."}


def test_entering_old_games_again_sends_nothing_of_those_that_had_ended(club):
    club.games.begin(GAME).update(lambda game: game.resign("ann"))
    assert len(club.sent_after(WAIT)) == 2
    club.database.run("DELETE FROM games")
    club.games.index.scan()
    assert club.sent_after(DAY) == {}


def test_nothing_goes_to_one_who_has_opted_out_or_been_removed(club):
    club.games.begin(GAME).update(lambda game: game.resign("ann"))
    NoticeSettings(club, "ann").turn_off()
    club.members.amend("bo", lambda member: Member())
    assert club.sent_after(WAIT) == {}
    assert club.notices.subscriptions.all() == []


def test_a_failure_is_shown_and_retried_ever_later_and_its_url_is_not_logged(club, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("maproom.tui.server"), "propagate", True)
    club.games.begin(GAME)
    club.web.status = 401
    club.sent_after(100)
    club.sent_after(200)
    assert "The last one failed" in NoticeSettings(club, "ann").status(int(time.time()))
    assert "for ann didn't go through ntfy: it answered with error 401" in caplog.text
    assert PASSWORD not in caplog.text and club.web.place not in caplog.text
    club.web.status = 200
    assert club.sent_after(300) == {}
    assert club.sent_after(330) == {"ann": "bo: your move."}


def test_mail_reaches_its_one_recipient_while_another_service_hangs(club):
    with MailService() as mail:
        club.notice_services.add(Service("mail", mail.url))
        NoticeSettings(club, "bo").turn_on("mail", " bo+club@example.org ")
        club.games.begin(GAME).update(lambda game: game.resign("ann"))
        club.web.may_answer.clear()
        club.sender.send_due(int(time.time()) + WAIT)
        club.sender.wait_for_an_answer()
        assert [letter["recipients"] for letter in mail.received] == [["<bo+club@example.org>"]]
        assert not club.web.received
        club.web.may_answer.set()
        club.sent_after(WAIT)


def test_a_channel_gets_a_mention(club):
    club.notice_services.add(Service("channel", f"json://{club.web.place}/hook"))
    NoticeSettings(club, "ann").turn_on("channel", "@ann.k")
    club.games.begin(GAME)
    club.sender.send_due(int(time.time()) + WAIT)
    club.sender.wait_for_an_answer()
    assert club.web.received[0]["message"].startswith(f"@ann.k {NAME}")


def test_what_one_member_can_have_sent_in_a_day_is_limited(club, monkeypatch):
    monkeypatch.setattr(subscriptions, "MESSAGES_A_DAY", 1)
    settings = NoticeSettings(club, "ann")
    now = int(time.time())
    for number in range(subscriptions.TESTS_A_DAY):
        settings.send_test(now)
        settings.turn_off()
        settings.turn_on("ntfy", f"stranger{number}")
    with pytest.raises(MaproomError, match="which is the limit"):
        settings.send_test(now)
    for expected in (1, 0):
        club.games.begin(GAME)
        assert len(club.sent_after(WAIT)) == expected
    assert len(club.sent_after(DAY + 2 * WAIT)) == 1


@pytest.mark.parametrize(
    "url, good",
    [
        ("mailto://127.0.0.1?to={email}", "a@example.org"),
        ("ntfy://127.0.0.1/club-{topic}", "ann"),
        ("json://127.0.0.1/{number}", "+447700900123"),
        ("discord://1/2", "123456789012345678"),
        ("json://127.0.0.1/", "ann"),
    ],
)
def test_an_address_can_hold_nothing_but_itself(url, good):
    service = Service("it", url)
    service.url_for(good)
    endings = [f"{mark}{good}" for mark in ",;/?&#%: \n@>="]
    for bad in ("", "..", "@everyone", "json://127.0.0.1", "é" + good, good * 40, *(good + end for end in endings)):
        with pytest.raises(MaproomError, match="and nothing else"):
            service.url_for(bad)


@pytest.mark.parametrize(
    "url",
    [
        "ntfy://{topic}",
        "json://x.{topic}/a",
        "json://127.0.0.1/{topic}/a",
        "mailto://127.0.0.1?smtp={topic}",
        "json://127.0.0.1/{name}",
        "json://127.0.0.1/{topic}?to={email}",
        "json://127.0.0.1 json://127.0.0.1",
        "nonsense://127.0.0.1",
    ],
)
def test_a_url_is_refused_unless_it_is_usable_and_its_place_is_a_recipients(url, capsys):
    assert main(["club", "notices", "add", "it", url]) == 1
    assert "URL" in capsys.readouterr().err and not ClubFolder().notice_services.path.exists()


def test_the_owner_adds_tests_lists_and_removes_a_service_and_no_password_is_shown_or_left(club, capsys):
    for job in (["add", "push", club.web.url], ["test", "push", "owner"], ["list"]):
        assert main(["club", "notices", *job]) == 0
    assert club.web.received[0]["topic"] == "owner"
    assert club.notice_services.path.stat().st_mode & 0o077 == 0
    for name in ("push", "ntfy"):
        assert main(["club", "notices", "remove", name]) == 0
    output = capsys.readouterr().out
    assert "ntfy: ntfy, by topic, for 2 members" in output and PASSWORD not in output
    assert not any(PASSWORD in path.read_text() for path in club.folder.glob("*notices*"))
    assert "No notice can reach you" in NoticeSettings(club, "ann").status(0)


def test_a_member_turns_notices_on_tests_them_and_turns_them_off(club, home):
    NoticeSettings(club, "ann").turn_off()
    club.notice_services.add(Service("ntfy", club.web.url, note="Use push.example."))
    with driving(club_app(home), size=(44, 24)) as player:
        player.press("m", "n", "o")
        assert "push.example" in player.text
        player.press("a", "/", "enter")
        assert "Give one topic" in player.text
        player.press("backspace", "enter", "t")
        assert "A test is waiting" in player.text
        assert list(club.sent_after(0)) == ["a"]
        player.press("o")
        assert "Notices are off" in player.text


def test_a_member_whom_an_event_awaits_is_told_once_for_each_step(club):
    event = club_night(runs_itself=True)
    event = players.link_login(players.link_login(event, 1, "ann", None), 5, "bo", None)
    file = club.library.start_tournament(challenges.make(event, 1, 5))
    assert club.sent_after(0) == {}
    assert club.sent_after(WAIT) == {"bo": "Club night: your game with Player 01 waits for you."}
    assert club.sent_after(2 * WAIT) == {}
    file.enter(lambda now: challenges.accept(now, now.book.challenges[0]))
    assert club.sent_after(2 * WAIT) == {}
    assert list(club.sent_after(4 * WAIT)) == ["ann"]
