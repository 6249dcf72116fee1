"""Splits a mail into parts, in place.

The standard parser copies every line of every attachment and recurses without limit. Here a part is a
pair of offsets, so a photo costs one search for the next boundary and is never decoded.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from pbem.mail import limits
from pbem.mail.charsets import decode, decode_words, from_base64

_HEADER = re.compile(rb"([!-9;-~]{1,200})[ \t]{0,8}:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_BLANK = re.compile(rb"\r?\n")
_PARAMETER = re.compile(r';\s*+([\w-]{1,40})(\*\d{0,3}\*?)?\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"|([^;\s]*))')
_AFTER_BOUNDARY = re.compile(rb"(--)?[ \t]{0,200}\r?(?:\n|\Z)")
_PADDED = re.compile(rb"=[ \t]{1,20}(?=\r?\n)")
_LONGEST_HEADER = 16_000


@dataclass(slots=True)
class Part:
    raw: bytes = field(repr=False)
    headers: list[tuple[str, str]]  # names in lower case, values unfolded
    start: int
    end: int
    type: str = "text/plain"
    parameters: dict[str, str] = field(default_factory=dict)
    children: list["Part"] = field(default_factory=list)

    def get(self, name: str) -> str:
        return next((value for header, value in self.headers if header == name), "")

    def all(self, name: str) -> list[str]:
        return [value for header, value in self.headers if header == name]

    @property
    def filename(self) -> str:
        name = _parameters(self.get("content-disposition")).get("filename") or self.parameters.get("name", "")
        return decode_words(name).strip().lower()

    def walk(self) -> Iterator["Part"]:
        """This part and those within it. An attached mail is one part."""
        yield self
        for child in self.children:
            yield from child.walk()

    def content(self, most: int = limits.MAX_BYTES) -> bytes:
        """The body, or its first `most` bytes as sent, with the transfer encoding undone."""
        data = self.raw[self.start : min(self.end, self.start + most)]
        encoding = self.get("content-transfer-encoding").lower()
        if "base64" in encoding:
            return from_base64(data)
        if "quoted-printable" in encoding:
            return binascii.a2b_qp(_PADDED.sub(b"=", data))
        return data

    def text(self, most: int = limits.MAX_BYTES) -> str:
        return decode(self.content(most), self.parameters.get("charset", ""))


def read_head(raw: bytes, start: int = 0, end: int | None = None, default: str = "text/plain") -> Part:
    """A part with its headers read and its body not yet split."""
    end = len(raw) if end is None else end
    stop = min(end, start + limits.MAX_HEADER_BYTES)
    if start == 0 and raw.startswith(b"\xef\xbb\xbf"):
        start = 3
    if raw.startswith(b"From ", start):  # the envelope line, from procmail or an mbox
        start = raw.find(b"\n", start, stop) + 1 or start
    headers = []
    while found := _HEADER.match(raw, start, stop):
        data = found[2][:_LONGEST_HEADER]
        value = data.decode() if data.isascii() else decode(data)
        headers.append((found[1].decode().lower(), " ".join(value.split())))
        start = found.end()
    if stop < end and stop - start < 300:  # the limit fell within a header's name
        start = stop
    elif blank := _BLANK.match(raw, start, end):
        start = blank.end()
    part = Part(raw, headers, start, end)
    declared = part.get("content-type")
    kind = re.split(r"[;\s(]", declared, maxsplit=1)[0].lower()
    part.type = kind if "/" in kind else default
    part.parameters = _parameters(declared)
    return part


def split(mail: Part) -> None:
    """Fills in the children of a mail. Past a limit it raises `Refused`, and leaves those already found."""
    if mail.start >= limits.MAX_HEADER_BYTES:
        raise limits.past(limits.MAX_HEADER_BYTES, "bytes of headers")
    count = header_bytes = 0
    waiting = [(mail, 1)]
    while waiting:
        part, depth = waiting.pop()
        if not part.type.startswith("multipart/"):
            continue
        if depth > limits.MAX_NESTING:
            raise limits.past(limits.MAX_NESTING, "levels of parts within parts")
        default = "message/rfc822" if part.type == "multipart/digest" else "text/plain"
        for start, end in _between_boundaries(part):
            child = read_head(part.raw, start, end, default)
            count += 1
            header_bytes += child.start - start
            if count > limits.MAX_PARTS:
                raise limits.past(limits.MAX_PARTS, "parts")
            if header_bytes >= limits.MAX_HEADER_BYTES:
                raise limits.past(limits.MAX_HEADER_BYTES, "bytes of headers")
            part.children.append(child)
            waiting.append((child, depth + 1))


def _between_boundaries(part: Part) -> Iterator[tuple[int, int]]:
    boundary = part.parameters.get("boundary", "")
    if not boundary:
        return
    raw, needle = part.raw, b"\n--" + boundary.encode("utf-8", "replace")
    opened, at, near_misses = None, max(part.start - 1, 0), 0
    while (found := raw.find(needle, at, part.end)) >= 0:
        at = found + len(needle)
        tail = _AFTER_BOUNDARY.match(raw, at, part.end)
        if not tail:
            near_misses += 1
            if near_misses > limits.MAX_LINES:
                raise limits.past(limits.MAX_LINES, "lines")
            continue
        if opened is not None:
            yield opened, max(opened, found - (raw[found - 1] == 13))
        if tail[1]:
            return
        opened = tail.end()
    if opened is not None:
        yield opened, part.end


def _parameters(header: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, section, quoted, bare in _PARAMETER.findall(header):
        value = re.sub(r"\\(.)", r"\1", quoted) if "\\" in quoted else quoted or bare
        if section.endswith("*"):  # RFC 2231
            value = unquote(value.rpartition("'")[2])
        name = name.lower()
        found[name] = found.get(name, "") + value if section.strip("*0") else value
    return found
