import io
import os
import shutil
import subprocess
import sys
import time
from collections import deque

import pytest
from msgspec.structs import replace

from maproom.core.club import draws
from maproom.core.club.clock import Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.core.tournament import challenges, players, seating
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.members import Member
from maproom.saves.club.notices.services import Service
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.tui.server.linemode import move_news
from maproom.tui.server.linemode.keyboard import Keyboard
from maproom.tui.server.linemode.lobby import LineLobby
from maproom.tui.server.linemode.member_io import MemberIO, VisitEnded
from maproom.tui.server.session import club_menu
from maproom.tui.server.session.shared_session import SharedSession
from support import events
from support.club_games import between, user_of
from support.notice_services import WebService
from support.ssh import key_of
from support.terminal import PATIENCE


class ScriptedKeyboard:
    """Each step is a line to type, or a function that runs while nothing is typed."""

    reader = None
    echoed = ""
    columns = None

    def __init__(self, steps):
        self.last_key_at = time.monotonic()
        self._steps = deque(steps)

    def read_line(self, seconds):
        if not self._steps:
            raise EOFError
        step = self._steps.popleft()
        if callable(step):
            step()
            return None
        return step


def nothing():
    pass


def talk(club, login, *steps, idle_minutes=60):
    """Returns all that the member is told, with the goodbye last."""
    user = user_of(club, login)
    said = io.StringIO()
    member_io = MemberIO(user, ScriptedKeyboard(steps), said, idle_minutes, upkeep=nothing)
    with pytest.raises(VisitEnded) as ending:
        LineLobby(user, member_io, has_screen=False).run()
    return said.getvalue() + str(ending.value)


@pytest.fixture
def club(home):
    club = ClubFolder(home / "server")
    club.prepare()
    members = {name: Member(through_sshd=True, organiser=name == "olive") for name in ("ann", "bo", "cy", "olive")}
    club.members.update(lambda _: members)
    return club


def play_while(file, side):
    """Has the cadet make a side's moves, until another side is to move."""
    while file.read().to_move == side:
        session = SharedSession(file, file.read().participants.players[side])
        session.skip_reports()
        session.play(choose_move(session.match, "cadet"))


def planning_game(club, **participants):
    """Returns the file of a game in which ann, as the Germans, is about to plan a turn against bo."""
    game = between("ann", "bo").with_participants(**participants)
    match = game.match
    while not any(move.startswith("attack") for move in match.moves) or match.to_move != "german":
        match = match.play(choose_move(match, "cadet"))
    return club.games.begin(game.with_match(match))


def test_a_game_is_set_up_joined_resigned_rated_and_followed_by_a_rematch(club):
    talk(club, "ann", "new", "blitz", "germans", "bo", "7", "yes", "no", "say good luck")
    said = talk(club, "bo", "1", "no", "resign", "yes", "rematch", "no", "back", "ladder", "record ann", "finished")
    assert said.index("Waiting for you: 1 game.") < said.index("1. ann v (bo)")
    for text in (
        "3 days a move",
        "ann: good luck",
        "You resigned",
        "Place 1, ann",
        "Against ann, you won 0",
    ):
        assert text in said
    assert "ann won by resignation" in said
    (rematch,) = club.games.index.unfinished()
    assert rematch.summary.company.players == {"german": "bo"}


def test_moves_remarks_an_offer_and_the_move_are_announced_unasked_and_once(club, monkeypatch):
    monkeypatch.setattr(move_news, "GATHERING_SECONDS", 0)
    file = planning_game(club)
    ann = SharedSession(file, "ann")
    ann.skip_reports()
    attack = ann.match.moves[0]
    _, troop, area = attack.split()

    said = talk(
        club,
        "bo",
        "1",
        "no",
        lambda: ann.enter(lambda game: game.add_chat("ann", "here I come")),
        lambda: ann.play(attack),
        ann.undo,
        lambda: ann.play(attack),
        lambda: ann.enter(lambda game: draws.offer(game, "ann")),
        lambda: play_while(file, "german"),
        nothing,
    )
    waiting = said[said.index("Waiting: it is the move of ann") :]
    before, after = waiting.split("A move was taken back.")
    for part in (before, after):
        assert len([line for line in part.splitlines() if f"{troop} attacks {area}" in line]) == 1
    for text in ("ann: here I come", "offers a draw", "Type actions to answer.", "Your move."):
        assert waiting.count(text) == 1


