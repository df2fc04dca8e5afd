from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.core.tournament import players
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from maproom.scenarios import loader
from support.events import entrants, planned, played_round


def test_a_scenario_with_only_its_turns_changed_plays_solo_and_as_an_event(tmp_path):
    path = tmp_path / "short.toml"
    path.write_text('include = ["blitzkrieg-france"]\nid = "short"\nturns = 3\n')
    scenario = loader.load_file(path)
    assert not list(scenario.warnings())

    match = Match.begin(game_for(scenario), seed=1)
    while match.to_move:
        match = match.play(choose_move(match, "marshal" if match.to_move == "allied" else "cadet"))
    assert match.state.turn == 3

    tournament = planned(players.enrol(Tournament.begin(scenario, Settings(name="Short"), seed=1), entrants(2, 2)))
    while tournament.stage != "over":
        tournament = played_round(tournament)
    assert tournament.match.state.turn == 3
