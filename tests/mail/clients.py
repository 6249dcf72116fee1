"""Imitations of mail clients, written by a model after their formats.

Each of `CLIENTS` takes a raw report, the player's address, the lines that the player types and a random
source, and returns the raw reply. They use the standard library's MIME code, not the judge's.
"""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from email import charset, message_from_bytes, policy
from email.header import Header, decode_header, make_header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from html import escape
from html.parser import HTMLParser
from itertools import count
from random import Random

Client = Callable[[bytes, str, str, Random], bytes]
CLIENTS: dict[str, Client] = {}

ATTRIBUTIONS = [
    "On Tue, Mar 10, 2026 at 9:00\u202fAM Game Judge <{}> wrote:",
    "Am 10.03.2026 um 09:00 schrieb Game Judge <{}>:",
    "Le mar. 10 mars 2026 à 09:00, Game Judge <{}> a écrit\xa0:",
    "El mar, 10 mar 2026 a las 9:00, Game Judge (<{}>) escribió:",
    "Il giorno mar 10 mar 2026 alle ore 09:00 Game Judge <{}> ha scritto:",
    "Op di 10 mrt 2026 om 09:00 schreef Game Judge <{}>:",
    "wt., 10 mar 2026 o 09:00 Game Judge <{}> napisał(a):",
    "вт, 10 мар. 2026 г. в 09:00, Game Judge <{}>:",
    "Game Judge <{}> 于2026年3月10日周二 09:00写道：",
    "2026年3月10日(火) 9:00 Game Judge <{}>:",
    "2026년 3월 10일 (화) 오전 9:00, Game Judge <{}>님이 작성:",
]
# A charset, the separator, and the names of From, Sent, To and Subject.
HEADER_BLOCKS = [
    ("windows-1252", "-----Original Message-----", "From: ", "Sent: ", "To: ", "Subject: "),
    ("windows-1252", "-----Ursprüngliche Nachricht-----", "Von: ", "Gesendet: ", "An: ", "Betreff: "),
    ("iso-8859-1", "-----Message d'origine-----", "De\xa0: ", "Envoyé\xa0: ", "À\xa0: ", "Objet\xa0: "),
    ("iso-8859-2", "_" * 32, "Od: ", "Wysłano: ", "Do: ", "Temat: "),
    ("koi8-r", "", "От: ", "Отправлено: ", "Кому: ", "Тема: "),
    ("gb2312", "", "发件人： ", "发送时间： ", "收件人： ", "主题： "),
    ("shift_jis", "", "差出人: ", "送信日時: ", "宛先: ", "件名: "),
    ("euc-kr", "", "보낸 사람: ", "보낸 날짜: ", "받는 사람: ", "제목: "),
    ("utf-8", "", "Sūtītājs: ", "Nosūtīts: ", "Kam: ", "Tēma: "),
]
GREETINGS = ["", "", "Hi judge,", "Hello", "My orders:", "Go easy on me this turn.", "Pass on my regards."]
FAREWELLS = ["", "", "Thanks,\nAlice", "Sent from my iPhone", "-- \nAlice\nBack\nmove 99 Mill Lane"]

_serial = count()


@dataclass
class Reply:
    """What a client has to work with."""

    judge: str
    sender: str
    subject: str
    text: str  # of the report
    html: str
    typed: list[str]
    rng: Random

    def own(self) -> list[str]:
        """The typed lines between a greeting and a signature."""
        before, after = self.rng.choice(GREETINGS), self.rng.choice(FAREWELLS)
        return [*([before, ""] if before else []), *self.typed, *(["", *after.split("\n")] if after else [])]

    def attribution(self) -> str:
        return self.rng.choice(ATTRIBUTIONS).format(self.judge)

    def header_block(self) -> tuple[str, list[str]]:
        encoding, separator, *names = self.rng.choice(HEADER_BLOCKS)
        values = [f"Game Judge <{self.judge}>", "2026-03-10 09:00", self.sender, self.subject]
        return encoding, [separator, *(name + value for name, value in zip(names, values, strict=True)), ""]

    def quoted(self, mark: str = ">") -> list[str]:
        return [f"{mark} {line}".rstrip() for line in self.text.splitlines()]

    def part(
        self, lines: list[str] | str, subtype: str = "plain", encoding: str = "utf-8", **more
    ) -> Message:
        text = lines if isinstance(lines, str) else "\n".join(lines) + "\n"
        part = MIMENonMultipart("text", subtype, charset=encoding, **more)
        data = text.encode(encoding, "replace").decode("latin-1")
        coder = charset.Charset("latin-1")
        coder.body_encoding = (
            charset.BASE64 if encoding == "utf-16" else self.rng.choice([charset.QP, charset.BASE64])
        )
        part["Content-Transfer-Encoding"] = coder.get_body_encoding()
        part.set_payload(coder.body_encode(data))
        return part

    def multipart(self, subtype: str, *parts: Message) -> Message:
        return MIMEMultipart(subtype, f"=_{self.rng.getrandbits(64):x}", parts)


