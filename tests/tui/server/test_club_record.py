from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.scenarios.puzzle_sets import today
from maproom.tui.server.session import club_record
from support.club_games import between, stored, user_of, won
from support.driver import club_app, driving


def test_the_ladder_leads_to_a_members_games_and_their_review_on_a_phone(home):
    app = club_app(home)
    club = app.user.club_folder
    stored(club, won(between("ann", "bo"), "allied"), 1)
    stored(club, between("bo", "cy").resign("cy"), 2)
    with driving(app, size=(44, 24)) as player:
        player.press("m", "l")
        player.sees("[Blitzkrieg France]", "? marks a provisional rating")
        player.press("pageup", "enter")
        player.sees("1 of 3", "2-0-0", "Against bo, you won 0, drew 0, lost 1.", "bo v cy")
        player.press("h")
        assert "bo v cy" not in player.text
        player.press("enter")
        player.sees("Review")


def test_finished_games_come_a_page_at_a_time_the_latest_first(home):
    club = club_app(home).user.club_folder
    for ended in (1, 2, 3):
        stored(club, won(between("ann", "bo"), "allied"), ended)
    pages = [club_record.games_page(user_of(club, "cy"), (), number, size=2) for number in (1, 2, 3)]
    assert [[result.ended for result in page.results] for page in pages] == [[3, 2], [1], [1]]


def test_each_member_has_their_own_puzzles_and_sees_who_has_solved_todays(home):
    app = club_app(home)
    file = app.user.club_folder.library_of("bo").puzzle_file()
    file.update(lambda progress: progress.after_pass("1", today(), is_daily=True))
    with driving(app) as player:
        player.press("m", "p")
        player.sees("Solved 0", "Today's has been solved by bo.")


def test_a_resigned_game_keeps_no_secrets_from_its_review(home):
    club = club_app(home).user.club_folder
    match = Match.begin(game_for(loader.load_builtin("red-storm")), seed=1)
    players = dict(zip(match.game.sides, ["ann", "bo"], strict=True))
    game = stored(club, SharedGame(match, Participants(host="ann", players=players)).resign("bo"), 1)
    review = club_record.review_of(user_of(club, "cy"), club.results.result(game.id))
    assert match.game.has_secrets and review.knows_all
