"""The calculator, and an owner's own tables."""

import json
import re

import pytest

from maproom.scenarios import loader
from support.games import ROOT
from support.hexfield import Board

PAGE = (ROOT / "docs/no-retreat.md").read_text("utf-8")


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1], "utf-8")
    return path


def test_the_pages_calculation_is_the_apps_own(maproom):
    command, shown = re.search(r"\$ maproom (odds .*?)\n(.*?)```", PAGE, re.S).groups()
    assert maproom(*command.split()) == (0, shown, "")


@pytest.mark.parametrize(
    ("args", "column", "sixth"),
    [
        ("7 4 --armour --side allied", "2:1", "D1"),
        ("7 4 --armour", "3:2", "D"),
        ("10 2 --table mobile --terrain fortified --armour --shift 1", "5:1", "DE"),
        ("4 2 --table blitzkrieg --shift 1", "4:1", "DE"),
        ("4 2 --table Mobile --side allied", "2:1", "DR"),
        ("4 4 --table fortress --unsupplied --armour", "2:1", "D1"),
        ("99 1 --terrain forest,minor-river --shift -1", "3:1", "D1"),
    ],
)
def test_odds_as_json(maproom, args, column, sixth):
    found = json.loads(maproom("odds", *args.split(), "--json")[1])
    assert (found["column"], found["outcomes"][-1]["result"]) == (column, sixth)
    assert sum(each["chance"] for each in found["outcomes"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("3 0", "1 or more"),
        ("3 x", "invalid int"),
        ("3 1 --table tea", "choose mobile, prepared"),
        ("3 1 --side swiss", "choose german or allied"),
        ("3 1 --terrain bog", "no terrain 'bog'"),
        ("3 1 --terrain forest,marsh", "only one of forest and marsh"),
        ("3 1 --table mobile --terrain marsh", "rules out the Mobile table"),
        ("3 1 --scenario red-thunder", "no combat tables"),
    ],
)
def test_a_bad_question_gets_one_line(maproom, args, cause):
    code, out, err = maproom("odds", *args.split())
    assert code and not out and err.count("\n") == 1 and cause in err


def test_the_pages_file_replaces_a_table_a_card_and_a_unit(maproom, mine):
    assert maproom("scenario", "check", mine)[0] == 0
    found = json.loads(maproom("odds", 6, 1, "--table", "fortress", "--scenario", mine, "--json")[1])
    assert [each["result"] for each in found["outcomes"]] == ["D1", "DE"]
    index = Board(loader.load_file(mine)).until("movement").index
    assert (index.units["Hoth"].sp, index.units["Hoth"].kind) == (5, "panzer")
    assert (index.halves["german"]["3"].amount, index.halves["german"]["3"].air) == (1, True)
    assert index.halves["allied"]["6"].name == "Stubborn Defence"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('include = ["no-retreat-dunkrik"]', "no-retreat-dunkirk"),
        ('include = ["../mine"]', "not one of Maproom's files"),
        ('include = "no-retreat-dunkirk"', "must be a list"),
        ('cards = [{ id = "32", german = { effect = "score", must_play = true } }]', "can't be a must-play"),
        ('cards = [{ id = "32", german = { effect = "evacuate" } }]', "for the other side"),
    ],
)
def test_a_faulty_file_is_refused(mine, text, cause):
    mine.write_text(text if "include" in text else f'include = ["no-retreat-dunkirk"]\n{text}')
    with pytest.raises(loader.ScenarioError, match=cause):
        loader.load_file(mine)
