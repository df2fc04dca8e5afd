from random import Random

import pytest
from msgspec.structs import replace
from textual import events

from maproom.core.engine.user_text import folded
from maproom.core.tournament import closing, controls, orders, players, results, seating
from maproom.core.tournament.book import Claim, Outcome
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage import disk
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser.clock import now
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.wall import Wall
from maproom.tui.render.asciify import asciify
from support.driver import organising, running
from support.events import club_night, entrants, planned, played_round, started, tournament, won
from support.monkey import CONSOLE_KEYS, pester

PAIRED = seating.pair_round(tournament())


@pytest.fixture
def console(library):
    with organising(library, PAIRED) as player:
        yield player


def test_an_event_is_made_from_home_and_found_there_again(library):
    with running(library) as player:
        player.press("o")
        player.type("Club [b]night")
        player.press("down", "right", "down", "2", "enter")
        player.sees("Club [b]night", "Pin [1]/30", "No players yet")
        player.press("q", "h", "o")
        player.sees("Red Thunder, Surprise Attack, 0 players", "New event")
        player.press("enter")
        player.sees("No players yet")


def test_a_bad_setting_is_explained_and_the_form_is_kept(library):
    with running(library) as player:
        player.press("o", "x", *["down"] * 4, *["backspace"] * 4, "enter")
        player.sees("The size of a game must be a number from 1 to 9999.")
        player.press("7", "5", "enter")
        assert TournamentFile(next(library.tournaments()).path).read().book.settings.points == 75


def test_a_result_is_a_number_and_three_keys_and_the_tally_follows(console):
    console.sees("15 results to come.")
    console.press("7", "enter", "g", "2")
    assert console.event().live_tables[6].outcome.losses == {"german": 2}
    console.sees("German 7-2", "1-0-0", "14 results to come.")


def test_a_second_enter_records_nothing(console):
    console.press("enter", "enter", "enter", "escape")
    assert console.event().book.tables == PAIRED.book.tables


def test_a_table_is_found_by_part_of_a_name(console):
    console.type("/yer 29")
    assert sum("Player" in line for line in console.lines[2:]) == 1
    console.press("enter", "d", "0", "5")
    console.sees("drew with", "Draw 3-1")


def test_a_correction_is_shown_first_and_enter_keeps_the_old_result(library):
    event = played_round(tournament(entrants(1, 1)), lambda table: "german")
    with organising(library, event) as console:
        console.press("1", "enter", "a", "0")
        console.sees("Was: Player 01 beat Player 02", "F4 Sedan: 1-0-0 taken becomes 0-1-0 held.", "rewind the map")
        console.press("enter")
        assert console.event().book.tables == event.book.tables
        console.press("enter", "a", "0", "r")
        assert "F4" not in console.event().match.state.german_areas
        console.sees("q back")


def test_a_pasted_list_is_previewed_and_a_second_paste_adds_only_the_new(library):
    with organising(library, tournament([])) as console:
        console.post(events.Paste("Ann Lee\tAxis\n[b]Ace[/x]\tFrench\n"))
        console.sees("Preview: 2 players", "[b]Ace[/x]")
        console.press("enter")
        console.post(events.Paste("ann lee\n田中 太郎\n"))
        console.sees("already in", "add 1 player")
        console.press("enter")
        assert [(p.name, p.side) for p in console.event().book.players] == [
            ("Ann Lee", "german"),
            ("[b]Ace[/x]", "allied"),
            ("田中 太郎", None),
        ]


def test_a_drop_is_undone_by_the_same_key_and_blocks_its_table(console):
    console.press("tab", "d")
    console.sees("Player 01 drops out.", "has a player who dropped")
    console.press("d")
    assert console.event().book.players == PAIRED.book.players


def test_a_player_is_renamed_and_changes_side(console):
    console.press("tab", "enter", "enter", "x", "down", "a", "enter")
    assert (console.event().players[1].name, console.event().players[1].side) == ("Player 01x", "allied")