def test_a_flood_of_remarks_is_cut_short(club):
    file = planning_game(club)

    def chatter():
        for number in range(10):
            file.update(lambda game, number=number: game.add_chat("ann", f"remark {number}"))

    said = talk(club, "bo", "1", "no", chatter, nothing)
    assert said.count("ann: remark") == 4
    assert "Type chat for 6 earlier remarks." in said


def test_a_low_clock_is_announced_and_a_late_opponent_can_be_claimed_against(club, monkeypatch):
    planning_game(club, clock=Clock(TimeControl("days", 86400)))
    start = time.time()

    def pass_hours(hours):
        return lambda: monkeypatch.setattr(time, "time", lambda: start + 3600 * hours)

    assert "down to 1 hour" in talk(club, "ann", "1", "no", pass_hours(23), nothing)
    said = talk(club, "bo", "1", "no", pass_hours(25), nothing, "claim", "yes")
    assert "ann is out of time" in said
    assert "ann (German) ran out of time, and the game goes to you" in said


@pytest.mark.parametrize("login", ["bo", "cy"])
def test_neither_an_opponent_nor_a_spectator_can_learn_the_movers_cards(club, login):
    match = Match.begin(game_for(loader.load_builtin("no-retreat-poland")), seed=1)
    while not any(move.startswith(("discard", "event", "play")) for move in match.moves):
        match = match.play(choose_move(match, "random"))
    (other,) = set(match.game.sides) - {match.to_move}
    club.games.begin(SharedGame(match, Participants(host="ann", players={match.to_move: "ann", other: "bo"})))
    move = next(move for move in match.moves if move.startswith(("discard", "event", "play")))
    verb, card, *_ = move.split()

    asked = ("", "moves", f"moves {verb}", f"moves {card}", f"odds {move}", move, "staff", f"always {move}", "ask x")
    said = talk(club, login, "1", "no", "clock", *asked)
    answers = said.split("> ")[-len(asked) - 1 : -1]
    assert all(answer.startswith("It is the move of ann") for answer in answers), answers


def test_there_is_no_advice_between_people_and_nothing_is_saved_by_name(club, home):
    planning_game(club)
    said = talk(club, "ann", "1", "no", "hint", "estimate", "staff", "report", "save mine", "tutor on", "help")
    assert said.count("There are no hints or analysis") == 4
    assert str(home) not in said
    assert not list(home.rglob("mine*"))
    assert [user_of(club, login).settings.tutor for login in ("ann", "bo")] == [True, False]


def test_a_number_keeps_its_game_when_another_comes_to_wait(club):
    first = club.games.begin(between("ann", "bo"))
    invitation = between("cy", "ann").with_participants(players={"german": "cy"}, invited={"allied": "ann"})
    said = talk(club, "ann", lambda: club.games.begin(invitation), nothing, "resign 1", "yes")
    assert "Invitations: 2. cy v (ann)" in said
    assert first.read().participants.resigned == "german"


def test_a_visit_ends_when_it_is_idle_or_access_is_lost(club):
    assert talk(club, "ann", nothing, "who", idle_minutes=0).endswith("for 0 minutes. Your moves are saved.")
    said = talk(club, "ann", "new", lambda: club.members.amend("ann", lambda _: Member()), "1")
    assert said.endswith("has changed your access.")
    assert "Which side?" not in said


def test_help_has_a_word_for_all_that_the_menu_offers_and_only_organisers_have_theirs(club):
    words = {line.split(":")[0].strip("> ") for line in talk(club, "olive", "help").splitlines()}
    on_the_screen_only = {"event", "lines"}
    assert {entry.id for entry in club_menu.entries_for(user_of(club, "olive"))} - on_the_screen_only <= words
    assert "'members' means nothing here" in talk(club, "ann", "members")
    talk(club, "olive", "members", "cy", "remove", "yes")
    assert not user_of(club, "cy").is_admitted


def test_notices_are_turned_on_with_a_good_address_and_off_again(club):
    with WebService() as web:
        club.notice_services.add(Service("ntfy", web.url))
        said = talk(club, "ann", "notices", "get", "not a topic!", "notices", "get", "anns-games")
    assert said.count("notices go by ntfy to") == 1
    assert club.notices.subscriptions.of("ann").address == "anns-games"
    talk(club, "ann", "notices", "turn")
    assert club.notices.subscriptions.of("ann") is None


