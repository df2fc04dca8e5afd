from maproom.core.match import Match, Origin
from maproom.tui.starting import new_companion
from support.driver import running
from support.great_powers import World


def seated(library, world):
    seats = {"democracy": "cadet", "communism": "cadet"}
    return running(library, Match.begin(world.game, seed=1, seats=seats, origin=Origin(world.now, ("done",))))


def test_an_operation_shows_its_odds_and_k_the_power_cards(library):
    with seated(library, World("BER GE-army").run("actions", "GE", 2)) as player:
        player.press("enter")
        player.sees("Land attack", "Takes it", "Militia")
        player.press("k")
        player.sees("►Civ", "Stresa Front: Germany and Italy")


def test_enter_passes_an_interrupt_and_a_wait_stops_the_question(library):
    world = World(cup=("crisis",) * 4).card("GE", reserve="GE-flag").run("between-draws")
    with seated(library, world) as player:
        player.sees("interrupt with a flag", "enter pass", "Wait: next turn")
        player.press("up", "enter")
        assert "wait turn" in player.match.record and "interrupt" not in player.match.record
        assert player.match.state.turn == 2


def test_two_people_can_share_the_keyboard_against_the_computer(library):
    with running(library) as player:
        player.press("n", "right", "right", "right", "down", "left")
        player.sees("The Democracies and Communists")
        player.press("enter")
        assert player.match.seats == {"fascism": "cadet", "democracy": "human", "communism": "human"}


def test_the_companion_applies_provocations_and_triggers_and_gives_odds(library):
    with running(library, new_companion()) as player:
        player.press("enter", "enter", "enter")
        player.sees("Germany goes to", "Rearmament", "France is provoked")
        for move in ("turn", "escalate GE"):
            player.press("s")
            player.type(f":{move}")
            player.press("enter")
        assert "status-quo" not in player.match.state.markers
        player.press("s", "m", "down", "enter", "enter", "enter", "enter")
        player.sees("The attacker wins 40%", "A tie, 1 each")


def test_the_companion_is_saved_and_runs_in_line_mode(maproom, library):
    code, out, _ = maproom("companion", "--plain", lines=["special italy abyssinia", "ally US UK", "hand"])
    assert code == 0 and "Italy takes Abyssinia" in out and "can't ally before Lend Lease" in out
    assert "abyssinian-cube" in library.open(library.to_continue().path)[0].state.markers
