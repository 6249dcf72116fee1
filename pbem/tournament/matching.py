"""The cheapest way to pair off as many as possible."""

from collections.abc import Mapping


def cheapest_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """`costs` has each pair that may meet, once."""
    import rustworkx  # only here, since it brings numpy, and most judges never pair a round

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = {one: graph.add_node(one) for one in sorted({one for pair in costs for one in pair})}
    dearest = max(costs.values(), default=0)
    graph.add_edges_from(
        [(nodes[one], nodes[other], dearest + 1 - cost) for (one, other), cost in costs.items()]
    )
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = ((graph[one], graph[other]) for one, other in matched)
    return sorted(pair if pair in costs else (pair[1], pair[0]) for pair in pairs)
