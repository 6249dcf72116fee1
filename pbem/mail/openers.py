"""The lines with which clients introduce a quote: attributions, separators and header blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pbem.mail.rows import Row

_WROTE = re.compile(
    r"wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|va escriure|schreef|skrev|kirjoitti|napisa|pisze"
    r"|napsal|írta|a scris|yazdı|έγραψε|писал|писав|пишет|пише|写道|寫道|書きました|のメール|작성|đã viết|menulis"
    r"|เขียนว่า|ने लिखा|كتب|כתב|^quoting|^zitat von",
    re.I,
)
_TIME = re.compile(r"\d[:.h]\d\d\b|\d[時时시] ?\d")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.]\d\d?[/.]\d\d")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
# How an attribution starts, for finding the first half of a wrapped one.
_LEAD = re.compile(
    r"(?:On|Am|Le|El|Em|Il|Op|Den|Dne|Dnia|På|Pe|W dniu|Vào|Pada|Στις|在|于) |\d{4}[/年년-]|\w{2,3}[.,] "
)
_FORWARD = (
    "forwarded|weitergeleitet|transféré|réexpédié|reenviado|inoltrato|encaminhad|reencaminhad|doorgestuurd"
    "|vidarebefordrat|videresendt|välitetty|przekazan|přeposlan|пересылаемое|пересланное|转发|轉寄|転送|전달"
)
_ORIGINAL = (
    "original|ursprünglich|d'origine|d’origine|oorspronkelijk|ursprungligt|oprindelig|opprinnelig|alkuperäinen"
    "|oryginaln|původní|eredeti|orijinal|αρχικό|исходное|原始|原邮件|原文|元のメッセージ|원본|reply message"
)
_SEPARATOR = re.compile(
    rf"[-_=—]{{2,}}+[^\d]{{0,30}}?(?:(?P<forward>{_FORWARD})|{_ORIGINAL}).{{0,80}}[-_=—]{{2}}$"
    rf"|(?:begin|anfang|début|inicio|inizio|início) [^\d]{{0,20}}(?P<begun>{_FORWARD})[^\d]{{0,20}}:$",
    re.I,
)
_RULE = re.compile(r"[-_=—]{5,}$")
_FIELD = re.compile(r"\*?([^\W\d][^:：*]{0,24}?)\*? ?[:：](?!//)\*?")
_FROM = {
    *("from", "von", "de", "da", "van", "från", "fra", "lähettäjä", "od", "feladó", "de la", "kimden", "από"),
    *(
        "от",
        "от кого",
        "від",
        "发件人",
        "寄件者",
        "寄件人",
        "差出人",
        "送信者",
        "보낸 사람",
        "보낸사람",
        "từ",
        "dari",
        "จาก",
    ),
}
_SUBJECT = {
    *("subject", "betreff", "objet", "sujet", "asunto", "oggetto", "assunto", "onderwerp", "ämne", "emne"),
    *("aihe", "temat", "předmět", "tárgy", "subiect", "konu", "θέμα", "тема", "主题", "主旨", "件名", "제목"),
}


@dataclass(frozen=True, slots=True)
class Opener:
    end: int  # the index after its last row
    author: str = ""  # the text that names who is quoted
    forward: bool = False
    block: bool = False  # header fields or a separator, not an attribution


def opener_at(rows: Sequence[Row], at: int) -> Opener | None:
    """The opener that starts at an unmarked row, if one does."""
    text = rows[at].text
    if len(text) > 400:
        return None
    separator = _SEPARATOR.match(text)
    if separator or _RULE.match(text):
        after = _next_text(rows, at + 1)
        rest = _header_block(rows, after) or (_attribution(rows, after) if separator else None)
        if not separator:
            return rest
        forward = bool(separator["forward"] or separator["begun"])
        return Opener(rest.end if rest else at + 1, rest.author if rest else text, forward, block=True)
    return _header_block(rows, at) or _attribution(rows, at)


def _next_text(rows: Sequence[Row], at: int) -> int:
    return next((i for i in range(at, min(at + 4, len(rows))) if rows[i].text), len(rows))


def _header_block(rows: Sequence[Row], at: int) -> Opener | None:
    """Fields in any language and order. The shape decides where the names are unknown."""
    fields: list[tuple[str, str]] = []
    end = at
    while at < len(rows) and len(fields) < 12 and not rows[at].depth:
        text = rows[at].text
        found = _FIELD.match(text)
        name = found[1].lower() if found else ""
        if found and (text[found.end() :] or name in _SUBJECT) and len(name.split()) <= 3:
            # After a gap only a known block goes on: some clients double-space it.
            if at > end and any(known in _SUBJECT for known, _ in fields):
                break
            if not fields and name not in _FROM | _SUBJECT and not re.search(r"@|\d{4}", text):
                return None
            fields.append((name, text))
        elif not (fields and at == end and rows[at - 1].width >= 65 and _before_field(rows, at)):
            break
        end = at + 1
        at = _next_text(rows, end)
    if len(fields) < 2:
        return None
    author = next((text for name, text in fields if name in _FROM), "")
    values = " ".join(text for _, text in fields)
    addressed, dated = bool(_ADDRESS.search(values)), bool(_TIME.search(values) and _YEAR.search(values))
    titled = any(name in _SUBJECT for name, _ in fields)
    if (author and (titled or dated or (addressed and len(fields) > 2))) or (
        len(fields) > 2 and addressed and dated
    ):
        return Opener(end, author or fields[0][1], block=True)
    return None


def _before_field(rows: Sequence[Row], at: int) -> bool:
    """Whether the row is the wrapped end of a field in the middle of a block."""
    return at + 1 < len(rows) and bool(_FIELD.match(rows[at + 1].text))


def _attribution(rows: Sequence[Row], at: int) -> Opener | None:
    text = ""
    for end in range(at, min(at + 3, len(rows))):
        if not rows[end].text or rows[end].depth or len(rows[end].text) > 400:
            break
        if end > at and not (_LEAD.match(text) and _YEAR.search(text) and rows[end - 1].width >= 40):
            break
        text = f"{text} {rows[end].text}".strip()
        if text.rstrip("- ").endswith((":", "：")) or (text.startswith("--") and text.endswith("--")):
            after = _next_text(rows, end + 1)
            marked = after < len(rows) and rows[after].depth > 0
            wrote, address = bool(_WROTE.search(text)), bool(_ADDRESS.search(text))
            dated = bool(_TIME.search(text) and _YEAR.search(text))
            if wrote + address + dated + marked >= 2:
                return Opener(end + 1, text)
            break
    return None
