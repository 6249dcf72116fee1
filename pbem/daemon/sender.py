"""Emptying the outbox, under the provider's caps."""

import logging
import sqlite3
from collections.abc import Callable
from datetime import datetime, timedelta

from pbem.config import Config, Server
from pbem.daemon.clock import Backoff, Clock
from pbem.daemon.health import Health
from pbem.daemon.home import Rulings
from pbem.daemon.smtp import Fault, NotSent, Transport
from pbem.daemon.trouble import Trouble
from pbem.errors import PbemError
from pbem.store import Outgoing, Priority, Store
from pbem.store.outbox import MOST_REFUSALS

log = logging.getLogger(__name__)

_ANSWERS_SHARE = 0.8  # of the day's cap; the rest is kept for turn reports


def smtp_server(config: Config) -> Server:
    if config.smtp is None:
        raise PbemError("The settings have no [smtp] section, so the judge could not answer.")
    return config.smtp


class Sender:
    """The caller holds the work lock. `health.trouble` says whether the server can be used."""

    def __init__(self, config: Config, store: Store, judge: Rulings, clock: Clock) -> None:
        server = smtp_server(config)
        self._per_minute, self._per_day = config.send_caps
        self._store, self._outbox, self._judge, self._clock = store, store.outbox, judge, clock
        self._transport = Transport(config, server)
        self._backoff = Backoff(longest=300)
        self._unrecorded: tuple[Outgoing, datetime] | None = None
        self.health = Health(store, "smtp")

    def send_next(self) -> bool:
        """Tries the next mail that may go. False when there is none, or the server must be left alone."""
        self._record_sent()
        now = self._clock()
        allowed = [rank for rank in Priority if self._room_at(rank, now) <= now]
        mail = self._outbox.next(now, max(allowed)) if allowed and not self._backoff.remaining() else None
        if mail is None:
            self._transport.rest()
            return False
        try:
            self._transport.connect()
            # A disk too full to record the sending fails here, before the mail has gone.
            self._outbox.note_try(mail.id)
            self._transport.send(mail.recipient, mail.raw)
        except Trouble as trouble:
            return self._pause(str(trouble))
        except NotSent as failure:
            if failure.fault is Fault.OURS:
                # In case it is this mail after all, another is first to be tried after the pause.
                self._outbox.defer(mail, str(failure), self._clock(), refused=False)
                return self._pause(str(failure))
            self._refused(mail, failure)
        else:
            self._unrecorded = mail, self._clock()
            self._record_sent()
        self._backoff.reset()
        self.health.good(self._clock())
        return True

    def seconds_to_wait(self) -> float | None:
        """Until a mail may be tried; None with an empty outbox."""
        now = self._clock()
        times = [
            max(due, self._room_at(rank, now)) for rank in Priority if (due := self._outbox.next_due(rank))
        ]
        return max((min(times) - now).total_seconds(), self._backoff.remaining()) if times else None

    def close(self) -> None:
        self._transport.close()

    def _room_at(self, rank: Priority, now: datetime) -> datetime:
        """When the caps next leave room for a mail of this priority."""
        daily = self._per_day
        if daily and rank is Priority.ANSWER:
            daily = max(1, int(daily * _ANSWERS_SHARE))
        room = now
        for cap, span in ((self._per_minute, timedelta(minutes=1)), (daily, timedelta(days=1))):
            # A time far ahead was written under a wrong clock, and must not stop all mail until then.
            if cap and (sent := self._outbox.nth_last_sent(cap)) and sent < now + span:
                room = max(room, sent + span)
        return room

    def _pause(self, trouble: str) -> bool:
        self._backoff.fail()
        self.health.bad(self._clock(), trouble)
        return False

    def _record_sent(self) -> None:
        """If this fails it is done again before anything else is sent, so the mail does not go twice."""
        if self._unrecorded:
            mail, when = self._unrecorded
            with self._store.transaction():
                self._outbox.mark_sent(mail.id, when)
                self._tell_judge(lambda: self._judge.sent(mail, when))
            self._unrecorded = None
            log.info("Sent %s", _name(mail))

    def _refused(self, mail: Outgoing, failure: NotSent) -> None:
        now, reason = self._clock(), str(failure)
        if failure.fault is Fault.LATER and mail.refusals < MOST_REFUSALS:
            self._outbox.defer(mail, reason, now, refused=True)
            log.warning("Will try %s again: %s", _name(mail), reason)
            return
        with self._store.transaction():
            self._outbox.give_up(mail.id, reason, now)
            self._tell_judge(lambda: self._judge.undeliverable(mail, reason, now))
        log.error("Gave up %s: %s", _name(mail), reason)

    def _tell_judge(self, call: Callable[[], None]) -> None:
        """A fault in the judge must not undo the mark, or the mail would be sent for ever."""
        try:
            with self._store.transaction():
                call()
        except (sqlite3.OperationalError, OSError):
            raise
        except Exception:
            log.exception("The judge failed to take note of a mail's fate")


def _name(mail: Outgoing) -> str:
    return f"mail {mail.id} to {mail.recipient}" + (f" (game {mail.game})" if mail.game else "")
