"""Two games that differ only in a secret look the same to the other seat (1.4, 12.1, 13.9.9, rdgc.v7, rdgc.v8)."""

from itertools import permutations

import pytest

from pbem.orders import Illegal
from tests.games.red_dragon_green_crescent.fights import THEIRS, played
from tests.games.red_dragon_green_crescent.trial import RULES, Trial

FOG = {"scenario": "combined", "options": "rdgc.v8 hyperwar"}
DARK = "rolled orbit 1; "
ASSAULT = f"{DARK}unit prc-mar1 at taiwan-strait; unit prc-sf1 prc-j16a prc-ssm1 at south-china; "


def watched(position, seat, lines, *dice, standing=(), **terms):
    """All that the seat can learn from previewing the lines, and then from playing them as far as the dice go."""
    trial = Trial(position, *dice, **terms)
    session, scribe, record = trial.session, trial.scratch, []
    other = next(one for one in RULES.seats if one != seat)
    write = scribe.order

    def order(entry, *, secret=False):
        record.append((entry.seat, entry.seal, entry.by, "" if secret else entry.text))
        return write(entry, secret=secret)

    scribe.order = order
    if standing:
        trial.send(other, *standing)
    trial.roll()
    question = session.question(seat)
    before = question.prompt, list(question.examples()), session.view(seat)
    verdict = session.preview(seat, [RULES.language.parse(line) for line in lines])
    preview = verdict.reach, verdict.preview, [(one.fate, str(one.error)) for one in verdict.rulings]
    try:
        trial.send(seat, *lines)
    except Illegal as refusal:
        return before, preview, str(refusal)
    events = [event for event in session.events if event.is_for(seat)]
    return before, preview, (events, record, scribe.n, trial.asked, session.visible(seat), session.view(seat))


def test_1_4_the_enemy_pool_is_hidden_and_the_map_is_not():
    one, other = (
        watched(f"heap pool {id}; unit us-ssn1 at yellow-sea", "eurasian", ["pass"])
        for id in ("us-cvn1", "us-sag1")
    )
    assert one == other
    assert Trial("unit us-ssn1 at yellow-sea").session.visible("eurasian").at("yellow-sea") == ["us-ssn1"]


def test_1_4_standing_orders_that_are_not_used_are_hidden():
    lines = ("standing intercept never", "standing targets ask")
    one, other = (watched("", "eurasian", ["pass"], standing=[line]) for line in lines)
    assert one == other


@pytest.mark.parametrize("standing", [(), ("standing markers never",), ("standing markers ask",)])
@pytest.mark.parametrize(
    "line", ["play prc-c4i", "launch prc-ssm1 at taiwan", "attack prc-inf1 at taiwan play prc-cyber"]
)
def test_12_1_neither_a_pause_nor_the_record_shows_a_marker_that_is_not_played(standing, line):
    position = "hand eurasian prc-c4i prc-cyber; unit prc-ssm1 at south-china; "
    position += "unit prc-inf1 us-mar1 at taiwan; hand coalition "
    hands = ["us-c4i", "us-specops", *(["us-asat", "us-cyber"] if standing else [])]
    first, *others = (
        watched(position + hand, "eurasian", [line], standing=standing, options="hyperwar") for hand in hands
    )
    assert all(first == other for other in others)


def test_12_1_the_enemy_sees_only_the_cup_that_a_marker_came_from():
    trials = [
        played(f"{THEIRS}list cups us-asat us-c4i", "pick us", die, options="hyperwar") for die in (1, 2)
    ]
    assert [trial.game.hands["coalition"] for trial in trials] == [["us-asat"], ["us-c4i"]]
    one, other = (
        ([e for e in t.session.events if e.is_for("eurasian")], t.session.visible("eurasian")) for t in trials
    )
    assert one == other


@pytest.mark.parametrize("line", ["pass", "spy"])
def test_13_9_9_the_objective_is_hidden_from_the_coalition(line):
    position = (
        f"{THEIRS}unit prc-inf1 at taiwan; tally held eurasian-control:taiwan 6; track vp 6; track objective "
    )
    one, other = (
        watched(position + roll, "coalition", [line], 6, options="secret-objective") for roll in "14"
    )
    assert one == other


def test_13_9_9_a_preview_that_ends_the_game_does_not_tell_the_objective():
    position = (
        f"{THEIRS}markers; unit prc-sag1 at yellow-sea; unit us-cvn1 at central-pacific; track objective "
    )
    one, other = (
        watched(position + roll, "coalition", ["move us-cvn1 to us-bases"], options="secret-objective")
        for roll in "14"
    )
    assert one[:2] == other[:2]
    assert any("Taiwan Imperative" in event.text for event in other[2][0])


