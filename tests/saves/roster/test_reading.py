import io
import re
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.scenario import SideInfo
from maproom.core.tournament import listings, players
from maproom.core.tournament.entrant import PLAYER_LIMIT, Entrant
from maproom.saves.printouts.spreadsheet import csv_file
from maproom.saves.roster import read_file, read_pasted
from maproom.scenarios.textfile import decode_text
from support.events import played_round, tournament
from support.games import ROOT

SIDES = (
    SideInfo(id="german", name="German", people="Germans", colour="grey", aliases=("Axis", "Panzer", "West German")),
    SideInfo(id="allied", name="Allied", people="Allies", colour="sand", aliases=("French", "US", "East German")),
)
ANN, BOB = Entrant("Ann Lee", "german", "Leuven"), Entrant("Bob Roy", "allied")
TABLE = [["Name", "Side", "Club"], ["Ann Lee", "german", "Leuven"], ["Bob Roy", "allied"]]
WORKSHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "sheet.dat"

    def read(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return read_file(path, SIDES)

    return read


def pasted(text):
    return read_pasted(text, SIDES)


def names(entrants):
    return [entrant.name for entrant in entrants]


def refused(message):
    return pytest.raises(MaproomError, match=re.escape(message))


def xlsx(*, hidden=(), **sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


with zipfile.ZipFile(io.BytesIO(xlsx(Players=TABLE))) as archive:
    PARTS = {name: archive.read(name) for name in archive.namelist()}


def edited(old, new):
    assert old in PARTS[WORKSHEET]
    return zipped(PARTS | {WORKSHEET: PARTS[WORKSHEET].replace(old, new)})


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_its_mark(read, encoding, mark):
    assert names(read(f"{mark}田中 太郎\r\nZoë Müller\r\n".encode(encoding))) == ["田中 太郎", "Zoë Müller"]


WESTERN = ["Zoë Müller", "Jörg Weiß", "François Lefèvre", "José Muñoz", "René"]
LEGACY = {
    "cp1252": [*WESTERN, "Søren Kjær", "Seán O’Brien", "João Gonçalves", "Åsa Öberg", "ÉMILE", "Niccolò"],
    "mac_roman": WESTERN,
    "cp850": WESTERN,
    "cp1250": ["Łukasz Wójcik", "Jiří Dvořák", "Lech Wałęsa", "Ivan Petrović", "Tomáš Černý", "Michał"],
    "cp1251": ["Иван Петров", "Олена Шевченко", "Юрий"],
    "cp932": ["田中 太郎", "さとう はなこ", "スズキ", "山本"],
}


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "cp932", "cp1250"])
def test_a_code_page_is_known_from_a_list_of_names(read, encoding):
    assert names(read("\r".join(LEGACY[encoding]).encode(encoding))) == LEGACY[encoding]


@pytest.mark.parametrize("name", LEGACY["cp1252"])
def test_a_western_sheet_with_a_single_accented_name_is_read(read, name):
    sheet = f"Name,Side,Club\r\nAnn Lee,german,Leuven\r\n{name},allied,\r\n"
    assert names(read(sheet.encode("cp1252"))) == ["Ann Lee", name]


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "cp1252", "cp1250"])
def test_a_code_page_is_known_from_a_single_name(read, encoding):
    for name in LEGACY[encoding]:
        assert names(read(name.encode(encoding))) == [name]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_code_page_that_is_never_guessed_is_read_when_it_is_named(encoding):
    assert names(pasted(decode_text("\r".join(LEGACY[encoding]).encode(encoding), encoding).text)) == LEGACY[encoding]


def test_a_sheet_cut_within_a_character_is_refused(read):
    with refused("cut short"):
        read("Zoë\n田中".encode()[:-1])


