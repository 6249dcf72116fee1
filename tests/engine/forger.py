"""A host who holds the signing key, and makes every hash and signature of a rewritten record good."""

import json

from pbem.mail.saved import saved_mails
from pbem.proof import Signer, sha
from pbem.proof.receipts import Delivery, read_receipts

JUDGE = Signer(bytes(32))


def forged(lines, signer=JUDGE):
    texts, prev, renumbered = [], "", {line["n"]: n for n, line in enumerate(lines, 1)}
    for n, line in enumerate(lines, 1):
        line = {**line, "n": n, "prev": prev}
        line.update({name: renumbered[line[name]] for name in ("seal", "line") if name in line})
        line.update({"seals": [renumbered[seal] for seal in line["seals"]]} if "seals" in line else {})
        if line["kind"] == "head":
            line["signature"] = signer.sign_head("g", n, prev)
        texts.append(json.dumps(line))
        prev = sha(texts[-1])
    return "\n".join(texts)


def lines_of(club):
    return [json.loads(line) for line in club.record().splitlines()]


def find(lines, **fields):
    return [line for line in lines if fields.items() <= line.items()]


def saved(*members):
    """Their receipts, as `pbem audit` reads them from whole mails."""
    mails = [mail for member in members for letter in member.mails for mail in saved_mails(letter.raw)]
    return [
        one for mail in mails for one in read_receipts(mail.text, Delivery(mail.recipient, mail.received))
    ]
