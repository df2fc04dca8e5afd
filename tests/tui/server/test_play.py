"""Games and events between members, over real connections."""

import re

import pytest

from maproom.core.computer import suggest
from maproom.core.tournament import controls, orders, players
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import played_round, tournament
from support.ssh import Server

DOWN, RIGHT = "\x1b[B", "\x1b[C"
REFUSED = re.compile(r"There are reports to read|It is the move of")


def move(server, clients):
    """Whoever is to move skips their reports and types the cadet's choice."""
    match = server.game.match
    client = clients[match.to_move]
    for _ in range(50):
        client.send(f"s:{suggest(match, 'cadet')}\r")
        client.wait_until(lambda: server.game.match.length > match.length or REFUSED.search(client.prompt))
        if server.game.match.length > match.length:
            return
        client.send("\x1b")  # their screen had yet to catch up
        client.wait_until(lambda: not REFUSED.search(client.prompt))
    pytest.fail(client.text)


def test_two_friends_play_a_whole_game_through_a_dropped_link_and_a_killed_server(home):
    names = {"members": ["ann", "bo", "cy"]}
    with Server(home, **names) as server:
        ann, bo, cy = map(server.openssh, names["members"])
        ann.send(f"n{DOWN}{DOWN}b\r")
        bo.wait_for("Invitations")
        assert b"\a" in bo.output
        cy.wait_for("To watch")
        for client in (bo, cy):
            client.send("\r")
        bo.wait_for("You lead the Allies")
        cy.wait_for("it is the move of ann (German)")
        seats = {"german": ann, "allied": bo}
        while server.game.match.state.turn == 1:
            move(server, seats)
        cy.wait_for("Turn 1 [2]")

        bo.send("s")
        bo.settle()
        bo.send("c[@click=app.quit]good luck[/]\r")
        cy.wait_for("bo: [@click=app.quit]good luck[/]")
        bo.drop()
        while server.game.match.to_move == "german" and server.game.match.state.step != "march":
            move(server, seats)
        record = server.game.match.record
        server.process.kill()

    with Server(home, **names) as server:
        assert server.game.match.record == record
        seats = {"german": server.openssh("ann"), "allied": server.openssh("bo")}
        for client in seats.values():
            client.send("\r")
        seats["allied"].wait_for("Since your last move")
        while not server.game.finished:
            move(server, seats)
        assert b"\a" in seats["allied"].output
        for client in seats.values():
            client.wait_until(lambda c=client: "Back to the map" in c.text or c.send("s") or c.settle(0.03) < 0)
            client.send("h")
            client.wait_for("Finished")


def test_an_open_seat_is_joined_and_a_game_resigned_and_deleted(home):
    with Server(home, members=["ann", "bo"]) as server:
        ann, bo = server.connect("ann"), server.connect("bo")
        ann.send(f"n{RIGHT}\r\r")
        bo.wait_for("Open seats")
        bo.send("\r\r")
        bo.wait_for("it is the move of ann")
        ann.wait_for("bo has joined")
        ann.send("h")
        ann.wait_for("no hints or analysis")
        bo.send(":done\r")
        bo.wait_until(lambda: "It is the move of ann" in bo.prompt)
        bo.send("\x1b")
        bo.settle()
        ann.send("qry")
        bo.wait_for("ann (Pact) resigned, and the game goes to you")
        bo.wait_for("Game over")
        ann.wait_for("ann resigned")
        ann.send("xy")
        ann.wait_for("There are no games yet")
        assert len(server.house.games.postings()) == 1
        bo.send("hxy")
        bo.wait_for("There are no games yet")
        assert list(server.house.games.folder.iterdir()) == []


def test_a_solo_game_has_the_computer_and_hints_and_new_dice_for_each_move(home):
    with Server(home, members=["ann"]) as server:
        ann = server.connect("ann")
        ann.send("g")
        ann.wait_for("Briefing")
        seed = server.game.match.seed
        ann.send("\rh\r")
        ann.wait_for("Battle 1 of 5")
        assert server.game.match.seed != seed and str(seed).encode() not in ann.output