def client(write: Callable[[Reply], Message]) -> Callable[[Reply], Message]:
    def reply(report: bytes, sender: str, typed: str, rng: Random) -> bytes:
        original = message_from_bytes(report)
        subject = " ".join(str(make_header(decode_header(original["Subject"]))).split())
        text = _body(original, "text/plain")
        html = _body(original, "text/html") or f"<pre>{escape(text)}</pre>"
        mail = write(Reply(original["From"], sender, subject, text, html, typed.splitlines(), rng))
        mail["From"], mail["To"] = sender, original["From"]
        subject = rng.choice(["Re: ", "RE: ", "AW: ", "回复: "]) + subject
        mail["Subject"] = subject if subject.isascii() else Header(subject, "utf-8")
        mail["Date"] = "Tue, 10 Mar 2026 10:00:00 +0000"
        mail["Message-ID"] = f"<{rng.getrandbits(96):024x}.{next(_serial)}@{sender.rpartition('@')[2]}>"
        mail["In-Reply-To"] = mail["References"] = original["Message-ID"]
        return mail.as_bytes(policy=policy.compat32.clone(linesep="\r\n"))

    CLIENTS[write.__name__.replace("_", "-")] = reply
    return write


def _body(mail: Message, kind: str) -> str:
    for part in mail.walk():
        if part.get_content_type() == kind and not part.get_filename():
            return part.get_payload(decode=True).decode().replace("\r\n", "\n")
    return ""


def divs(lines: list[str]) -> str:
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in lines)


def wrapped(lines: list[str], width: int, end: str = "") -> list[str]:
    """Hard-wraps, or with `end` soft-wraps, the lines that are too long."""
    result = []
    for line in lines:
        pieces = textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        result += [*(piece + end for piece in pieces[:-1]), pieces[-1]] if len(pieces) > 1 else [line]
    return result