def test_names_are_composed_and_lose_what_is_invisible():
    text = unicodedata.normalize("NFD", "\ufeff\u202aZoë\xa0 Mül\u200bler\u202c\u200d\n\u200b\n\ufeffAnn\u200e")
    assert names(pasted(text)) == ["Zoë Müller", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "name,side,club\nAnn Lee,german,Leuven\nBob Roy,allied",
        "CLUB;Player;Faction;\rLeuven;Ann Lee;German;\r;Bob Roy;Allied;\r",
        "sep=;\r\nName;Side;Club\r\nAnn Lee;german;Leuven\r\nBob Roy;allied;n/a\r\n",
        "| Name | Side | Club |\n|---|---|---|\n| Ann Lee | german | Leuven |\n| Bob Roy | allied | |",
        '"Name", "Side", "Club"\n"Ann Lee", "german" , "Leuven"\n"Bob Roy", "allied", ""',
        '"Name;Side;Club"\n"Ann Lee;german;Leuven"\n"Bob Roy;allied;"',
        'Name,Notes,Side,Club\n"Ann\nLee","late; says ""hi"",\nmaybe",german,Leuven\nBob Roy,,allied',
        "Players\nClub:,Ghent\n\n,Name,,Side,Club\n,,,,\n,Ann Lee,,german,Leuven\n,Bob Roy,,allied,\nTotal,2",
        "Spring\nName,Side,Club\nAnn Lee,german,Leuven\nSpring\nNAME,SIDE,CLUB\nBob Roy,allied,",
        "Last name\tFirst name\tSide\tClub\nLee\tAnn\tgerman\tLeuven\nRoy\tBob\tallied",
        "firstName,last_name,side,club\nAnn,Lee,german,Leuven\nBob,Roy,allied",
        "Nom;Prénom;Camp;Nom du club\nLee;Ann;german;Leuven\nRoy;Bob;Alliés",
        "Name;Vorname;Seite;Verein\nLee;Ann;german;Leuven\nRoy;Bob;allied",
        "Voor- en achternaam;Welke kant wil je spelen?;Vereniging\nAnn Lee;german;Leuven\nBob Roy;allied",
        "Nombre;Apellidos;Bando;Club\nAnn;Lee;german;Leuven\nBob;Roy;allied",
        "Player,Name,Country,Army,Team\n1,Ann Lee,French,german,Leuven\n2,Bob Roy,German,allied",
        "Forename,Surname,Army,Club\nAnn,Lee,German - 7th Panzer,Leuven\nBob,Roy,French armour",
        "Timestamp,Username,Email Address,Army name,Your name (first and last),Are you a club member?,"
        "Name of your club,Which side do you want to play?\n"
        "3/1/2026,ann1,a@example.org,Ghosts,Ann Lee,Yes,Leuven,Germans\n"
        "3/2/2026,bob2,b@example.org,Rats,Bob Roy,No,,French",
        "Please enter your name as it should be printed,Pick a side for Saturday,Club\n"
        "Ann Lee,german,Leuven\nBob Roy,allied",
        "Ann Lee, german, Leuven\nBob Roy, allied",
        "```csv\nName,Side,Club\nAnn Lee,german,Leuven\nBob Roy,allied\n```",
        "Players\n1. Ann Lee, german, Leuven\n2. Bob Roy, allied",
        "Spring sign-up\n1\tAnn Lee\ta@example.org\tAxis\tLeuven\n2\tBob Roy\tb@example.org\tAllies\t",
        "Commander,Side,Club\nAnn Lee,german,Leuven\nBob Roy,allied,",
        "Oyuncu;Side;Club\nAnn Lee;german;Leuven\nBob Roy;allied;",
        "Ann Lee\tgerman\tLeuven\nBob Roy\tallied\t\n2 players, for Blitzkrieg France",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_laid_out(read, text):
    assert [Entrant(entrant.name, entrant.side, entrant.club) for entrant in read(text)] == [ANN, BOB]


@pytest.mark.parametrize(
    "text",
    [
        "Dupont, Marc\nDawn French",
        "Spring\nPlayer;Table\nDupont, Marc;1\nDawn French;2",
        'Name\n"Dupont, Marc"\n\nDawn French\n',
        "Spring Firestorm\n\nPlayers\nName\nDupont, Marc\nDawn French",
        "Coming on Saturday:\n1. Dupont, Marc\n2) Dawn French\n3.",
        "- Dupont, Marc\n•Dawn French",
        "Dupont, Marc\tm@example.org\nDawn French\td@example.org",
    ],
)
def test_one_name_a_line(text):
    assert pasted(text) == [Entrant("Dupont, Marc"), Entrant("Dawn French")]


@pytest.mark.parametrize(
    ("line", "entrant"),
    [
        ("Ann Lee, german, Leuven", ANN),
        ("Ann Lee,,Leuven", Entrant("Ann Lee", None, "Leuven")),
        ("Ann Lee, either, Club Leuven", Entrant("Ann Lee", None, "Club Leuven")),
        ("Ann Lee, ann@example.org", Entrant("Ann Lee")),
        ('"Dupont, Marc", allied', Entrant("Dupont, Marc", "allied")),
        ("Player 1, german", Entrant("Player 1", "german")),
    ],
)
def test_a_typed_line(line, entrant):
    assert pasted(line) == [entrant]


@pytest.mark.parametrize(
    "name", ["[b]Ace[/x]", "=1+1", "<script>", '"Ace" McCoy', "'t Hooft", "007", "German", "Christian", "Nick", "-=X=-"]
)
def test_a_name_stays_as_it_is(read, name):
    assert names(pasted(name)) == names(read(f"{name}\n")) == names(read(f"Name,Side\n{name},german")) == [name]


def test_the_apostrophe_that_guards_an_exported_cell_is_dropped(read):
    assert read("Name,Club\n'=1+1,'@home\n'-Ann,'+1") == [Entrant("=1+1", None, "@home"), Entrant("-Ann", None, "+1")]


def test_a_first_player_is_not_taken_for_headings():
    assert names(pasted("Sid\tFrench\nBo\t-")) == ["Sid", "Bo"]


def test_a_surname_is_not_taken_for_a_heading():
    listed = ["Kant, Immanuel", "Player, Gary", "Last, James", "Jo Nom"]
    assert names(pasted("\n".join(listed))) == listed


def test_two_players_of_one_name_are_both_kept():
    assert names(pasted("Ann\nAnn")) == ["Ann", "Ann"]


ANSWERS = {
    "german": ["GERMANS", "áxis", "German - Panzer", "Panzers", "West German", "German (SS)"],
    "allied": ["Ally", "Allied (French)", "U.S.", "east-germans", "The Allies, please"],
    None: ["", "-", "?", "N/A", "none", "Any", "Either is fine", "I don’t mind", "no preference"],
}


@pytest.mark.parametrize("side", ANSWERS)
def test_sides_have_many_names(side):
    text = "Name\tSide\n" + "\n".join(f"Ann\t{answer}" for answer in ANSWERS[side])
    assert [entrant.side for entrant in pasted(text)] == [side] * len(ANSWERS[side])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            'Spring\n\nName,Notes,Side\nAnn,"two\nlines",german\nBob,,Italian',
            "row 5, column C ('Side'): 'Italian' is not a side: write German, Allied or either",
        ),
        ("Ann Lee, italian, Leuven", "row 1, column B: 'italian' is not a side"),
        ("Ann,german\nBob,Italian\nCid,Italian", "row 2, column B: 'Italian' is not a side"),
        ("Name,Side\nAnn,not German", "'not German' is not a side"),
        ("Name,Side\nAnn,anything but German", "could mean more than one side"),
        ("Name,Side\nAnn,Allied (German if needed)", "could mean more than one side"),
        ("Name,Player\nAnn,Bob", "columns A ('Name') and B ('Player') could each be the name"),
        ("Name,Side,Faction\nAnn,german,allied", "columns B ('Side') and C ('Faction') could each be the side"),
        ("Ann\tLee\nBob\tRoy", "columns A and B could each be the name"),
        ("Ann,Lee,german", "columns A and B could each be the name"),
        ("Spring\nEmail,Side,Club\na@example.org,german", "no column seems to hold the players' names"),
        ("Name,Side\nAnn,german\n,allied", "row 3, column A ('Name'): there is no name"),
        ("Name,Club\nDupont, Marc,Ghent", "row 2: it has more cells than there are headings"),
        ('Name,Side\n"Ann,german\nBob,allied\n"Roy, Al",', "row 2: a quote is opened and never closed"),
        ('Name,Side\n"Ann,german\nBob",allied', "row 2, column A ('Name'): a quote that isn't closed"),
        ('"Ann\nBob\nCid"', "row 1, column A: a quote that isn't closed"),
        ("Ann\n" + "B" * 61, "row 2, column A: a name is at most 60 characters long"),
        ("Ann\x1b[2J", "row 1, column A: a name can't hold control characters"),
        ("Nickname,Discord name,Side,Club\nAnn,ann_1,german,", "could each be the name"),
        ("Oyuncu;Elo\nAnn;1500", "row 1 could be the headings, or a player"),
        ("Ann Lee,Ghent,\nBob Roy,Lille,\n", "columns A and B could each be the name"),
        ("Name,Side\n,\n", "there are no players"),
        (" \n", "there are no players"),
    ],
)
def test_a_doubt_is_refused_by_row_or_column(text, message):
    with refused(message):
        pasted(text)


