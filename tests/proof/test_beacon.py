import json
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path

import pytest

from pbem.proof import beacon

REAL = json.loads((Path(__file__).parent / "drand-quicknet.json").read_text())


def test_the_pinned_key_is_the_one_that_the_chain_hash_covers():
    pinned = beacon.QUICKNET
    packed = pinned.period.to_bytes(4, "big") + pinned.genesis.to_bytes(8, "big")
    packed += bytes.fromhex(pinned.public_key + REAL["group_hash"]) + b"quicknet"
    assert sha256(packed).hexdigest() == pinned.chain_hash == REAL["chain_hash"]


@pytest.mark.parametrize("real", REAL["rounds"], ids=lambda real: str(real["round"]))
def test_real_rounds_check_and_no_other_round_takes_their_signature(real):
    assert beacon.is_signed(real["round"], real["signature"])
    assert not beacon.is_signed(real["round"] + 1, real["signature"])
    assert beacon.randomness_of(real["signature"]) == real["randomness"]
    due = datetime.fromtimestamp(real["time"], UTC)
    assert beacon.time_of(real["round"]) == due
    assert beacon.first_round_from(due) == real["round"]
    assert beacon.first_round_from(due + timedelta(microseconds=1)) == real["round"] + 1


@pytest.mark.parametrize("bad", REAL["must_fail"], ids=lambda bad: bad["why"])
def test_bad_signatures_are_refused(bad):
    assert not beacon.is_signed(bad["round"], bad["signature"])
