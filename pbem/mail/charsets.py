"""Bytes to text, whatever the label says."""

import binascii
import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Labels whose senders mean a superset, and names that Python lacks.
_MEANT = {
    label: codec
    for codec, labels in {
        "gb18030": "gb2312 gbk x-gbk gb_2312-80 euc-cn",
        "cp932": "shift_jis shift-jis sjis x-sjis windows-31j",
        "cp949": "euc-kr ks_c_5601-1987 windows-949",
        "cp950": "big5",
        "cp874": "tis-620 windows-874",
        "cp1252": "iso-8859-1 latin1 latin-1",
        "iso-8859-8": "iso-8859-8-i",
        "iso2022_jp_ext": "iso-2022-jp",
        "utf-7": "unicode-1-1-utf-7",
        "mac-roman": "x-mac-roman",
    }.items()
    for label in labels.split()
}
# Python has codecs that are no charsets (punycode, unicode_escape, zlib); a label must not reach them.
_CHARSET = re.compile(
    r"utf-?[78]|(?:iso|windows|cp|koi8|euc|mac|gb|big5|hz|shift|latin|ibm)[-_0-9a-z]{0,16}", re.A
)
_MULTIBYTE = re.compile(r"utf|gb|big5|euc|cp9[345]|iso.?2022")
_WORD = re.compile(r"=\?([\w.:-]{1,40})(?:\*[\w-]{0,20})?\?([bBqQ])\?([^?]{0,2000})\?=(?:\s+(?==\?))?", re.A)
_MOST_PIECES = 1_000
_NOT_BASE64 = bytes(b for b in range(256) if not re.match(rb"[A-Za-z0-9+/=]", bytes([b])))


def decode(data: bytes, label: str = "") -> str:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return data.decode(codec, "replace")
    if data.count(0) > len(data) // 4:
        return data.decode(
            "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be", "replace"
        )
    label = label.strip().lower()
    label = _MEANT.get(label, label)
    if b"\x1b$B" in data:
        label = "iso2022_jp_ext"
    if not _CHARSET.fullmatch(label):
        label = "utf-8"
    # A single-byte label can never fail, so it would hide UTF-8, which is seldom valid by chance.
    for codec in (label, "utf-8") if _MULTIBYTE.match(label) else ("utf-8", label):
        try:
            return data.decode(codec)
        except (ValueError, LookupError):
            continue
    if _MULTIBYTE.match(label):
        try:
            damaged = data.decode(label, "replace")
        except (ValueError, LookupError):
            damaged = ""
        # A few broken bytes in text that is otherwise as labelled.
        if 2 * damaged.count("\ufffd") < len(damaged) - len(damaged.encode("ascii", "ignore")):
            return damaged
    return data.decode("cp1252", "replace")


def from_base64(data: bytes) -> bytes:
    """Forgives stray characters, missing padding, and pieces that were padded one by one."""
    pieces = data.translate(None, _NOT_BASE64).split(b"=", _MOST_PIECES)
    pieces[-1] = pieces[-1].replace(b"=", b"")
    return b"".join(
        binascii.a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==")
        for piece in pieces
        if piece
    )


def decode_words(header: str) -> str:
    """Decodes the RFC 2047 words of a header."""

    def word(found: re.Match[str]) -> str:
        data = found[3].encode("ascii", "ignore")
        return decode(from_base64(data) if found[2] in "bB" else binascii.a2b_qp(data, header=True), found[1])

    return _WORD.sub(word, header) if "=?" in header else header
