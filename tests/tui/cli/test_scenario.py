import json
import re

import pytest
from msgspec.structs import replace

from maproom.core.analysis.playthrough import Playthrough
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.red_thunder.rules import arrows
from maproom.core.registry import game_for
from maproom.core.tournament import players
from maproom.core.tournament.book import Settings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.tui.cli.engine import Engine
from support.conformance import conform
from support.driver import running
from support.events import entrants, planned, played_round
from support.games import ROOT, TO_TURN_2, one_of_each_game, played, random_game
from support.ssh import Server

GUIDE = (ROOT / "docs/scenarios.md").read_text("utf-8")
*_, RIVER = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
QUICK_TO_PLAY = ("blitzkrieg-france", "red-thunder", "no-retreat-dunkirk")


@pytest.fixture
def write(home):
    def write(text, name="mine"):
        path = home / "scenarios" / f"{name}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.mark.parametrize("scenario_id", loader.builtin_ids())
def test_a_built_in_scenario_has_no_warnings(maproom, scenario_id, monkeypatch):
    if scenario_id not in QUICK_TO_PLAY:  # the conformance suite plays the rest
        monkeypatch.setattr(Playthrough, "run", lambda self: None)
        monkeypatch.setattr(Playthrough, "warnings", lambda self: ())
    code, out, _ = maproom("scenario", "check", ROOT / f"scenarios/data/{scenario_id}.toml", "--ascii")
    assert code == 0 and out.endswith(": no faults\n") and out.isascii() and "\x1b" not in out


@pytest.mark.parametrize("aid", sorted(path.stem for path in ROOT.glob("scenarios/data/aids/*.toml")))
def test_an_exported_aid_passes_the_check(maproom, write, aid):
    code, out, _ = maproom("scenario", "check", write(loader.to_toml(loader.load_aid(aid))))
    assert code == 0 and out.endswith(": no faults\n")


def test_the_guides_corrections_change_a_value_and_a_border(maproom, write, france):
    text = maproom("scenario", "export", "blitzkrieg-france")[1]
    for diff in re.findall(r"```diff\n(.*?)```", GUIDE, re.DOTALL):
        old, new = ("\n".join(line[1:] for line in diff.splitlines() if line[0] != other) for other in "+-")
        text = text.replace(old, new)
    mine, shipped = loader.load_file(write(text)), france.scenario.map.borders()
    assert next(troop.cv for troop in mine.troops if troop.id == "BEF") == 2
    changed = {area: set(shipped[area]) ^ set(now) for area, now in mine.map.borders().items() if now != shipped[area]}
    assert changed == {"B3": {"F2"}, "F2": {"B3"}}


def test_the_guides_new_map_is_drawn_and_plays(maproom, write):
    out = maproom("scenario", "check", write(RIVER))[1]
    assert "+EAST" in out and "PORT  The Port: CITY NB\n" in out and out.endswith("River Line: no faults\n")
    assert conform(game_for(loader.load_file(write(RIVER))), 1, lambda state, viewer: state).result


def test_the_map_is_drawn_in_spite_of_faults_elsewhere(maproom, write):
    code, out, err = maproom("scenario", "check", write(RIVER.replace("[[stances]]", "[[x]]").replace("= 4,", "= 0,")))
    assert (code, err.count("\n"), out.count("fault: ")) == (1, 1, 3) and "│" in out and "must wait" in out


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("HILL .", "HILL NB", "area NB is in 2 pieces, at row 1 column 5 and row 4 column 8"),
        ("NB", "NORTHERN-BRIDGEHEAD", "too small for its label"),
        ("vp = 8", "vp = 80", "no side can reach this band; write 12 or less"),
    ],
)
def test_what_only_looks_wrong_is_a_warning(maproom, write, old, new, warning):
    code, out, _ = maproom("scenario", "check", write(RIVER.replace(old, new)))
    assert code == 0 and warning in out and out.endswith("no faults, 1 warning\n")


