"""The proof lines of a report: written for the player, and read back by an audit."""

import re
from dataclasses import dataclass

from pbem.proof import record
from pbem.proof.check import Checked
from pbem.proof.dice import CHAIN_LENGTH, hashed, seal_of
from pbem.proof.ledger import LedgerState
from pbem.proof.record import Flaw
from pbem.proof.signing import head_is_signed

# Clients re-wrap and re-indent what they save, so any white space parts the fields.
_HEAD = re.compile(
    r"game\s+(?P<game>\S+)\s+head\s+(?P<n>\d{1,9})\s+prev\s+(?P<prev>[0-9a-f]{64})\s+"
    r"signed\s+(?P<first>[0-9a-f]{64})\s*(?P<second>[0-9a-f]{64})\s+key\s+(?P<key>[0-9a-f]{64})"
    r"\s+roll\s+(?P<roll>\d{1,9})\s+link\s+(?P<link>[0-9a-f]{64})"
)
_SEAL = re.compile(r"line\s+(\d{1,9})\s+of\s+the\s+record:\s+seal\s+([0-9a-f]{64})")
_ORDER = re.compile(r"^ *\[(\d{1,9})\] (\w[\w -]*): (.+)$", re.MULTILINE)


def proof_lines(state: LedgerState, key: str) -> list[str]:
    head = state.head
    if head is None:
        return []
    return [
        f"game   {state.terms.game} head {head.n}",
        f"prev   {head.prev}",
        f"signed {head.signature[:64]}",
        f"       {head.signature[64:]}",
        f"key    {key}",
        f"roll   {state.open_rolls}",
        f"link   {state.last_link}",
    ]


def seal_lines(seal: record.Open) -> list[str]:
    return [
        f"Your orders are sealed at line {seal.line} of the record:",
        f"seal   {seal_of(seal.nonce, seal.text)}",
        f"nonce  {seal.nonce}",
    ]


def order_line(n: int, who: str, text: str) -> str:
    return f"[{n}] {who}: {text}"


@dataclass(frozen=True)
class Receipt:
    """What one saved report says about the record."""

    game: str
    n: int
    prev: str
    signature: str
    key: str
    roll: int
    link: str
    seals: dict[int, str]
    orders: dict[int, str]


def read_receipts(text: str) -> list[Receipt]:
    """One receipt for each set of proof lines in the text, with the seals and orders that stand before it."""
    receipts, start = [], 0
    for head in _HEAD.finditer(text):
        before = text[start : head.start()]
        start = head.end()
        seals = {int(n): digest for n, digest in _SEAL.findall(before)}
        orders = {int(n): " ".join(words.split()) for n, _, words in _ORDER.findall(before)}
        signature = head["first"] + head["second"]
        receipts.append(
            Receipt(
                head["game"],
                int(head["n"]),
                head["prev"],
                signature,
                head["key"],
                int(head["roll"]),
                head["link"],
                seals,
                orders,
            )
        )
    return receipts


def is_genuine(receipt: Receipt) -> bool:
    return head_is_signed(receipt.key, receipt.game, receipt.n, receipt.prev, receipt.signature)


def agrees(checked: Checked, receipt: Receipt) -> bool:
    return 0 < receipt.n <= len(checked.lines) and checked.lines[receipt.n - 1].prev == receipt.prev


def lost_in_restore(checked: Checked, receipt: Receipt) -> int:
    """The line of a restore that explains why the record lacks this head, or 0.

    Such a head lies past the backup's end, and its link is from a chain that was offered before the restore,
    or from one that the restore names as lost.
    """
    anchor = hashed(receipt.link, min(receipt.roll, CHAIN_LENGTH))
    offered = False
    for line in checked.lines:
        if isinstance(line.entry, record.Offer):
            offered = line.entry.anchors.open == anchor
        elif isinstance(line.entry, record.Restore) and (
            (offered and line.n <= receipt.n) or anchor in line.entry.lost
        ):
            return line.n
    return 0


def disagreement(checked: Checked, receipt: Receipt, agreed: int) -> Flaw:
    """The first line at which the record can be shown to differ from a genuine head that it does not hold."""
    offer = checked.offer
    if offer and offer.key != receipt.key:
        return Flaw(1, "the record is signed with another key than the saved reports")
    for n in sorted({*receipt.seals, *receipt.orders}):
        if not agreed < n <= len(checked.lines):
            continue
        entry = checked.unveiled.get(n) or checked.lines[n - 1].entry
        if isinstance(entry, record.Withheld):
            continue
        if n in receipt.seals and not (isinstance(entry, record.Seal) and entry.hash == receipt.seals[n]):
            return Flaw(n, "the seal is not the one that a saved report gives")
        # A long order is wrapped in its report, so only its start is known.
        if n in receipt.orders and not (
            isinstance(entry, record.Order) and entry.text.startswith(receipt.orders[n])
        ):
            return Flaw(n, f"a saved report gives this line as the order {receipt.orders[n]!r}")
    if receipt.n > len(checked.lines):
        return Flaw(
            len(checked.lines) + 1, f"the record stops here, but a saved report is signed at line {receipt.n}"
        )
    return Flaw(
        agreed + 1,
        f"a saved report holds another signed head for line {receipt.n}: "
        f"the record was rewritten somewhere in lines {agreed + 1} to {receipt.n}",
    )
