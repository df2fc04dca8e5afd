"""Who plays whom, for which side, and at which table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament.book import Player, PlayerId, Seats
from maproom.core.tournament.matching import Edge, cheapest_matching
from maproom.core.tournament.standings import standings
from maproom.core.tournament.tournament import Tournament

CLUB_MATES_APART_ROUNDS = 2
"""For this many rounds, parting club-mates matters more than records do. After them it only breaks ties."""

_TIEBREAK_BITS = 3
"""The size of the random number that chooses between pairings that are equally good."""


class PairingCost(NamedTuple):
    """What counts against a game or a bye, worst first. No amount of a later field outweighs one more of an earlier."""

    earlier_byes: int = 0
    same_side: bool = False
    rematches: int = 0
    early_club_mates: bool = False
    earlier_loans: int = 0
    """How often the player who would be lent to the other side has been lent before."""
    records_below_bye: int = 0
    """How many different records are lower than that of the player who would have the bye."""
    wins_apart: int = 0
    """Squared, so that two small gaps are better than one large."""
    points_apart: int = 0
    later_club_mates: bool = False
    tiebreak: int = 0


class TableCost(NamedTuple):
    """What counts against putting a game at a table."""

    earlier_visits: int
    tiebreak: int


class Pairings(NamedTuple):
    """The games of a round, before they have tables."""

    games: list[Seats]
    left_over: PlayerId | None
    """The player who has no opponent, if the number is odd."""


class History:
    """What each player has had so far, counting games that are set but not yet played."""

    def __init__(self, tournament: Tournament) -> None:
        self.sides = tournament.sides
        self.is_early_round = tournament.round_number <= CLUB_MATES_APART_ROUNDS
        self.standings = {standing.player.id: standing for standing in standings(tournament)}
        self.records = sorted({standing.record for standing in self.standings.values()})
        self.clubs = {player.id: folded(player.club or "") for player in tournament.book.players}
        self.meetings: Counter[frozenset[PlayerId]] = Counter()
        self.games_by_side: dict[PlayerId, Counter[Side]] = defaultdict(Counter)
        self.games_by_table: dict[PlayerId, Counter[int]] = defaultdict(Counter)
        self.loans: Counter[PlayerId] = Counter()
        for table in tournament.book.tables:
            self.meetings[frozenset(table.seats.values())] += 1
            for side, player_id in table.seats.items():
                self.games_by_side[player_id][side] += 1
                self.games_by_table[player_id][table.number] += 1
                self.loans[player_id] += table.lent.count(side)

    def game_cost(self, one: Player, other: Player, tiebreak: int) -> PairingCost:
        """Returns what counts against pairing two players."""
        ones_standing = self.standings[one.id]
        others_standing = self.standings[other.id]
        club = self.clubs[one.id]
        club_mates = club != "" and club == self.clubs[other.id]
        same_side = one.side is not None and one.side == other.side
        return PairingCost(
            same_side=same_side,
            rematches=self.meetings.get(frozenset((one.id, other.id)), 0),
            early_club_mates=club_mates and self.is_early_round,
            earlier_loans=min(self.loans[one.id], self.loans[other.id]) if same_side else 0,
            wins_apart=(ones_standing.wins - others_standing.wins) ** 2,
            points_apart=abs(ones_standing.points - others_standing.points),
            later_club_mates=club_mates and not self.is_early_round,
            tiebreak=tiebreak,
        )

    def bye_cost(self, player: Player, tiebreak: int) -> PairingCost:
        """Returns what counts against a player's bye."""
        standing = self.standings[player.id]
        return PairingCost(
            earlier_byes=standing.byes,
            records_below_bye=self.records.index(standing.record),
            tiebreak=tiebreak,
        )

    def table_cost(self, seats: Seats, table_number: int, tiebreak: int) -> TableCost:
        """Returns what counts against putting a game at a table."""
        visits = sum(self.games_by_table[player_id][table_number] for player_id in seats.values())
        return TableCost(visits, tiebreak)

    def assign_sides(self, one: Player, other: Player) -> Seats:
        """Returns the seats for two players.

        Of two on one side, the one who has been lent less often plays the enemy.
        A player who has no side keeps to the one that they have played most.
        """
        first_side, second_side = self.sides
        if self._preference_for_first_side(one) >= self._preference_for_first_side(other):
            return {first_side: one.id, second_side: other.id}
        return {first_side: other.id, second_side: one.id}

    def _preference_for_first_side(self, player: Player) -> tuple[int, int]:
        """Returns a sort key: the first side's players, then those with no side, then the second side's."""
        first_side, second_side = self.sides
        if player.side is None:
            games = self.games_by_side[player.id]
            return 0, games[first_side] - games[second_side]
        if player.side == first_side:
            return 1, self.loans[player.id]
        return -1, -self.loans[player.id]


def pair_players(history: History, players: Sequence[Player], random: Random) -> Pairings:
    """Returns the games that have the least total `PairingCost`."""
    players = random.sample(players, len(players))

    # Each player is a node, numbered by their place in the list. If their number is odd, one more node is the bye.
    bye_node = len(players)
    costs: dict[Edge, PairingCost] = {}
    for one, other in combinations(range(len(players)), 2):
        costs[one, other] = history.game_cost(players[one], players[other], random.getrandbits(_TIEBREAK_BITS))
    if len(players) % 2 == 1:
        for node, player in enumerate(players):
            costs[node, bye_node] = history.bye_cost(player, random.getrandbits(_TIEBREAK_BITS))

    games = []
    left_over = None
    for one, other in cheapest_matching(costs):
        if other == bye_node:
            left_over = players[one].id
        else:
            games.append(history.assign_sides(players[one], players[other]))
    return Pairings(games, left_over)


def assign_tables(history: History, games: Sequence[Seats], numbers: Sequence[int], random: Random) -> dict[int, Seats]:
    """Returns the game for each of these table numbers. As far as can be, a table is new to both its players."""
    # The games are the first nodes, and the tables follow them.
    table_nodes = dict(enumerate(numbers, start=len(games)))
    costs: dict[Edge, TableCost] = {}
    for game_node, seats in enumerate(games):
        for table_node, number in table_nodes.items():
            costs[game_node, table_node] = history.table_cost(seats, number, random.getrandbits(_TIEBREAK_BITS))
    return {table_nodes[table_node]: games[game_node] for game_node, table_node in cheapest_matching(costs)}