def test_a_players_own_scenario_goes_by_its_id_or_path(maproom, write):
    path = write(RIVER)
    assert json.loads(maproom("scenario", "list", "--json")[1])[-1]["id"] == "river-line"
    assert "River Line." in maproom("--plain", lines=["new", "river", "1", "1", "1", "1"])[1]
    for name in ("river-line", str(path)):
        assert maproom("play", name)[1].startswith("River Line.") and "River Line" in maproom("rules", name)[1]
        assert maproom("simulate", name, "--games", 1)[0] == 0
        assert Engine().answer(json.dumps({"op": "new", "scenario": name}).encode())["ok"]


def test_the_menus_offer_a_players_own_scenario(library, write, france):
    write(RIVER)
    write(loader.to_toml(replace(france.scenario, id="without-miniatures", miniatures=None)), "a-copy")
    with running(library) as player:
        player.press("n", "left")
        player.sees("Four games for two bridges.")
        player.press("left")
        player.sees("Blitzkrieg France (without-miniatures)")
        player.press("escape", "o", "down", "left")
        player.sees("River Line")


def test_a_club_server_offers_its_owners_scenario(home, write):
    write(RIVER)
    with Server(home, members=["ann"]) as server:
        ann = server.connect("ann")
        ann.send("n\x1b[D")
        ann.wait_for("River Line")


def test_a_broken_file_or_a_taken_id_is_skipped_and_named(maproom, write):
    write("id = ", "broken")
    write(RIVER.replace("river-line", "red-thunder"), "clash")
    code, out, err = maproom("scenario", "list")
    assert code == 0 and "Red Thunder" in out and "River" not in out
    assert "broken.toml: it is not valid TOML" in err and "clash.toml: its id, red-thunder, is taken" in err
    assert "is taken by a built-in" in maproom("play", "clash")[2]


