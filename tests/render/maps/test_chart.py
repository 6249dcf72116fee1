import re
from dataclasses import replace

import pytest

from pbem.board import Grid
from pbem.engine import Cell, Counter, Feature
from pbem.render import maps
from tests.render.maps.views import ROAD, SEA, WALL, assert_fit_for_mail, city, plain_view

GATE = Feature("gate", "#000000", through=True, glyph="G")


def spot(lines: list[str], mark: str) -> tuple[int, int]:
    [found] = [(line.index(mark), row) for row, line in enumerate(lines) if mark in line and line[0] != "C"]
    return found


def read_off(lines: list[str], mark: str) -> str:
    """The number of the hex that shows `mark`, found as the legend says."""
    x, y = spot(lines, mark)
    rulers = (line for line in reversed(lines[:y]) if line.startswith(" "))
    column = next(m[0] for line in rulers for m in re.finditer(r"\d\d", line) if m.end() - 1 == x)
    return column + lines[y][:2]


def test_roads_are_lines_and_a_wall_lies_between_hexes_with_its_gate_on_top():
    road = [(a, b, ROAD) for a, b in [("0101", "0202"), ("0202", "0301"), ("0301", "0302")]]
    wall = [(a, b, WALL) for a, b in [("0401", "0501"), ("0402", "0501"), ("0402", "0502"), ("0502", "0503")]]
    view = plain_view(
        30, 3, [Counter("7", "0602", "north", "")], features=[*road, *wall, ("0402", "0502", GATE)]
    )
    assert [line[:16].rstrip() for line in maps.overview(view)[:8]] == [
        "     02  04  06",
        "   01  03  05  0",
        "01    .   .   .",
        "01  o   o  x.",
        "02   \\o/| .x  N",
        "02  .   o  G.",
        "03    .   . x .",
        "03  .   .   .",
    ]


@pytest.mark.parametrize("odd_columns_low", [True, False])
@pytest.mark.parametrize("columns", [24, 34, 35, 60])
def test_a_counter_stands_where_its_hex_number_can_be_read_off(columns, odd_columns_low):
    counters = [Counter("1", "0101", "north", ""), Counter("2", f"{columns}29", "south", "")]
    view = plain_view(
        columns, 29, counters, features=[("0202", "0203", WALL)], odd_columns_low=odd_columns_low
    )
    lines = maps.overview(view)
    assert_fit_for_mail(lines)
    assert (read_off(lines, "N"), read_off(lines, "S")) == ("0101", f"{columns}29")
    assert len(lines) < 70


@pytest.mark.parametrize("hex", ["0505", "0605"])
@pytest.mark.parametrize(
    ("side", "offset"), list(enumerate([(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]))
)
def test_each_hexside_has_its_own_place(hex, side, offset):
    wall = (hex, Grid(True).around(hex)[side], WALL)
    lines = maps.overview(plain_view(30, 9, [Counter("7", hex, "north", "")], features=[wall]))
    x, y = spot(lines, "N")
    assert spot(lines, "x") == (x + offset[0], y + offset[1])


def test_the_legend_names_what_the_chart_has_no_room_for():
    stack = [Counter(id, "0505", "north", "") for id in ("1/5", "2/5")]
    view = plain_view(
        30,
        9,
        [*stack, Counter("m", "0707", None, "")],
        {"0505": city("York", "north")},
        [("0101", "0102", ROAD), ("0202", "0203", replace(WALL, label="dyke"))],
    )
    text = " ".join(maps.legend(view))
    for part in [
        ". clear; o open ground with road.",
        "/ | \\ road; x dyke.",
        "* city: 0505 York (N).",
        "N marks Northern units: 0505 1/5 2/5.",
        "? marks neutral units: 0707 m.",
    ]:
        assert part in text
    assert "Southern" not in text


def test_a_road_with_no_glyph_shows_in_the_chart_and_in_close_ups():
    view = plain_view(30, 9, features=[("0505", "0506", replace(ROAD, glyph="")), ("0202", "0203", WALL)])
    assert "|" in "".join(maps.overview(view))
    assert "__oo__" in "".join(maps.close_up(view, "0505"))
    assert "Hexsides: o road." in maps.close_up_legend(view, "0606")


def test_grounds_whose_glyphs_look_alike_get_different_signs():
    cells = {"0101": Cell(SEA), "0102": Cell(SEA), "0707": Cell(replace(SEA, label="marsh", glyph="~"))}
    view = plain_view(30, 9, cells=cells, features=[("0202", "0203", WALL)])
    assert read_off(maps.overview(view), "m") == "0707"
    assert "m marsh" in " ".join(maps.legend(view))
