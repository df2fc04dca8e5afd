from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.computer import choose_move
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.ai import trials
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.registry import game_for
from maproom.core.tournament import players
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from support.conformance import can_be_shown, survives_a_save_file
from support.events import entrants, load_scenario, planned, played_round

FRANCE = load_scenario("blitzkrieg-france")
ON = {"turn-zero": True}
TAKEN = ("roll 6", "roll 1")
HELD = ("roll 1", "roll 6")


def after(*moves):
    game = game_for(FRANCE, ON)
    state = game.start()
    for move in moves:
        while move not in game.moves(state):
            [commit] = game.moves(state)
            state = game.apply(state, commit)
        state = game.apply(state, move)
        assert not list(game.faults(state))
    return state


def test_three_german_wins_lead_to_the_printed_opening():
    assert after("schwerpunkt N1", *TAKEN, *TAKEN, *TAKEN) == game_for(FRANCE).start()


def test_an_area_that_holds_stays_allied_and_is_fought_for_again_if_a_troop_starts_there():
    state = after("schwerpunkt N2", *HELD, *TAKEN, *HELD)
    assert state.turn == 1 and state.german_areas == {"N2", "B5", "G1", "G2", "G3"}
    assert "B4" in state.battles and "N1" not in state.battles and not state.captured


def test_it_is_refused_with_a_deployment_or_on_another_map():
    with pytest.raises(MaproomError, match="can't be used with a deployment"):
        game_for(FRANCE, ON | {"deployment": 3})
    elsewhere = replace(FRANCE, opening=replace(FRANCE.opening, german_areas=("B4", "B5", "G1", "G2", "G3")))
    with pytest.raises(MaproomError, match=r"7Fl must .* start in one of"):
        game_for(elsewhere, ON)


def test_the_marshal_plays_it_and_it_is_shown_and_saved():
    match = Match.begin(game_for(FRANCE, ON), seed=3)
    can_be_shown(match)
    assert list(match.moves) == ["schwerpunkt N1", "schwerpunkt N2", "schwerpunkt B4"]
    match = match.play(choose_move(match, "marshal"))
    assert match.state.turn == 1
    can_be_shown(match)
    survives_a_save_file(match)


def test_an_estimate_takes_each_area_as_often_as_its_odds():
    running = trials.play_out(
        FastModel(game_for(FRANCE, ON).index), after("schwerpunkt N1"), Random(1), 200, as_planned=True
    )
    with pytest.raises(StopIteration) as end:
        while True:
            next(running)
    taken = [("The Germans take", "N1 Amsterdam") in trial.facts for trial in end.value.value]
    assert sum(taken) / len(taken) == pytest.approx(26 / 36, abs=0.1)


def test_an_event_opens_with_a_round_for_it():
    event = Tournament.begin(FRANCE, Settings(name="May"), seed=1, options=ON)
    event = played_round(planned(players.enrol(event, entrants(3, 3))), lambda table: "allied")
    assert event.round(1).turn == "0" and {table.fixture.area for table in event.tables_of(1)} == {"N1", "N2", "B4"}
    assert event.match.state.turn == 1 and "N1" not in event.match.state.german_areas
    assert played_round(event).round(2).turn == "1"
