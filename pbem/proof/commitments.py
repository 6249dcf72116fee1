"""Whether each beacon round was promised to the players before anybody could know it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pbem.proof import beacon, record
from pbem.proof.findings import Findings, listed
from pbem.proof.receipts import Receipt
from pbem.proof.record import Written

Timing = Literal["in time", "late", "undated", "missing"]
CAUSES: dict[Timing, str] = {
    "in time": "the commitment reached that mail server before its round",
    "late": "the commitment reached that mail server only when its round was out",
    "undated": "the commitment's mail has no Received header to show when it came",
    "missing": "the commitment is not among the saved mails",
}


@dataclass
class Commitment:
    line: int
    round: int
    closed: int = 0  # the line that took its round, or left it unused
    taken: bool = False
    rolls: list[Written] = field(default_factory=list)
    timing: dict[str, Timing] = field(default_factory=dict)  # by recipient


def commitments_of(lines: Sequence[Written], agreeing: Sequence[Receipt]) -> list[Commitment]:
    found: list[Commitment] = []
    for line in lines:
        entry = line.entry
        if isinstance(entry, record.Roll) and found:
            found[-1].rolls.append(line)
        elif isinstance(entry, record.Beacon):
            found[-1].closed, found[-1].taken = line.n, True
        elif isinstance(entry, record.Commit | record.Offer | record.Result):
            if found and not found[-1].closed:
                found[-1].closed = line.n
            if isinstance(entry, record.Commit):
                found.append(Commitment(line.n, entry.round))
    recipients = sorted({one.delivery.recipient for one in agreeing if one.delivery})
    starts = [commitment.line for commitment in found]
    for commitment in found:
        commitment.timing = dict.fromkeys(recipients, "missing")
    for one in agreeing:
        at = bisect_right(starts, one.n)
        if one.delivery and at and one.n < (commitment := found[at - 1]).closed:
            who, came = one.delivery.recipient, one.delivery.at
            timing: Timing = (
                "undated"
                if came is None
                else "in time"
                if came < beacon.time_of(commitment.round)
                else "late"
            )
            commitment.timing[who] = min(timing, commitment.timing[who], key=list(CAUSES).index)
    return found


def weigh_commitments(commitments: Sequence[Commitment], found: Findings) -> None:
    taken = [commitment for commitment in commitments if commitment.taken]
    if taken:
        found.proved.append(
            f"Each of the {len(taken)} beacon rounds is the one that the record committed to, and bears drand's signature."
        )
    if taken and not taken[0].timing:
        found.unproved.append(
            "That the host committed to each round before it was out: the record's times are the host's own. "
            "Give your commitment mails, saved with their headers (.eml or mbox), to prove it."
        )
    for who in taken[0].timing if taken else ():
        for timing, cause in CAUSES.items():
            rolls = [_name(line) for one in taken if one.timing[who] == timing for line in one.rolls]
            if rolls and timing == "in time":
                found.proved.append(f"For {who}, the host could not foresee {len(rolls)} rolls: {cause}.")
            elif rolls:
                found.unproved.append(f"For {who}, that the host did not foresee {listed(rolls)}: {cause}.")
    for one in commitments:
        if not one.closed:
            found.remarks.append(f"Line {one.line}: the game waits for the beacon's round {one.round}.")
        elif not one.taken:
            found.remarks.append(
                f"Line {one.line}: the game was ended or restored with its commitment to round {one.round} open. "
                "Those dice were never rolled, and the host may have seen them."
            )


def _name(line: Written) -> str:
    assert isinstance(line.entry, record.Roll)
    return f"{'hidden ' * (line.entry.chain == 'hidden')}roll {line.entry.roll}"
