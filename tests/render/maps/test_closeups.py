import re
from dataclasses import replace

import pytest

from pbem.board import Grid
from pbem.engine import Counter
from pbem.errors import PbemError
from pbem.render import maps
from tests.render.maps.views import WALL, assert_fit_for_mail, island, plain_view

ISLAND = r"""
          ______          ______
         / 0201 \        / 0401 \
  ______/ AVILA  \______/  (m)   \______
 /^0101^\   N*   / 0301 \  0-1   /~0501~\
/^^^^^^^^\______/        \______/~~~~~~~~\
\^^^^^^^^/ 0202 \        / 0402 \~~~~~~~~/
 \______/   N7   \______/        \______/
 / 0102 \  4-3   / 0302 \        /~0502~\
/        \______/PORTSMO.\xxxxxx/~~~~~~~~\
\        = 0203 \ S* S12 / 0403 \~~~~~~~~/
 \______/        \______/        \______/
 / 0103 \        / 0303 \        /~0503~\
/        \______/   S9   \______/~~~~~~~~\
\        /      \  S10   /      \~~~~~~~~/
 \______/        \______/        \______/
0302 Portsmouth: S12 2-2
0303: S9 1-1, S10 1-2
"""


def hexes_in(lines: list[str]) -> set[str]:
    return set(re.findall(r"\d{4}", " ".join(lines)))


def test_a_close_up_of_a_small_board():
    assert maps.close_up(island(), "0302") == ISLAND.strip("\n").split("\n")


@pytest.mark.parametrize("odd_columns_low", [True, False])
@pytest.mark.parametrize("place", ["0101", "0909", "1010", "2020"])
def test_a_place_is_shown_with_all_its_neighbours_on_a_narrow_page(place, odd_columns_low):
    view = plain_view(20, 20, odd_columns_low=odd_columns_low)
    [(caption, lines)] = maps.close_ups(view, [place])
    assert caption == f"Around {place}"
    assert hexes_in(lines) >= {place, *Grid(odd_columns_low).around(place)} & view.map.cells.keys()
    assert_fit_for_mail(lines)
    assert max(map(len, lines)) <= 42 and len(lines) <= 17
    assert hexes_in(maps.close_up(view, place)) > hexes_in(lines)


def test_near_places_share_a_close_up_and_later_ones_win():
    found = maps.close_ups(plain_view(20, 20), ["0202", "1818", "1010", "1110", "1010", "nowhere"], most=2)
    assert [caption for caption, _ in found] == ["Around 1010 and 1110", "Around 1818"]


def test_a_tall_stack_is_spelled_out():
    stack = [Counter(f"d{n}", "0202", "south", f"{n}-1") for n in range(12)]
    lines = maps.close_up(plain_view(3, 3, stack), "0202")
    assert_fit_for_mail(lines)
    assert "Sd1 Sd2+" in "".join(lines)
    assert all(any(f"Sd{n} {n}-1" in line for line in lines) for n in range(12))


def test_no_line_looks_like_a_quotation():
    view = plain_view(9, 5, features=[("0103", "0203", replace(WALL, glyph="|"))])
    lines = maps.close_up(view, "0503")
    assert_fit_for_mail(lines)
    assert "".join(lines).count("|") == 2


def test_a_place_off_the_map_is_refused():
    with pytest.raises(PbemError, match="0909 is not on the map"):
        maps.close_up(island(), "0909")


def test_a_close_up_has_a_legend_of_its_own():
    assert maps.close_up_legend(island(), "0302") == [
        "Sides: N Northern, S Southern.",
        "(m) is neutral.",
        "Signs: * city.",
        "Close-up terrain: ^^^ hills; (blank) clear; ~~~ sea.",
        "Hexsides: = road; x wall.",
        "It is raining.",
    ]


def test_beside_the_overview_a_close_up_explains_only_its_own_marks():
    assert maps.close_up_legend(island()) == [
        "Close-up terrain: ^^^ hills; (blank) clear; ~~~ sea.",
        "Hexsides: = road; x wall.",
    ]
