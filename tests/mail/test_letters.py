from dataclasses import replace
from email import message_from_bytes, policy

import pytest

from pbem.errors import PbemError
from pbem.mail import Letter, compose, saved_texts, valid_address
from tests.mail.table import KEY, NOW, REPORT, report_mail

LETTER = Letter("judge@example.org", "alice@example.org", "turn 3", f"<{KEY}.1@example.org>", "Hello.\n")


def parsed(**changes):
    raw = compose(replace(LETTER, **changes), NOW)
    assert raw.isascii()
    assert raw.count(b"\n") == raw.count(b"\r\n") == raw.count(b"\r")
    assert max(map(len, raw.splitlines())) <= 998
    mail = message_from_bytes(raw, policy=policy.default)
    assert not [defect for part in mail.walk() for defect in part.defects]
    return mail


def test_every_piece_arrives():
    record = bytes(range(256)) * 3
    mail = parsed(
        text=REPORT,
        html="<p>é</p>",
        pictures=(("map@pbem", b"\x89PNG\n"),),
        files=(("récord.jsonl", record),),
    )
    _, _, text, related, html, picture, file = mail.walk()
    assert text.get_content().replace("\r\n", "\n") == REPORT
    assert (related.get_content_type(), html.get_content().strip()) == ("multipart/related", "<p>é</p>")
    assert (picture["Content-ID"], picture.get_content()) == ("<map@pbem>", b"\x89PNG\n")
    assert (file.get_filename(), file.get_content()) == ("récord.jsonl", record)
    assert mail["Auto-Submitted"] == "auto-generated"


def test_a_long_message_id_threads():
    parent = f"<{'A' * 120}@outlook.example.org>"
    raw = compose(replace(LETTER, in_reply_to=parent), NOW)
    assert (
        f"\r\nIn-Reply-To: {parent}\r\nReferences: {parent}\r\nAuto-Submitted: auto-replied".encode() in raw
    )


@pytest.mark.parametrize("subject", [f"[{KEY}] 龍 {'é ' * 60}x", "a =?utf-8?q?=0ABcc:_x?=", "x" * 300])
def test_a_subject_arrives_as_written(subject):
    assert parsed(subject=subject)["Subject"] == subject


@pytest.mark.parametrize(
    "text", ["é" * 2000, "x" * 2000, "short\n" * 300 + "x" * 999 + "\nshort", ".\n--\n \x00 = \n"]
)
def test_a_text_arrives_as_written(text):
    assert parsed(text=text).get_content().replace("\r\n", "\n").rstrip("\n") == text.rstrip("\n")


def test_no_text_can_make_a_header():
    evil = 'x"\r\nBcc: eve@example.org\u2028\n\n'
    mail = parsed(subject=evil, in_reply_to=evil, text=evil, pictures=((evil, b""),), files=((evil, b""),))
    assert not [part for part in mail.walk() if part["Bcc"] or part["In-Reply-To"]]
    for field in ("to", "sender", "message_id"):
        with pytest.raises(PbemError):
            parsed(**{field: evil})


def test_valid_address():
    assert all(map(valid_address, ["o'neil+game@mail.example.org", "judge@localhost"]))
    assert not any(
        map(valid_address, ["", "a@", "a@b.org\n", "a..b@c.org", "A <a@b.org>", "a@b.org,c@d.org"])
    )


def test_saved_texts():
    mbox = b"From judge Tue Mar 10 09:00:00 2026\n" + report_mail().replace(b"\r\n", b"\n") + b"\n"
    pasted = "".join(f"> {line}\r\n" for line in REPORT.splitlines()).encode("utf-16")
    assert [text.strip() for text in saved_texts(mbox * 2)] == [REPORT.strip()] * 2
    assert [text.strip() for text in saved_texts(report_mail())] == [REPORT.strip()]
    assert saved_texts(pasted) == saved_texts(REPORT.encode("cp1252")) == [REPORT]
