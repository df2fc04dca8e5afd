import csv
import errno
import re
from html.parser import HTMLParser
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import awards, closing, ending, forfeits, listings, orders, overrule, results, seating
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.briefings import set_points
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.private_links import with_links
from maproom.saves.printouts import write_all
from maproom.saves.storage.site_address import SiteAddress
from support.events import club_night, entrants, planned, played_round, started, won
from support.events import tournament as new_tournament

HOSTILE = ["<script>alert(1)</script>", "=1+1", "[b]x[/y]", '"><img src=x>', "@a, &amp;", "-2", "+山田", "محمد"]
SITE = SiteAddress("http://192.0.2.7:8040/", is_running=True)
GAME_SHEETS = ["pairings-by-name.html", "pairings-by-table.html", "briefings.html", "slips.html"]


class Page(HTMLParser):
    """HTML as a tree. `find` and the like see what a browser would."""

    def __init__(self, path):
        super().__init__()
        self.builder = ElementTree.TreeBuilder()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, dict(attributes))
        if tag == "meta":
            self.builder.end(tag)

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


def tree(path):
    return ElementTree.parse(path).getroot() if path.suffix == ".svg" else Page(path).builder.close()


def texts(element):
    return [text for text in element.itertext() if text.strip()]


def rows(element):
    return [["".join(cell.itertext()) for cell in row] for row in element.iter("tr")]


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def of_class(element, name):
    return [child for child in element.iter() if name in child.get("class", "").split()]


def paired(roster=None, **settings):
    return seating.pair_round(new_tournament(roster, **settings))


def finished():
    tournament = new_tournament(entrants(2, 2))
    while tournament.stage != "over":
        tournament = played_round(tournament)
    return tournament


def private_of(folder):
    return folder.with_name(f"{folder.name}-private")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "sheets" / "today"


@pytest.mark.parametrize(
    "stage",
    [
        lambda: new_tournament([]),
        new_tournament,
        lambda: paired(entrants(128, 128)),
        finished,
        lambda: club_night([]),
        lambda: started(club_night()),
        lambda: ending.end_now(club_night(), "Time"),
    ],
)
def test_every_stage_gives_every_file_and_the_index_links_them(stage, folder):
    tournament = stage()
    public, private = write_all(tournament, folder)
    orders_sheets = [f"orders-{side}.html" for side in tournament.sides]
    names = [*GAME_SHEETS, "standings.html", "results.html", "commanders.html", "campaign.html"]
    names += ["map.svg", "results.csv", "standings.csv"]
    if not tournament.in_rounds:
        names.append("games.csv")
    assert [link.get("href") for link in tree(public[0]).iter("a")] == names
    assert set(folder.iterdir()) == set(public) == {folder / name for name in ["index.html", *names, *orders_sheets]}
    assert [link.get("href") for link in tree(private[0]).iter("a")] == [*orders_sheets, "player-slips.html"]
    assert set(private_of(folder).iterdir()) == set(private)


def test_names_stay_text(folder):
    tournament = played_round(new_tournament([Entrant(name, club=name) for name in HOSTILE]))
    tournament = seating.pair_round(orders.write_plan(tournament, "german", "\n".join(HOSTILE)))
    tournament = tournament.with_changes(settings=replace(tournament.book.settings, name="</title><script>\uffff"))
    for path in chain(*write_all(with_links(tournament, "key"), folder, site=SITE)):
        if path.suffix != ".csv":
            assert not {child.tag.split("}")[-1] for child in tree(path).iter()} & {"script", "img", "b"}
            assert any("</title><script>?" in text for text in texts(tree(path)))
    for name in [
        *GAME_SHEETS,
        "standings.html",
        "../today-private/orders-german.html",
        "../today-private/player-slips.html",
    ]:
        page = tree(folder / name)
        assert all(any(player in text for text in texts(page)) for player in HOSTILE)
        assert page.find("head/meta[@http-equiv='Content-Security-Policy']").get("content").startswith("default-src")
    guarded = {f"'{name}" if name[0] in "=+-@" else name for name in HOSTILE}
    for name in ("results.csv", "standings.csv"):
        found = set(chain.from_iterable(cells(folder / name)))
        assert guarded <= found and not any(cell.startswith(tuple("=+-@")) for cell in found)


