"""The text of reports that a player kept, for the audit."""

import re

from pbem.mail import limits
from pbem.mail.body import read_body
from pbem.mail.charsets import decode
from pbem.mail.markup import html_rows
from pbem.mail.mime import Part, read_head, split

_ENVELOPE = re.compile(rb"(?:\A|(?<=\n\n)|(?<=\n\r\n))From [^\n]*+\n(?=[!-9;-~]{1,200}:)")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+>)++ ?", re.M)
_MAIL_HEADERS = {"content-type", "message-id", "mime-version", "received", "return-path"}


def saved_texts(data: bytes) -> list[str]:
    """One text for each mail in an .eml file or an mbox, attached mails too; or the one pasted text."""
    mails = _ENVELOPE.split(data)[1:] if _ENVELOPE.match(data) else [data]
    texts = [text for raw in mails for text in _texts(raw, 1)]
    return [_QUOTE_MARKS.sub("", re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")) for text in texts]


def _texts(raw: bytes, depth: int) -> list[str]:
    mail = read_head(raw)
    try:
        if not any(name in _MAIL_HEADERS for name, _ in mail.headers):
            text = decode(raw)
            if re.match(r"\s*+<(?:!doctype|html)", text, re.I):
                text = "\n".join(row.text for row in html_rows(text))
            return [text]
        split(mail)
        texts = [_plain(mail)]
    except limits.Refused:
        return []
    for part in mail.walk():
        if part.type == "message/rfc822" and depth < limits.MAX_NESTING:
            texts += _texts(part.content(), depth + 1)
    return texts


def _plain(mail: Part) -> str:
    """Plain parts keep their layout; flowed text and HTML come back single-spaced."""
    parts = [part for part in mail.walk() if part.type == "text/plain" and not part.filename]
    if parts and not any(part.parameters.get("format", "").lower() == "flowed" for part in parts):
        text = "\n".join(part.text() for part in parts)
        if text.strip():
            return text
    return "\n".join(row.text for row in read_body(mail, prefer="text/plain").rows)
