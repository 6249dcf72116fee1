"""`odds`, `reach`, `unit`, and warnings about planned lines."""

import pytest

from pbem.engine import Sandbox, load_ruleset
from pbem.orders import Illegal

RULES = load_ruleset("china-war")


def game(*position):
    return Sandbox(RULES, position="\n".join(position)).game


def text(passages):
    return " ".join(
        p if isinstance(p, str) else " ".join([p.title, *map(" ".join, p.rows)]) for p in passages
    )


def test_odds_give_every_shift_and_the_chance_of_each_result():
    # 30 against 16 is 1:1; first line, electronic warfare and chemicals +3, PLA first line -2, prepared -1.
    answer = text(
        RULES.odds(game("unit s1 s2 s3 at 4405", "unit a5 at 4306"), "ussr", "4306 with 4405 air 15")
    )
    assert "30 (s1 5, s2 5, s3 5, air 15) against 16 (a5 16) is 1:1" in answer
    assert "cadre +1, electronic warfare +1, chemicals +1" in answer and "cadre -2" in answer
    assert "Chances: 1/- 3 in 6, 1/1 2 in 6, -/1 1 in 6." in answer
    assert "air 15 nukes 18 3:1" in answer


def test_odds_bring_up_distant_attackers_and_change_nothing():
    state = game("unit s1 at 4404", "unit s2 at 1202", "unit a5 at 4306")
    before = RULES.encode(state)
    answer = text(RULES.odds(state, "ussr", "4306 with s1 s2"))
    assert "s1 in 4405" in answer and "But s2 cannot get there" in answer
    assert RULES.encode(state) == before


def test_odds_show_the_prc_a_mass_attack_and_the_enemys_support():
    answer = text(RULES.odds(game("unit s28 at 4405", "unit a5 at 4306"), "prc", "4405 with a5"))
    # 10 against 4 is 2:1; first line +2, river -2, electronic warfare -1.
    assert "as ordered 1:1" in answer and "mass yes 3:1" in answer and "USSR air 2 1:2" in answer


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("4307 with s1", "no enemy"),
        ("4306 with s9", "not on the map"),
        ("4306 with s1 nukes 7", "6 nuclear points at most"),
        ("4306 with s1 mass yes", "Only PLA"),
        ("4306 with s1 a5", "one side"),
        ("5130 with s1", "water"),
    ],
)
def test_odds_name_what_is_wrong(words, cause):
    with pytest.raises(Illegal, match=cause):
        RULES.odds(game("unit s1 at 4405", "unit a5 at 4306"), "ussr", words)


def test_reach_lists_hexes_by_cost_once_for_like_units():
    [table] = RULES.reach(game("unit s1 s2 at 4404"), "ussr", ["4404"])
    rows = dict(table.rows)
    assert table.title == "s1 s2 from 4404, with 9 MP"
    assert "4405" in rows["1"] and "4504" in rows["3"] and "4711" in rows["rail"]


def test_reach_in_a_reaction_is_that_of_the_reaction():
    state = game("phase ussr reaction", "unit ct1 a13 at 4208", "unit s1 at 4404")
    army, tanks = RULES.reach(state, "prc", ["4208"])
    assert army.endswith("nowhere.") and [cost for cost, _ in tanks.rows] == ["1", "2"]


def test_unit_tells_of_a_unit_or_a_hex():
    state = game("unit a1 at 4108 is reduced")
    assert "as a 7-9-2, and is supplied" in text(RULES.about(state, "prc", "a1"))
    place = text(RULES.about(state, "ussr", "4108"))
    for words in (
        "Qiqihar",
        "river",
        "15 divisions",
        "prepared position",
        "militia of 1",
        "40 VP",
        "a1 7-9-2",
    ):
        assert words in place
    assert all(RULES.about(state, "prc", subject) for subject in ("5130", "0530", "4315", "k1"))


@pytest.mark.parametrize(
    ("seat", "line"),
    [
        ("ussr", "move a1 to 4208"),
        ("ussr", "split a1"),
        ("ussr", "move s2 to 4405"),
        ("ussr", "attack 3514 with s1 nukes 6"),
        ("prc", "attack 4404 with a1 air 2"),
        ("prc", "move a1 to 5130"),
    ],
)
def test_caution_warns_of_a_hopeless_line(seat, line):
    state = game("unit a1 at 4108", "unit s1 at 4404", "dead s2")
    RULES.caution(state, "ussr", RULES.language.parse("attack 4108 with s1 nukes 6").order)
    with pytest.raises(Illegal):
        RULES.caution(state, seat, RULES.language.parse(line).order)


def cases(state, words, seat="ussr"):
    [table] = (passage for passage in RULES.odds(state, seat, words) if not isinstance(passage, str))
    return {row[0]: row[1] for row in table.rows}


def test_odds_offer_only_support_that_gains_a_column():
    # 15 against 16, with no net shift: 1 air point makes 1:1, and 33 points in all make 3:1.
    state = game("unit s1 s2 s3 at 4405", "unit a5 at 4306")
    assert {"air 1": "1:1", "air 15 nukes 18": "3:1"}.items() <= cases(state, "4306 with 4405").items()
    state = game("phase ussr combat", "unit s1 s2 s3 at 4405", "unit b1 at 4306")
    assert cases(state, "4306 with 4405") == {"as ordered": "7:1"}


def test_odds_add_the_overrun_of_a_stack_that_can_make_one():
    state = game("unit s1 s2 at 4404", "unit s3 at 4405", "unit s4 at 4906", "unit b1 at 4306")
    before = RULES.encode(state)
    assert cases(state, "4306 with s1 s2")["overrun from 4405"] == "7:1"
    assert RULES.encode(state) == before
    for units in ("s1 s3", "s4"):  # 7.13: two stacks; 7.0: fewer than 5 MP left
        assert not any("overrun" in name for name in cases(state, f"4306 with {units}"))


def test_odds_say_when_the_attackers_named_are_the_enemys():
    with pytest.raises(Illegal, match=r"\(a6\) are the PRC's"):
        RULES.odds(game("unit a6 at 4305", "unit a1 at 4108"), "ussr", "4108 with 4305")
