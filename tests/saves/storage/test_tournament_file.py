import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maproom.core.tournament import listings, seating
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import entrants, played_round, tournament, won
from support.fuzzing import assert_usable
from support.games import DATA, played
from support.mutation import mutations

EVENT = seating.pair_round(played_round(tournament(entrants(3, 2))))


def test_a_tournament_in_format_1_opens_whole():
    event = TournamentFile(DATA / "event-format-1.json").read()
    assert (event.round_number, len(event.book.tables), event.book.clock.left) == (2, 4, 9000)
    assert event.book.orders[0].plan == "Hold Sedan." and listings.ranking(event).rows[0][4] >= 1


def test_a_club_campaign_in_format_1_opens_whole():
    event = TournamentFile(DATA / "event-format-1-open-play.json").read()
    assert [row[2] for row in listings.pins(event).rows[:3]] == ["Pact", "", ""]
    assert len(event.live_tables) == 1 and event.book.starting


def test_entries_from_two_processes_both_count_and_are_signed(library):
    one = library.start_tournament(EVENT)
    other = TournamentFile(one.path)
    first, second = other.read().live_tables
    one.enter(lambda event: won(event, first, "german"), "ann")
    event = other.enter(lambda event: won(event, second, "allied"), "bo")
    assert all(table.outcome for table in event.live_tables)
    assert [entry.by for entry in event.book.audit[-2:]] == ["ann", "bo"] and all(e.time for e in event.book.audit)


def test_a_save_and_an_event_each_say_what_opens_them(library):
    with pytest.raises(SaveError, match="open it with maproom organise"):
        SaveFile(library.start_tournament(EVENT).path).read()
    with pytest.raises(SaveError, match="open it with maproom play"):
        TournamentFile(library.start(played([])).path).read()


def test_a_damaged_event_is_left_alone_and_its_previous_copy_is_offered(library):
    file = library.start_tournament(EVENT)
    file.enter(lambda event: won(event, event.live_tables[0], "german"))
    file.path.write_bytes(cut := file.path.read_bytes()[:3000])
    with pytest.raises(SaveError, match="cut short"):
        file.enter(seating.clear_unpinned_tables)
    damaged, backup = library.tournaments()
    assert damaged.fault == "it is cut short" and file.path.read_bytes() == cut
    assert library.open_tournament(backup.path).read().book.tables == EVENT.book.tables


@pytest.mark.parametrize("name", ["event-format-1.json", "event-format-1-open-play.json"])
@given(data=st.data())
def test_a_book_edited_by_hand_is_refused_or_usable(name, tmp_path_factory, data):
    stored, path = json.loads((DATA / name).read_text()), tmp_path_factory.getbasetemp() / name
    path.write_text(json.dumps(stored | {"event": data.draw(mutations(stored["event"] | {"audit": []}))}))
    try:
        event = TournamentFile(path).read()
    except SaveError as error:
        assert "damaged" in str(error)
        return
    assert_usable(event)
