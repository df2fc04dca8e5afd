import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from maproom.core.analysis.record import Record
from maproom.core.analysis.recorded_game import Skill
from maproom.core.engine import position_table
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.record_file import RecordFile
from maproom.scenarios import loader
from maproom.tui.session.quick_game import next_quick_game
from maproom.tui.session.record_text import ending_line
from maproom.tui.session.save_summary import describe
from maproom.tui.session.saved import SavedSession
from support.games import DATA, france
from support.records import entry, finished, nearly_over, played_out


def finish(session, move):
    while session.report:
        session.finish_report()
    session.play(move)


def stored(library):
    return library.record_keeper().file.current()


def add_release_save(library, name):
    (library.home / "games").mkdir(parents=True, exist_ok=True)
    data = gzip.decompress((DATA / "release-e44ac9d" / "saves" / f"{name}.json.gz").read_bytes())
    (library.home / "games" / f"{name}.json").write_bytes(data)


def test_format_1_is_read():
    record = Record(RecordFile(DATA / "record-format-1.json").read())
    rated, hinted = record.rows
    assert (rated.game.side, rated.game.score, rated.game.skill) == ("german", 1, Skill(0.5, 0.25, 0.125))
    assert rated.change > 0 and hinted.marks == {"hinted"} and hinted.rating is None


def test_a_game_enters_once_as_it_ends_and_outlasts_its_saves(library):
    match, move = nearly_over(1)
    session = SavedSession.start(library, match)
    finish(session, move)
    (game,) = stored(library)
    assert (game.winner, game.marks) == (session.match.result.winner, ())
    library.save_as(session.match, "a copy")
    for save in list(library.games()):
        library.delete(save)
    assert library.record_keeper().catch_up() == (game,)


def test_a_game_of_another_kind_enters_too(library):
    game = game_for(loader.load_builtin("red-thunder"))
    match, move = played_out(Match.begin(game, seed=1))
    library.start(match.play(move))
    (recorded,) = library.record_keeper().catch_up()
    assert (recorded.game, recorded.marks, recorded.score) == ("red-thunder", ("hot-seat",), None)


def test_a_hint_is_remembered_when_the_game_is_opened_again(library):
    match, move = nearly_over(1)
    first = SavedSession.start(library, match)
    first.note_assistance()
    second = SavedSession.open(library, first.file.path)
    finish(second, move)
    assert ending_line(library, second.match) == "In your record, unrated: hinted"


def test_changing_seats_marks_a_game(library):
    match, move = nearly_over(1)
    seats = {side: "random" if player == "cadet" else player for side, player in match.seats.items()}
    finish(SavedSession.start(library, match.reseated(seats, "seeded")), move)
    assert stored(library)[0].marks == ("reseated",)


def test_the_ending_line_has_the_rating_and_the_streak(library):
    match = finished(1)
    library.start(match)
    (game,) = library.record_keeper().catch_up()
    library.record_keeper().file.enter([entry(won=game.score == 1) for _ in range(2)])
    row = Record(stored(library)).rows[-1]
    result = "win" if game.score == 1 else "loss"
    line = f"Provisional rating {row.rating.points:,.0f} ({row.change:+}), third {result} in a row"
    assert ending_line(library, match) == line


def test_a_save_of_the_release_says_who_won_and_is_entered_before_it_is_deleted(library):
    add_release_save(library, "finished")
    (save,) = library.games()
    winner = save.file.read().result.winner
    assert describe(save).standing.endswith(" won")
    library.delete(save)
    assert [game.winner for game in stored(library)] == [winner]


def test_a_save_from_before_ratings_is_rated_like_a_new_one(library):
    path = library.start(finished(1)).path
    (new,) = library.record_keeper().catch_up()
    fields = json.loads(path.read_text())
    del fields["scenario"]["ratings"]
    path.write_text(json.dumps(fields))
    library.record_keeper().file.set_aside()
    assert library.record_keeper().catch_up() == (new,)


def test_several_writers_lose_nothing(tmp_path):
    games = [entry() for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game: RecordFile(tmp_path / "record.json").enter([game, games[0]]), games))
    assert sorted(game.id for game in RecordFile(tmp_path / "record.json").read()) == sorted(game.id for game in games)


def test_a_damaged_record_stops_no_game_and_loses_none(library):
    match, move = nearly_over(1)
    session = SavedSession.start(library, match)
    file = library.record_keeper().file
    file.path.write_text('{"format": "maproom-record", "vers')
    finish(session, move)
    assert ending_line(library, session.match).startswith("Not in your record yet: it is cut short")
    assert next_quick_game(library).contest.side not in session.humans
    with pytest.raises(SaveError, match=r"record\.json"):
        library.delete(next(library.games()))
    file.set_aside()
    assert len(library.record_keeper().catch_up()) == 1


def finished_game_of(scenario, dice="seeded"):
    match, move = played_out(Match.begin(game_for(scenario), seed=1, dice=dice, seats={"allied": "cadet"}))
    return match.play(move)


def test_a_scenario_that_starts_from_a_position_is_unrated_for_that_reason_alone(library):
    position = position_table.to_table(nearly_over(1)[0].state)
    match = finished_game_of(replace(france().scenario, position=position), dice="typed")
    library.start(match)
    assert ending_line(library, match) == "In your record, unrated: what-if"


@pytest.mark.parametrize("points", [9999, -9999])
def test_a_scenarios_wildest_ratings_leave_the_record_readable(library, points):
    scenario = france().scenario
    ratings = replace(scenario.ratings, levels={"cadet": points}, advantage=-points)
    library.record_keeper().enter(finished_game_of(replace(scenario, ratings=ratings)))
    assert len(Record(stored(library)).standing("blitzkrieg").rated) == 1
