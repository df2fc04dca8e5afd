"""What users have stored must open, whole, in every later release. Never regenerate these files.

Events and the club's files are opened in test_tournament_file.py and test_club.py.
"""

import json

import pytest

from maproom.core.engine.match import Match
from maproom.core.registry import GAMES, game_for, presenter_for
from maproom.core.tournament import claims
from maproom.saves.storage.format import is_altered
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import SettingsFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.scenarios.checker import check_text
from maproom.scenarios.parts import merge_includes
from support.games import DATA

SAVES = {path: json.loads(path.read_text()) for path in sorted(DATA.glob("save-format-*.json"))}
INCLUDABLE = [
    "aids/companion",
    "aids/first-game",
    "blitzkrieg-france",
    "cataclysm",
    "cataclysm/map",
    "no-retreat-comintern",
    "no-retreat-dunkirk",
    "no-retreat-france",
    "no-retreat-france-1939",
    "no-retreat-france-historical",
    "no-retreat-poland",
    "no-retreat-poland-historical",
    "no-retreat-warsaw",
    "no-retreat/allies-1940",
    "no-retreat/dunkirk-start",
    "no-retreat/france",
    "no-retreat/france-1939-start",
    "no-retreat/france-map",
    "no-retreat/germans-1939",
    "no-retreat/germans-1940",
    "no-retreat/poland",
    "no-retreat/poland-map",
    "no-retreat/poles",
    "no-retreat/rules",
    "no-retreat/short",
    "no-retreat/soviets",
    "no-retreat/warsaw-start",
    "red-storm",
    "red-thunder",
]


def test_there_is_a_save_of_every_game():
    assert {save["scenario"]["game"] for save in SAVES.values()} == set(GAMES)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_save_opens_whole_and_plays_on(path):
    match, stored = SaveFile(path).read(), SAVES[path]
    assert (list(match.record), match.seats, match.seed) == (stored["moves"], stored["seats"], stored["seed"])
    assert presenter_for(match.game).scene(match.view(None)).spaces
    assert match.play(match.moves[0]).length > match.length


def test_a_released_save_whose_neutrals_share_a_land_replays_from_its_first_move():
    match = SaveFile(DATA / "save-format-1-shared-lands.json").read()
    assert "move XV 1407" in match.record  # into the shared land, which the corrected rule closes
    assert len(match.plies) == match.length


def test_a_save_keeps_its_checksum_and_its_answered_move():
    path = DATA / "save-format-1-answered.json"
    text = path.read_text()
    assert not is_altered(text) and is_altered(text.replace("commit BEF", "commit 1A"))
    assert SaveFile(path).read().undo_refusal("allied") == "undo stops at another player's move"


def test_a_save_keeps_its_standing_orders_and_the_moves_that_are_undone_together():
    path = DATA / "save-format-1-orders.json"
    match, stored = SaveFile(path).read(), SAVES[path]
    assert match.orders_of("german").given == stored["orders"]["german"]["given"] != {}
    by_order = [number for number, ply in enumerate(match.plies, 1) if ply.by_order]
    assert by_order == sorted(number for numbers in stored["by_order"].values() for number in numbers) != []
    assert match.undo().length == stored["joined"][-1] - 2


def test_an_event_keeps_its_pinned_bye_and_its_agreed_result():
    event = TournamentFile(DATA / "event-format-1-pinned-and-agreed.json").read()
    assert [player.name for player in event.waiting_players] == ["Player 02"] and not event.players_to_pair
    senders = [event.players[sent.player] for sent in claims.sent_in(event, event.live_tables[0])]
    assert [sender.login for sender in senders] == ["ann", "bo"]


def test_a_scenario_starts_from_its_position():
    game = game_for(loader.load_file(DATA / "scenario-position.toml"))
    assert Match.begin(game, seed=1).state == SaveFile(DATA / "save-format-1-red-thunder.json").read().state


def test_a_scenario_builds_on_a_shipped_one():
    troops = {troop.id: troop.cv for troop in loader.load_file(DATA / "scenario-include.toml").troops}
    assert (troops["BEF"], troops["XIX"]) == (2, 3)


def dunkirk_with_6th_army_in(place):
    return check_text(f'include = ["no-retreat-dunkirk"]\nid = "mine"\nunits = [{{ id = "6a", start = "{place}" }}]')


def test_a_scenario_that_fits_only_the_released_forces_is_played_with_them_and_says_so():
    draft = dunkirk_with_6th_army_in("0812")  # empty then, and French now
    assert not draft.faults and "Hoe2" not in [unit.id for unit in draft.scenario.units]
    (warning,) = draft.describe_faults(draft.warnings)
    assert "earlier Maproom's forces" in warning and "can't share 0812" in warning


def test_a_scenario_that_fits_only_the_released_victory_is_played_with_it():
    draft = check_text('include = ["red-storm"]\nid = "mine"\nvictory = { pact = 9 }')
    assert not draft.faults and draft.warnings
    assert (draft.scenario.victory.pact, draft.scenario.victory.nato) == (9, 8)


def test_any_other_scenario_has_the_forces_of_today():
    sound, faulty = dunkirk_with_6th_army_in("1308"), dunkirk_with_6th_army_in("1109")
    assert not sound.faults and faulty.faults
    for draft in (sound, faulty):
        assert not draft.warnings and "Hoe2" in [unit.id for unit in draft.scenario.units]


@pytest.mark.parametrize("name", INCLUDABLE)
def test_every_name_that_a_scenario_may_include_is_still_there(name):
    assert merge_includes({"include": [name]})


def test_settings_open_whole():
    settings = SettingsFile(DATA / "settings-format-1.toml").read()
    assert (settings.theme, settings.pace, settings.keys.left, settings.keys.hint) == (
        "colour-blind",
        "brisk",
        "h",
        "H",
    )


@pytest.mark.parametrize(("scenario", "names"), json.loads((DATA / "step-names.json").read_text()).items())
def test_every_step_that_a_save_may_hold_keeps_its_name(scenario, names):
    procedure = game_for(loader.load_builtin(scenario)).procedure
    assert set(names.split()) <= {*procedure.routines, *procedure.decisions}