def test_pages_and_spreadsheets_hold_the_sheets_rows(folder):
    tournament = seating.pair_round(played_round(new_tournament(entrants(4, 5))))
    write_all(tournament, folder)
    for found, grid in [
        (rows(tree(folder / "pairings-by-name.html")), listings.pairings_by_name(tournament)),
        (rows(tree(folder / "pairings-by-table.html")), listings.pairings_by_table(tournament)),
        (rows(tree(folder / "standings.html").find(".//table")), listings.ranking(tournament)),
        (cells(folder / "standings.csv"), listings.ranking(tournament)),
        (cells(folder / "results.csv"), listings.all_results(tournament)),
    ]:
        assert found == [list(map(str, row)) for row in (grid.headings, *grid.rows)]
    assert (folder / "results.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(("stage", "scored"), [(paired, True), (lambda: started(started(club_night())), False)])
def test_each_live_table_has_a_briefing_and_a_slip(stage, scored, folder):
    tournament = stage()
    write_all(tournament, folder)
    briefings = of_class(tree(folder / "briefings.html"), "sheet")
    slips = of_class(tree(folder / "slips.html"), "slip")
    for table, briefing, slip in zip(tournament.live_tables, briefings, slips, strict=True):
        players = [tournament.names[player] for player in table.seats.values()]
        assert all(
            text in " ".join(texts(briefing)) for text in (tournament.table_name(table), *players, table.mission)
        )
        assert {tournament.table_name(table), *players, "Draw", "Signature"} <= set(texts(slip))
        assert len(slip.findall(".//span[@class='tick']")) == 3
        assert len(slip.findall(".//span[@class='count']")) == (2 if scored else 0)


def test_no_sheet_of_the_last_round_survives(folder):
    tournament = orders.write_plan(paired(), "german", "Sickle cut")
    write_all(tournament, folder)
    write_all(played_round(tournament), folder)
    for name in GAME_SHEETS:
        assert texts(tree(folder / name))[-1] == "Round 2 is not paired yet."
    assert "No plan is written yet." in texts(tree(private_of(folder) / "orders-german.html"))


def test_a_plan_is_only_in_its_own_sides_file(folder):
    plans = {"german": "Sickle cut", "allied": "Dyle line"}
    tournament = orders.mark_priorities(new_tournament(), "german", ["F4"])
    for side, plan in plans.items():
        tournament = orders.write_plan(tournament, side, plan)
    paths = list(chain(*write_all(seating.pair_round(tournament), folder)))
    for side, plan in plans.items():
        assert [path for path in paths if plan in path.read_text("utf-8")] == [
            private_of(folder) / f"orders-{side}.html"
        ]
    assert [item.text for item in tree(private_of(folder) / "orders-german.html").iter("li")] == [
        "F4 Montcornet/Sedan (80 VP)"
    ]


def test_standings_tell_of_closed_rounds_even_after_a_rewind(folder):
    tournament = played_round(played_round(new_tournament(entrants(1, 1)), lambda table: "german"))
    write_all(tournament, folder)
    first, _ = map(rows, of_class(tree(folder / "standings.html"), "together"))
    assert ["F4 Sedan", "80", "German", "1-0-0", "taken"] in first
    assert [row[3] for row in first].count("rolled") == len(closing.tallies(tournament, tournament.round(1))) - 1

    write_all(
        results.enter_result(tournament, tournament.tables_of(1)[0], Outcome(winner="allied"), rewind=True), folder
    )
    first, second = map(rows, of_class(tree(folder / "standings.html"), "together"))
    assert ["F4 Sedan", "80", "German", "0-1-0", "held"] in first
    assert {row[-1] for row in second[1:]} == {"not on the map"}


def test_standings_of_open_play_show_the_pins(folder):
    tournament = started(club_night())
    write_all(planned(won(tournament, tournament.live_tables[0], "pact")), folder)
    page = tree(folder / "standings.html")
    assert ["1", "Surprise Attack", "Pact", "Player 01"] in rows(page)
    assert "Best Pact commander: Player 01" in texts(page)


@pytest.mark.parametrize("stage", [lambda: played_round(new_tournament()), lambda: started(club_night())])
def test_the_map_shows_the_scene(stage, folder):
    tournament = stage()
    write_all(tournament, folder)
    picture = tree(folder / "map.svg")
    scene = tournament.scene
    assert [text.text.split()[0] for text in of_class(picture, "facts")] == [
        a.id for a in tournament.presenter.map.areas
    ]
    names_by_area = []
    for area in tournament.presenter.map.areas:
        names_by_area += [counter.name for counter in scene.counters if counter.space == area.id]
    assert [texts(counter)[0] for counter in of_class(picture, "counter")] == names_by_area
    assert {f"{score} VP" for score in scene.progress.score.values()} <= set(texts(picture))
    assert len(of_class(picture, "arrow")) == len(set(scene.arrows)) + 1  # one is the legend's
    for border in of_class(picture, "border"):
        outlines = [outline.split() for outline in border.get("d").split("M")[1:]]
        assert outlines and all(points[0] == points[-1] for points in outlines)


@pytest.mark.parametrize("name", ["index.html", "map.svg", "results.csv"])
@pytest.mark.parametrize("make", [lambda path: path.write_text("Round,Table\n"), Path.touch, Path.mkdir])
def test_someone_elses_file_stops_everything(name, make, folder):
    folder.mkdir(parents=True)
    make(folder / name)
    before = (folder / name).stat()
    with pytest.raises(MaproomError, match=f"can't replace .*{name}: it is not this campaign's printout"):
        write_all(club_night(), folder)
    assert list(folder.iterdir()) == [folder / name] and (folder / name).stat().st_mtime_ns == before.st_mtime_ns


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(MaproomError, match="it is not a folder"):
        write_all(club_night(), tmp_path / "notes")


def test_a_failed_write_is_explained_and_leaves_the_old_sheets(folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = {path: path.read_bytes() for path in write_all(new_tournament(), folder).public}
    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(MaproomError, match=r"can't write .*index\.html: no space left on device"):
        write_all(paired(), folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def with_first_player(tournament, **details):
    """As a file that was edited by hand may have it."""
    first, *others = tournament.book.players
    return tournament.with_changes(players=(replace(first, **details), *others))


def test_control_codes_in_a_stored_event_reach_no_file(folder):
    codes = "\x1b[2J\x9b\x7f\x00\r\u202e"
    tournament = seating.pair_round(played_round(new_tournament(entrants(2, 2))))
    tournament = with_first_player(tournament, name=f"Ann{codes}", club=codes)
    tournament = tournament.with_tables(*(replace(table, mission=codes) for table in tournament.book.tables))
    tournament = tournament.with_changes(settings=replace(tournament.book.settings, name=codes))
    for path in chain(*write_all(with_links(tournament, "key"), folder, site=SITE)):
        text = path.read_bytes().decode("utf-8-sig").replace("\r\n", "").replace("\n", "")
        assert "?[2J?????" in text and text.isprintable()


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        (" =1+1", "' =1+1"),
        ("\t=1+1", "?=1+1"),
        ("Ann\n=1+1", "Ann?=1+1"),
        ("\uff1d1+1", "'\uff1d1+1"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("Jean-Luc; O'Neill", "Jean-Luc; O'Neill"),
    ],
)
def test_no_formula_hides_behind_a_space_or_a_separator(name, cell, folder):
    write_all(with_first_player(new_tournament(entrants(1, 0)), name=name), folder)
    assert cells(folder / "standings.csv")[1][1] == cell


def test_results_have_each_bye_that_the_standings_count(folder):
    tournament = seating.pair_round(played_round(new_tournament(entrants(1, 2))))
    write_all(tournament, folder)
    first, second = (tournament.names[round_.byes[0]] for round_ in tournament.book.rounds)
    _, _, bye = cells(folder / "results.csv")
    assert bye == ["1", "", "Bye", "", "", first, "Bye", "", "6", "", "", "no"]
    assert f"Bye: {first}." in texts(tree(folder / "standings.html"))
    assert f"Bye: {second}." in texts(tree(folder / "pairings-by-table.html"))


def test_a_correction_for_the_standings_only_is_told_as_one(folder):
    tournament = played_round(new_tournament(entrants(1, 1)), lambda table: "german")
    write_all(won(tournament, tournament.tables_of(1)[0], "allied"), folder)
    page = tree(folder / "standings.html")
    assert ["F4 Sedan", "80", "German", "0-1-0", "taken, before a correction"] in rows(page)
    assert "Round 1, table 1 was corrected for the standings only: Player 02 beat Player 01 8-1." in texts(page)
    assert cells(folder / "results.csv")[1][-1] == "no"


def test_a_pin_that_was_corrected_for_the_standings_only_is_off_the_map(folder):
    tournament = started(club_night())
    (table,) = tournament.live_tables
    write_all(won(planned(won(tournament, table, "pact")), table, "nato"), folder)
    assert "Pin 1 was corrected for the standings only: Player 08 beat Player 01." in texts(
        tree(folder / "standings.html")
    )
    assert cells(folder / "results.csv")[1][-1] == "no"


@pytest.mark.parametrize("stage", [new_tournament, lambda: started(club_night())])
def test_the_map_has_no_negative_zero(stage, folder):
    write_all(stage(), folder)
    assert not re.search(r"-0(\.0+)?(?![.\d])", (folder / "map.svg").read_text("utf-8"))


def test_guarded_names_are_read_back_as_they_were(folder, maproom):
    names = ["=1+1", "Ann;=2", "\uff1dx", "O'Neill; 'Bo'"]
    write_all(new_tournament([Entrant(name, "german") for name in names]), folder)
    _, output, _ = maproom("roster", folder / "standings.csv")
    assert [line.split("\t")[0] for line in output.splitlines()[:-1]] == names


def test_a_spreadsheet_is_replaced_though_its_last_columns_have_changed(folder):
    folder.mkdir(parents=True)
    (folder / "standings.csv").write_text("Place,Commander,Side,Club,Won,Drawn,Lost,Awards\n", "utf-8-sig")
    write_all(club_night(), folder)
    assert cells(folder / "standings.csv")[0][-1] == "Opponents' wins"


def test_the_sheets_tell_of_armies_agreed_points_and_all_that_the_organiser_ruled(folder):
    tournament = seating.pair_round(played_round(new_tournament(entrants(2, 2)), lambda table: "german"))
    tournament = with_first_player(tournament, nation="German", army_list="Panzerkompanie")
    first, second = tournament.live_tables
    tournament = set_points(tournament, first.id, 75)
    tournament = forfeits.record(tournament, second, ["allied"], "Went home")
    tournament = awards.give(tournament, tournament.book.players[0].id, 3, "Best painted")
    tournament = overrule.overrule_map(tournament, {"F8": "german"}, "Mistyped")

    def text(name):
        return " ".join(texts(tree(folder / name)))

    write_all(tournament, folder)
    assert rows(tree(folder / "commanders.html"))[1] == ["Player 01", "German", "German", "Panzerkompanie"]
    assert all("75 points" in text(name) for name in GAME_SHEETS)
    assert "by forfeit" in text("results.html")
    assert "+3 Best painted" in text("standings.html") and "F8 goes to the German side" in text("standings.html")
    (turn,) = of_class(tree(folder / "campaign.html"), "turn")
    assert len(turn.findall(".//figure")) == 2 and "taken" in texts(turn)

    write_all(ending.end_now(tournament, "The hall closes"), folder)
    assert "ended the campaign early" in text("index.html")
    assert "The early end kept 1 game off the map" in text("standings.html")


def test_open_play_prints_the_days_of_its_games(folder):
    tournament = started(started(club_night()))
    first, second = tournament.live_tables
    tournament = won(tournament.with_tables(replace(second, day="2031-03-14")), first, "nato")
    write_all(tournament.with_tables(replace(tournament.table(first.id), finished_on="2031-03-03")), folder)
    assert "14 Mar 2031" in texts(tree(folder / "pairings-by-table.html"))[-1]
    assert "3 Mar 2031" in rows(tree(folder / "results.html"))[1][-1]
