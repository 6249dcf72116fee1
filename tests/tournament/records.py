"""An event's records as the judge gives them, and a host who rewrites them and signs them again."""

import json

from pbem.proof import Signer, sha
from pbem.proof.receipts import read_receipts
from pbem.tournament.audit import audit_event


def facts_in(text, what):
    lines = map(json.loads, text.splitlines())
    return [line["fact"] for line in lines if line.get("fact", {}).get("what") == what]


def records_of(hall):
    text = hall.event.record_text()
    return text, {fact["game"]: hall.club.record(fact["game"]) for fact in facts_in(text, "began")}


def receipts_of(hall):
    mails = [mail for member in hall.club.members.values() for mail in member.mails]
    return [receipt for mail in mails for receipt in read_receipts(mail.text)]


def audited(hall):
    text, games = records_of(hall)
    found = audit_event(text, games.values(), receipts_of(hall))
    assert (found.flaw, found.differences, found.missing) == (None, [], [])
    assert found.tournament == hall.tournament and found.replayed
    return found


def signed(lines, seed=bytes(32)):
    """These lines as a record whose hashes and signatures all check."""
    signer, prev, texts = Signer(seed), "", []
    for n, line in enumerate(lines, 1):
        line = {**line, "n": n, "prev": prev}
        if line["kind"] == "offer":
            line["key"] = signer.key
        if line["kind"] == "head":
            line["signature"] = signer.sign_head(lines[0]["game"], n, prev)
        texts.append(json.dumps(line))
        prev = sha(texts[-1])
    return "".join(f"{text}\n" for text in texts)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def first(lines, name):
    """The first line of this kind, or with this kind of fact."""
    return next(line for line in lines if name in (line["kind"], line.get("fact", {}).get("what")))