def test_a_player_hears_of_their_table_and_sends_in_its_result(club):
    file = TournamentFile(club.folder / "events" / "spring.json")
    tournament = events.tournament(events.entrants(2, 2))
    file.write(players.link_login(tournament, tournament.book.players[0].id, "ann", None))

    def pair():
        file.enter(seating.pair_round, "olive")

    said = talk(club, "ann", "1", "standings", pair, nothing, "result", "german", "twelve", "2")
    (table,) = (table for table in file.read().live_tables if table.claim)
    assert said.index("round 1 is not paired yet") < said.index("Mission.") < said.index("Who won?")
    assert table.claim.outcome.winner == "german"


def test_a_player_challenges_fixes_a_day_and_places_their_arrow(club):
    file = TournamentFile(club.folder / "events" / "club.json")
    event = events.club_night(events.entrants(1, 1, sides=("pact", "nato")), runs_itself=True)
    file.write(players.link_login(event, 1, "ann", None))

    def accept():
        file.enter(lambda now: challenges.accept(now, now.book.challenges[0]))

    day = ("games", "fix", "2031-03-14")
    said = talk(club, "ann", "1", "challenge", "1", *day, accept, nothing, "answer", "THU attacks FUL")
    (challenge,) = file.read().book.challenges
    assert (challenge.day, challenge.moves) == ("2031-03-14", ("attack THU FUL",))
    assert said.index("yet to answer") < said.index("Your move: place the arrow") < said.index("choose a stance")


def test_ratings_are_told_though_the_ending_has_yet_to_reach_the_index(club):
    path = planning_game(club).path
    said = talk(club, "ann", "1", "no", lambda: SharedGameFile(path).update(lambda game: game.resign("bo")), nothing)
    assert "Ratings: ann" in said


def test_a_narrow_window_breaks_lines_between_words_but_never_one_to_copy(club):
    keyboard = ScriptedKeyboard([])
    keyboard.columns = 20
    said = io.StringIO()
    member_io = MemberIO(user_of(club, "ann"), keyboard, said, 60, upkeep=nothing)
    member_io.say("  XIX attacks F4 Sedan from B5.")
    member_io.say_unbroken("ssh -p 2222 join@club.example")
    assert said.getvalue() == "  XIX attacks F4\n    Sedan from B5.\nssh -p 2222 join@club.example\n"


def test_a_terminal_echoes_and_edits_with_either_backspace_and_drops_arrows():
    master, slave = os.openpty()
    shown = io.StringIO()
    with os.fdopen(slave) as reader:
        keyboard = Keyboard(reader, shown)
        with keyboard.taking_each_key():
            os.write(master, "junk\x15lé\x7fox\b\x1b[A\x1bOBg\r\n\x04".encode())
            assert keyboard.read_line(PATIENCE) == "log"
            with pytest.raises(EOFError):
                keyboard.read_line(PATIENCE)
    os.close(master)
    assert shown.getvalue() == "junk" + 4 * "\b \b" + "lé\b \box\b \bg\n"


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs an OpenSSH client")
def test_a_piped_script_plays_through_ssh_with_no_control_codes(server, tmp_path):
    key = tmp_path / "key"
    key_of("ann").write_private_key(key)
    key.chmod(0o600)
    options = ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-oIdentitiesOnly=yes", f"-i{key}"]
    command = ["ssh", "-T", "-F/dev/null", *options, f"-p{server.port}", "ann@127.0.0.1"]
    done = subprocess.run(command, input=b"who\r\nquick\nsay the last line", capture_output=True, timeout=PATIENCE)
    said = done.stdout.decode()
    assert done.returncode == 0
    assert "On now (1): ann." in said
    assert said.replace("\n", "").isprintable()
    assert server.latest_game_file().read().participants.chat[-1].text == "the last line"


def test_a_guest_with_no_terminal_gets_lines_and_a_crash_as_one_line(home):
    program = (
        "from maproom.tui.cli import main; from maproom.tui.server.linemode import records; "
        "records.club_record.ladders = lambda user: 1 / 0; main()"
    )
    command = [sys.executable, "-c", program, "guest", "dee"]
    done = subprocess.run(command, input="who\nladder\n", capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (1, "")
    assert "On now (1): dee." in done.stdout
    assert done.stdout.endswith("has the details. Your moves are saved.\n")
    assert "ZeroDivisionError" in (home / "server" / "server.log").read_text()


def test_the_setting_gives_lines_at_login_until_the_member_asks_for_the_screen(server):
    user = user_of(server.club_folder, "ann")
    user.change_settings(replace(user.settings, line_mode=True))
    client = server.connect("ann", expect="Type screen")
    client.send("screen\r")
    client.wait_for("On now")
    assert not user_of(server.club_folder, "ann").settings.line_mode
