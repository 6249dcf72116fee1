from random import Random

import pytest

from pbem.board import (
    ComponentError,
    Components,
    Grid,
    HexBoard,
    cheapest_through,
    costs_from,
    explore,
    in_sight,
)


def test_neighbours_where_odd_columns_sit_lower():
    assert Grid().around("2405") == ["2404", "2504", "2505", "2406", "2305", "2304"]
    assert Grid().around("1913") == ["1912", "2013", "2014", "1914", "1814", "1813"]


def test_neighbours_where_even_columns_sit_lower():
    assert Grid(odd_columns_low=False).around("2429") == ["2428", "2529", "2530", "2430", "2330", "2329"]


@pytest.mark.parametrize("grid", [Grid(), Grid(odd_columns_low=False)])
def test_distance_is_the_fewest_steps(grid):
    paths = list(explore("2020", lambda hex: [(other, 1) for other in grid.around(hex)], budget=6))
    assert len(paths) == 127
    assert all(grid.distance("2020", path[-1]) == cost for cost, path in paths)


@pytest.mark.parametrize("grid", [Grid(), Grid(odd_columns_low=False)])
def test_a_ruler_gives_the_distance(grid):
    hexes = [
        {"hex": f"{column:02}{row:02}", "terrain": "clear"} for column in range(3, 12) for row in range(6)
    ]
    board = HexBoard(Components({"hexes": hexes, "edges": []}), grid)
    ruler = board.ruler(2)
    assert all(ruler(a, b) == 2 * grid.distance(a, b) for a in board.hexes for b in board.hexes)


def test_of_equally_cheap_paths_the_lower_nodes_win():
    graph = {"a": [("c", 1), ("b", 2)], "b": [("d", 1)], "c": [("d", 2)], "d": []}
    assert list(explore("a", graph.get))[-1] == (3, ("a", "b", "d"))


@pytest.mark.parametrize("budget", [None, 0, 7])
def test_the_three_searches_agree(budget):
    grid, rng = Grid(), Random(1)
    hexes = [f"{column}{row}" for column in range(10, 19) for row in range(10, 19)]
    graph = {hex: [(to, rng.randint(1, 2)) for to in grid.around(hex) if to in hexes] for hex in hexes}
    found = {path[-1]: (cost, path) for cost, path in explore("1414", graph.get, budget)}
    assert dict(costs_from(["1414"], graph.get, budget)) == {hex: cost for hex, (cost, _) in found.items()}
    for hex in hexes:
        path = found[hex][1] if hex in found else None
        assert cheapest_through("1414", [hex], lambda _: graph.get, budget) == path
        assert cheapest_through("1414", [hex], lambda _: graph.get, budget, grid.distance) == path


def test_along_a_hexside_it_takes_both_hexes_to_block_sight():
    assert not in_sight(Grid(), "1010", "1012", {"1011"}.__contains__)
    assert in_sight(Grid(), "1010", "1012", {"1010", "1012"}.__contains__)
    assert in_sight(Grid(), "1010", "1210", {"1109"}.__contains__)
    assert not in_sight(Grid(), "1010", "1210", {"1109", "1110"}.__contains__)


def test_a_bad_component_is_named_by_file_and_row():
    hexes = [{"hex": "0101", "terrain": "clear"}, {"hex": "0303", "terrain": "clear"}]
    with pytest.raises(ComponentError, match=r"edges.csv, row 2: 0101 and 0303"):
        HexBoard(
            Components({"hexes": hexes, "edges": [{"from": "0101", "to": "0303", "kind": "road"}]}), Grid()
        )
    with pytest.raises(ComponentError, match=r"hexes.csv, row 2: .*terrain"):
        HexBoard(Components({"hexes": [{"hex": "0101"}]}), Grid())


def test_line_ends_do_not_change_the_components_hash(tmp_path):
    digests = []
    for text in (b"a,b\n1,2\n", b"\xef\xbb\xbfa,b\r\n1,2\r\n", b"a,b\n1,3\n"):
        (tmp_path / "t.csv").write_bytes(text)
        digests.append(Components.load(tmp_path).digest)
    assert digests[0] == digests[1] != digests[2]
