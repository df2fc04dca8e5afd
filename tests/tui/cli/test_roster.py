import json

import pytest

from support.games import ROOT

OTHER_NATION = ROOT / "tests/data/sheets/other-nation.csv"


@pytest.fixture
def roster(maproom, tmp_path):
    def roster(content, *flags):
        sheet = tmp_path / "sheet.csv"
        sheet.write_bytes(content.encode() if isinstance(content, str) else content)
        return maproom("roster", sheet, *flags)

    return roster


def test_a_bad_row_is_named_and_the_sheet_is_not_read_for_another_scenario(maproom):
    code, out, error = maproom("roster", OTHER_NATION)
    assert code == 1 and out.endswith("12 players, for Blitzkrieg France\n")
    assert "row 13, column E ('Army Nation'): 'Italian' is not a side" in error


@pytest.mark.parametrize(
    ("flags", "luca"),
    [
        (["--means", "italian=Axis"], [("Luca Rossi", "german", "York Garrison", None, "Bersaglieri")]),
        (["--row", '13="Luca, R",either'], [("Luca, R", None, None, None, None)]),
        (["--row", "13=Luca,Axis,,Italian,Alpini"], [("Luca", "german", None, "Italian", "Alpini")]),
        (["--leave-out", 13], []),
    ],
)
def test_flags_settle_a_bad_row(maproom, flags, luca):
    code, out, _ = maproom("roster", OTHER_NATION, "--json", *flags)
    fields = ("name", "side", "club", "nation", "list")
    assert code == 0 and json.loads(out)["players"][11:-1] == [dict(zip(fields, each, strict=True)) for each in luca]


@pytest.mark.parametrize(
    ("sheet", "flags", "army"),
    [
        ("Ann,UK", "", "British\t"),
        ("Name,Side\nAnn,Allies (French)", "", "French\t"),
        ("Name,Army\nAnn,British Rifle Company", "", "British\tBritish Rifle Company"),
        ("Name,Side,Army\nAnn,Allied,britain", "", "British\t"),
        ("Name,Side,Army list\nAnn,Allied,BEF Matildas", "", "British\tBEF Matildas"),
        ('List,Name,Nation,Side\n"Rifles\nand guns",Ann,Norwegian,Allied', "", "Norwegian\tRifles and guns"),
        ("Name,Side,Country,List sent?,List\nAnn,Allied,UK,yes,Chars", "", "\tChars"),
        ("Name,Side,List\nAnn,Allied," + "x" * 300, "", "\t" + "x" * 199 + "…"),
        ("Name,Side,Flag,Toys\nAnn,Allied,UK,Tanks", "--nation Flag --list D", "British\tTanks"),
    ],
    ids=range(9),
)
def test_a_nation_and_a_list_are_read(roster, sheet, flags, army):
    (ann,) = json.loads(roster(sheet, "--json", *flags.split())[1])["players"]
    assert [ann["nation"] or "", ann["list"] or ""] == army.split("\t")


def test_a_script_gets_three_columns_unless_it_asks_for_the_army(roster):
    sheet = "Name,Club,Nation\nAnn,York,British"
    assert roster(sheet)[1].startswith("Ann\tallied\tYork\n")
    assert roster(sheet, "--nation", "C")[1].startswith("Ann\tallied\tYork\tBritish\t\n")


def test_an_answer_about_a_row_that_has_no_player_is_refused(maproom):
    assert "row 99 has no player" in maproom("roster", OTHER_NATION, "--leave-out", 99)[2]


def test_another_scenario_is_named_even_with_json(roster):
    code, _, error = roster("name,side\nAl,Soviet\n", "--json")
    assert code == 0 and "read for Red Thunder" in error


def test_columns_in_doubt_are_asked_about_and_flags_answer(roster):
    sheet = "Ad;Soyad;Taraf;Kulüp\nAli;Kaya;German;Bursa\n"
    code, out, error = roster(sheet)
    assert (code, out) == (1, "") and "row 1 could be the headings, or a player: settle it with --headings" in error
    assert "columns A ('Ad') and B ('Soyad') could each be the name: settle it with --name" in error
    assert roster(sheet, "--headings", 1, "--name", "Ad", "--name", "b", "--club", "D")[1].startswith(
        "Ali Kaya\tgerman\tBursa\n1 player"
    )
    assert "no column 'Z'" in roster(sheet, "--name", "Z")[2]


@pytest.mark.parametrize(
    ("sheet", "question", "flags"),
    [
        ("Oyuncu\n1. Ann Lee\n2. Bob Roy", "row 1 could be the headings", "--headings 1"),
        ("Full name,First name\nAnn Lee,Ann\nBob Roy,Bob", "could be the whole name, or a part", "--name A"),
        ("Christian name,Surname\nAnn,Lee\nBob,Roy", "or a part", "--name A --name B"),
        ("\tAnn Lee\nBob Roy", "could each be the name", "--separator none"),
    ],
)
def test_names_in_doubt_are_asked_about(roster, sheet, question, flags):
    code, out, error = roster(sheet)
    assert (code, out) == (1, "") and question in error
    assert roster(sheet, *flags.split())[1].startswith("Ann Lee\teither\t\nBob Roy\teither\t\n2 players")


@pytest.mark.parametrize(
    ("sheet", "question", "flags"),
    [
        ("Name,Side,Side last year,Club\nAnn,Axis,Allied,Ghent", "could each be the side", "--side B"),
        ("Name,Side,Team,Club\nAnn,Axis,Reds,Ghent", "could each be the club", "--club D"),
        ("Name,German,Notes,Club\nAnn,x,,Ghent", "a heading is itself a side", "--side B --means x=German"),
        ("Axis;Ann;Ghent", "could each be the name", "--name B --club C"),
        ("Ann,Axis,1,Ghent", "column D could be the club, or notes", "--club D"),
        ("Ann,Axis,Ghent\nName,Side,Club", "above it could be players", "--headings 0 --leave-out 2"),
        ("Name,Side,Club\nAnn,Axis,Ghent,late", "more cells than there are headings", "--row 2=Ann,Axis,Ghent"),
        ("Name,Side,Club\nAnn,Axis/any,Ghent", "could mean more than one side", "--means Axis/any=German"),
        ("Name,Side,Club\nAnn,not-Allied,Ghent", "is not a side", "--means not-Allied=German"),
    ],
)
def test_a_rare_layout_is_asked_about(roster, sheet, question, flags):
    code, _, error = roster(sheet)
    assert code == 1 and question in error
    assert roster(sheet, *flags.split()) == (0, "Ann\tgerman\tGhent\n1 player, for Blitzkrieg France\n", "")


def test_a_guessed_encoding_is_named_and_can_be_overruled(roster):
    sheet = "Name\nIşıl Çağlar\n".encode("cp1254")
    assert "the encoding was guessed to be cp125" in roster(sheet)[2]
    assert roster(sheet, "--encoding", "cp1254") == (0, "Işıl Çağlar\teither\t\n1 player, for Blitzkrieg France\n", "")
    assert "'klingon' is not an encoding" in roster(sheet, "--encoding", "klingon")[2]
