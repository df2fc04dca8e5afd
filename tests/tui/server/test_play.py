"""Games and events between members, over real connections."""

import pytest

from maproom.core.computer import choose_move
from maproom.core.tournament import controls, orders, players, private_links, seating
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.site_address import AddressRecord
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import played_round, tournament
from support.ssh import Server, answer_offer_of_orders, is_alive, wait_until

DOWN = "\x1b[B"
RIGHT = "\x1b[C"
ESCAPE = "\x1b"


class Players:
    """The clients at the server's latest game, by side."""

    def __init__(self, server, clients):
        self.clients = clients
        self._file = server.latest_game_file()
        self._bells_due = {side: client.bells for side, client in clients.items()}

    @property
    def game(self):
        return self._file.read()

    @property
    def are_at_the_last_marches(self):
        state = self.game.match.state
        return state.turn == 5 and state.step in ("march", "over")

    def finish(self):
        """Both read on, as last marches that can change nothing are finished for them. Any others they decline."""

        def is_finished():
            for client in self.clients.values():
                client.settle()
                if "enter go on" in client.text:
                    client.send("s")
                elif "March, or finish" in client.text:
                    client.send("d")
            return self.game.finished

        self.clients["german"].wait_until(is_finished, "the end")

    def make_move(self):
        """Whoever is to move skips their reports and types the cadet's choice."""
        match = self.game.match
        side = match.to_move
        client = self.clients[side]
        # A bell says that their screen has caught up with the other side's moves.
        client.wait_until(lambda: client.bells >= self._bells_due[side], "the bell")
        client.send(f"s:{choose_move(match, 'cadet')}\r")
        client.wait_until(lambda: self.game.match.length > match.length, "the move")
        next_side = self.game.match.to_move
        if next_side not in (side, None):
            self._bells_due[next_side] += 1


def skip_to_the_ending(client):
    """The game's last reports may still be on their way to this screen, so it keeps skipping."""

    def is_at_the_ending():
        if "Back to the map" in client.text:
            return True
        if "enter go on" in client.text:
            client.send("s")
        return False

    client.wait_until(is_at_the_ending, "the ending")


def test_two_friends_play_a_whole_game_through_a_dropped_link_and_a_killed_server(home):
    members = ["ann", "bo", "cy"]
    with Server(home, members=members) as server:
        ann, bo, cy = (server.connect_with_openssh(name) for name in members)
        ann.send(f"n{DOWN}{DOWN}b\r")
        answer_offer_of_orders(ann, "n")
        ann.wait_for("You lead the Germans")
        bo.wait_for("Invitations")
        bo.wait_until(lambda: bo.bells, "the bell")
        cy.wait_for("To watch")
        bo.send("\r")
        answer_offer_of_orders(bo, "n")
        bo.wait_for("You lead the Allies")
        cy.send("\r")  # only now, or the news that Bo has joined might cover the prompt
        cy.wait_for("it is the move of ann (German)")
        ann.wait_until(lambda: ann.bells, "the bell for Bo's joining")  # or it would be counted as one for a move
        friends = Players(server, {"german": ann, "allied": bo})
        while friends.game.match.state.turn == 1:
            friends.make_move()
        cy.wait_for("Turn 1 [2]")

        bo.send("sc[@click=app.quit]good luck[/]\r")
        bo.wait_until(lambda: friends.game.participants.chat)  # ssh sends no keys while its output lies unread
        cy.wait_for("bo: [@click=app.quit]good luck[/]")
        bo.drop()
        while friends.game.match.to_move == "german" and friends.game.match.state.step != "march":
            friends.make_move()
        record = friends.game.match.record
        descendants = server.descendants()
        server.process.kill()
        wait_until(lambda: not any(is_alive(process) for process in descendants))

    with Server(home, members=members) as server:
        assert server.latest_game_file().read().match.record == record
        ann = server.connect_with_openssh("ann")
        bo = server.connect_with_openssh("bo")
        for client in (ann, bo):
            client.send("\r")
        ann.wait_until(lambda: "On now" not in ann.text)
        bo.wait_for("Since your last move")
        friends = Players(server, {"german": ann, "allied": bo})
        while not friends.are_at_the_last_marches:
            friends.make_move()
        friends.finish()
        assert bo.bells
        for client in (ann, bo):
            skip_to_the_ending(client)
            client.send("h")
            client.wait_for("Finished")


def test_an_open_seat_is_joined_and_a_game_resigned_and_deleted(server):
    ann, bo = server.connect("ann"), server.connect("bo")
    ann.send(f"n{RIGHT}\r")
    answer_offer_of_orders(ann, "n")
    ann.send("\r")
    ann.wait_until(lambda: "look" in ann.text, "the game")  # she is told only of those who join while she is there
    bo.wait_for("Open seats")
    bo.send("\r")
    answer_offer_of_orders(bo, "y")
    bo.send("\r")
    bo.wait_for("it is the move of ann")
    ann.wait_for("bo has joined")
    ann.send("h")
    ann.wait_for("no hints or analysis")
    bo.send(":done\r")
    bo.wait_until(lambda: "It is the move of ann" in bo.prompt)
    bo.send(ESCAPE)
    bo.wait_until(lambda: "It is the move of ann" not in bo.prompt)
    ann.send("qry")
    bo.wait_for("ann (Pact) resigned, and the game goes to you")
    bo.wait_for("Game over")
    ann.wait_for("You resigned")
    ann.send("h")
    ann.wait_for("Finished")
    ann.send("xxy")
    ann.wait_for("There are no games yet")
    bo.send("hxxy")
    bo.wait_for("There are no games yet")
    assert server.latest_game_file().read().finished  # it is kept for the record


