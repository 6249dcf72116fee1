"""What every installed game must do."""

from datetime import UTC, datetime
from random import Random

import pytest

from pbem.engine import Sandbox, load_ruleset, ruleset_names
from pbem.engine.audit import audit
from pbem.engine.positions import write_position
from pbem.engine.selfplay import SelfPlay, Style
from pbem.orders import Line

NOW = datetime(2027, 1, 1, tzinfo=UTC)
STYLES = [Style(arbitrary=0.3), Style(ask=True, arbitrary=0.1), Style(plans=8, arbitrary=0.1)]


@pytest.fixture(params=ruleset_names())
def ruleset(request):
    return load_ruleset(request.param)


@pytest.mark.parametrize("style", STYLES, ids=["single", "ask", "plans"])
@pytest.mark.parametrize("seed", "ab")
def test_it_ends_and_its_record_audits_clean(ruleset, style, seed):
    game = SelfPlay(ruleset, ruleset.setup(), seed, style, NOW)
    game.play()
    found = audit("\n".join(game.ledger.lines))
    assert found.flaw is None and found.replayed


@pytest.mark.parametrize("style", STYLES[:2], ids=["single", "ask"])
def test_its_examples_and_defaults_are_legal_and_its_positions_read_back(ruleset, style):
    game, rng = SelfPlay(ruleset, ruleset.setup(), "examples", style, NOW), Random(1)
    session = game.session
    while session.outcome is None:
        question = session.question(session.state.asked[0])
        question.check(question.default().bare())
        for order in [*question.examples(), question.draw(rng)]:
            assert ruleset.language.parse(str(order)).order == order
            assert not session.preview(question.seat, [Line(order)]).refused, order
        if rng.random() < 0.1:
            position = write_position(ruleset, ruleset.setup(), session.state.checkpoint)
            assert Sandbox(ruleset, position=position).position() == position
        game.mail()
