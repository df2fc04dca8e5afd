from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.club.game_result import GameResult, PairScore, Seat, pair_score
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.club.standing import Standing, standings_after
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.club import results
from maproom.saves.club.folder import ClubFolder
from maproom.scenarios import loader
from support import release
from support.club_games import between, stored, won
from support.records import finished


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    return club


def played(german, allied, points, winner=None, rank=0, cause="played"):
    seats = (
        Seat(side="german", people="", player="human", member=german, points=points[0], has_won=winner == german),
        Seat(side="allied", people="", player="human", member=allied, points=points[1], has_won=winner == allied),
    )
    names = {"id": "", "record_id": "", "game": "", "game_name": "", "scenario_name": ""}
    return GameResult(**names, ended=0, seats=seats, cause=cause, level_rank=rank)


def test_a_win_from_the_weaker_side_gains_more(club):
    stored(club, won(between("ann", "bo", grade=0), "german"), 1)
    stored(club, won(between("cy", "di", grade=0), "allied"), 2)
    changes = {rung.member: rung.standing.change for rung in club.results.ladder("blitzkrieg")}
    assert list(changes) == ["di", "ann", "bo", "cy"]
    assert changes["di"] == -changes["cy"] > 2 * changes["ann"] > 0


def test_a_result_is_entered_once_and_withdrawn_if_a_backup_takes_it_back(club):
    file = club.games.begin(between("ann", "bo"))
    file.update(lambda game: game.resign("bo"))
    ladder = club.results.ladder("blitzkrieg")
    club.games.index.enter(file.path)
    assert club.results.ladder("blitzkrieg") == ladder and ladder[0].standing.tally == (1, 0, 0)

    file.path.write_text("damaged")
    file.restore_backup()
    assert club.results.count() == 0 and club.results.ladder("blitzkrieg") == []


def test_ratings_are_the_same_in_whatever_order_the_games_are_entered(club, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "_RATED_AT_ONCE", 2)
    random = Random(1)
    games = {}
    for ended in range(1, 9):
        german, allied = random.sample(["ann", "bo", "cy"], 2)
        games[ended] = won(between(german, allied), random.choice(["german", "allied", None]), "agreed")
        stored(club, games[ended], ended)
    shuffled = ClubFolder(tmp_path / "shuffled")
    shuffled.prepare()
    for ended in random.sample(list(games), len(games)):
        stored(shuffled, games[ended], ended)
    assert shuffled.results.ladder("blitzkrieg") == club.results.ladder("blitzkrieg")
    assert sum(sum(rung.standing.tally) for rung in club.results.ladder("blitzkrieg")) == 16


def test_only_a_whole_game_between_people_is_rated(club):
    game = between("ann", "bo")
    stored(club, won(game, None, "called off"), 1)
    stored(club, won(SharedGame(game.match.marked("reseated"), game.participants), "german"), 2)
    stored(club, game.with_participants(players={"german": "ann"}).resign("ann"), 3)
    solo = finished(1)
    side = next(side for side, player in solo.seats.items() if player == "human")
    stored(club, SharedGame(solo, Participants(host="ann", players={side: "ann"})), 4)

    assert [result.unrated for result in club.results.latest("ann")] == ["solo", "empty seat", "reseated"]
    assert club.results.ladder("blitzkrieg") == []
    (recorded,) = club.library_of("ann").record_keeper().catch_up()
    assert (recorded.side, recorded.ended, recorded.points) == (side, 4, solo.result.score)
    assert club.library_of("bo").record_keeper().catch_up() == ()


@pytest.mark.parametrize(
    ("points", "winner", "tallies"),
    [((9, 5, 2), "ann", [(1, 0, 0), (0, 0, 1), (0, 0, 1)]), ((9, 9, 2), None, [(0, 1, 0), (0, 1, 0), (0, 0, 1)])],
)
def test_three_players_are_placed_by_their_points(points, winner, tallies):
    members = ["ann", "bo", "cy"]
    seats = [
        Seat(side=member, people="", player="human", member=member, points=score, has_won=member == winner)
        for member, score in zip(members, points, strict=True)
    ]
    after = standings_after(replace(played("", "", (0, 0)), seats=tuple(seats)), dict.fromkeys(members, Standing()))
    assert [standing.tally for standing in after.values()] == tallies
    assert after["ann"].change >= after["bo"].change > after["cy"].change
    assert (after["ann"].change == after["bo"].change) == (winner is None)


def test_whoever_resigns_from_a_game_of_three_is_rated_as_its_loser(club):
    match = Match.begin(game_for(loader.load_builtin("cataclysm")), seed=1)
    players = dict(zip(match.game.sides, ["ann", "bo", "cy"], strict=True))
    game = SharedGame(match, Participants(host="ann", players=players))
    stored(club, game.resign("bo").resign("ann").resign("cy"), 1)
    ladder = club.results.ladder("cataclysm")
    assert [(rung.member, rung.standing.tally.lost) for rung in ladder] == [("cy", 1), ("ann", 1), ("bo", 1)]
    assert club.results.latest("bo")[0].winner_names == ["the marshal"]


@pytest.mark.parametrize(
    ("second", "score"),
    [
        (played("bo", "ann", (200, 300), "ann", 2), PairScore("ann", "games")),
        (played("bo", "ann", (260, 250)), PairScore("ann", "games")),
        (played("bo", "ann", (260, 250), "bo", 3), PairScore("bo", "level")),
        (played("bo", "ann", (320, 240), "bo", 1), PairScore("bo", "points", 20)),
        (played("bo", "ann", (300, 240), "bo", 1), PairScore(None, None)),
        (played("bo", "ann", (None, None), "bo", cause="resigned"), PairScore("bo", "level")),
        (played("ann", "bo", (300, 240), "ann", 1), None),
        (played("cy", "ann", (300, 240), "cy", 1), None),
    ],
)
def test_a_pair_goes_by_games_then_level_then_points(second, score):
    assert pair_score(played("ann", "bo", (310, 250), "ann", 1), second) == score


def test_each_games_levels_of_victory_rise():
    for side in ("german", "allied"):
        assert loader.load_builtin("blitzkrieg-france").victory_levels(side) == ["tactical", "operational", "strategic"]
        assert loader.load_builtin("no-retreat-france").victory_levels(side) == ["operational", "major"]
    assert loader.load_builtin("red-thunder").victory_levels("nato") == ["tactical", "operational", "strategic"]


def test_a_released_clubs_finished_games_are_rated(home):
    club = ClubFolder(release.copy_folder("server", home / "server"))
    club.games.index.scan()
    assert {(result.cause, *result.winner_names) for result in club.results.latest()} == {
        ("played", "ann"),
        ("resigned", "bo"),
    }
    assert [rung.member for rung in club.results.ladder("blitzkrieg")] == ["bo", "cy"]


def test_a_win_over_a_member_who_was_removed_is_listed_but_not_rated(club):
    stored(club, won(between("ann", "bo"), "german", cause="removed"), 1)
    (result,) = club.results.latest("ann")
    assert (result.winner_names, result.unrated) == (["ann"], "removed")
    assert club.results.ladder("blitzkrieg") == []
