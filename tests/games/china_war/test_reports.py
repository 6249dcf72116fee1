"""What a player is shown."""

from random import Random

import pytest

from pbem.engine import Sandbox, load_ruleset
from pbem.render import maps
from tests.judge.club import Club
from tests.render.maps.views import assert_fit_for_mail

RULES = load_ruleset("china-war")


def view(*position, seat="ussr"):
    return Sandbox(RULES, position="\n".join(position)).session.view(seat)


def fronts(shown):
    return [line.removesuffix(":") for line in maps.overview(shown) if line[:1].isalpha()]


@pytest.mark.parametrize(
    ("scenario", "titles"),
    [("1", {"Manchuria", "North China", "Xinjiang"}), ("2", {"Indochina"}), ("3", {"The Taiwan Strait"})],
)
def test_each_scenario_shows_its_own_theatres(scenario, titles):
    sandbox = Sandbox(RULES, setup=RULES.setup(scenario), rng=Random(1))
    first = sandbox.game.phasing
    sandbox.send(first, "place default", "done")
    sandbox.send("prc" if first == "ussr" else "ussr", "place default")
    shown = sandbox.session.view("ussr")
    assert sorted(fronts(shown)) == sorted(titles)
    assert_fit_for_mail([line for line in maps.overview(shown) if line])
    assert 0 < len(maps.picture(shown)) < 300_000


def test_the_map_follows_the_fighting():
    assert fronts(view("unit s1 at 2615", "unit a1 at 2516", "unit a2 at 4108")) == ["North China"]
    assert fronts(view("unit s1 at 4107", "unit a1 at 2516", "unit a2 at 4108")) == ["Manchuria"]


def test_the_summary_gives_the_score_politics_and_support():
    shown = view("turn 3", "state nato neutral", "vp prc 12", "unit s1 at 4208", "unit a1 at 4108")
    summary = " ".join(shown.summary)
    assert "USSR 10 (10 for hexes held), PRC 12; as it stands, a marginal PRC win" in summary
    assert "NATO neutral" in summary and "30 air points" in summary and "200 nuclear" in summary


def test_forces_share_values_and_show_what_ails_them():
    shown = view("unit s1 s2 at 2020", "unit s3 at 2020 is reduced", "unit a1 at 2021")
    assert shown.forces[0].rows == [("2020", "12-12", "s1 s2 5-5-9 unsupplied, s3 2-2-9 reduced unsupplied")]


def test_advice_names_attacks_in_reach_and_warns_a_reacting_side():
    [table] = view("phase ussr combat", "unit s1 at 4207", "unit b1 at 4208").advice
    assert ("4208", "7:1", "s1") in table.rows
    [table] = view("phase ussr reaction", "unit s1 at 4207", "unit b1 at 4208", seat="prc").advice
    assert "face" in table.title and ("4208", "7:1", "s1") in table.rows


def test_a_player_can_look_anywhere_by_mail(tmp_path, seeded_dice):
    club = Club(tmp_path)
    club.start("china-war", "scenario 3")
    assert "forces to set up" in club.bob.last
    club.bob.reply("place default\ndone")
    club.alice.reply("place default\ndone")
    answer = club.alice.reply("map Changsha\nodds Xiamen with tw1 tt1\nunit tw1\nreach tw1")
    assert "3224 Changsha" in answer and "assaulting from the sea" in answer and "Taiwanese army" in answer
