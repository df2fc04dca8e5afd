"""Every way in to a file that won't open leads to its backup."""

import logging

import pytest

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.settings import Settings
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.screen import Console
from maproom.tui.organiser.wall import Wall
from maproom.tui.server.screens.player_screen import PlayerScreen
from maproom.tui.server.session import damaged_files
from maproom.tui.session.new_match import new_companion
from support.driver import club_app, driving, running
from support.games import DATA, played

MATCH = played([])
EVENT = TournamentFile(DATA / "event-format-1.json").read()


def cut_short(path):
    path.write_bytes(path.read_bytes()[:60])


def remove(path):
    path.unlink()


def damaged(file, damage=cut_short):
    """Gives the file a backup, and then damages it."""
    file.write(file.read())
    damage(file.path)
    return file


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    return club


@pytest.fixture
def logged(caplog, monkeypatch):
    monkeypatch.setattr(damaged_files.log, "handlers", [caplog.handler])
    caplog.set_level(logging.ERROR)
    return caplog


@pytest.mark.parametrize("damage", [cut_short, remove])
def test_each_command_gives_the_line_that_restores_the_backup(library, club, maproom, damage, monkeypatch):
    monkeypatch.setattr("maproom.tui.cli.serve.keep_log", lambda *_: None)
    library.save_as(MATCH, "mine")
    library.save_as(MATCH, "mine")
    named = library.checkpoint_path("mine")
    damage(named)
    save = damaged(library.start(MATCH), damage).path
    companion = damaged(library.start(new_companion()), damage).path
    event = damaged(library.start_tournament(EVENT), damage).path
    club.members.write({"ann": Member(through_sshd=True)})
    members = damaged(club.members, damage).path
    commands = [
        (save, "play", save),
        (save, "report", save),
        (named, "play", "mine"),
        (companion, "companion"),
        (event, "organise", event),
        (event, "wall"),
        (event, "print"),
        (event, "scenario", "export", event),
        (members, "member", "list"),
        (members, "member", "add", "bo", "--sshd"),
        (members, "serve", "--port", "0"),
    ]
    for path, *command in commands:
        code, _, error = maproom(*command)
        assert code == 1 and error.endswith(f"maproom restore {path}\n"), command


def test_restore_leaves_a_good_file_alone_and_says_when_there_is_no_backup(library, maproom):
    file = library.start(MATCH)
    assert "it opens as it is" in maproom("restore", file.path)[2]
    cut_short(file.path)
    assert "it has no backup" in maproom("restore", file.path)[2]


def test_continue_restores_the_backup_only_when_asked(library):
    file = damaged(library.start(MATCH))
    with running(library) as player:
        player.press("c", "enter")
        assert file.fault()
        player.press("c", "r")
        assert player.match.record == MATCH.record and player.app.user.is_playing(file.path)


def test_the_list_of_events_restores_the_backup(library):
    file = damaged(library.start_tournament(EVENT), remove)
    with running(library) as player:
        player.press("o", "enter", "r")
        player.sees(EVENT.book.players[0].name)
    assert file.fault() is None


def test_line_mode_restores_the_backup(library, maproom):
    file = damaged(library.start(MATCH))
    _, output, _ = maproom("--plain", lines=["continue", "back", "continue", "restore"])
    assert output.count("Restore the backup") == 2 and file.fault() is None


@pytest.mark.parametrize(("key", "pace"), [("r", "fast"), ("a", "steady")])
def test_settings_are_restored_or_begun_afresh(library, key, pace):
    library.settings.write(Settings(pace="fast"))
    damaged(library.settings, lambda path: path.write_text("pace ="))
    with running(library) as player:
        player.press(key)
        player.sees("Quick game")
        assert player.app.user.settings.pace == library.settings.read().pace == pace


def test_a_guest_is_told_no_path_but_the_log_has_the_command(club, maproom, logged, monkeypatch):
    monkeypatch.setattr(SaveError, "hides_paths", False)  # so that it is put back after the command has set it
    monkeypatch.setattr("maproom.tui.cli.guest.keep_log", lambda _: None)
    club.members.write({"ann": Member(through_sshd=True)})
    damaged(club.members, remove)
    _, _, error = maproom("guest", "bo")
    assert "the server's owner can restore" in error and "members.json" not in error
    assert f"maproom restore {club.members.path}" in logged.text


def shared_game(club, player):
    return club.games.begin(SharedGame(MATCH, Participants(host=player, players={"german": player})))


def test_the_lobby_lists_and_logs_a_damaged_game_and_its_player_restores_it(home, club, logged):
    file = damaged(shared_game(club, "ann"))
    with driving(club_app(home)) as ann:
        ann.sees("Can't be opened", "ann v (open)", "has a backup")
        assert f"maproom restore {file.path}" in logged.text
        ann.press("enter", "r")
    assert file.fault() is None


@pytest.mark.parametrize("is_organiser", [False, True])
def test_only_an_organiser_restores_an_event_or_the_game_of_others(home, club, is_organiser, monkeypatch):
    monkeypatch.setattr(SaveError, "hides_paths", True)
    club.members.write({"ann": Member(through_sshd=True, organiser=is_organiser)})
    for make_file in (lambda: club.library.start_tournament(EVENT), lambda: shared_game(club, "bo")):
        file = damaged(make_file(), remove)
        with driving(club_app(home)) as ann:
            ann.press("enter")
            ann.sees("Can't open it: there is no such file")
            ann.press("r")
        assert (file.fault() is None) == is_organiser


@pytest.mark.parametrize("screen", [Wall, Console, PlayerScreen])
def test_an_events_screen_says_so_while_its_file_is_deleted_or_damaged(library, screen):
    file = library.start_tournament(EVENT)
    with running(library, opening=lambda app: app.push_screen(screen(OpenTournament(app, file)))) as player:
        moved = file.path.rename(file.path.with_suffix(".moved"))
        player.wait(lambda: "won't open: it has been deleted" in player.text)
        moved.rename(file.path)
        player.wait(lambda: "Out of date" not in player.text)
        cut_short(file.path)
        player.wait(lambda: "won't open: it is cut short" in player.text)


@pytest.mark.parametrize("key", ["d", "r"])
def test_deleting_a_damaged_save_sets_it_aside_unless_its_backup_is_asked_for(library, key):
    file = damaged(library.start(MATCH))
    backup = file.backup_path.read_bytes()
    with running(library) as player:
        player.press("l")
        player.press(*["down"] * [entry.path for entry in library.games()].index(file.path), "x")
        player.sees("Set it aside", "Restore the backup")
        player.press(key)
    assert [entry.path for entry in library.games()] == ([file.path] if key == "r" else [])
    assert (file.fault() is None) == (key == "r")
    assert backup in [path.read_bytes() for path in file.path.parent.iterdir()]
