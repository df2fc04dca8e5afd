"""Who plays whom, for which side and at which table: two least-cost matchings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.user_text import folded
from maproom.core.tournament.book import Player, PlayerId, Seats
from maproom.core.tournament.standings import standings
from maproom.core.tournament.tournament import Tournament

EARLY_ROUNDS = 2
"""Club-mates are kept apart for this many."""


class Cost(NamedTuple):
    """No amount of a later fault outweighs one more of an earlier."""

    earlier_byes: int = 0
    same_side: int = 0
    rematches: int = 0
    club_mates: int = 0
    earlier_loans: int = 0
    wins_apart: int = 0
    points_apart: int = 0
    lot: int = 0


class History:
    """What each player has had so far, counting games that are set but not yet played."""

    def __init__(self, tournament: Tournament) -> None:
        self.sides = tournament.match.game.sides
        self.early = tournament.round_number <= EARLY_ROUNDS
        self.records = {record.player.id: record for record in standings(tournament)}
        self.clubs = {player.id: folded(player.club or "") for player in tournament.book.players}
        self.met: Counter[frozenset[PlayerId]] = Counter()
        self.played_for: dict[PlayerId, Counter[Side]] = defaultdict(Counter)
        self.sat_at: Counter[tuple[PlayerId, int]] = Counter()
        self.loans = Counter(table.seats.get(side) for table in tournament.book.tables for side in table.lent)
        for table in tournament.book.tables:
            self.met[frozenset(table.seats.values())] += 1
            for side, player in table.seats.items():
                self.played_for[player][side] += 1
                self.sat_at[player, table.number] += 1

    def cost(self, one: Player, other: Player, lot: int) -> Cost:
        a, b = self.records[one.id], self.records[other.id]
        same_side = one.side is not None and one.side == other.side
        return Cost(
            same_side=same_side,
            rematches=self.met[frozenset((one.id, other.id))],
            club_mates=self.early and self.clubs[one.id] == self.clubs[other.id] != "",
            earlier_loans=min(self.loans[one.id], self.loans[other.id]) if same_side else 0,
            wins_apart=(a.wins - b.wins) ** 2,  # squared, so that two small gaps beat one large
            points_apart=abs(a.points - b.points),
            lot=lot,
        )

    def bye_cost(self, player: Player, lot: int) -> Cost:
        record = self.records[player.id]
        return Cost(earlier_byes=record.byes, wins_apart=(record.wins + 1) ** 2, points_apart=record.points, lot=lot)

    def seats(self, one: Player, other: Player) -> Seats:
        """Of two on one side, the one lent less often plays the enemy. A player with no side keeps to their usual."""

        def claim(player: Player) -> tuple[int, int]:
            first, second = self.sides
            if player.side is None:
                return 0, self.played_for[player.id][first] - self.played_for[player.id][second]
            sign = 1 if player.side == first else -1
            return sign, sign * self.loans[player.id]

        return dict(zip(self.sides, (p.id for p in sorted((one, other), key=claim, reverse=True)), strict=True))


def pair(history: History, players: Sequence[Player], random: Random) -> tuple[list[Seats], list[PlayerId]]:
    """The games, and whoever is left over."""
    players, bye = random.sample(players, len(players)), len(players)
    costs = {
        (a, b): history.cost(players[a], players[b], random.getrandbits(3)) for a, b in combinations(range(bye), 2)
    }
    if len(players) % 2:
        costs |= {(a, bye): history.bye_cost(player, random.getrandbits(3)) for a, player in enumerate(players)}
    matched = _cheapest(costs)
    games = [history.seats(players[a], players[b]) for a, b in matched if b != bye]
    return games, [players[a].id for a, b in matched if b == bye]


def place(history: History, games: Sequence[Seats], numbers: Sequence[int], random: Random) -> dict[int, Seats]:
    """Gives each game one of the tables, as far as can be one that is new to both players."""
    costs = {
        (game, len(games) + table): (sum(history.sat_at[p, number] for p in seats.values()), random.getrandbits(3))
        for game, seats in enumerate(games)
        for table, number in enumerate(numbers)
    }
    return dict(sorted((numbers[table - len(games)], games[game]) for game, table in _cheapest(costs)))


def _cheapest(costs: Mapping[tuple[int, int], tuple[int, ...]]) -> list[tuple[int, int]]:
    """The fullest matching with the least total of the first cost, then of the second, and so on."""
    import rustworkx  # slow to import

    nodes = max((b for _, b in costs), default=-1) + 1
    scales, ceiling = [], 1
    for column in reversed(list(zip(*costs.values(), strict=True))):
        scales.append(ceiling)
        ceiling *= max(column) * (nodes // 2) + 1
    scales.reverse()
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from([(a, b, ceiling - sum(map(int.__mul__, scales, cost))) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)
