"""Pairs of bots that play one game after another by mail, and keep all that they send and get."""

import email
import email.policy
import imaplib
import re
import smtplib
from dataclasses import dataclass
from email.message import EmailMessage
from random import Random

from pbem.daemon.embedded import MailServers
from pbem.engine.selfplay import bot_mail
from pbem.judge.office import Office

from .host import JUDGE, PASSWORD, Stuck

RULESET = "red-dragon-falling"


@dataclass(frozen=True)
class Sent:
    """A player's mail that the server accepted. `seat` is empty unless it holds orders for the game."""

    message_id: str
    raw: bytes
    text: str
    game: str
    seat: str


@dataclass(frozen=True)
class Received:
    to: str
    message_id: str
    in_reply_to: str
    subject: str
    text: str
    raw: bytes

    @property
    def verdict(self) -> str:
        found = re.search(r"\A.*\n\n([A-Z ]+)\.", self.text)
        return found[1] if found else ""

    @property
    def is_ruling(self) -> bool:
        """KEPT only says that the ruling will come later."""
        return bool(self.in_reply_to) and self.verdict != "KEPT"


def read_mail(to: str, raw: bytes) -> Received:
    mail = email.message_from_bytes(raw, policy=email.policy.default)
    text = mail.get_body(("plain",)).get_content().replace("\r\n", "\n")
    headers = (str(mail.get(name, "")).strip() for name in ("Message-ID", "In-Reply-To", "Subject"))
    return Received(to, *headers, text, raw)


class Post:
    """Everyone's mail program. It is the standard library's, so that it shares no fault with the judge."""

    def __init__(self, servers: MailServers) -> None:
        self._servers = servers
        self.sent: list[Sent] = []
        self.received: list[Received] = []

    def send(self, sender: str, text: str, quoting: Received | None, game: str, seat: str = "") -> Sent:
        mail, message_id = EmailMessage(email.policy.SMTP), f"<{len(self.sent)}@example.org>"
        mail["From"], mail["To"], mail["Message-ID"] = sender, JUDGE, message_id
        mail["Subject"] = f"Re: {quoting.subject}" if quoting else "a game"
        quote = "".join(f"> {line}\n" for line in quoting.text.splitlines()) if quoting else ""
        mail.set_content(f"{text}\n\n{quote}")
        raw = mail.as_bytes()
        with smtplib.SMTP(self._servers.host, self._servers.smtp_port, "localhost", 30) as smtp:
            smtp.sendmail(sender, [JUDGE], raw)
        self.sent.append(Sent(message_id, raw, text, game, seat))
        return self.sent[-1]

    def fetch(self, address: str) -> None:
        self.received += [read_mail(address, raw) for raw in self.folder(address, "INBOX", take=True)]

    def folder(self, address: str, name: str, take: bool = False) -> list[bytes]:
        with imaplib.IMAP4(self._servers.host, self._servers.imap_port, 60) as imap:
            imap.login(address, PASSWORD)
            status, (count,) = imap.select(name)
            if status != "OK" or count == b"0":
                return []
            mails = [part[1] for part in imap.fetch("1:*", "(BODY.PEEK[])")[1] if isinstance(part, tuple)]
            if take:
                imap.store("1:*", "+FLAGS.SILENT", "(\\Deleted)")
                imap.expunge()
            return mails


class Table:
    """The bots do not parse their reports: each is handed its seat's view, once its report has come."""

    def __init__(self, number: int, post: Post, rng: Random) -> None:
        self.players = addresses(number)
        self._number, self._post, self._rng = number, post, rng
        self._games = 0
        self._last: Sent | None = None
        self._script: list[tuple[str, str]] = []

    @property
    def game(self) -> str:
        return f"t{self._number}g{self._games}"

    def move(self, office: Office, may_begin: bool) -> bool:
        """Writes the next mail, if the last is answered. False when the game is over and no other begins."""
        if self._is_waiting(office):
            return True
        first, second = self.players
        if self._script:
            self._write(*self._script.pop(0))
        elif self._games and (match := office.match(self.game)).state.stage != "ended":
            seat = match.state.session.asked[0]
            ahead = self._rng.randint(1, 8)
            lines = bot_mail(match.session, match.session.question(seat), self._rng, ahead)
            text = "\n".join(map(str, lines)) if may_begin else "resign"
            self._write(match.addresses[seat], text, seat)
        elif may_begin:
            self._games += 1
            self._last = self._post.send(
                first, f"new {RULESET} with {second} name {self.game}", None, self.game
            )
            self._script = [(address, "accept\nset pictures off") for address in self.players]
        else:
            return False
        return True

    def _is_waiting(self, office: Office) -> bool:
        if self._last is None:
            return False
        answered = any(
            mail.in_reply_to == self._last.message_id and mail.is_ruling
            for mail in reversed(self._post.received)
        )
        return not answered or any(
            mail.recipient in self.players for mail in office.store.outbox.queued(1000)
        )

    def _write(self, address: str, text: str, seat: str = "") -> None:
        keyed = re.compile(rf"\[\w{{16}}\] {self.game}\b")
        reports = [mail for mail in self._post.received if mail.to == address and keyed.match(mail.subject)]
        if not reports:
            raise Stuck(f"the invitation to {self.game} never reached {address}")
        self._last = self._post.send(address, text, reports[-1], self.game, seat)


def addresses(table: int) -> tuple[str, str]:
    return f"alice{table}@example.org", f"bob{table}@example.org"
