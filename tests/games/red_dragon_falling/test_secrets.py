"""Games that differ only in the Rebel's secret orders look the same to the Communist."""

import pytest

from tests.games.red_dragon_falling.trial import RULES, Trial

BATTLE = "communist 38 at 2410; rebel p43 at 2510; communist air1 air2; rebel air3 air4"


def seen_by_communist(game, *tries):
    """His events, view and question, and the verdict on each line that he might try."""
    session, verdicts = game.session, []
    for text in tries:
        verdict = session.preview("communist", [RULES.language.parse(text)])
        rulings = [(r.fate, str(r.error), r.error and r.error.instead) for r in verdict.rulings]
        verdicts.append((rulings, verdict.reach, [event.text for event in verdict.preview]))
    question = session.question("communist")
    return (
        [(event.kind, event.text) for event in session.events if event.is_for("communist")],
        session.view("communist"),
        question and (question.prompt, question.examples(), question.default()),
        verdicts,
    )


@pytest.mark.parametrize(
    "secret", ["bid 9", "bid 9 open 5", "bid wait", "standing bid 4", "standing reserve 30"]
)
def test_5_2_no_ceiling_shows_before_it_is_bid(secret):
    def seen(order):
        game = Trial("stage auction").communist("standing bid ask").rebel(order).then()
        return seen_by_communist(game, "bid 3", "bid wait", "pass")

    assert seen(secret) == seen("bid 0")


def test_5_2_a_bid_does_not_show_its_ceiling():
    def seen(order):
        game = Trial("stage auction").communist("bid wait").rebel(order).then()
        return seen_by_communist(game, "bid 1", "bid 2")

    assert seen("bid 1") == seen("bid 20")


@pytest.mark.parametrize("secret", ["standing air 2", "standing air 1 at 2510 if odds >= 2"])
def test_10_8_the_defenders_air_shows_neither_before_the_attack_nor_during_it(secret):
    def seen(order):
        game = Trial(BATTLE).rebel(order).then()
        before = seen_by_communist(game, "attack 2510 with 38 air 1", "attack 2510 with 38 air 3")
        return before, seen_by_communist(
            game.communist("attack 2510 with 38 air ask"), "commit 1", "commit 3"
        )

    assert seen(secret) == seen("standing air 0")


@pytest.mark.parametrize("clauses", ["air 2", "air 2 need 3", "air 1 repeat 3 if mhp > 9"])
def test_10_8_the_attackers_air_does_not_show_to_a_defender_who_is_asked(clauses):
    def seen(words):
        game = Trial(f"{BATTLE}; acting rebel").communist("standing air ask")
        return seen_by_communist(game.rebel(f"attack 2410 with p43 {words}"), "commit 1", "commit 3")

    assert seen(clauses) == seen("air 0")


def test_a_plan_shows_only_as_it_is_played():
    def seen(*lines):
        game = Trial(f"{BATTLE}; acting rebel", 2).rebel("subvert wuhan", *lines)
        return seen_by_communist(game, "capital jinan", "pass", "nuke harbin")

    assert seen("nuke beijing", "subvert jinan on lost 2510", "standing capital wuxi") == seen("pass")