def test_shares_are_adjusted_before_pairing(library):
    with organising(library, tournament()) as console:
        console.press("n", "right")
        console.sees("1 table too many.")
        console.press("enter")
        console.sees("players for 15 more tables, not 16")
        console.press("down", "left", "enter")
        assert [t.fixture.area for t in console.event().live_tables[:7]] == ["B2"] * 4 + ["B3"] * 2 + ["F4"]


def test_players_are_swapped_and_a_pinned_table_outlasts_pairing_again(console):
    console.press("e", "g")
    console.type("player 09")
    console.press("enter", "e", "i", "s", "a", "enter")
    first, *rest = console.event().live_tables
    assert first.seats["german"] == 9 and first.pinned and len(rest) == 14


def test_a_briefing_takes_the_players_choices(console):
    console.press("1", "5", "b")
    console.sees("table 15: briefing", "The Allied player may choose")
    console.press("enter", "d", "enter")
    console.sees("No Retreat", "50 points. Fourth Army adds 3")


def test_a_round_with_results_to_come_is_not_closed_by_enter(console):
    console.press("n", "enter")
    assert console.event().open_round


def test_real_dice_are_asked_for_each_area_with_no_game(library):
    event = seating.pair_round(tournament(entrants(4, 4), dice="typed"))
    for table in event.live_tables:
        event = won(event, table, "german")
    with organising(library, event) as console:
        console.sees("n closes the round and rolls 1 area")
        console.press("n", "enter", "9", "6")
        console.sees("F12 Colmar", "Allies, defending")
        console.press("2")
        assert console.event().book.rounds[0].rolls == {"F12": (6, 2)}


def test_two_consoles_share_an_event(library, console):
    TournamentFile(console.path).enter(lambda event: won(event, event.live_tables[0], "allied"), by="bo")
    console.wait(lambda: "14 results to come" in console.text)
    console.press("2", "enter")
    TournamentFile(console.path).enter(lambda event: won(event, event.live_tables[1], "allied"))
    console.press("g", "0")
    console.sees("has just been changed elsewhere")
    console.press("left")
    console.sees("bo: Round 1, table 1")


def test_a_dialog_left_open_does_not_act_on_the_next_round(console):
    console.press("s", "u")
    TournamentFile(console.path).enter(lambda event: seating.pair_round(planned(closing.close(event, abandon=True))))
    console.press("y")
    console.sees("The round has just moved on elsewhere")
    assert console.event().open_round.number == 2


def test_a_file_name_that_is_no_path_is_explained(console):
    console.type("i~list.csv")
    console.press("enter")
    console.sees("there is no such file")


def test_an_entry_that_cannot_be_saved_is_refused_and_can_be_made_again(console, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "write", full)
        console.press("enter", "g", "0")
        console.sees("can't be saved: no space left on device", "15 results to come")
    console.press("enter", "g", "0")
    console.sees("14 results to come")


def test_the_map_under_a_round_can_be_looked_at_but_not_moved(console):
    console.press("m")
    console.sees("Paris", "the map moves on when the tables have their results")
    console.press("u")
    console.sees("unpair it first")
    console.press("q")
    console.sees("15 results to come")


def test_the_map_closes_by_itself_once_its_moves_are_made_and_its_reports_skipped(library):
    with organising(library, closing.close(PAIRED, abandon=True)) as console:
        console.press("n")
        console.sees("q back")
        while console.event().stage == "map":
            console.press("s", "h", "enter")
        if "enter go on" in console.text:
            console.press("s")
        console.sees("Standings", "Round 2 is not paired")


def test_a_larger_terminal_shows_the_map_beside_the_tables(library):
    with organising(library, PAIRED, size=(120, 40)) as console:
        console.sees("Paris", "Player 01", "W-L-D")