@pytest.fixture
def event_day(home):
    roster = [
        Entrant("Ann Lee", "german"),
        Entrant("Bo Ray", "allied"),
        Entrant("Cy", "german"),
        Entrant("Di", "allied"),
    ]
    event = players.link_by_name(tournament(roster), ["ann", "bo", "cy", "di"])
    with Server(home, members=["ann", "bo", "cy", "stranger"], organisers=["olive", "otto"]) as server:
        server.file = TournamentFile(
            server.house.library.start_tournament(players.link(event, 1, "ann", "german")).path
        )
        yield server


def attend(server, name, sight):
    client = server.connect(name, sight="Spring Firestorm")
    client.send("\r")
    client.wait_for(sight)
    return client


def test_only_its_own_side_reads_a_battle_plan(event_day):
    ann, bo, cy = (attend(event_day, name, "No battle plan yet") for name in ("ann", "bo", "cy"))
    stranger = attend(event_day, "stranger", "not on this event's roster")
    ann.send("o\rSickle cut\t")
    cy.wait_for("Sickle cut")
    for client in (bo, stranger):
        client.send("oml\x1b[Cqqw\r")
        client.wait_for("Standings")
        assert b"Sickle" not in client.output
    assert orders.orders_of(event_day.file.read(), "allied").plan == ""


def test_a_high_command_moves_only_its_own_side(event_day):
    event_day.file.enter(lambda event: played_round(event, lambda table: "allied"))
    event = event_day.file.enter(controls.undo)
    while event.match.to_move != "german":
        event = event_day.file.enter(controls.undo)
    cy, ann = attend(event_day, "cy", "High Command"), attend(event_day, "ann", "waits for your move")
    cy.send(f"m:{event.match.moves[0]}\r")
    cy.wait_for("It is the German move")
    ann.send("mh\r")
    ann.wait_until(lambda: event_day.file.read().match.length > event.match.length)
    assert event_day.file.read().book.audit[-1].by == "ann"


def test_a_commander_sends_in_a_result_and_two_organisers_work_at_once(event_day, home):
    olive, otto = (attend(event_day, name, "n pairs") for name in ("olive", "otto"))
    bo = attend(event_day, "bo", "you have no game just now")
    olive.send("n\r")
    bo.wait_for("The Germans attack")
    mine, other = sorted(event_day.file.read().live_tables, key=lambda table: 2 not in table.seats.values())
    bo.send("ra2")
    bo.wait_for("For the organiser to confirm: Bo Ray beat")
    assert event_day.file.read().table(mine.id).outcome is None
    for organiser in (olive, otto):
        organiser.wait_for("1 result sent in")
    olive.send(f"{mine.number}\rc")
    otto.send(f"{other.number}\rg0")
    bo.wait_for("Confirmed: Bo Ray beat")
    olive.wait_for("All results are in")
    assert {entry.by for entry in event_day.file.read().book.audit[-2:]} == {"olive", "otto"}

    olive.send("i")
    olive.wait_for("can't reach your files")
    olive.send("pqs")
    olive.wait_for("Points a side")
    assert str(home).encode() not in olive.output and event_day.file.print_folder.exists()


def test_only_an_organiser_begins_an_event(event_day):
    ann, olive = event_day.connect("ann"), event_day.connect("olive")
    ann.send("e")
    ann.wait_for("Only an organiser")
    olive.send("eAutumn\r")
    olive.wait_for("No players yet")
    assert len(list(event_day.house.library.events())) == 2


def test_a_former_high_command_can_no_longer_read_or_write_the_plan(event_day):
    ann = attend(event_day, "ann", "High Command: you")
    ann.send("o")
    ann.wait_for("priority areas")
    event_day.file.enter(lambda event: orders.write_plan(players.link(event, 1, None, None), "german", "Sickle"))
    ann.send("\r")
    ann.wait_for("You are not in the German High Command")
    assert b"Sickle" not in ann.output