def test_a_refusal_names_the_file(tmp_path):
    with refused(f"can't read {tmp_path}: it is a folder"):
        read_file(tmp_path, SIDES)


def test_a_workbook_is_known_by_its_content(read):
    assert read(xlsx(Players=[["Spring"], [], *([None, *row] for row in TABLE)])) == [ANN, BOB]
    assert read(xlsx(Players=[[";".join(row)] for row in TABLE])) == [ANN, BOB]


def test_a_stray_note_is_not_a_column():
    assert pasted("Ada,,,,1,,Keep Bo near the door\nBo,,,,2,,\nCy,,,,3,,") == list(map(Entrant, ["Ada", "Bo", "Cy"]))


@pytest.mark.parametrize(("cells", "club"), [("Ghent,1", "Ghent"), ("1,,Vegan", None)])
def test_a_club_that_one_player_gives_is_told_from_a_note(cells, club):
    assert pasted(f"Ada,german,{cells}\nBo,allied\nCy,allied")[0] == Entrant("Ada", "german", club)


def test_the_sheets_that_maproom_prints_are_read_back(read):
    roster = [Entrant("Jo", "german", "Ghent"), Entrant("Jo", "allied", "Lille"), Entrant("=Al", "german")]
    event = players.set_dropped(played_round(tournament([*roster, BOB])), 4, True)
    assert set(read(csv_file(listings.ranking(event)))) == {*roster, BOB}
    assert set(read(csv_file(listings.all_results(event)))) == {
        Entrant("Jo (Ghent)", "german"),
        Entrant("Jo (Lille)", "allied"),
        Entrant("=Al", "german"),
        BOB,
    }


