"""The drand quicknet beacon: when a round is due, and whether a signature is that round's."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from py_arkworks_bls12381 import GT, G1Point, G2Point

SHORTEST_NOTICE = timedelta(minutes=5)
LAST_ROUND = 10**10  # some 900 years on, so that every round has a date
DST = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


@dataclass(frozen=True)
class Network:
    chain_hash: str
    public_key: str
    genesis: int = 1692803367
    period: int = 3


# Pinned, and no setting: a host who could choose the key could sign rounds himself.
QUICKNET = Network(
    "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
)


def time_of(round: int) -> datetime:
    return datetime.fromtimestamp(QUICKNET.genesis + (round - 1) * QUICKNET.period, UTC)


def first_round_from(moment: datetime) -> int:
    return 1 - (time_of(1) - moment) // timedelta(seconds=QUICKNET.period)


def message_of(round: int) -> G1Point:
    return G1Point.hash_to_curve(sha256(round.to_bytes(8, "big")).digest(), DST)


def is_signed(round: int, signature: str) -> bool:
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
    except ValueError:
        return False
    key = G2Point.from_compressed_bytes(bytes.fromhex(QUICKNET.public_key))
    # A point has one canonical form. Any other would be a second randomness for the same round.
    canonical = bytes(point.to_compressed_bytes()).hex() == signature
    return canonical and bool(GT.pairing_check([point, -message_of(round)], [G2Point(), key]))


def randomness_of(signature: str) -> str:
    return sha256(bytes.fromhex(signature)).hexdigest()
