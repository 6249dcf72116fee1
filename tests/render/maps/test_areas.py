import io

from PIL import Image, ImageChops

from pbem.engine import Area, AreaMap, Arrow, Counter, Link, Side, View
from pbem.render import maps
from pbem.render.maps.areas import CELL_WIDTH
from tests.render.maps.views import assert_fit_for_mail

SIDES = {"east": Side("East", "E", "#cc3311"), "west": Side("West", "W", "#0077bb")}
GULF = Area("gulf", "gul", "Great Gulf", "sea", 0, 0)
OCEAN = Area("ocean", "oce", "Océan", "sea", 68, 0)
ISLE = Area("isle", "isl", "Isle", "land", 20, 30, "east", base=True)
CAPE = Area("cape", "cap", "Cape", "land", 28, 30, "west", contested=True)
LINKS = [
    Link("gulf", "ocean", "sea", "needs the Isle"),
    Link("isle", "gulf", "coast"),
    Link("cape", "isle", "land"),
]
COUNTERS = [
    *(Counter(f"e{number}", "cape", "east", "2-2") for number in range(12)),
    Counter("w1", "cape", "west", "3-1"),
    Counter("n1", "gulf", None, ""),
]
VIEW = View("turn 1", SIDES, [], AreaMap({"Map": [GULF, OCEAN, ISLE, CAPE]}, LINKS, COUNTERS), [])


def test_the_schematic_shows_who_holds_and_who_is_in_each_area():
    lines = maps.overview(VIEW)
    assert_fit_for_mail(lines)
    assert lines[1:5] == [
        "~GUL~" + " " * 63 + "~OCE~",
        " n1",
        " " * 20 + "[isl*]e [cap]!",
        " " * 29 + "E12 W1",
    ]
    assert "isl Isle" in " ".join(maps.legend(VIEW))


def test_every_link_can_be_read_from_it():
    assert maps.overview(VIEW)[-4:] == [
        "GUL Great Gulf: OCE?; isl",
        "OCE Ocean: GUL?",
        "By land: cap-isl",
        "? marks a way that may be shut: gul-oce needs the Isle.",
    ]


def test_a_close_up_names_the_counters_and_the_neighbours():
    text = " ".join(" ".join(maps.close_up(VIEW, "cape")).split())
    assert (
        "West: w1 3-1" in text
        and "e11 2-2" in text
        and "+--land-- [isl*]e Isle" in text
        and "Gulf" not in text
    )


def test_the_picture_shows_arrows_and_is_small():
    plain, marked = (
        maps.picture(VIEW),
        maps.picture(VIEW, [Arrow("attack", "east", ("gulf", "isle", "isle"))]),
    )
    assert plain != marked and len(marked) < 300_000 and Image.open(io.BytesIO(marked)).width < 1300


def test_an_arrow_leaves_the_name_of_its_first_area_readable():
    plain, marked = (
        Image.open(io.BytesIO(maps.picture(VIEW, arrows))).convert("RGB")
        for arrows in ([], [Arrow("move", "east", ("gulf", "ocean"))])
    )
    left = ImageChops.difference(plain, marked).getbbox()[0]
    assert left > 14 + CELL_WIDTH / 2 * 16 + 45  # the margin, the plate's centre, and half of a long name


def test_the_dot_of_a_way_that_may_be_shut_is_not_hidden_by_a_plate():
    areas = [GULF, Area("isle", "isl", "Isle", "land", 34, 0), OCEAN]
    shut, free = (
        maps.picture(
            View("turn 1", SIDES, [], AreaMap({"Map": areas}, [Link("gulf", "ocean", "sea", note)], []), [])
        )
        for note in ("needs the Isle", "")
    )
    assert shut != free
