import io
from dataclasses import replace

import pytest
from PIL import Image

from pbem.engine import Cell, Counter, Feature, Front, Mark, Site
from pbem.render import maps
from tests.render.maps.views import HILLS, ROAD, assert_fit_for_mail, plain_view

RIVER = Mark("river", "~", "wave", "#1060d0")
RAIL = Feature("railway", "#222222", through=True)
FRONTS = [Front("The west", ["0505", "0706"]), Front("The east", ["4520"])]


def large(fronts=FRONTS):
    view = plain_view(
        50,
        30,
        [Counter(str(id), "0505", "north", "4-3") for id in range(5)]
        + [Counter("9", "4520", "south", "1-1")],
        {
            "0505": Cell(HILLS, marks=(RIVER,)),
            "0706": Cell(HILLS, "Ely", Site("mine", "$", "diamond"), badge="$40"),
        },
        [("0505", "0606", RAIL), ("0606", "0607", RAIL), ("0606", "0705", RAIL), ("0606", "0706", ROAD)],
    )
    return replace(view, map=replace(view.map, fronts=fronts, totals={"0505": "20-15"}))


def titles(lines):
    return [line for line in lines if line.endswith(":")]


def test_each_front_is_a_panel_with_its_marks_routes_and_places():
    lines = maps.overview(large())
    assert_fit_for_mail(lines)
    assert titles(lines) == ["The west:", "The east:"]
    assert lines[1].split() == ["02", "03", "04", "05", "06", "07", "08", "09"]
    assert "05      .      ~^N      .       .  05" in lines
    assert "06  .       .     \\ . /     .      06" in lines
    assert "06      .       .   | = ^$      .  06" in lines
    assert "0706 Ely $40" in lines


def test_the_legend_explains_every_sign():
    legend = " ".join(maps.legend(large()))
    for words in ("^ hills", "~ river", "N Northern units", "$ mine", "/ | \\ railway", "= road"):
        assert words in legend


def test_the_latest_event_away_from_the_fronts_gets_a_panel():
    assert titles(maps.overview(large(), ["2028", "2515", "0606"]))[2:] == ["Around 2515:"]


def test_a_front_wider_than_the_page_is_split():
    lines = maps.overview(large([Front("The line", ["0505", "1505", "3005"])]))
    assert_fit_for_mail(lines)
    assert titles(lines) == ["The line:"] * 2


def test_a_focus_on_every_hex_shows_the_whole_board():
    view = large()
    lines = maps.overview(view, list(view.map.cells))
    assert_fit_for_mail(lines)
    assert titles(lines) == ["Columns 01 to 17:", "Columns 18 to 34:", "Columns 35 to 50:"]


def test_any_place_can_be_looked_at_with_its_region():
    lines = maps.close_up(large(), "0907")
    assert_fit_for_mail(lines)
    assert "0706 Ely $40" in lines and any("0907" in line for line in lines)


@pytest.mark.parametrize("count", [1, 9])
def test_the_picture_shows_the_river_and_stays_small(count):
    corners = [(column, row) for column in (2, 18, 34) for row in (2, 11, 20)][:count]
    png = maps.picture(large([Front(f"{c}/{r}", [f"{c:02}{r:02}", f"{c + 14}{r + 9}"]) for c, r in corners]))
    assert len(png) < 300_000
    assert (16, 96, 208) in {colour for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}
