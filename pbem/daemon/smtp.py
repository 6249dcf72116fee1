"""One SMTP connection, kept open between mails, and whose fault each failure is."""

import asyncio
import re
import time
from contextlib import suppress
from enum import Enum, auto

import aiosmtplib
from aiosmtplib import SMTPException, SMTPResponseException

from pbem.config import Config, Server
from pbem.daemon.credentials import Credentials
from pbem.daemon.logs import one_line
from pbem.daemon.trouble import Trouble, describe, login_refused, no_starttls, tls_context, unreachable

_KEEP_SECONDS = 20
_LOGIN = re.compile(r"authenticat\w+ (is )?required|not authenticated|must issue a starttls", re.IGNORECASE)
_OUR_ACCOUNT = re.compile(
    r"\b5\.4\.5\b|\b5\.1\.(8|90)\b|storedrv|sender address rejected|outbound (spam|sender)|too many (mess|e?mail)"
    r"|(sending|sender|submission|relay|daily|hourly|per[- ](day|hour)).{0,30}(limit|quota)|rate.?limit"
    r"|(emails|messages) per (hour|day)|(limit|quota).{0,20}(sending|sender)",
    re.IGNORECASE,
)
# A full mailbox gets emptied, and a host mends a server that will not relay.
_MAY_PASS = re.compile(r"\b5\.2\.2\b|quota|mailbox (is )?full|relay", re.IGNORECASE)
_NO_SUCH_ADDRESS = re.compile(r"\b5\.1\.[1-3]\b|user unknown|no such user", re.IGNORECASE)


class Fault(Enum):
    NEVER = auto()  # this mail will not be taken
    LATER = auto()  # this recipient may take it later
    OURS = auto()  # our account or the server: any mail would fail


class NotSent(Exception):
    def __init__(self, fault: Fault, reason: str) -> None:
        super().__init__(reason)
        self.fault = fault


def whose_fault(code: int, text: str, *, at_sender: bool = False) -> Fault:
    if at_sender:
        too_big = code == 552 and not _OUR_ACCOUNT.search(text)
        return Fault.NEVER if too_big else Fault.OURS
    text = re.sub(r"\S+@\S+", "", text)  # an address can spell anything
    if _NO_SUCH_ADDRESS.search(text) and code >= 500:
        return Fault.NEVER
    if code in (421, 530, 534, 535, 538) or _LOGIN.search(text) or _OUR_ACCOUNT.search(text):
        return Fault.OURS
    return Fault.LATER if code < 500 or _MAY_PASS.search(text) else Fault.NEVER


class Transport:
    """Blocking calls over aiosmtplib, on an event loop of its own."""

    def __init__(self, config: Config, server: Server) -> None:
        self._address, self._server = config.address, server
        self._credentials = Credentials(config, server)
        self._loop = asyncio.new_event_loop()
        self._client: aiosmtplib.SMTP | None = None
        self._used: float | None = None

    def connect(self) -> aiosmtplib.SMTP:
        """The open connection or a new one, or Trouble."""
        if not (self._client and self._client.is_connected):
            self._drop()
            secret = self._credentials.secret() if self._server.user else ""
            self._client = self._loop.run_until_complete(self._open(secret))
        return self._client

    def send(self, recipient: str, raw: bytes) -> None:
        """Returns once the server has taken the mail. Raises NotSent, or Trouble if it was never asked."""
        while True:
            client = self.connect()
            reused, self._used = self._used is not None, time.monotonic()
            try:
                self._loop.run_until_complete(self._offer(client, recipient, raw))
                return
            except aiosmtplib.SMTPRecipientsRefused as refusal:
                failure = self._refused(refusal.recipients[0])
            except SMTPResponseException as refusal:
                failure = self._refused(refusal)
            except (ValueError, aiosmtplib.SMTPNotSupported):
                failure = NotSent(Fault.NEVER, "the mail server cannot take this address")
            except (SMTPException, OSError) as error:
                failure = NotSent(
                    Fault.OURS, str(unreachable(self._server, error, self._credentials.scrub(error)))
                )
            if failure.fault is Fault.OURS:
                self._drop()
                if reused:  # servers end a connection after a while, or after so many mails
                    continue
            raise failure

    def rest(self) -> None:
        """Hangs up if nothing has been sent of late."""
        if self._used is not None and time.monotonic() - self._used > _KEEP_SECONDS:
            self._quit()

    def close(self) -> None:
        self._quit()
        self._loop.close()

    async def _open(self, secret: str) -> aiosmtplib.SMTP:
        server = self._server
        context = None if server.security == "none" else tls_context(server)
        client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.endpoint[1],
            use_tls=server.security == "tls",
            start_tls=False,
            tls_context=context,
            local_hostname=self._address.rpartition("@")[2],
            timeout=server.timeout_seconds,
        )
        try:
            await client.connect()
            if server.security == "starttls":
                await client.ehlo()
                if not client.supports_extension("starttls"):
                    raise no_starttls(server)
                await client.starttls()
            if server.user:
                await self._log_in(client, secret)
        except Trouble:
            client.close()
            raise
        except (SMTPException, OSError, ValueError) as error:
            client.close()
            said = self._credentials.scrub(error)
            if isinstance(error, aiosmtplib.SMTPAuthenticationError):
                self._credentials.refused()
                raise login_refused(
                    server, self._credentials.scrub(f"{error.code} {error.message}")
                ) from None
            raise unreachable(server, error, said) from None
        return client

    async def _log_in(self, client: aiosmtplib.SMTP, secret: str) -> None:
        await client.ehlo()
        if not client.supports_extension("auth"):
            raise Trouble(
                f"The {describe(self._server)} offers no login. It may want `smtp.security` = "
                '"starttls"; if it needs no login, remove `smtp.user` and the password.'
            )
        if self._server.auth == "xoauth2":
            await client.auth_xoauth2(self._server.user, secret)
        else:
            await client.login(self._server.user, secret)

    async def _offer(self, client: aiosmtplib.SMTP, recipient: str, raw: bytes) -> None:
        if client.is_ehlo_or_helo_needed:
            with suppress(aiosmtplib.SMTPHeloError):
                await client.ehlo()
        options = [] if recipient.isascii() else ["SMTPUTF8"]
        if not raw.isascii() and client.supports_extension("8bitmime"):
            options.append("BODY=8BITMIME")
        await client.sendmail(self._address, [recipient], raw, mail_options=options)

    def _refused(self, refusal: SMTPResponseException) -> NotSent:
        said = one_line(self._credentials.scrub(f"{refusal.code} {refusal.message}"))
        about_mail = isinstance(refusal, aiosmtplib.SMTPRecipientRefused | aiosmtplib.SMTPDataError)
        fault = whose_fault(refusal.code, refusal.message, at_sender=not about_mail)
        if fault is Fault.OURS:
            said = (
                f"The {describe(self._server)} takes no mail from the judge for now ({said}). If it speaks of "
                "a limit, lower `limits.sends_per_day`; otherwise check that `smtp.user` may send as `address`."
            )
        return NotSent(fault, said)

    def _quit(self) -> None:
        if self._client and self._client.is_connected:
            with suppress(SMTPException, OSError):
                self._loop.run_until_complete(self._client.quit(timeout=2))
        self._drop()

    def _drop(self) -> None:
        if self._client:
            if self._client.transport:
                self._client.transport.abort()  # type: ignore[attr-defined]
            self._client.close()
        self._loop.run_until_complete(asyncio.sleep(0))  # a socket closes only when its loop turns
        self._client = self._used = None
