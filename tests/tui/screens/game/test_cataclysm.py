import pytest

from maproom.core.computer import choose_move
from maproom.core.display.standing_orders import with_orders_given
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match, Origin
from maproom.tui.session.new_match import new_companion, new_match
from support.driver import running
from support.great_powers import World


def seated(library, world, **orders):
    seats = {"democracy": "cadet", "communism": "cadet"}
    match = Match.begin(world.game, seed=1, seats=seats, origin=Origin(world.now, ("done",)))
    return running(library, with_orders_given(match, "fascism", orders))


def test_an_operation_shows_its_odds_and_k_the_power_cards(library):
    with seated(library, World("BER GE-army").run("actions", "GE", 2)) as player:
        player.press("enter")
        player.sees("Land attack", "Takes it", "Militia")
        player.press("k")
        player.sees("►Civ", "Stresa Front: Germany and Italy")


def test_enter_passes_an_interrupt_and_an_order_stops_the_question(library):
    world = World(cup=("crisis",) * 4).card("GE", reserve="GE-flag").run("between-draws")
    with seated(library, world) as player:
        player.sees("Play Germany's flag", "enter pass", "y always")
        player.press("y")
        assert [ply.move for ply in player.match.plies if ply.mover == "fascism"].count("interrupt") == 0
        assert player.match.state.turn == 2


def test_two_people_can_share_the_keyboard_against_the_computer(library):
    with running(library) as player:
        player.press("n", "right", "right", "right", "down", "left")
        player.sees("The Democracies and Communists")
        player.press("enter")
        assert player.match.seats == {"fascism": "colonel", "democracy": "human", "communism": "human"}


def test_the_companion_applies_provocations_and_triggers_and_gives_odds(library):
    with running(library, new_companion()) as player:
        player.press("enter", "enter", "enter")
        player.sees("Germany goes to", "Rearmament", "That provokes France")
        for move in ("turn", "escalate GE"):
            player.press("s")
            player.type(f":{move}")
            player.press("enter")
        assert "status-quo" not in player.match.state.markers
        player.press("s", "m", "down", *["enter"] * 6)
        player.sees("The attacker wins 40%", "A tie, 1 each")


def test_the_companion_is_saved_and_runs_in_line_mode(maproom, library):
    code, out, _ = maproom("companion", "--plain", lines=["special italy abyssinia", "ally US UK", "hand"])
    assert code == 0 and "Italy takes Abyssinia" in out and "can't ally before Lend Lease" in out
    assert "abyssinian-cube" in library.open(library.to_continue().path)[0].state.markers


def test_the_companion_tells_an_invasion_from_adverse_ground_and_whose_a_modifier_is(maproom):
    def odds(words):
        return maproom("companion", "--plain", lines=[f"odds battle land neither {words}"])[1]

    assert "wins 42%" in odds("attacker invasion units +0 +0") and "wins 23%" in odds("attacker adverse units +0 +0")
    assert "28%" in odds("neither open units +0 -2") and "28%" not in odds("neither open units +2 +0")


def test_the_computer_never_plays_the_companion(maproom, library):
    path = library.start(new_companion()).path
    assert "only keeps records" in maproom("simulate", path)[2]
    assert "no opponent 'cadet': choose human" in maproom("play", path, "--opponent", "cadet")[2]
    assert {*new_match(new_companion().game.scenario).seats.values()} == {"human"}
    assert "no advice" in maproom("report", path)[2]
    for level in (None, "scout", "cadet"):
        with pytest.raises(MaproomError, match="only keeps records"):
            choose_move(new_companion(), level)


def test_a_companion_reviewed_from_the_list_of_games_is_not_analysed(library):
    library.start(new_companion().play("refit IT"))
    with running(library) as player:
        player.press("l", "v", "a")
        player.sees("no advice")


def test_the_companion_records_a_refit():
    assert "IT-refit" not in new_companion().play("refit IT").state.markers


def test_the_companion_has_no_advice_and_goes_on_with_its_last_table(maproom, library):
    with running(library, new_companion()) as player:
        player.press("enter", "enter", "enter", "s", "h")
        player.sees("no advice")
        player.press("e", "v", "c", "q")
    assert "GE Germany: Fascist, Rearmament" in maproom("companion", "--plain", lines=["map"])[1].replace(
        "Fascism", "Fascist"
    )
    assert "GE Germany: Fascism, Civilian" in maproom("companion", "--plain", "--new", lines=["map"])[1]


def test_a_place_lists_its_targets_by_mission_and_a_defender_is_told_of_the_attack(library):
    world = World("BEN GE-army GE-air GE-fleet, PAR FR-air").war("GE", "FR")
    with seated(library, world.run("actions", "GE", 2)) as player:
        player.sees("Can attack:", "Can invade:", "Can strike:")
    world = World("LOR FR-tank, RUH GE-army, BAV GE-air", without="rhineland").war("GE", "FR")
    with seated(library, world.run("actions", "FR"), support="ask") as player:
        player.sees("France: land attack,")
        player.sees("support the defence of Ruhr", "Enemy takes it")
