"""The aims that docs/organising.md lists, held against every possible pairing of small tournaments."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from maproom.core.tournament import briefings, closing, players, seating
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.standings import standings
from support import events

SIDES = ("german", "allied")
CLUBS = ("Ghent", "ghent", "Leuven", None)
MOST_PLAYERS = 9
BRITISH_TROOPS = ("BEF", "1ATB", "1AD")
AIMS_DOWN_TO_WINS = 7


def every_pairing(player_ids):
    """Yields each set of pairs that leaves at most one player over. That player is paired with None."""
    if len(player_ids) % 2 == 1:
        player_ids = [*player_ids, None]
    if not player_ids:
        yield []
        return
    first, *others = player_ids
    for second in others:
        for pairs in every_pairing([other for other in others if other != second]):
            yield [(first, second), *pairs]


class Judge:
    """Scores a round by the manual's aims, in their order. Less is better."""

    def __init__(self, tournament):
        self.tournament = tournament
        self.standings = {standing.player.id: standing for standing in standings(tournament)}
        self.meetings = Counter(frozenset(table.seats.values()) for table in tournament.book.tables)
        self.loans = Counter()
        self.visits = Counter()
        self.veterans = set()
        for table in tournament.tables_of(tournament.round_number - 1):
            if is_at_maginot_line(tournament, table):
                self.veterans.update(table.seats.values())
        for table in tournament.book.tables:
            self.loans.update(table.seats[side] for side in table.lent)
            self.visits.update((player_id, table.number) for player_id in table.seats.values())

    def lent(self, game):
        """`game` is the German seat's player, then the Allied seat's."""
        seats = zip(SIDES, game, strict=True)
        return [player_id for side, player_id in seats if self.tournament.players[player_id].side not in (side, None)]

    def best_way_round(self, pair):
        return min(permutations(pair), key=lambda game: [self.loans[player_id] for player_id in self.lent(game)])

    def are_club_mates(self, game):
        one, other = (self.tournament.players[player_id].club for player_id in game)
        return bool(one and other) and one.lower() == other.lower()

    def score(self, games, byes):
        lent = [player_id for game in games for player_id in self.lent(game)]
        club_games = sum(map(self.are_club_mates, games))
        opponents = [(self.standings[one], self.standings[other]) for one, other in games]
        return (
            [self.standings[player_id].byes for player_id in byes],
            len(lent),
            sum(self.meetings[frozenset(game)] for game in games),
            club_games if self.tournament.round_number <= 2 else 0,
            sum(self.loans[player_id] for player_id in lent),
            [(self.standings[player_id].wins, self.standings[player_id].points) for player_id in byes],
            sum((one.wins - other.wins) ** 2 for one, other in opponents),
            sum(abs(one.points - other.points) for one, other in opponents),
            club_games,
        )

    def best_score(self):
        scores = []
        for pairs in every_pairing([player.id for player in self.tournament.waiting_players]):
            games = [self.best_way_round(pair) for pair in pairs if None not in pair]
            byes = [one for one, other in pairs if other is None]
            scores.append(self.score(games, byes))
        return min(scores)

    def fortified(self, paired):
        return [is_at_maginot_line(paired, table) for table in paired.live_tables]

    def seating(self, paired, games):
        """Scores these games at the paired round's tables."""
        state = paired.match.state
        british_areas = {state.at.get(troop) for troop in BRITISH_TROOPS}
        borders = paired.scenario.map.borders()
        elsewhere = fortified_again = far_away = returns = 0
        for table, is_fortified, game in zip(paired.live_tables, self.fortified(paired), games, strict=True):
            area = table.fixture.area
            if paired.players[game[1]].nation == "British" and area not in british_areas:
                elsewhere += 1
                far_away += british_areas.isdisjoint(borders[area])
            if is_fortified:
                fortified_again += len(self.veterans.intersection(game))
            returns += sum(self.visits[player_id, table.number] for player_id in game)
        return elsewhere, fortified_again, far_away, returns


def is_at_maginot_line(tournament, table):
    return "Maginot Line" in [question.label for question in briefings.questions(tournament, table)]


def random_entrant(random):
    side = random.choice(["german", "german", "german", "allied", "allied", None])
    return Entrant("Someone", side, random.choice(CLUBS), random.choice(["British", "French", None]))


def with_comings_and_goings(tournament, random):
    someone = random.choice(tournament.book.players)
    if random.random() < 0.3:
        tournament = players.set_dropped(tournament, someone.id, not someone.dropped)
    if random.random() < 0.3 and len(tournament.book.players) < MOST_PLAYERS:
        tournament = players.enrol(tournament, [random_entrant(random)])
    return tournament


def with_random_moves(tournament, random):
    while tournament.stage == "map":
        tournament = tournament.with_changes(tournament.match.play(random.choice(tournament.match.moves)))
    return tournament


def check_tournament(seed):
    random = Random(seed)
    roster = [random_entrant(random) for _ in range(random.randint(4, MOST_PLAYERS))]
    tournament = events.tournament(roster, seed)
    while tournament.stage != "over":
        judge = Judge(tournament)
        tournament = seating.pair_round(tournament)
        games = [(table.seats["german"], table.seats["allied"]) for table in tournament.live_tables]
        aims = AIMS_DOWN_TO_WINS if judge.veterans and any(judge.fortified(tournament)) else None
        assert judge.score(games, tournament.open_round.byes)[:aims] == judge.best_score()[:aims]
        assert judge.seating(tournament, games) == min(judge.seating(tournament, each) for each in permutations(games))

        for table in tournament.live_tables:
            tournament = events.won(tournament, table, random.choice([*SIDES, *SIDES, None]), random.choice([0, 0, 3]))
        tournament = with_comings_and_goings(with_random_moves(closing.close(tournament), random), random)


@pytest.mark.parametrize("seed", range(16))
def test_no_other_pairing_meets_the_aims_better(seed):
    check_tournament(seed)