def test_a_solo_game_has_the_computer_and_hints_and_new_dice_for_each_move(server):
    ann = server.connect("ann")
    ann.send("g")
    ann.wait_for("Briefing")
    first = server.latest_game_file().read().match
    ann.send("\rh\r")
    ann.wait_until(lambda: server.latest_game_file().read().match.length > first.length)
    later = server.latest_game_file().read().match
    assert later.seed != first.seed and str(first.seed).encode() not in ann.output
    assert later.lot == first.lot


@pytest.fixture
def file(server):
    """The file of a tournament on the server, in which Ann is the German High Command."""
    roster = [
        Entrant("Ann Lee", "german"),
        Entrant("Bo Ray", "allied"),
        Entrant("Cy", "german"),
        Entrant("Di", "allied"),
    ]
    linked = players.link_by_name(tournament(roster), ["ann", "bo", "cy", "di"])
    return TournamentFile(
        server.club_folder.library.start_tournament(players.link_login(linked, 1, "ann", "german")).path
    )


def attend(server, name, expect):
    client = server.connect(name, expect="Spring Firestorm")
    client.send("\r")
    client.wait_for(expect)
    return client


def test_only_its_own_side_reads_a_battle_plan(server, file):
    ann, bo, cy = (attend(server, name, "No battle plan yet") for name in ("ann", "bo", "cy"))
    stranger = attend(server, "stranger", "not on this event's roster")
    ann.send("o\rSickle cut\t")
    cy.wait_for("Sickle cut")
    for client in (bo, stranger):
        client.send("oml\x1b[Cqqw\r")
        client.wait_for("Standings")
        assert b"Sickle" not in client.output
    assert orders.orders_of(file.read(), "allied").plan == ""


def test_a_member_gets_their_own_private_link(server, file):
    AddressRecord.of_event(file.path).renew("http://127.0.0.1:8000/")
    bo = attend(server, "bo", "l link")
    bo.send("l")
    bo.wait_for("Private link: Bo Ray")
    bo.wait_for(private_links.link_of(file.read(), 2, "http://127.0.0.1:8000/"))


def test_a_high_command_moves_only_its_own_side(server, file):
    file.enter(lambda event: played_round(event, lambda table: "allied"))
    event = file.enter(controls.undo)
    while event.match.to_move != "german":
        event = file.enter(controls.undo)
    cy, ann = attend(server, "cy", "High Command"), attend(server, "ann", "waits for your move")
    cy.send(f"m:{event.match.moves[0]}\r")
    cy.wait_for("It is the German move")
    ann.send("mh\r")
    ann.wait_until(lambda: file.read().match.length > event.match.length)
    assert file.read().book.audit[-1].by == "ann"


def test_a_commander_sends_in_a_result_and_two_organisers_work_at_once(server, file):
    olive, otto = (attend(server, name, "n pairs") for name in ("olive", "otto"))
    bo = attend(server, "bo", "round 1 is not paired yet")
    olive.send("n\r")
    bo.wait_for("The Germans attack")
    mine, other = sorted(file.read().live_tables, key=lambda table: 2 not in table.seats.values())
    bo.send("ra2")
    bo.wait_for("For the organiser to confirm: Bo Ray beat")
    assert file.read().table(mine.id).outcome is None
    for organiser in (olive, otto):
        organiser.wait_for("1 result waiting")
    olive.send(f"{mine.number}\rc")
    otto.send(f"{other.number}\rg0")
    bo.wait_for("Confirmed: Bo Ray beat")
    olive.wait_for("All results are in")
    assert {entry.by for entry in file.read().book.audit[-2:]} == {"olive", "otto"}

    olive.send("i")
    olive.wait_for("can't reach your files")
    olive.send("p")
    olive.settle()
    olive.send("q")
    olive.settle()
    olive.send("s")
    olive.wait_for("Points a side")
    assert str(server.home).encode() not in olive.output and file.print_folder.exists()


def test_only_an_organiser_begins_an_event(server, file):
    ann, olive = server.connect("ann"), server.connect("olive")
    ann.send("e")
    ann.wait_for("Only an organiser")
    olive.send("eAutumn\r")
    olive.wait_for("No players yet")
    assert len(list(server.club_folder.library.tournaments())) == 2


def test_a_former_high_command_can_no_longer_read_or_write_the_plan(server, file):
    ann = attend(server, "ann", "High Command: you")
    ann.send("o")
    ann.wait_for("priority areas")
    file.enter(lambda event: orders.write_plan(players.link_login(event, 1, None, None), "german", "Sickle"))
    ann.send("\r")
    ann.wait_for("You are not in the German High Command")
    assert b"Sickle" not in ann.output


def test_both_players_see_a_dispute_until_they_agree(server, file):
    seats = {"german": 3, "allied": 2}
    file.enter(lambda event: seating.add_table(seating.clear_unpinned_tables(seating.pair_round(event)), "F4", seats))
    bo, cy = (attend(server, name, "report the result") for name in ("bo", "cy"))
    bo.send("ra2")
    cy.wait_for("Sent in by Bo Ray.")
    cy.send("rg0")
    for client in (bo, cy):
        client.wait_for("Disputed: the organiser will decide")
        client.wait_for("Bo Ray sent in: Bo Ray beat Cy 7-2 (units lost: Allied 2).")
        client.wait_for("Cy sent in: Cy beat Bo Ray 8-1 (units lost: German 0).")
    cy.send("ra2")
    bo.wait_for("Sent in by Bo Ray and Cy.")
