"""The judge as the daemon sees it: one transaction for each mail, and what happens when one fails."""

import logging
import sqlite3
import traceback
from datetime import datetime

from pbem.config import Config
from pbem.judge import bounces
from pbem.judge.call import Call
from pbem.judge.conversation import converse
from pbem.judge.dispatch import dispatch
from pbem.judge.identity import identify, may_answer, refuse
from pbem.judge.office import HOUR, Office
from pbem.judge.post import Envelope, notify, send
from pbem.mail import Incoming, open_mail
from pbem.proof import Signer
from pbem.render import Page
from pbem.store import Mail, Outgoing, Store

log = logging.getLogger(__name__)

_MOST_TRIES = 3


def _is_the_disks(error: Exception) -> bool:
    """Whether the database is full, locked or unreadable, which no one mail is to blame for."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR


class Judge:
    def __init__(self, config: Config, store: Store, signer: Signer) -> None:
        self.config, self.store, self.signer = config, store, signer

    def office(self, now: datetime) -> Office:
        return Office(self.config, self.store, self.signer, now)

    def rule_next(self, now: datetime) -> bool:
        """Rule on the oldest new mail, if there is one. A fault of the disk escapes, with nothing changed."""
        mail = self.store.inbox.next()
        if mail is None:
            return False
        if mail.tries > _MOST_TRIES:  # even telling its sender has stopped the process
            self.store.inbox.set_aside(mail.id, "reading it stops the judge")
            return True
        self.store.inbox.note_try(mail.id)
        if mail.tries == _MOST_TRIES:
            self._set_aside(mail, now, f"the judge stopped {_MOST_TRIES} times while ruling on it")
            return True
        try:
            with self.store.transaction():
                self._rule(self.office(now), mail)
        except Exception as error:
            if _is_the_disks(error):
                self.store.inbox.forgive(mail.id)
                raise
            # An error's own words may hold a die that is not yet published, or a plan; where it arose cannot.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("Mail %d is set aside after a %s in:\n%s", mail.id, type(error).__name__, frames)
            self._set_aside(mail, now, f"a fault in pbem ({type(error).__name__})")
        return True

    def tick(self, now: datetime) -> datetime | None:
        return None

    def sent(self, mail: Outgoing, now: datetime) -> None:
        return None

    def undeliverable(self, mail: Outgoing, reason: str, now: datetime) -> None:
        office = self.office(now)
        bounces.undelivered(office, mail)
        dispatch(office)

    def _rule(self, office: Office, mail: Mail) -> None:
        incoming, inbox = open_mail(mail.raw, mail.size), self.store.inbox
        if incoming.kind == "bounce":
            inbox.finish(mail.id, bounces.bounced(office, incoming))
            dispatch(office)
            log.info("Mail %d is a bounce", mail.id)
            return
        call = self._admit(office, mail, incoming)
        if call and call.key and call.game and office.is_stuck(call.game):
            inbox.hold(mail.id, call.game)
            self._tell_of_fault(
                call, "An earlier mail of this game could not be ruled on, and the game waits for it."
            )
            log.info("Mail %d waits: %s is stopped at an earlier mail", mail.id, call.game)
            return
        inbox.finish(mail.id, call.game if call else None, incoming.sender)
        if call is None:
            log.info("Mail %d from %r is passed over (%s)", mail.id, incoming.sender, incoming.kind)
            return
        answer = converse(call) and (bool(call.key) or may_answer(office, call.address))
        if call.key and call.match and call.seat:
            call.match.state.seats[call.seat].bounced = False
        dispatch(office, call if answer else None)
        if call.game and not office.is_stuck(call.game):
            inbox.release(call.game)
        log.info(
            "Mail %d from %s, game %s: %s",
            mail.id,
            call.address,
            call.game or "none",
            call.reply.verdict.lower(),
        )

    def _admit(self, office: Office, mail: Mail, incoming: Incoming) -> Call | None:
        sender = incoming.sender
        if incoming.kind != "player" or not sender or sender == self.config.address:
            return None
        if mail.junk and not office.knows(office.people.main_address(sender)):
            return None
        call = identify(office, incoming, mail.arrived)
        most = self.config.limits.mails_per_hour
        # Mail with and without a key is counted apart, so that forged mail cannot use up a player's share.
        if call and not office.within(call.address, "keyed mail" if call.key else "mail", most, HOUR):
            refuse(
                office,
                incoming,
                call.address,
                f"The judge reads {most} mails an hour from one person. Try later.",
            )
            return None
        return call

    def _set_aside(self, mail: Mail, now: datetime, reason: str) -> None:
        """Keep the mail, stop its game, and say so. If even that fails, keep the mail."""
        try:
            with self.store.transaction():
                office = self.office(now)
                incoming = open_mail(mail.raw, mail.size)
                call = identify(office, incoming, mail.arrived) if incoming.kind == "player" else None
                game = call.game if call and call.key else None
                self.store.inbox.set_aside(mail.id, reason, game)
                if call and may_answer(office, call.address):
                    self._tell_of_fault(
                        call, "The judge has failed on your mail, through a fault of its own."
                    )
                stopped = (
                    f" Game {game} takes no other order until it is ruled, or a director ends the game."
                    if game
                    else ""
                )
                for director in self.config.directors if office.within("", "faults", 10, HOUR) else ():
                    lead = f"Mail {mail.id} is set aside: {reason}.{stopped}"
                    cure = "The host finds the place in the log. Once pbem is mended, `pbem retry` rules on the mail again."
                    notify(
                        office, director.lower(), f"pbem: a fault{f' in {game}' if game else ''}", lead, cure
                    )
        except Exception as error:
            if _is_the_disks(error):
                raise
            self.store.inbox.set_aside(mail.id, reason)

    def _tell_of_fault(self, call: Call, cause: str) -> None:
        lead = [
            f"{cause} Nothing was changed, and your mail is kept: you need not send it again.",
            "It will be ruled on when the host has mended the fault. The directors have been told.",
        ]
        envelope = Envelope(
            call.address,
            f"pbem: your mail is kept{f' ({call.game})' if call.game else ''}",
            in_reply_to=call.incoming.message_id,
        )
        send(call.office, envelope, Page("Kept", lead))
