"""Whatever an organiser does, in whatever order, is done or refused, and leaves a tournament that saves."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.rulings import CAPTURED, RESERVE
from maproom.core.tournament import (
    awards,
    briefings,
    closing,
    controls,
    ending,
    forfeits,
    invariants,
    listings,
    open_play,
    overrule,
    players,
    results,
    seating,
)
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from support import events

STEPS = 300
STEPS_BETWEEN_SAVES = 50
SOMETIMES = 0.3

# An action that moves the campaign on is listed this many times, so that it is picked more often.
MAP_MOVE_WEIGHT = 30
PAIR_OR_CLOSE_WEIGHT = 2
START_WEIGHT = 4


class RandomOrganiser:
    """Things that an organiser might try next, for two players and a side that are picked at random."""

    def __init__(self, tournament, random):
        self.tournament = tournament
        self.random = random
        self.one = random.choice(tournament.book.players).id
        self.other = random.choice(tournament.book.players).id
        self.side = random.choice(tournament.sides)

    def act(self):
        """Tries one thing, and returns the tournament after it. Raises MaproomError if it is refused."""
        tournament = self.tournament
        actions = self.roster_actions() + self.map_actions() + self.overrule_actions()
        any_one_table = self.random.sample(tournament.book.tables, min(1, len(tournament.book.tables)))
        for table in tournament.live_tables + any_one_table:
            actions += self.table_actions(table)
        actions += self.round_actions() if tournament.in_rounds else self.open_play_actions()
        return self.random.choice(actions)()

    def roster_actions(self):
        tournament = self.tournament
        return [
            lambda: players.enrol(tournament, [Entrant("Late", self.random.choice([*tournament.sides, None]))]),
            lambda: players.set_dropped(tournament, self.one, self.random.random() < SOMETIMES),
            lambda: players.edit(tournament, self.one, Entrant("Renamed", self.side)),
            lambda: players.delete(tournament, self.one) if len(tournament.book.players) > 2 else tournament,
        ]

    def map_actions(self):
        tournament = self.tournament
        actions = [lambda: controls.undo(tournament)]
        if tournament.stage == "map":
            actions += [lambda: controls.play(tournament, self.random.choice(tournament.match.moves))] * MAP_MOVE_WEIGHT
        return actions

    def table_actions(self, table):
        tournament = self.tournament
        wins = [Outcome(winner=side) for side in tournament.sides]
        outcome = self.random.choice([None, *wins, *wins, Outcome(winner=None)])
        actions = [partial(self.enter_result, table, outcome)]
        if self.random.random() < SOMETIMES:
            questions = briefings.questions(tournament, table)
            answers = {question.label: self.random.choice(question.options) for question in questions}
            remove = seating.remove_table if tournament.in_rounds else open_play.call_off
            actions += [
                lambda: briefings.set_answers(tournament, table.id, answers),
                lambda: seating.swap(tournament, table.id, self.side, self.one),
                lambda: remove(tournament, table.id),
                lambda: forfeits.record(tournament, table, {self.side, tournament.sides[0]}, "Why"),
            ]
        return actions

    def enter_result(self, table, outcome):
        results.preview_correction(self.tournament, table, outcome)
        return results.enter_result(self.tournament, table, outcome, rewind=self.random.random() < SOMETIMES)

    def round_actions(self):
        tournament = self.tournament
        seats = dict(zip(tournament.sides, (self.one, self.other), strict=True))
        pair_or_close = [lambda: seating.pair_round(tournament), lambda: closing.close(tournament)]
        others = [
            lambda: self.do_one_of(closing.reopen, seating.unpair, seating.clear_unpinned_tables),
            lambda: closing.close(tournament, abandon=True),
            lambda: seating.set_bye(tournament, self.one, True),
            lambda: seating.add_table(tournament, seating.battles_to_seat(tournament)[0].key, seats),
        ]
        return pair_or_close * PAIR_OR_CLOSE_WEIGHT + others

    def open_play_actions(self):
        tournament = self.tournament
        start = [lambda: open_play.start(tournament, open_play.choose_seats(tournament, self.one, self.other))]
        return start * START_WEIGHT + [lambda: open_play.call_off_start(tournament)]

    def overrule_actions(self):
        tournament = self.tournament
        if ending.ended_early(tournament):
            return [lambda: ending.resume(tournament, "Why"), lambda: overrule.take_back(tournament, "Why")]
        rare = [
            lambda: ending.end_now(tournament, "Why"),
            lambda: ending.set_last_turn(tournament, self.random.randint(2, 5), "Why"),
            lambda: awards.give(tournament, self.one, 2, "Why"),
            lambda: overrule.take_back(tournament, "Why"),
        ]
        return [self.overrule_map, self.random.choice(rare)]

    def overrule_map(self):
        scene = self.tournament.scene
        areas = [space.id for space in scene.spaces]
        area = self.random.choice(areas)
        placings = {area: self.side}
        for counter in scene.counters:
            if counter.space == area or self.random.random() < 1 / len(scene.counters):
                placings[counter.id] = self.random.choice([self.random.choice(areas), RESERVE, CAPTURED])
        after = overrule.overrule_map(self.tournament, placings, "Why")
        assert list(after.match.game.faults(after.match.state)) == []
        assert overrule.preview(self.tournament, after)
        return after

    def do_one_of(self, *operations):
        operation = self.random.choice(operations)
        return operation(self.tournament)


def first_tournament(seed):
    """Every four seeds cover both kinds of campaign, with both kinds of dice."""
    dice = "seeded" if seed % 4 < 2 else "typed"
    if seed % 2 == 1:
        return events.tournament(events.entrants(3, 2, 1), seed, dice=dice, missions="plans")
    return events.club_night(None, seed, dice=dice)


def check_shows_and_saves(tournament, path):
    listings.pairings_by_name(tournament)
    listings.all_results(tournament)
    listings.ranking(tournament)
    assert all(briefings.briefing(tournament, table).blocks for table in tournament.book.tables)
    TournamentFile(path).write(tournament, overwrite=True)
    stored = TournamentFile(path).read()
    assert (stored.book, stored.match.record) == (tournament.book, tournament.match.record)


@pytest.mark.parametrize("seed", range(12))
def test_any_order(seed, tmp_path):
    random = Random(seed)
    tournament = first_tournament(seed)
    for step in range(STEPS):
        before = tournament
        with suppress(MaproomError):
            tournament = RandomOrganiser(tournament, random).act()
        audit = tournament.book.audit
        assert list(invariants.faults(tournament)) == [], [entry.text for entry in audit[-9:]]
        assert tournament is before or len(audit) > len(before.book.audit), "a change was not logged"
        if step % STEPS_BETWEEN_SAVES == 0:
            check_shows_and_saves(tournament, tmp_path / "tournament.json")