@pytest.mark.parametrize("scenario_id", one_of_each_game())
def test_an_exported_position_is_where_its_games_start(maproom, write, tmp_path, scenario_id):
    scenario = loader.load_builtin(scenario_id)
    options = {option.id: option.values[1 if option.choices else 0] for option in scenario.options}
    options.pop("low-luck", None)  # it can't be played with typed dice
    game = game_for(scenario, options)
    *matches, _ = random_game(game, 3, "typed")
    file = SaveFile(tmp_path / "game.json")
    for match in matches[:: len(matches) // 6]:
        file.write(match, overwrite=True)
        mine = game_for(loader.load_file(write(maproom("scenario", "export", file.path)[1])))
        begun = Match.begin(mine, seed=1, dice="typed")
        assert (begun.state, mine.options) == (match.state, game.options)
    file.write(begun.play(begun.moves[0]), overwrite=True)
    assert SaveFile(file.path).read().origin.state == match.state
    assert loader.load_file(write(maproom("scenario", "export", file.path, "--opening")[1])).position is None


def test_a_tournament_starts_from_a_position(maproom, write, library):
    library.save_as(played(TO_TURN_2), "two")
    scenario = loader.load_file(write(maproom("scenario", "export", "two")[1]))
    event = players.enrol(Tournament.begin(scenario, Settings(name="Mid-war"), seed=1), entrants(4, 4))
    assert TournamentFile(library.start_tournament(played_round(planned(event))).path).read().match.state.turn == 3


def test_a_position_is_checked(maproom, write, library):
    library.save_as(played(TO_TURN_2), "two")
    text = maproom("scenario", "export", "two")[1].replace('XIX = "F4"', 'XIX = "F44"').replace("\nspent", "\nspend")
    out = maproom("scenario", "check", write(text))[1]
    assert "position: there is no area F44" in out and "position.spend: there is no key 'spend'; did you mean" in out


def test_what_a_position_does_not_fit_is_refused(maproom, write, library):
    library.save_as(Match.begin(game_for(loader.load_builtin("red-thunder")), seed=1), "one")
    scenario = loader.load_file(write(maproom("scenario", "export", "one")[1]))
    with pytest.raises(MaproomError, match="needs other options"):
        Match.begin(game_for(scenario, {"boards": 2}), seed=1)
    assert "can't begin a club campaign" in maproom("organise", scenario.id)[2]


@pytest.mark.parametrize("side", ["pact", "nato"])
def test_each_side_of_the_guides_new_map_can_attack_from_the_start(write, side):
    game = game_for(loader.load_file(write(RIVER)))
    assert arrows.legal_arrows(game.index, game.opening(), side)


def test_the_check_warns_of_a_side_whose_only_area_is_surrounded(maproom, write):
    code, out, _ = maproom("scenario", "check", write(RIVER.replace('["EAST", "HILL"]', '["EAST"]')))
    assert code == 0 and "warning: line 11, pact_areas: pact can't move" in out


def test_a_side_without_a_power_plays_to_the_end_with_a_warning(maproom, write):
    text = 'include = ["cataclysm"]\nid = "mine"\npowers = [{ id = "SU", side = "fascism" }]\nturns = 1\n'
    code, out, _ = maproom("scenario", "check", write(text))
    assert code == 0 and "warning: line 3, powers: communism has no power" in out
    assert "never had a move to choose" in out


@pytest.mark.parametrize(
    ("broken", "doing"),
    [
        ("display.narration.verdict", "while showing who won"),
        ("rules.sequence._choose_stance", "while the computer (scout) chose a move"),
        ("rules.sequence._report_result", "a trial event failed"),
        ("ai.levels.shared_model", "while the computer (colonel) chose a move"),
    ],
)
def test_a_failure_in_play_is_a_fault_that_says_where(maproom, write, monkeypatch, broken, doing):
    def fail(*arguments):
        raise KeyError("lost")

    monkeypatch.setattr(f"maproom.core.games.red_thunder.{broken}", fail)
    code, out, _ = maproom("scenario", "check", write(RIVER))
    assert code == 1 and "fault: line 2, game: " in out and doing in out and "KeyError: 'lost'" in out


def test_a_game_that_does_not_end_is_a_fault(maproom, write, monkeypatch):
    monkeypatch.setattr("maproom.core.analysis.playthrough.MOVE_LIMIT", 5)
    code, out, _ = maproom("scenario", "check", write(RIVER))
    assert code == 1 and "no sign of ending within the limit of 5 moves" in " ".join(out.split())


def test_an_area_with_no_neighbour_is_a_warning(maproom, write):
    text = RIVER.replace(" EAST EAST\n", " ~    EAST\n").replace("HILL HILL\n", "HILL ~\n")
    code, out, _ = maproom("scenario", "check", write(text))
    assert code == 0 and "area EAST has no neighbour" in out


def test_a_troop_may_have_several_opening_marches(maproom, write, france):
    troop = france.scenario.opening.marches[0].troop
    areas = ["F1", "F2", "F2", "B3", "B4"]
    marches = ", ".join(f'{{ troop = "{troop}", area = "{area}" }}' for area in areas)
    path = write(f'include = ["blitzkrieg-france"]\nid = "mine"\nopening.marches = [{marches}]\n')
    assert maproom("scenario", "check", path)[0] == 0
    game = game_for(loader.load_file(path))
    model = FastModel(game.index)
    in_range = model.march_range(model.positions([game.start()]), model.troop_number[troop])
    assert all(in_range[model.areas.number[area]] for area in areas)


def test_neutral_nations_may_share_a_land(write):
    text = 'include = ["no-retreat-france-1939"]\nid = "mine"\nnations = [{ id = "dutch", lands = "BN" }]\n'
    index = game_for(loader.load_file(write(text))).index
    assert units.lands_of(index, ["belgian", "dutch"]) == index.board.lands("BLN")