def test_rdgc_v7_nobody_sees_what_the_cups_hold():
    terms = {"scenario": "combined", "options": "rdgc.v7"}
    one, other = (
        watched(f"list cups {cups}", "eurasian", ["pass"], **terms)
        for cups in ("prc-c4i us-asat", "ru-cyber")
    )
    assert one == other
    one, other = (
        watched(f"list cups {cups}", "eurasian", ["pick prc"], **terms) for cups in ("prc-c4i", "ru-cyber")
    )
    assert one[:2] == other[:2]


@pytest.mark.parametrize(
    "lines",
    [
        ["move prc-mar1 land taiwan"],
        ["invade prc-mar1 at taiwan battle no"],
        ["invade prc-mar1 at taiwan air prc-j16a"],
        ["drop prc-sf1 to taiwan battle no"],
        ["drop prc-sf1 to taiwan fire prc-sf1 on us-mar1"],
        ["launch prc-ssm1 at taiwan"],
    ],
)
def test_rdgc_v8_no_refusal_or_preview_tells_what_a_stack_holds(lines):
    position = f"{ASSAULT}last coalition taiwan; unit {{}} at taiwan"
    one, other = (watched(position.format(id), "eurasian", lines, **FOG) for id in ("us-sam", "us-f15"))
    assert one[:2] == other[:2]
    assert one[2] == other[2] or not any(isinstance(seen[2], str) for seen in (one, other))


def test_rdgc_v8_a_preview_does_not_look_into_the_zone_that_a_ship_would_enter():
    position = f"{DARK}phase eurasian spare 1; unit prc-sag1 at east-china-sea; unit {{}} at yellow-sea"
    lines = ["move prc-sag1 to yellow-sea", "attack prc-sag1 at yellow-sea fire prc-sag1 on us-cvn1"]
    one, other = (watched(position.format(id), "eurasian", lines, **FOG) for id in ("us-cvn1", "us-ssn1"))
    assert one[:2] == other[:2]


def test_rdgc_v8_a_supported_assault_may_go_in_blind():
    trial = played(f"{ASSAULT}unit us-mar1 at taiwan", "drop prc-sf1 to taiwan air prc-j16a", 2, **FOG)
    assert (trial.rolls, trial.at("us-mar1")) == (["prc-sf1 at us-mar1"], None)


def test_rdgc_v8_targets_that_can_be_seen_are_still_checked():
    trial = Trial(f"{DARK}unit prc-sag1 us-sag1 us-cvn1 at yellow-sea", **FOG)
    assert trial.refusal("eurasian", "attack prc-sag1 at yellow-sea fire prc-sag1 on us-cvn1").rule == "10.5"


@pytest.mark.parametrize("standing", ["standing intercept never", "standing intercept ask"])
def test_rdgc_v8_fighters_that_stay_down_stay_hidden(standing):
    position = (
        f"{DARK}unit prc-j16a at south-china; unit us-sag1 at taiwan-strait; unit twn-mar {{}} at taiwan"
    )
    lines = ["strike prc-j16a at taiwan-strait"]
    one, other = (
        watched(position.format(id), "eurasian", lines, standing=[standing], **FOG)
        for id in ("us-f15", "us-inf1")
    )
    assert one == other


def test_rdgc_v8_the_chance_to_intercept_does_not_name_aircraft_that_rebase():
    prompts = set()
    for flier, idler in permutations(("prc-j16a", "prc-j20a")):
        position = f"{DARK}unit {flier} {idler} at central-china; unit us-f15 us-mar1 at vietnam; nation coalition vn"
        trial = (
            Trial(position, **FOG)
            .coalition("standing intercept ask")
            .eurasian(f"rebase {flier} to south-china")
        )
        verdict = trial.session.preview("coalition", [RULES.language.parse("intercept us-f15")])
        prompts.add((trial.session.question("coalition").prompt, verdict.reach))
    assert len(prompts) == 1 and "us-f15" in prompts.pop()[0]


def test_rdgc_v8_the_enemy_is_told_that_a_stack_moved_and_not_what_it_holds():
    position = f"{DARK}unit prc-sag1 prc-ssn1 at east-china-sea"
    trials = [played(position, f"move {id} to yellow-sea", **FOG) for id in ("prc-sag1", "prc-ssn1")]
    one, other = (
        ([e for e in t.session.events if e.is_for("coalition")], t.session.visible("coalition"))
        for t in trials
    )
    assert one == other and one[1].stacks == ["east-china-sea", "yellow-sea"]
