"""The aims that docs/organising.md lists, held against every possible pairing of small tournaments."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from maproom.core.tournament import closing, players, seating
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.standings import standings
from support import events

SIDES = ("german", "allied")
CLUBS = ("Ghent", "ghent", "Leuven", None)
MOST_PLAYERS = 9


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

    def returns_to_tables(self, games):
        """The games are at tables 1, 2 and so on."""
        return sum(self.visits[player_id, number] for number, game in enumerate(games, 1) for player_id in game)


def random_entrant(random):
    return Entrant(
        "Someone", random.choice(["german", "german", "german", "allied", "allied", None]), random.choice(CLUBS)
    )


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
        assert judge.score(games, tournament.open_round.byes) == judge.best_score()
        assert judge.returns_to_tables(games) == min(map(judge.returns_to_tables, permutations(games)))

        for table in tournament.live_tables:
            tournament = events.won(tournament, table, random.choice([*SIDES, *SIDES, None]), random.choice([0, 0, 3]))
        tournament = with_comings_and_goings(with_random_moves(closing.close(tournament), random), random)


@pytest.mark.parametrize("seed", range(16))
def test_no_other_pairing_meets_the_aims_better(seed):
    check_tournament(seed)
