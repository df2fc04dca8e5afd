"""Whatever an organiser does, in whatever order, is done or refused, and leaves an event that saves."""

from contextlib import suppress
from random import Random

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import (
    briefings,
    controls,
    invariants,
    listings,
    open_play,
    players,
    results,
    rounds,
    seating,
)
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import club_night, entrants, tournament


def deeds(event, random):
    sides = event.match.game.sides
    one, other = (random.choice(event.book.players).id for _ in range(2))
    side = random.choice(sides)
    yield lambda: players.enrol(event, [Entrant("Late", random.choice([*sides, None]))])
    yield lambda: players.set_dropped(event, one, random.random() < 0.3)
    yield lambda: players.edit(event, one, Entrant("Renamed", side))
    yield lambda: players.delete(event, one) if len(event.book.players) > 2 else event
    yield lambda: controls.undo(event)
    if event.stage == "map":
        yield from [lambda: controls.play(event, random.choice(event.match.moves))] * 30
    for table in [*event.live_tables, *random.sample(event.book.tables, min(1, len(event.book.tables)))]:
        outcome = random.choice([None, *(Outcome(winner=winner) for winner in (*sides, *sides, None))])
        yield (
            lambda t=table, o=outcome: (
                results.correction(event, t, o) and results.record(event, t, o, rewind=random.random() < 0.3)
            )
        )
        if random.random() < 0.3:
            asked = {q.label: random.choice(q.options) for q in briefings.questions(event, table)}
            yield lambda t=table, a=asked: briefings.answer(event, t.id, a)
            yield lambda t=table: seating.swap(event, t.id, side, one)
            yield lambda t=table: (seating.remove_table if event.in_rounds else open_play.call_off)(event, t.id)
    if event.in_rounds:
        yield from [lambda: seating.seat_waiting(event), lambda: rounds.close(event)] * 2
        yield lambda: random.choice([rounds.reopen, seating.unpair, seating.unseat])(event)
        yield lambda: rounds.close(event, abandon=True)
        yield lambda: seating.set_bye(event, one, True)
        yield lambda: seating.add_table(
            event, seating.fixtures(event)[0].key, dict(zip(sides, (one, other), strict=True))
        )
    else:
        yield from [lambda: open_play.start(event, open_play.sides_for(event, one, other))] * 4
        yield lambda: random.choice([open_play.call_off_start, open_play.resume, open_play.resume, open_play.end])(
            event
        )


@pytest.mark.parametrize("seed", range(12))
def test_any_order(seed, tmp_path):
    random, dice = Random(seed), ("seeded", "typed")[seed % 4 // 2]
    event = (
        tournament(entrants(3, 2, 1), seed, dice=dice, missions="plans")
        if seed % 2
        else club_night(None, seed, dice=dice)
    )
    for step in range(300):
        before = event
        with suppress(MaproomError):
            event = random.choice(list(deeds(event, random)))()
        assert list(invariants.faults(event)) == [], [entry.text for entry in event.book.audit[-9:]]
        assert event is before or len(event.book.audit) > len(before.book.audit), "a change was not logged"
        if step % 50 == 0:
            listings.pairings_by_name(event), listings.all_results(event), listings.ranking(event)
            assert all(briefings.briefing(event, table).blocks for table in event.book.tables)
            TournamentFile(tmp_path / "event.json").write(event, overwrite=True)
            stored = TournamentFile(tmp_path / "event.json").read()
            assert (stored.book, stored.match.record) == (event.book, event.match.record)
