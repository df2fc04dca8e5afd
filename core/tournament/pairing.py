"""Who plays whom, for which side, and at which table."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.extensions.campaign import Ground, Nearness
from maproom.core.tournament import armies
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
    veteran_with_newcomer: bool = False
    """Whether just one of them has come from a fortified line. Pairing such players frees other games to go there."""
    points_apart: int = 0
    later_club_mates: bool = False
    tiebreak: int = 0


class TableCost(NamedTuple):
    """What counts against putting a game at a table, worst first. Each is a number of players."""

    not_with_their_troops: int
    fortified_again: int
    not_near_their_troops: int
    earlier_visits: int
    tiebreak: int


class Pairings(NamedTuple):
    """The games of a round, before they have tables."""

    games: list[Seats]
    left_over: PlayerId | None
    """The player who has no opponent, if the number is odd."""


class Seating(NamedTuple):
    """The games of a round, by the numbers of their tables."""

    games: dict[int, Seats]
    left_over: PlayerId | None


class History:
    """What each player has had so far, counting games that are set but not yet played."""

    def __init__(self, tournament: Tournament) -> None:
        self.sides = tournament.sides
        self.is_early_round = tournament.round_number <= CLUB_MATES_APART_ROUNDS
        self.standings = {standing.player.id: standing for standing in standings(tournament)}
        self.records = sorted({standing.record for standing in self.standings.values()})
        self.clubs = {player.id: folded(player.club or "") for player in tournament.book.players}
        self.players = tournament.players
        self.nation_sides = armies.nation_sides(tournament)
        self.veterans = armies.last_at_fortifications(tournament)
        """Those who fought for a fortified line in the round before."""
        self.nations_with_a_place = armies.nations_with_a_place(tournament)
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

    def game_cost(self, one: Player, other: Player, tiebreak: int, *, gather_veterans: bool) -> PairingCost:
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
            veteran_with_newcomer=gather_veterans and (one.id in self.veterans) != (other.id in self.veterans),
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

    def table_cost(self, seats: Seats, table_number: int, ground: Ground, tiebreak: int) -> TableCost:
        """Returns what counts against putting a game at a table."""
        visits = sum(self.games_by_table[player_id][table_number] for player_id in seats.values())
        nearness = [armies.nearness(self.players[player_id], side, ground) for side, player_id in seats.items()]
        return TableCost(
            not_with_their_troops=len(nearness) - nearness.count(Nearness.WITH_THEM),
            fortified_again=self.veterans_sent_back(seats, ground),
            not_near_their_troops=nearness.count(Nearness.AWAY),
            earlier_visits=visits,
            tiebreak=tiebreak,
        )

    def veterans_sent_back(self, seats: Seats, ground: Ground) -> int:
        """Returns how many of a game's players would have a fortified line twice running, on this ground."""
        return len(self.veterans.intersection(seats.values())) if ground.is_fortified else 0

    def assign_sides(self, one: Player, other: Player) -> Seats:
        """Returns the seats for two players.

        Of two on one side, the one who has been lent less often plays the enemy or, failing that, the one whose
        army may fight anywhere. A player who has no side takes their nation's, or the one that they have played most.
        """
        first_side, second_side = self.sides
        if self._preference_for_first_side(one) >= self._preference_for_first_side(other):
            return {first_side: one.id, second_side: other.id}
        return {first_side: other.id, second_side: one.id}

    def _preference_for_first_side(self, player: Player) -> tuple[int, int, int]:
        """Returns a sort key: the first side's players, then those with no side, then the second side's."""
        first_side, second_side = self.sides
        if player.side is None:
            games = self.games_by_side[player.id]
            leanings = {first_side: 1, second_side: -1}
            nations_side = self.nation_sides.get(player.nation or "", "")
            return 0, leanings.get(nations_side, 0), games[first_side] - games[second_side]
        has_a_place = int((player.side, player.nation) in self.nations_with_a_place)
        if player.side == first_side:
            return 1, self.loans[player.id], has_a_place
        return -1, -self.loans[player.id], -has_a_place


def seat_players(history: History, players: Sequence[Player], hall: Mapping[int, Ground], random: Random) -> Seating:
    """Pairs the players, and gives each game one of the hall's tables, whose grounds are listed by number.

    If that sends anyone back to a fortified line, it pairs again with such players together, and keeps the better.
    """

    def seat(*, gather_veterans: bool) -> Seating:
        pairings = _pair_players(history, players, random, gather_veterans=gather_veterans)
        return Seating(_assign_tables(history, pairings.games, hall, random), pairings.left_over)

    def sent_back(seating: Seating) -> int:
        return sum(history.veterans_sent_back(seats, hall[number]) for number, seats in seating.games.items())

    usual = seat(gather_veterans=False)
    if not sent_back(usual):
        return usual
    return min(usual, seat(gather_veterans=True), key=sent_back)


def _pair_players(history: History, players: Sequence[Player], random: Random, *, gather_veterans: bool) -> Pairings:
    """Returns the games that have the least total `PairingCost`."""
    players = random.sample(players, len(players))

    # Each player is a node, numbered by their place in the list. If their number is odd, one more node is the bye.
    bye_node = len(players)
    costs: dict[Edge, PairingCost] = {}
    for one, other in combinations(range(len(players)), 2):
        # A matching's weights have 128 bits, so the veterans' part of the cost takes the room of the tiebreak.
        tiebreak = 0 if gather_veterans else random.getrandbits(_TIEBREAK_BITS)
        costs[one, other] = history.game_cost(players[one], players[other], tiebreak, gather_veterans=gather_veterans)
    if len(players) % 2 == 1:
        for node, player in enumerate(players):
            tiebreak = 0 if gather_veterans else random.getrandbits(_TIEBREAK_BITS)
            costs[node, bye_node] = history.bye_cost(player, tiebreak)

    games = []
    left_over = None
    for one, other in cheapest_matching(costs):
        if other == bye_node:
            left_over = players[one].id
        else:
            games.append(history.assign_sides(players[one], players[other]))
    return Pairings(games, left_over)


def _assign_tables(
    history: History, games: Sequence[Seats], hall: Mapping[int, Ground], random: Random
) -> dict[int, Seats]:
    """Returns the game for each table's number, with the least total `TableCost`."""
    # The games are the first nodes, and the tables follow them.
    table_nodes = dict(enumerate(hall, start=len(games)))
    costs: dict[Edge, TableCost] = {}
    for game_node, seats in enumerate(games):
        for table_node, number in table_nodes.items():
            tiebreak = random.getrandbits(_TIEBREAK_BITS)
            costs[game_node, table_node] = history.table_cost(seats, number, hall[number], tiebreak)
    return {table_nodes[table_node]: games[game_node] for game_node, table_node in cheapest_matching(costs)}