def test_the_sheets_are_written_beside_the_event(console):
    console.press("p")
    assert "Player 01" in (TournamentFile(console.path).print_folder / "pairings-by-name.html").read_text()
    console.sees("Secret sheets are in a second folder, ending in -private.")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_the_wall_follows_the_event_and_keeps_the_plans_secret(library, size):
    file = library.start_tournament(orders.write_plan(tournament([*entrants(), Entrant("Aaron")]), "german", "Sickle"))
    with running(
        library, size=size, opening=lambda app: app.push_screen(Wall(OpenTournament(app, TournamentFile(file.path))))
    ) as wall:
        wall.sees("Paris", "Round 1")
        wall.press("space")
        file.enter(lambda event: controls.set_clock(seating.pair_round(event), now(), running=False))
        wall.wait(lambda: "clock paused" in wall.text)
        before, seen = file.path.read_bytes(), ""
        for key in ("right", "n", "right", "enter"):
            wall.press(key)
            seen += wall.text
    assert "pairings by name" in seen and "Aaron" in seen and "Player 30" in seen and "Sickle" not in seen
    assert file.path.read_bytes() == before


def test_the_wall_says_that_it_is_out_of_date_until_its_file_is_restored(library):
    file = library.start_tournament(PAIRED)
    file.write(PAIRED)
    with running(library, opening=lambda app: app.push_screen(Wall(OpenTournament(app, file)))) as wall:
        wall.sees("Round 1")
        file.path.write_bytes(file.path.read_bytes()[:60])
        wall.wait(lambda: "Out of date. The event's file won't open: it is cut short" in wall.text)
        wall.sees("Round 1")
        TournamentFile(file.path).restore_backup()
        wall.wait(lambda: "Out of date" not in wall.text)


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_and_resizes_break_nothing(library, seed):
    random = Random(seed)
    event = started(club_night()) if seed % 2 else seating.pair_round(tournament(entrants(3, 2)))
    with organising(library, event) as console:
        pester(console, random, 60, CONSOLE_KEYS)
        assert len(console.event().book.audit) >= len(event.book.audit)


def test_a_late_arrival_who_is_left_over_is_named(library):
    with organising(library, players.enrol(PAIRED, [Entrant("Łukasz", "german")])) as console:
        console.press("s", "s")
        console.sees("Only Łukasz is free")


def test_stroked_letters_sort_and_read_as_their_plain_ones():
    assert sorted(["Zoë", "Łukasz", "Mia", "Øystein"], key=folded) == ["Łukasz", "Mia", "Øystein", "Zoë"]
    assert asciify("Łukasz Đorđe") == "Lukasz Dorde"


def test_a_result_that_was_sent_in_is_not_overruled_by_one_key(library):
    event = started(club_night())
    (table,) = event.live_tables
    event = event.with_tables(replace(table, claim=Claim(outcome=Outcome(winner="pact"), by="bob")))
    with organising(library, event) as console:
        console.press("1", "enter", "n")
        console.sees("Not what was sent in")
        assert console.event().book.tables[0].outcome is None
        console.press("o")
        assert console.event().book.tables[0].outcome.winner == "nato"


def test_the_organiser_sees_both_sides_of_a_dispute_and_may_confirm_either(library):
    event = started(club_night())
    (table,) = event.live_tables
    for login, side in (("bob", "pact"), ("dave", "nato")):
        event = players.link_login(event, table.seats[side], login, None)
        event = results.send_in_result(event, table, Outcome(winner=side), login)
    with organising(library, event) as console:
        console.sees("1 result disputed: pin 1.")
        console.press("1", "enter", "c")
        console.sees("Player 01 sent in: Player 01 beat Player 08.", "Player 08 sent in: Player 08 beat Player 01.")
        console.press("f")
        assert console.event().book.tables[0].outcome.winner == "pact"


def test_a_players_row_opens_their_history_and_enter_again_edits_their_army(console):
    console.press("right", "enter")
    console.sees("Player 01", "Army: not given", "To come")
    console.press("enter", "down", "down", "down", "b", "r", "down", "x", "enter")
    player = console.event().players[1]
    assert (player.nation, player.army_list) == ("British", "x")


def test_two_players_agree_their_points(console):
    console.press("e", "z", "6", "0", "enter")
    console.sees("at 60 pts")
    console.press("b")
    console.sees("The players have agreed on 60 points.")
