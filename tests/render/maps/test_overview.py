import re
from dataclasses import replace

import pytest

from pbem.engine import Counter
from pbem.render import maps
from tests.render.maps.views import assert_fit_for_mail, city, island, plain_view


def read_off(lines: list[str], text: str) -> str:
    """The number of the hex that shows `text`, found as a player finds it."""
    at = next(index for index, line in enumerate(lines) if text in line)
    middle = lines[at].index(text) + len(text) // 2
    rulers = (line for line in reversed(lines[:at]) if line.startswith(" "))
    column = next(m[0] for line in rulers for m in re.finditer(r"\d\d", line) if abs(m.start() - middle) <= 1)
    assert lines[at][:2] == lines[at][-2:]
    return column + lines[at][:2]


def test_the_overview_of_a_small_board():
    assert maps.overview(island()) == [
        "       02    04",
        "    01    03    05",
        "01    N*Avi  (m)      01",
        "01  ^^     .   ~~~~~  01",
        "02     N7     .       02",
        "02 ==.== S*Por+~~~~~  02",
        "03    ==.==   .       03",
        "03   .    S9+  ~~~~~  03",
        "       02    04",
        "    01    03    05",
    ]


@pytest.mark.parametrize("odd_columns_low", [True, False])
@pytest.mark.parametrize("columns", [22, 23, 24, 60])
def test_every_counter_is_shown_where_its_hex_number_can_be_read_off(columns, odd_columns_low):
    hexes = ["0101", "0230", "1215", "1316", f"{columns}01", f"{columns - 1}30"]
    counters = [Counter(f"uni{n}", hex, "north", "") for n, hex in enumerate(hexes)]
    lines = maps.overview(plain_view(columns, 30, counters, odd_columns_low=odd_columns_low))
    assert_fit_for_mail(lines)
    assert [read_off(lines, f"N{counter.id}") for counter in counters] == hexes


def test_a_wide_board_shows_only_the_part_around_the_focus():
    view = plain_view(60, 40, cells={"4020": city("East", None), "0303": city("West", None)})
    lines = maps.overview(view, ["4121", "nowhere"])
    assert lines[0] == "Columns 30 to 52:"
    assert read_off(lines, "*Eas") == "4020"
    assert "*Wes" not in "".join(lines) and len(lines) < 25


def test_a_wide_board_with_nothing_to_look_at_is_shown_whole():
    lines = maps.overview(plain_view(60, 4, cells={"6004": city("East", None), "0101": city("West", None)}))
    assert (read_off(lines, "*Wes"), read_off(lines, "*Eas")) == ("0101", "6004")


def test_names_that_start_alike_get_different_codes():
    names = ["Shanghai", "Shantou", "Sha", "SHA", "Shenyang", "Shenzhen", "北京", "南京"]
    view = plain_view(8, 1, cells={f"0{n}01": city(name, "north") for n, name in enumerate(names, 1)})
    lines = maps.overview(view)
    assert_fit_for_mail(lines)
    codes = re.findall(r"N\*(\w+)", " ".join(lines))
    assert len(set(codes)) == len(names)
    assert {"Shh", "Sht", "Shy", "Shz"} < set(codes)


def test_the_legend_explains_every_mark():
    text = " ".join(maps.legend(island()))
    for part in [
        "Avila (0201) is column 02, row 01",
        "N Northern, S Southern",
        "N7 is Northern unit 7",
        "(m) is neutral",
        "* city",
        "^^ hills",
        "~~~~~ sea",
        "= road",
        "Avi Avila, Por Portsmouth",
        "Portsmouth (0302) has S12; 0303 has S9 S10.",
    ]:
        assert part in text
    assert text.endswith("It is raining.")


def test_the_legend_leaves_out_what_is_not_on_the_map():
    assert maps.legend(plain_view(3, 3))[1:] == ["Terrain: . clear.", "It is raining."]


def test_an_id_that_is_cut_is_marked_and_spelled_out():
    view = plain_view(23, 2, [Counter("grenadiers", "2301", "north", "")])
    assert_fit_for_mail(maps.overview(view))
    assert "Ngren+01" in "".join(maps.overview(view))
    assert "2301 has Ngrenadiers" in " ".join(maps.legend(view))


def test_a_view_with_no_map_draws_nothing():
    view = replace(island(), map=None)
    assert maps.overview(view) == maps.legend(view) == maps.close_ups(view, ["0101"]) == []
    assert maps.close_up(view, "0101") == maps.close_up_legend(view, "0101") == []
    assert maps.picture(view) == b""
