from maproom.core.tournament import seating
from support.driver import organising
from support.events import entrants, played_round, tournament


def test_a_correction_can_overrule_the_map_and_leave_the_live_games(library):
    event = seating.pair_round(played_round(tournament(entrants(5, 5)), lambda table: "allied"))
    sedan = next(table for table in event.tables_of(1) if table.fixture.area == "F4")
    with organising(library, event) as console:
        console.press(*["down"] * (len(event.live_tables) + sedan.number - 1), "enter", "g", "0", "o", "space", "n")
        console.sees("out of German-held F4")
        for troop in event.scene.counters:
            if (troop.space, troop.side) == ("F4", "allied"):
                place = [counter.id for counter in event.scene.counters].index(troop.id)
                console.press(*["tab"] * (place + 1), "r")
        console.press("n", "enter")
        console.sees("Give a reason")
        console.type("Mistyped")
        console.sees("Score: German 90 to 170")
        console.press("enter")
        console.sees("The map is overruled", ", corrected")
        assert "F4" in console.event().match.state.german_areas
        assert console.event().live_tables == event.live_tables


def test_a_forfeit_points_and_an_early_end(library):
    with organising(library, seating.pair_round(tournament(entrants(2, 2)))) as console:
        console.press("v", "f", "enter", "s")
        console.sees("Our own rule")
        console.press("x", "enter", "v", "a", "enter", "3", "down", "y", "enter", "v", "e")
        console.sees("1 unfinished game")
        console.press("z", "enter", "n")
        console.sees("The campaign is over", "+3 y")
        console.press("v", "r", "z", "enter")
        assert [bool(table.outcome) for table in console.event().live_tables] == [True, False]
