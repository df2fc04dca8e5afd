import json
import subprocess
import sys

import pytest

from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.cli.program import COMMANDS
from support.events import tournament
from support.games import ROOT, TO_TURN_2, played, worked_games


def latest(library):
    return SaveFile(next(library.games()).path).read()


def test_line_mode_plays_a_whole_game(maproom):
    moves = [step["played"] for step in worked_games()[0]["steps"]]
    code, out, _ = maproom("play", "--plain", "--opponent", "human", "--dice", "typed", lines=moves)
    assert code == 0 and "German tactical victory." in out and "Score: 370, 300" in out
    assert "An imagined outcome: Germany has won ground" in out
    assert "Germans attack: die 1, XXVI +3, total 4." in out and "\x1b" not in out


@pytest.mark.parametrize("side", ["german", "allies"])
def test_line_mode_plays_the_computer_to_the_end(maproom, library, side):
    maproom("play", "--plain", "--side", side, "--seed", 2)
    out = ""
    while not (match := latest(library)).result:
        _, out, _ = maproom("--plain", lines=["continue", match.moves[0]])
    assert "Areas held" in out and len(list(library.games())) == 1


def test_line_mode_says_what_kind_of_word_a_move_needs(maproom):
    out = maproom("companion", "--plain", lines=["battle air", "moves battle", "moves posture", "moves recover"])[1]
    assert "add neither, as the SIDE-WITH-AIR-SUPERIORITY of 'battle COMBAT SIDE-WITH" in out
    assert "add land, naval or air, as the COMBAT of" in out
    assert "posture POWER POSTURE" in out and "No move begins 'recover' now" in out


def test_line_mode_shows_all_that_the_screen_does(maproom, library):
    library.save_as(played(TO_TURN_2, allied="cadet"), "turn two")
    commands = ["odds xix arras", "look paris", "map", "troops", "status", "hint", "rules vic", "help", "xix f7"]
    _, out, _ = maproom("play", "turn two", "--plain", lines=[*commands, "xix f3", "log", "undo", "save x", "quit"])
    phrases = [
        "attack XIX F2 (42%), F3 (72%), F5 (58%) or F11 (72%)",
        "German win 26/36: 72%",
        "Borders F7 F8 F10",
        "F5 Strasbourg: Allied, 30 VP, 3A, Maginot Line breached.",
        "BEF, British Expeditionary Force: Allied infantry, value 1, in F2.",
        "Turn 2 of 5, Planning. Germans 230, Allies 340.",
        "Hint: attack ",
        "(interpreted) A lead of exactly 50 wins.",
        "Planning: arrows",
        "The Manstein Plan bars F7",
        "XIX attacks F3 Arras from F4.",
        "Undone: attack XIX F3.",
        "Saved as x.",
    ]
    assert [phrase for phrase in phrases if phrase not in out] == []


def test_line_mode_has_a_home(maproom, library):
    maproom("--plain", lines=["9", "new", "blitz", "allies", "random", "real", "off"])
    assert (latest(library).seats, latest(library).dice) == ({"german": "random", "allied": "human"}, "typed")
    _, out, _ = maproom("--plain", lines=["load", "4"])
    assert latest(library).record[-1] == "roll 4" and "Allied v random" in out


def test_flags_with_a_save_change_who_plays_it(maproom, tmp_path):
    file = SaveFile(tmp_path / "game.json")
    file.write(played([]))
    maproom("play", file.path, "--plain", "--side", "allied", "--dice", "seeded")
    assert file.read().seats == {"german": "marshal", "allied": "human"} and file.read().to_move == "allied"


def test_a_scenario_is_listed_exported_checked_and_played(maproom, tmp_path):
    assert "blitzkrieg-france" in [row["id"] for row in json.loads(maproom("scenario", "list", "--json")[1])]
    path = tmp_path / "mine.toml"
    path.write_text(maproom("scenario", "export", "blitzkrieg-france")[1].replace("Blitzkrieg France", "Mine"), "utf-8")
    assert maproom("scenario", "check", path)[1].endswith("\nMine: no faults\n")
    assert maproom("play", path, "--plain")[1].startswith("Mine.")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["conquer"], "invalid choice"),
        (["play", "waterloo"], "no scenario, save or file called 'waterloo'"),
        (["play", "lost.json"], "no such file"),
        (["play", ROOT / "LICENSE"], "not a Maproom save"),
        (["play", ROOT / "pyproject.toml"], "not a Maproom scenario"),
        (["play", "--side", "swiss"], "choose german or allied"),
        (["play", "--opponent", "genius"], "or human"),
        (["play", "--seed", "x"], "invalid int"),
        (["play", ROOT / "LICENSE", "--seed", "1"], "for a new game"),
    ],
)
def test_a_failure_is_one_line_and_starts_no_game(maproom, library, args, cause):
    code, out, err = maproom(*args)
    assert code != 0 and out == "" and err.count("\n") == 1 and cause in err and not list(library.games())


