"""The bot's play, and the manual that a person plays from."""

import re
from datetime import UTC, datetime
from random import Random

import pytest

from pbem.engine import load_ruleset
from pbem.engine.manual import read_manual
from pbem.engine.selfplay import SelfPlay, Style, bot_mail

NOW = datetime(2027, 1, 1, tzinfo=UTC)
RULES = load_ruleset("red-dragon-green-crescent")
MANUAL = read_manual(RULES.folder())


def at_first_op(seat, scenario, seed="bot"):
    game = SelfPlay(RULES, RULES.setup(scenario), seed, Style(), NOW)
    while game.session.state.asked != (seat,) or game.session.visible(None).phase != "op":
        game.mail()
    return game.session


def mail(session, seat, ahead=1):
    return [str(line) for line in bot_mail(session, session.question(seat), Random(1), ahead)]


@pytest.mark.parametrize("scenario", RULES.scenarios)
def test_it_finishes_every_scenario_with_no_order_refused(scenario):
    tally = SelfPlay(RULES, RULES.setup(scenario, ["hyperwar"]), "bot", Style(plans=4), NOW).play()
    assert tally.verbs["pass"] < tally.orders / 4


def test_the_eurasians_plan_for_the_empty_spratlys_and_guard_the_later_lines():
    lines = mail(at_first_op("eurasian", "red-dragon"), "eurasian", ahead=3)
    assert any(re.match(r"drop \S+ to spratly", line) for line in lines)
    assert [line.endswith("if legal") for line in lines] == [False, True, True]


def test_the_coalition_sweeps_the_mines_that_score_every_turn():
    sessions = (at_first_op("coalition", "gulf-crisis", seed) for seed in "abcdefgh")
    lines = mail(
        next(one for one in sessions if one.visible(None).first == "coalition"), "coalition", ahead=3
    )
    assert any(line.startswith("clear ") for line in lines)


def test_the_primer_is_short_and_says_what_is_reconstructed():
    primer = (RULES.folder() / "rules.md").read_text(encoding="utf-8").split("\n## ")[0]
    assert len(primer.splitlines()) < 45
    assert "reconstructed by a model, and are not the publisher's" in primer


def test_every_example_of_the_manual_parses_and_every_op_verb_has_one():
    clauses = [clause for section in (MANUAL.primer, *MANUAL.topics) for clause in section.clauses]
    shown = {RULES.language.parse(line).order.verb for clause in clauses for line in clause.examples}
    assert {verb for op in RULES.kit.ops.values() for verb in op.verb} <= shown


def test_the_manual_names_every_op_event_scenario_and_option():
    text = (RULES.folder() / "rules.md").read_text(encoding="utf-8").lower()
    words = {word.rstrip(".") for word in re.findall(r"[\w.-]+", text)}
    names = [*RULES.kit.ops, *RULES.kit.events, *RULES.scenarios, *RULES.options]
    assert [name for name in names if name.lower() not in words] == []
