import pytest

from maproom.core.club.shared_game import CHAT_KEPT, Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club import games
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.members import MembersFile
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.session import advice, thinking
from maproom.tui.session.allowance import Allowance
from support.games import DATA, TO_TURN_2, played

OPEN = SharedGame(played(TO_TURN_2), Participants(host="ann", players={"german": "ann"}))


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    return club


def test_files_of_format_1_open_whole():
    game = SharedGameFile(DATA / "shared-game-format-1.json").read()
    assert game.match.record == OPEN.match.record and game.participants.invited == {"allied": "bo"}
    assert game.participants.chat[0].text == "Your move, Zoë."
    ann = MembersFile(DATA / "members-format-1.json").read()["ann"]
    assert ann.organiser and ann.keys[0].startswith("ssh-ed25519 ")


def test_a_seat_is_only_for_its_invited_member_and_nobody_has_two():
    invited = OPEN.with_participants(invited={"allied": "bo"})
    for game, member in ((invited, "cy"), (OPEN, "ann"), (OPEN.join("bo", "allied"), "cy")):
        with pytest.raises(MaproomError, match="no longer free"):
            game.join(member, "allied")
    assert invited.decline("bo").join("cy", "allied").participants.players["allied"] == "cy"


def test_chat_is_one_line_of_text_and_only_so_much_is_kept():
    game = OPEN
    for number in range(CHAT_KEPT + 1):
        game = game.add_chat("ann", f"line\n{number}")
    assert [each.text for each in game.participants.chat[:: CHAT_KEPT - 1]] == ["line 1", f"line {CHAT_KEPT}"]
    for text, message in (("\x1b]0;title\a", "control characters"), ("x" * 201, "at most 200")):
        with pytest.raises(MaproomError, match=message):
            game.add_chat("ann", text)


def test_a_member_may_begin_only_so_many_games(club, monkeypatch):
    monkeypatch.setattr(games, "HOST_GAME_LIMIT", 2)
    first, _ = club.games.begin(OPEN), club.games.begin(OPEN)
    with pytest.raises(MaproomError, match="you have begun 2 games"):
        club.games.begin(OPEN)
    club.games.leave(first.path, "ann")
    assert club.games.begin(OPEN).path.exists()
    with pytest.raises(MaproomError, match="it has been deleted"):
        first.update(lambda game: game.join("bo", "allied"))


@pytest.mark.parametrize(("member", "cause"), [("cy", "you are not a player"), ("bo", "resign it first")])
def test_a_member_who_cannot_leave_a_game_is_told_why(club, member, cause):
    path = club.games.begin(OPEN.join("bo", "allied")).path
    with pytest.raises(MaproomError, match=cause):
        club.games.leave(path, member)
    assert SharedGameFile(path).read().participants.gone == ()


def test_a_game_can_be_begun_after_the_folder_of_games_has_gone(club):
    club.games.folder.rmdir()
    assert club.games.begin(OPEN).path.exists()


def test_nobody_moves_or_undoes_for_another(club):
    path = club.games.begin(OPEN.join("bo", "allied")).path
    ann, bo, cy = (SharedSession(SharedGameFile(path), name) for name in ("ann", "bo", "cy"))
    while ann.report:
        ann.finish_report()
    ann.play("attack XIX F3")
    for seat in (bo, cy):
        assert seat.follow()
        for action in (lambda s=seat: s.play("done"), seat.undo, lambda s=seat: s.enter(lambda g: g.resign("cy"))):
            with pytest.raises(MaproomError):
                action()
    assert SharedGameFile(path).read().match.record == ann.match.record


def test_a_member_sees_the_others_turn_on_the_map_whether_they_stayed_or_come_back(club):
    path = club.games.begin(OPEN.join("bo", "allied")).path
    ann, bo = (SharedSession(SharedGameFile(path), name) for name in ("ann", "bo"))
    ann.skip_reports()
    ann.play("attack XIX F3")
    ann.play("done")
    assert bo.follow()
    for session in (bo, SharedSession(SharedGameFile(path), "bo")):
        session.skip_reports()
        assert ("F4", "F3") in [trail.spaces for trail in session.trace().trails]


def test_the_computer_rests_when_it_has_had_its_share(club, monkeypatch):
    solo = SharedGame(played(TO_TURN_2, allied="cadet"), OPEN.participants)
    monkeypatch.setattr(thinking, "allowance", allowance := Allowance(0.5, 60))
    seat = SharedSession(club.games.begin(solo), "ann")
    assert advice.computer_move(seat.match, "cadet") in solo.match.moves
    allowance.spend(70)
    with pytest.raises(MaproomError, match=r"rests for 2\d seconds"):
        advice.hint(seat)


@pytest.mark.parametrize(("wait", "said"), [(0.2, "1 second"), (1, "1 second"), (1.2, "2 seconds")])
def test_the_computers_rest_is_told_in_whole_seconds(monkeypatch, wait, said):
    monkeypatch.setattr(thinking, "rest_after", lambda _: wait)
    with pytest.raises(MaproomError, match=f"rests for {said}$"):
        thinking.think(list)


def test_a_damaged_game_is_listed_apart_and_left_alone(club):
    good, bad = club.games.begin(OPEN), club.games.begin(OPEN)
    bad.path.write_text("{")
    club.games.index.scan()
    assert [each.path for each in club.games.index.unfinished()] == [good.path] and bad.path.read_text() == "{"
    assert club.games.index.damaged() == [(bad.path, "it is cut short", None)]
