"""A Red Thunder campaign that its players run, through each front end."""

import time

import pytest

from maproom.core.tournament import challenges, players, private_links, results
from maproom.core.tournament.book import Outcome
from maproom.saves.club.folder import ClubFolder
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.server.session import lobby_rows
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.status import answer_command
from maproom.tui.web.app import event_app
from support.driver import club_app, driving
from support.events import club_night, entrants

ANN, BO = 1, 2


@pytest.fixture
def club(home):
    folder = ClubFolder()
    folder.prepare()
    return folder


@pytest.fixture
def file(club):
    event = club_night(entrants(1, 1, sides=("pact", "nato")), runs_itself=True)
    for player, login in ((ANN, "ann"), (BO, "bo")):
        event = players.link_login(event, player, login, None)
    return club.library.start_tournament(event)


def agree(file):
    file.enter(lambda event: challenges.make(event, BO, ANN))
    return file.enter(lambda event: challenges.accept(event, event.book.challenges[0]))


def test_the_lobby_and_status_tell_only_the_player_who_is_awaited(club, file):
    agree(file)
    now = int(time.time())
    assert answer_command(club, "ann", "status", now) == "Your move: Club night, with Player 02: place the arrow."
    assert answer_command(club, "bo", "status", now) == "No game is waiting for you."
    for login, is_awaited in (("ann", True), ("bo", False)):
        (row,) = lobby_rows.rows_for(ClubUser(club, login, DisplayOptions()), now)
        assert row.awaits_member == is_awaited


def test_a_member_places_their_arrow_by_keys(home, file):
    agree(file)
    with driving(club_app(home)) as ann:
        ann.press("enter", "enter", *":attack THU FUL", "enter")
    (move,) = file.read().book.challenges[0].moves
    assert move == "attack THU FUL"


def test_two_links_take_a_game_from_challenge_to_capture(file):
    event = file.read_with_links()
    links = {player: private_links.link_of(event, player) for player in (ANN, BO)}
    client = event_app(file.path).test_client()

    def challenge_key():
        (challenge,) = file.read().book.challenges
        return f"{challenge.id}-{challenge.logged}"

    def send(player, key, word):
        return client.post(f"{links[player]}/games/{key}", data={"word": word}).status_code

    assert send(ANN, "challenge", BO) == 303
    assert send(ANN, challenge_key(), "accept") == 409
    assert send(BO, challenge_key(), "accept") == 303
    assert "THU attacks FUL" in client.get(f"{links[ANN]}/games/{challenge_key()}").text
    assert client.post(f"{links[BO]}/games/{challenge_key()}/day", data={"day": "2031-03-14"}).status_code == 303
    assert send(ANN, challenge_key(), "attack THU FUL") == 303
    stances = client.get(f"{links[BO]}/games/{challenge_key()}").text
    assert "Pin 1: Player 01 v Player 02." in stances
    assert "rolled from: Free for All, Dust Up" in stances
    assert 'aria-current="page">My table' in stances
    assert send(BO, challenge_key(), "stance static") == 303
    assert "stance: Static defence." in client.get(links[ANN]).text
    assert "on 14 Mar" in client.get("/pairings").text

    (table,) = file.read().live_tables
    for player in links:
        file.enter(lambda now, player=player: results.send_in_result(now, table, Outcome(winner="pact"), player))
    assert "Your move: choose an extra area" in client.get(links[ANN]).text
    assert send(ANN, f"{table.id}-{file.read().table(table.id).reported}", "take FRA") == 303
    assert {"FUL", "FRA"} <= file.read().match.state.pact_areas
