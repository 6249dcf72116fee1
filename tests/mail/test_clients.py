from random import Random

import pytest

from pbem.mail import open_mail, read_orders
from tests.mail.clients import CLIENTS
from tests.mail.table import KEY, LANGUAGE, PLACES, REPORT, UNITS, report_mail

NEED_THE_REPORT = {"outlook-inline", "outlook-express", "bare-copy"}
WORDS = ["well", "Played", "that", "river", "was", "COLD", "naïve", "I", "think", "so", "*really*"]


def random_order(rng: Random) -> str:
    def some(things, most):
        return " ".join(rng.sample(things, rng.randint(1, most)))

    return rng.choice(
        [
            f"move {some(UNITS, 3)} to {rng.choice(PLACES)}",
            f"move {some(UNITS, 2)} to {rng.choice(PLACES)} via {some(PLACES, 30)} repeat 2 if mhp >= 20",
            f"attack {rng.choice(PLACES)} with {some(UNITS, 4)}",
            f"bid {rng.randrange(20)}",
            f"say {' '.join(rng.choices(WORDS, k=rng.randint(1, 40)))}.",
            rng.choice(["pass", "status", "map", "resign"]),
            # The report's own examples, and the orders that it repeats.
            rng.choice(["move 27 to 2306", "attack 2612 with 12 31", "pass", "move 38 to 2406", "bid 3"]),
        ]
    )


@pytest.mark.parametrize("name", CLIENTS)
def test_random_orders_are_read_back(name):
    rng, report = Random(name), report_mail()
    for _ in range(25):
        typed = [random_order(rng) for _ in range(rng.randrange(6))]
        raw = CLIENTS[name](report, "Alice@Example.org", "\n".join(typed), rng)
        incoming = open_mail(raw)
        assert (incoming.sender, incoming.kind, incoming.keys[0]) == ("alice@example.org", "player", KEY)
        for reports in [[REPORT]] if name in NEED_THE_REPORT else [[REPORT], []]:
            reading = read_orders(incoming, LANGUAGE, reports)
            assert reading.refusal is None, typed
            assert [str(entry.line) for entry in reading.entries] == typed
            assert not [line for line in reading.ignored if "38th" in line or "Reply key" in line]
