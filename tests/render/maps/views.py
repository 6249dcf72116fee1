"""Small views for the maps' tests."""

from collections.abc import Mapping, Sequence

from pbem.board import Grid, number
from pbem.engine import Cell, Counter, Feature, Ground, HexMap, Side, Site, View

SIDES = {"north": Side("Northern", "N", "#c03030"), "south": Side("Southern", "S", "#308030")}
CLEAR = Ground("clear", ".", " ", "#eef0d2")
HILLS = Ground("hills", "^^", "^", "#cfb088", "peaks")
SEA = Ground("sea", "~~~~~", "~", "#c2e0ee", "waves")
ROAD = Feature("road", "#804020", through=True, glyph="=")
WALL = Feature("wall", "#303060", through=False, width=4, glyph="x")


def city(name: str, seat: str | None) -> Cell:
    return Cell(CLEAR, name, Site("city", "*", "circle", seat))


def plain_view(
    columns: int,
    rows: int,
    counters: Sequence[Counter] = (),
    cells: Mapping[str, Cell] | None = None,
    features: Sequence[tuple[str, str, Feature]] = (),
    odd_columns_low: bool = True,
) -> View:
    """Clear ground from 0101, but for `cells`."""
    ground = {number(c, r): Cell(CLEAR) for c in range(1, columns + 1) for r in range(1, rows + 1)}
    board = HexMap(Grid(odd_columns_low), {**ground, **(cells or {})}, features, counters, ["It is raining."])
    return View("turn 2", SIDES, [], board, [])


def island() -> View:
    return plain_view(
        5,
        3,
        [
            Counter("7", "0202", "north", "4-3"),
            Counter("12", "0302", "south", "2-2"),
            Counter("9", "0303", "south", "1-1"),
            Counter("10", "0303", "south", "1-2"),
            Counter("m", "0401", None, "0-1"),
        ],
        {
            "0101": Cell(HILLS),
            "0201": city("Ávila", "north"),
            "0302": city("Portsmouth", "south"),
            **{hex: Cell(SEA) for hex in ("0501", "0502", "0503")},
        },
        [("0102", "0203", ROAD), ("0402", "0403", WALL)],
    )


def assert_fit_for_mail(lines: Sequence[str]) -> None:
    assert lines
    for line in lines:
        assert line.isascii() and line.isprintable(), line
        assert len(line) <= 76 and line == line.rstrip() and not line.startswith((">", "|")), line