# The other setups of No Retreat! differ from these by a few lines.
PAGES = ["no-retreat-dunkirk", "no-retreat-france", "no-retreat-poland"]


@pytest.mark.parametrize("scenario", [*(each for each in loader.builtin_ids() if "no-retreat" not in each), *PAGES])
def test_the_rules_page_is_the_apps_own(maproom, scenario):
    assert maproom("rules", scenario)[1] == (ROOT / f"docs/rules/{scenario}.md").read_text("utf-8")


def test_roster_shows_the_reading_of_a_sheet_for_either_campaign(maproom, tmp_path):
    (sheet := tmp_path / "s.csv").write_text("Player;Faction;Club\nZoë;Axis;Ghent\nBo;;\n")
    players = [{"name": "Zoë", "side": "german", "club": "Ghent"}, {"name": "Bo", "side": None, "club": None}]
    players = [player | {"nation": None, "list": None} for player in players]
    assert json.loads(maproom("roster", sheet, "--json")[1]) == {"players": players}
    sheet.write_text("name,side\nAl,Soviet\nBo,NATO\n")
    assert maproom("roster", sheet)[1] == "Al\tpact\t\nBo\tnato\t\n2 players, for Red Thunder\n"
    code, _, error = maproom("roster", sheet, "--scenario", "blitzkrieg-france")
    assert code == 1 and "row 2" in error


def test_print_writes_the_latest_event(maproom, library, tmp_path):
    assert "there is no event yet" in maproom("print")[2]
    library.start_tournament(tournament())
    assert str(tmp_path / "out" / "map.svg") in maproom("print", "--to", tmp_path / "out")[1].splitlines()


def test_print_lists_the_private_links_only_to_a_script_that_asks(maproom, library, tmp_path):
    library.start_tournament(tournament())
    listed = maproom("print")[1]
    assert "orders-german.html" in listed and "player-slips" not in listed
    assert "player-slips" in maproom("print", "--private-to", tmp_path / "secret")[1]


@pytest.mark.parametrize(("scenario", "move"), [("blitz", "commit XV"), ("red thunder", "attack THU FUL")])
def test_piped_answers_to_the_first_releases_questions_start_a_game(maproom, library, scenario, move):
    last_answer = "off" if scenario == "blitz" else "1"
    maproom("--plain", lines=["new", scenario, "1", "human", "real", last_answer, move])
    assert move in latest(library).record


def test_an_option_is_set_by_name(maproom, library):
    maproom("play", "red-thunder", "--option", "boards=2")
    assert len(latest(library).state.pins) == 30
    assert "write boards= and then 1, 2" in maproom("play", "red-thunder", "--option", "boards=9")[2]


def test_flags_are_written_in_full_and_mean_the_same_with_every_command(maproom):
    assert maproom("scenario", "list", "--js")[0] == 2
    assert maproom("--version", "play")[1].startswith("maproom ")
    assert maproom("rules", "--ascii")[1].isascii() and not maproom("rules")[1].isascii()
    assert maproom("simulate", "blitzkrieg-france", "--games", 1, "--option", "handicap=true")[0] == 0


@pytest.mark.parametrize("game", ["blitzkrieg-france", "turn two", "mine"])
def test_starting_one_game_loads_no_other(library, game):
    library.save_as(played(TO_TURN_2), "turn two")
    own = library.home / "scenarios" / "mine.toml"
    own.parent.mkdir()
    own.write_text(loader.to_toml(loader.load_builtin(loader.DEFAULT)).replace(loader.DEFAULT, "mine", 1))
    code = "import sys; from maproom.tui.cli import main; assert main() == 0; print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-c", code, "play", game], input="", capture_output=True, text=True, check=True
    )
    assert {name.split(".")[3] for name in run.stderr.split() if name.startswith("maproom.core.games.")} == {
        "blitzkrieg"
    }


def test_the_list_of_commands_imports_none_of_them():
    code = "import atexit, sys; from maproom.tui.cli import main; atexit.register(lambda: print(*sys.modules)); main()"
    run = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True)
    unwanted = {"msgspec", "rich", "textual", *(f"maproom.tui.cli.{name}" for name in COMMANDS)}
    assert "maproom.tui.cli.program" in run.stdout and unwanted.isdisjoint(run.stdout.split())
