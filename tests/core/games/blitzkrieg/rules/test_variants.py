"""The options grade and deployment: what they change, and where they are refused."""

from hashlib import sha256
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.computer import choose_move
from maproom.core.display.scene import Rule
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.registry import campaign_for, definition_for, game_for, presenter_for
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.organiser.opening import new_tournament
from support import driver, games

FRANCE = loader.load_builtin("blitzkrieg-france")
DEPLOYMENTS = range(1, 1000)


def france(**options):
    return game_for(FRANCE, options)


@pytest.fixture(scope="module")
def openings():
    """Each deployment's front, and where its troops start. The top grade has the most troops to find room for."""
    states = [france(deployment=number, grade=10).opening() for number in DEPLOYMENTS]
    return [(tuple(sorted(state.german_areas)), tuple(sorted(state.at.items()))) for state in states]


@pytest.fixture
def own_scenario(tmp_path):
    def write(text):
        path = tmp_path / "mine.toml"
        path.write_text(f'include = ["blitzkrieg-france"]\nid = "mine"\n{text}')
        return path

    return write


def test_with_no_option_the_scenario_is_played_as_written():
    assert france(grade=0, deployment=0).index.scenario is FRANCE


def test_each_grade_changes_the_game_and_says_how():
    played = [france(grade=grade).index.scenario for grade in range(11)]
    assert all(lower != higher for lower, higher in pairwise(played))
    lines = {FRANCE.explain("grade", grade) for grade in range(11)}
    assert len(lines) == 11 and all(lines)


def test_the_deployments_are_distinct(openings):
    assert len(set(openings)) == len(DEPLOYMENTS)


def test_the_deployments_never_change(openings):
    """Players share them by number, and in game codes."""
    assert sha256(repr(openings).encode()).hexdigest()[:16] == "619ce9aa50f4ac7b"


@pytest.mark.parametrize("grade", range(11))
def test_a_deployment_opens_with_turn_1_to_plan_and_plays_to_its_end(grade):
    game = france(grade=grade, deployment=Random(grade).choice(DEPLOYMENTS))
    first, *later = games.random_game(game, grade)
    assert (first.state.turn, first.state.step, first.to_move) == (1, "arrows", "german")
    assert not any(game.index.intruders(first.state, side) for side in game.sides)
    assert not [fault for match in later for fault in game.faults(match.state)]


@pytest.mark.parametrize("level", ["cadet", "colonel"])
def test_the_computer_attacks_on_a_planned_turn_1(level):
    match = Match.begin(france(grade=5, deployment=7), seed=1)
    while match.state.step == "arrows":
        match = match.play(choose_move(match, level))
    assert sum(ply.move.startswith("attack") for ply in match.plies) >= 3


def test_a_troop_that_a_grade_moves_has_no_forced_march():
    assert FRANCE.opening.marches and not france(grade=10).index.scenario.opening.marches


def test_the_handicap_is_refused_with_a_grade_but_not_with_a_deployment():
    with pytest.raises(MaproomError, match="turn the handicap off, or use grade 0"):
        france(handicap=True, grade=1)
    assert france(handicap=True, deployment=1).index.troops["BEF"].cv == 3


@pytest.mark.parametrize(("option", "value"), [("grade", 1), ("deployment", 1), ("low-luck", True)])
def test_an_event_refuses_them(option, value):
    with pytest.raises(MaproomError, match=f"the option {option} is for games with dice"):
        campaign_for(FRANCE, {option: value})
    assert campaign_for(FRANCE, {"handicap": True, option: type(value)()})


def test_the_form_for_an_event_does_not_offer_them(library):
    with driver.running(library, opening=new_tournament) as organiser:
        organiser.sees("Handicap")
        assert not any(name in organiser.text for name in ("Grade", "Deployment", "Low luck"))


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ('troops = [{ id = "BA", name = "B", nation = "french", kind = "tank", cv = 1, points = 1, start = "F9" }]',
         {"grade": 10}, "troop BA is listed 2 times"),
        ('opening = { german_areas = ["G1", "G2", "G3"] }', {"deployment": 999}, "which the enemy holds"),
        ("grades = []", {"grade": 10}, "it has no grade 10"),
        ('deployments = { grid = "1/1" }', {"deployment": 999}, "it has no deployment 999"),
        ('grades = [{ name = "A", history = "", cv = { 8A = 3 } }]', {"grade": 1}, "there is no troop 8A"),
    ],
)  # fmt: skip
def test_what_does_not_fit_a_players_scenario_is_refused_only_when_chosen(own_scenario, change, options, cause):
    scenario = loader.load_file(own_scenario(change))
    assert game_for(scenario).opening()
    with pytest.raises(MaproomError, match=f"doesn't fit Blitzkrieg France: .*{cause}"):
        game_for(scenario, options)


def test_the_check_passes_a_scenario_that_they_do_not_fit(own_scenario, maproom):
    code, out, _ = maproom("scenario", "check", own_scenario('grades = []\ndeployments = { grid = "" }'))
    assert code == 0 and out.endswith("no faults\n")


def test_a_save_and_its_exported_position_need_no_other_file(library, maproom, tmp_path):
    match = Match.begin(france(grade=7, deployment=42), seed=1)
    match = match.play(match.moves[0])
    library.save_as(match, "varied")
    [saved] = (library.home / "named").glob("*.json")
    assert SaveFile(saved).read().game.index.scenario == match.game.index.scenario
    exported = tmp_path / "position.toml"
    exported.write_text(maproom("scenario", "export", "varied")[1], "utf-8")
    game = game_for(loader.load_file(exported))
    assert game.opening() == match.state and game.index.troops == match.game.index.troops


def test_the_editor_begins_a_deployment_at_its_arrows():
    game = france(grade=5, deployment=42)
    editor = definition_for("blitzkrieg").editor(game)
    draft = editor.draft(game.opening())
    assert not list(editor.faults(draft)) and editor.ready(draft) == game.opening()
    assert list(editor.faults(editor.put(draft, "XIX", "F9"))) == ["in enemy areas: XIX (F9)"]


def test_the_briefing_says_what_the_options_change():
    def briefing(side, **options):
        return " ".join(note.text for note in presenter_for(france(**options)).briefing(FRANCE.side(side)))

    assert briefing("german") == FRANCE.side("german").briefing.replace("\n", " ")
    german = briefing("german", deployment=42)
    assert "Deployment 42: Sickle cut v Fortress Holland." in german and "under way" not in german
    assert "on turns 2, 3, 4 and 5." in briefing("allied", handicap=True)
    assert "turns 4 and 5" not in briefing("allied", grade=10)


def test_a_rule_that_an_option_changes_is_not_called_printed():
    def printed_rules(**options):
        blocks = [block for chapter in presenter_for(france(**options)).rulebook() for block in chapter.blocks]
        return {block.text for block in blocks if isinstance(block, Rule) and block.source != "reconstructed"}

    varied = printed_rules(grade=10, deployment=42)
    assert varied < printed_rules()
    assert not any("Turn 1 has no planning" in text or "On turns 4 and 5" in text for text in varied)


def test_grades_cannot_bring_more_troops_than_a_scenario_may_have():
    recruits = tuple(replace(FRANCE.troops[0], id=f"new{number}") for number in range(9))
    crowded = replace(FRANCE, grades=(replace(FRANCE.grades[0], troops=recruits),) * 5)
    with pytest.raises(MaproomError, match="it would have 62 troops, and a game can have at most 60"):
        game_for(crowded, {"grade": 5})