class _Flattener(HTMLParser):
    """HTML as the plain text that a client derives from it: each paragraph on one line."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self.within = "", ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag in ("pre", "style", "title"):
            self.within = tag
        self.text += "\n" * (tag == "br")

    def handle_endtag(self, tag):
        if tag == self.within:
            self.within = ""
        self.text += "\n\n" * (tag in ("p", "pre", "div", "li", "h1", "h2", "h3"))

    def handle_data(self, data):
        if self.within == "pre":
            self.text += data
        elif not self.within:
            self.text += data.replace("\n", " ")


def _gap(reply: Reply, lines: list[str]) -> int:
    """A place between two paragraphs of the report."""
    return reply.rng.choice([at for at, line in enumerate(lines) if not line.strip("> ")] or [len(lines)])


@client
def gmail(reply: Reply) -> Message:
    own, attribution = reply.own(), reply.attribution()
    html = (
        f'<div dir="ltr">{divs(own)}</div><br><div class="gmail_quote"><div class="gmail_attr">'
        f'{escape(attribution)}<br></div><blockquote class="gmail_quote">{reply.html}</blockquote></div>'
    )
    plain = [*wrapped([*own, "", attribution], 74), "", *reply.quoted()]
    return reply.multipart("alternative", reply.part(plain), reply.part(html, "html"))


@client
def gmail_plain(reply: Reply) -> Message:
    """Hard-wraps. Its user leaves a line empty after each message, as the judge asks when in doubt."""
    reply.typed = [
        row for line in reply.typed for row in ([line, ""] if len(line) > 55 and _says(line) else [line])
    ]
    return reply.part([*wrapped([*reply.own(), "", reply.attribution()], 72), "", *reply.quoted()])


def _says(line: str) -> bool:
    return line.lower().startswith(("say", "accept", "fix", "dispute", "appeal"))


@client
def outlook_plain(reply: Reply) -> Message:
    encoding, block = reply.header_block()
    text = _Flattener(reply.html).text.replace(reply.judge, f"{reply.judge}<mailto:{reply.judge}>")
    quote = wrapped(text.splitlines(), reply.rng.choice([64, 76, 998]))
    return reply.part([*reply.own(), "", *block, *quote], encoding=_able(reply, encoding))


@client
def outlook_bottom(reply: Reply) -> Message:
    encoding, block = reply.header_block()
    return reply.part(
        ["", *block, *reply.text.splitlines(), "", *reply.own()], encoding=_able(reply, encoding)
    )


@client
def outlook_inline(reply: Reply) -> Message:
    """Types in the middle of an unmarked quote, which only the report itself can reveal."""
    lines = reply.text.splitlines()
    at = _gap(reply, lines)
    return reply.part([*reply.header_block()[1], *lines[:at], "", *reply.typed, *lines[at:]])


def _able(reply: Reply, encoding: str) -> str:
    typed = "".join(reply.typed)
    return encoding if typed.encode(encoding, "replace").decode(encoding) == typed else "utf-8"


@client
def outlook_word(reply: Reply) -> Message:
    bullet = (
        '<![if !supportLists]><span style="mso-list:Ignore">·<span>&nbsp;&nbsp;\n</span></span><![endif]>'
    )
    own = "".join(
        f"<p class=MsoListParagraph>{bullet}{escape(line).replace(' ', chr(10), 1)}<o:p></o:p></p>\n"
        for line in reply.typed
    )
    block = "<br>\n".join(map(escape, reply.header_block()[1][1:]))
    style = "<style><!-- p.MsoNormal {margin:0cm} --></style>"
    html = f"<html><head>{style}</head><body>{own}<div><p class=MsoNormal>{block}</p></div>{reply.html}</body></html>"
    return reply.part(html, "html")


@client
def iphone(reply: Reply) -> Message:
    reply.typed = [line[:1].upper() + line[1:] + "\xa0" for line in reply.typed]
    quote = f'<blockquote type="cite">{escape(reply.attribution())}<br><br>\ufeff{reply.html}</blockquote>'
    return reply.multipart("alternative", reply.part(f"<body>{divs(reply.own())}{quote}</body>", "html"))


@client
def apple_photo(reply: Reply) -> Message:
    at = reply.rng.randrange(len(reply.typed) + 1)
    photo = MIMEImage(reply.rng.randbytes(2000), "jpeg", name="front.jpg")
    first, rest = ([f"• {line}" for line in lines if line] for lines in (reply.typed[:at], reply.typed[at:]))
    rest += ["", f"> {reply.attribution()}", ">", *reply.quoted()]
    return reply.multipart("mixed", reply.part(first), photo, reply.part(rest))


@client
def thunderbird(reply: Reply) -> Message:
    delsp = reply.rng.choice(["yes", "no"])
    own = wrapped(reply.own(), 71, "  " if delsp == "yes" else " ")
    return reply.part([reply.attribution(), *reply.quoted(), "", *own], format="flowed", delsp=delsp)


@client
def mutt(reply: Reply) -> Message:
    lines = reply.quoted()
    gaps = sorted((_gap(reply, lines) for _ in reply.typed), reverse=True)
    for at, typed in zip(gaps, reversed(reply.typed), strict=True):
        lines[at:at] = [typed, ""]
    return reply.part([reply.attribution(), *lines, "", "-- ", "pass"])


@client
def gnus(reply: Reply) -> Message:
    quote = reply.quoted(reply.rng.choice(["|", ":", "  GJ>"]))
    return reply.part([f"Game Judge <{reply.judge}> writes:", "", *quote, "", *reply.own()])


@client
def outlook_express(reply: Reply) -> Message:
    """Wraps the quote after marking it, so the ends of long lines lose their marks."""
    return reply.part([*reply.own(), "", reply.attribution(), *wrapped(reply.quoted(), 70)])


@client
def yahoo(reply: Reply) -> Message:
    quote = f'<div class="yahoo_quoted"><div>\n  {escape(reply.attribution())}\n</div>{reply.html}</div>'
    html = f"<div>{'<br>'.join(map(escape, reply.own()))}</div>{quote}"
    return reply.multipart("alternative", reply.part("".join(reply.typed)), reply.part(html, "html"))


@client
def bare_copy(reply: Reply) -> Message:
    """The player deleted the header block and the marker, and left the rest."""
    return reply.part([*reply.own(), "", *reply.text.splitlines()[1:]])


@client
def japanese_phone(reply: Reply) -> Message:
    wide = {code: code + 0xFEE0 for code in b"0123456789"} | {32: 0x3000}
    lines = [line.translate(wide) for line in reply.typed]
    return reply.part(
        ["お世話になります。", "", *lines, "", *reply.quoted()], encoding=_able(reply, "iso-2022-jp")
    )


@client
def notepad(reply: Reply) -> Message:
    file = MIMEApplication("\r\n".join(reply.typed).encode("utf-16"))
    file.add_header("Content-Disposition", "attachment", filename="Orders.TXT")
    return reply.multipart(
        "mixed", reply.part(["See the file.", "", reply.attribution(), *reply.quoted()]), file
    )


@client
def pgp(reply: Reply) -> Message:
    lines = [*(f"- {line}" for line in reply.typed if line), "", reply.attribution(), *reply.quoted()]
    escaped = [f"- {line}" if line.startswith("-") else line for line in lines]
    signature = [
        "-----BEGIN PGP SIGNATURE-----",
        "",
        "iHUEARYIAB0WIQR6",
        "=8YTe",
        "-----END PGP SIGNATURE-----",
    ]
    return reply.part(["-----BEGIN PGP SIGNED MESSAGE-----", "Hash: SHA256", "", *escaped, *signature])
