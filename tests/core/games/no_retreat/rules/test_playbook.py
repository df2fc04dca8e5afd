"""What the playbook says beside its two examples of play, and the turns that those examples don't take."""

from itertools import pairwise

import pytest

from maproom.core.games.no_retreat.rules import victory
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, RETREATS, column_results, compute_odds
from support.hexfield import MID, NE, NW, SW, Board, E, W, field, setup

TABLES = {table.id: table for table in setup("france").tables}
SUCCESSES = (*RETREATS, "D1", "DE")


def test_a_counterblow_from_a_counterattack_must_be_attacked_if_its_units_stay():
    board = field(f"Inf {E} 5", f"Fr {MID} 2", river=f"{MID}-{E}").aim(MID).attack(MID, "prepared")
    assert board.roll(4) == "CR"
    assert board.attack(E, "prepared").roll(5) == "CB"
    board.play(f"counterblow {E}", "done").combat("allied").play("done", "done")
    assert board.moves == [f"attack {E}"]


def test_dunkirks_second_attack_would_be_an_exchange_with_the_misprinted_6_sp():
    assert compute_odds(TABLES["prepared"], "german", 6, 2, [("River", -1)]).result_of(4) == "EX"


@pytest.mark.parametrize("friend", [True, False])
def test_only_a_friend_opens_a_retreat_through_a_zone_of_control(friend):
    defenders = f"Fr {MID} 6, Pal {W} 2" if friend else f"Fr {MID} 6"
    board = field(f"Pz {NW} 4 panzer, A1 {E} 6, A2 {SW} 5, A3 {SW} 5", defenders)
    assert board.aim(MID).attack(MID, "prepared").roll(4) == "D"
    assert bool(board.hexes("retreat Fr")) == friend
    assert ("Fr" in board.now.boxes) != friend


def test_panzers_keep_their_marker_after_a_blitzkrieg_assault():
    board = field(f"Pz {E} 4 panzer, Mot {E} 3 motorised", f"Tk {MID} 2 tank", markers={"german": "blitz blitzkrieg"})
    board.step("blitzkrieg").play(f"blitz {E}").attack(MID, "blitzkrieg", german=["use blitz"])
    assert board.roll(1) == "-"
    assert board.now.blitzing == {"Pz"}


@pytest.mark.parametrize(("kind", "furthest"), [("cavalry", "0305"), ("infantry", "0605")])
def test_mobile_units_pass_cavalry_for_a_point_a_hex(kind, furthest):
    # In a corridor, so that there is no way round.
    sea = {f"{x:02}{y:02}": "~" for x in range(10) for y in (4, 6) if (x, y) != (6, 4)}
    board = field("Pz 0705 4 panzer, M1 0705 3 motorised", f"Pom {NE} 2 {kind}", name="warsaw", ground=sea)
    board.step("movement")
    assert min(each for each in board.hexes("move Pz") if each.endswith("05")) == furthest
    assert (W in board.hexes("move M1"), "0305" in board.hexes("move M1")) == (kind == "cavalry", False)


@pytest.mark.parametrize(
    ("name", "points", "result"),
    [
        ("poland", 20, "allied operational"),
        ("comintern", 20, "german operational"),
        ("comintern", 1, "allied operational"),
        ("comintern", 0, "allied major"),
        ("warsaw", 21, "allied operational"),
        ("warsaw", 22, "german operational"),
        ("dunkirk", 22, "allied operational"),  # Careful Tactics takes one off
        ("dunkirk", 23, "german operational"),
    ],
)
def test_final_totals(name, points, result):
    board = field(name=name, event_vp=points)
    found = victory.result(board.index, board.now)
    assert f"{found.winner} {found.level}" == result


@pytest.mark.parametrize(("name", "boxes"), [("dunkirk", (1, 2, 3)), ("warsaw", (1, 2))])
def test_a_short_setup_adds_a_negative_score_for_the_stance(name, boxes):
    for box in boxes:
        board = field(name=name, event_vp=22, stance=box)
        assert victory.result(board.index, board.now).winner == "allied"


def test_germanys_lead_in_markers_never_grows_in_dunkirk():
    calendar = Board(setup("dunkirk")).index.scenario.calendar
    leads = [german - allied for german, allied in calendar.markers[calendar.first - 1 : calendar.last]]
    assert leads == sorted(leads, reverse=True)


def test_the_decks():
    assert [len(Board(setup(name)).index.deck) for name in ("dunkirk", "france", "poland")] == [36, 36, 29]


def grid(name, side="german"):
    return [column_results(TABLES[name], side, column) for column in range(len(COLUMNS))]


def successes(name, column):
    return [die for die, result in enumerate(grid(name)[COLUMNS.index(column)], 1) if result in SUCCESSES]


@pytest.mark.parametrize("side", ["german", "allied"])
@pytest.mark.parametrize("name", TABLES)
def test_no_result_worsens_rightward_or_downward(name, side):
    ranks = [[list(RESULTS).index(result) for result in column] for column in grid(name, side)]
    assert all(low <= high for line in (*ranks, *zip(*ranks, strict=True)) for low, high in pairwise(line))


def test_the_tables_bear_out_the_playbooks_remarks():
    def share(name, *results):
        return sum(result in results for column in grid(name) for result in column)

    assert successes("mobile", "1:2") == [5, 6]
    assert set(grid("prepared")[COLUMNS.index("2:1")]) & {*RETREATS, "DE"}
    assert len(successes("blitzkrieg", "3:1")) == 3 < len(successes("blitzkrieg", "4:1"))
    assert share("mobile", *RETREATS) > share("prepared", *RETREATS)
    losses = {name: share(name, "A1", "EX", "D1", "DE") for name in TABLES}
    assert losses["mobile"] < losses["prepared"] < min(losses["fortress"], losses["blitzkrieg"])
    assert share("mobile", "A1") == share("prepared", "A1") == 0
    assert grid("mobile", "allied") == [tuple(r.replace("DS", "DR") for r in column) for column in grid("mobile")]


def test_odds_are_clamped_before_and_after_shifting():
    cases = (20, 1, -1), (20, 1, 3), (1, 20, 1), (1, 20, -3)
    columns = [compute_odds(TABLES["mobile"], "german", ours, theirs, [("", by)]).column for ours, theirs, by in cases]
    assert [COLUMNS[each] for each in columns] == ["5:1", "6:1", "1:2", "1:3"]