def sample(name):
    return read_file(ROOT / "tests/data/sheets" / name, SIDES)


def test_headings_that_are_spelt_a_little_differently_are_read():
    assert sample("portuguese-headings.xlsx")[1:] == [
        Entrant("Paiva, Nuno", None, "Vila Alta"),
        Entrant("Reis, Inês", None, "Torre Azul"),
    ]


def test_a_merged_cell_counts_for_all_its_rows():
    assert sample("merged-cells.xlsx") == [
        Entrant("Ann Lee", "german", "Ghent"),
        Entrant("Bob Ray", "german", "Ghent"),
        Entrant("Cy Dee", "allied", "Lille"),
        Entrant("Di Fox", "allied"),
    ]


def merged(cells):
    return edited(b"</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'.encode())


def test_a_merged_name_is_one_player_and_a_vast_merge_ends_with_the_table(read):
    assert read(merged("A2:A3")) == [ANN]
    assert read(merged("C2:XFD1048576")) == [ANN, Entrant("Bob Roy", "allied", "Leuven")]


def test_a_strict_workbook_is_read(read):
    strict = {}
    for name, part in PARTS.items():
        main = part.replace(b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml")
        strict[name] = main.replace(
            b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
        )
    assert read(zipped(strict)) == [ANN, BOB]


def ods(*rows):
    """Each row is its attributes and its cells."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>" for attributes, *cells in rows)
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Players">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_cell(text, attributes=""):
    return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'


def test_an_ods_file_is_read_with_its_merged_cells_and_empty_rows(read):
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    data = ods(
        ('table:number-rows-repeated="3"', gap),
        ("", gap, ods_cell("Name"), ods_cell("Side")),
        ("", gap, ods_cell("Ann"), ods_cell("Axis", 'table:number-rows-spanned="2"')),
        ("", gap, ods_cell("Bo"), "<table:covered-table-cell/>"),
        ('table:number-rows-repeated="1048000"', '<table:table-cell table:number-columns-repeated="1024"/>'),
    )
    assert read(data) == [Entrant("Ann", "german"), Entrant("Bo", "german")]


def test_an_ods_file_that_repeats_a_cell_without_end_is_refused(read):
    with refused("too many cells"):
        read(ods(('table:number-rows-repeated="1000000"', ods_cell("Ann", 'table:number-columns-repeated="90"'))))


def test_numbers_are_read_as_they_are_shown(read):
    assert read(edited(b't="inlineStr"><is><t>Leuven</t></is>', b"><f>1+1</f><v>2.0</v>"))[0].club == "2"


def test_only_one_visible_worksheet_may_hold_a_roster(read):
    assert read(xlsx(Notes=[["Bring dice"]], Old=TABLE, New=TABLE, hidden=["Old"])) == [ANN, BOB]
    with refused("worksheets 'Old' and 'New' could each be the roster"):
        read(xlsx(Old=TABLE[:1], New=TABLE))


@pytest.mark.parametrize("dimension", [b"A1:A1", b"A1:XFD1048576"])
def test_the_stated_size_of_a_worksheet_is_not_believed(read, dimension):
    assert read(edited(b"A1:C3", dimension)) == [ANN, BOB]


def with_row(number, cell):
    return edited(b"</sheetData>", f'<row r="{number}">{cell}</row></sheetData>'.encode())


def test_a_far_off_cell_with_nothing_in_it_does_no_harm(read):
    assert read(with_row(90000, '<c r="XFD90000"/>')) == [ANN, BOB]


REFUSED_FILES = {
    "a PDF: save it as xlsx, ODS or CSV": b"%PDF-1.7",
    "or not a workbook": zipped({"Index/Document.iwa": ""}),
    "rich text: save it as xlsx, ODS or CSV": b"{\\rtf1 Ann}",
    "a damaged workbook": zipped(PARTS)[:500],
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01",
    "limit of 2 MiB": b"a" * (2 * 2**20 + 1),
    "limit of 8 MiB": zipped(PARTS | {"padding": b" " * 8 * 2**20}),
    "it goes past the limit of 5000 rows": b"\n" * 5000 + b"Ann",
    "row 1 goes past the limit of 256 columns": b"Ann" + b"\t" * 256 + b"x",
    "'Players' goes past the limit of 5000 rows": with_row(9000, '<c r="A9000"><v>1</v></c>'),
    "or 256 columns": with_row(9, '<c r="XFD9"><v>1</v></c>'),
    "too many cells or far-off ones": with_row(1048576, '<c r="XFD1048576"><v>1</v></c>'),
    "250,000 cells": (b"a\t" * 250 + b"\n") * 1001,
    f"row {PLAYER_LIMIT + 1} is past the limit of {PLAYER_LIMIT} players": b"Ann\n" * (PLAYER_LIMIT + 1),
}


@pytest.mark.parametrize("message", REFUSED_FILES)
def test_other_formats_and_whatever_passes_a_limit_are_refused(read, message):
    with refused(message):
        read(REFUSED_FILES[message])


def reads_or_refuses_in_one_line(reader, content):
    try:
        assert all(names(reader(content)))
    except MaproomError as error:
        assert len(str(error).splitlines()) == 1


FRAGMENTS = st.sampled_from(
    [*',;|\t\n\r" -', "Name", "Side", "Club", "Surname", "german", "Ann", "1.", "sep=", "Total"]
)


@settings(max_examples=150)
@given(st.lists(FRAGMENTS | st.text(max_size=3), max_size=30).map("".join))
def test_no_text_gives_a_traceback(text):
    reads_or_refuses_in_one_line(pasted, text)


@settings(max_examples=150)
@given(st.binary())
def test_no_bytes_give_a_traceback(read, data):
    reads_or_refuses_in_one_line(read, data)


@settings(max_examples=8, deadline=None)
@given(st.sampled_from([None, *PARTS]), st.integers(0, 9999), st.binary(min_size=1, max_size=3))
def test_no_damaged_workbook_gives_a_traceback(read, part, place, damage):
    whole = PARTS[part] if part else zipped(PARTS)
    place %= len(whole)
    damaged = whole[:place] + damage + whole[place + len(damage) :]
    reads_or_refuses_in_one_line(read, zipped(PARTS | {part: damaged}) if part else damaged)


def test_a_row_merged_across_the_table_is_marked(read):
    workbook = Workbook()
    for row in [TABLE[0], ["German players"], *TABLE[1:]]:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:C2")
    data = io.BytesIO()
    workbook.save(data)
    with refused("row 2: it is merged across the table"):
        read(data.getvalue())


def test_a_first_row_whose_side_alone_is_no_side_could_be_the_headings():
    with refused("row 1 could be the headings"):
        pasted("Pelaaja;Puoli;Kerho\nAnn Lee;german;Leuven\nBob Roy;allied;")
    assert pasted("Cy Day;n/a;\nAnn Lee;german;Leuven") == [Entrant("Cy Day"), ANN]


def test_excels_note_settles_the_separator():
    assert names(pasted("sep=;\nLee,Ann\nRoy,Bob")) == ["Lee,Ann", "Roy,Bob"]
    assert pasted("sep=:\nName:Side:Club\nAnn Lee:german:Leuven") == [ANN]


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("TRUE", "FALSE"), ("1", "0"), ("✓", "-")])
def test_ticks_under_each_side_are_read(yes, no):
    sheet = f"Name,Club,German,Allied\nAnn Lee,Leuven,{yes},{no}\nBob Roy,,{no},{yes}\nCy Day\n"
    assert pasted(sheet) == [ANN, BOB, Entrant("Cy Day")]
    with refused("could mean more than one side"):
        pasted(f"{sheet}Di Fox,,{yes},{yes}")
