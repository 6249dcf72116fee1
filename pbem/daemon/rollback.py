"""Noticing that the data folder was put back by hand, and treating that as a restore."""

import logging
from collections.abc import Sequence
from datetime import datetime

from pbem.daemon.archive import COPIED
from pbem.daemon.backups import call_for_backup
from pbem.daemon.home import Home
from pbem.judge import recovery
from pbem.judge.office import Office
from pbem.judge.post import notify
from pbem.store import Store
from pbem.store.inbox import Trace
from pbem.store.losses import Losses

log = logging.getLogger(__name__)


def go_on_from(office: Office, since: datetime, losses: Losses, witnessed: int) -> list[str]:
    """Restores the games, and in the same transaction clears every sign that the store is an old one."""
    store = office.store
    with store.transaction():
        store.outbox.skip_to(witnessed + 1)
        store.drop_note(COPIED)
        call_for_backup(store)
        return recovery.restored(office, since, losses)


def check_files(home: Home, now: datetime) -> None:
    """Call it under the work lock, before anything is ruled or sent."""
    if copied := home.store.note(COPIED):
        _noticed(home, now, "the database was taken out of a backup", since=datetime.fromisoformat(copied))
    elif home.witness.read() > home.store.outbox.last_id():
        _noticed(home, now, "the judge has sent mail that its database does not know")


def check_mail(home: Home, now: datetime, unknown: Sequence[Trace]) -> None:
    """`unknown` is the handled mail in the mailbox that the store lacks. Call it under the work lock."""
    office = home.office(now)
    with home.store.transaction():
        if unknown and not recovery.explains(office, unknown):
            if _last_work(home.store) is None:
                return  # a new judge in a used mailbox has nothing to lose
            _noticed(home, now, "the mailbox holds handled mail that the database does not know", unknown)
        recovery.mailbox_seen(office, unknown)


def _last_work(store: Store) -> datetime | None:
    return max(filter(None, [store.inbox.last_arrival(), store.outbox.last_queued()]), default=None)


def _noticed(
    home: Home, now: datetime, sign: str, mails: Sequence[Trace] = (), since: datetime | None = None
) -> None:
    office = home.office(now)
    since = since or _last_work(home.store) or now
    with home.store.transaction():
        games = go_on_from(office, since, Losses(list(mails)), home.witness.read())
        news = (
            f"The data folder seems to have been put back from an older copy: {sign}. That is treated as a "
            f"restore. Unfinished games: {len(games)}; their players are told, and must accept new dice."
        )
        for director in home.config.directors:
            notify(office, director.lower(), "pbem: older files were put back", news)
    log.warning("%s", news)
