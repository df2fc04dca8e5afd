"""A least-cost matching, where each cost has several parts in order of importance."""

from collections.abc import Mapping
from operator import mul

Edge = tuple[int, int]
"""Two nodes that may be matched, the lower first. Nodes are numbered from 0."""


def cheapest_matching(costs: Mapping[Edge, tuple[int, ...]]) -> list[Edge]:
    """Returns, in order, the edges of a matching that leaves as few nodes out as can be.

    Of all such matchings it has the least total of the costs' first parts, then of their second parts, and so on.
    No part may be negative.
    """
    import rustworkx  # imported here because it would slow start-up

    node_count = max((higher for _, higher in costs), default=-1) + 1
    most_edges = node_count // 2

    # Each cost becomes one number, in which a unit of any part outweighs a whole matching's worth of the later parts.
    scales: list[int] = []
    ceiling = 1
    parts = list(zip(*costs.values(), strict=True))
    for values in reversed(parts):
        scales.insert(0, ceiling)
        ceiling *= max(values) * most_edges + 1

    # rustworkx finds the heaviest matching, so the cheapest edge is given the greatest weight.
    edges = [(lower, higher, ceiling - sum(map(mul, scales, cost))) for (lower, higher), cost in costs.items()]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(node_count))
    graph.add_edges_from(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)
