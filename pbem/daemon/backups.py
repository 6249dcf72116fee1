"""When backups are made, how many are kept, and how the last one went."""

import logging
import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

import msgspec

from pbem.daemon.archive import Kind, backups_in, write_backup
from pbem.daemon.home import Home, reason_of
from pbem.errors import PbemError
from pbem.store import Store

log = logging.getLogger(__name__)

_NOTE = "backup"
_RETRY = timedelta(hours=1)


class LastBackup(msgspec.Struct, frozen=True):
    made: datetime | None = None
    tried: datetime | None = None
    folder: str = ""
    trouble: str = ""


def last_backup(store: Store) -> LastBackup:
    return msgspec.json.decode(store.note(_NOTE) or "{}", type=LastBackup)


def call_for_backup(store: Store) -> None:
    """The daemon makes one in its next round."""
    _note(store, LastBackup(last_backup(store).made))


def back_up(home: Home, kind: Kind, now: datetime) -> Path:
    folder = home.config.backup_folder
    try:
        path = write_backup(home.config, home.store.db.conn, kind, now)
    except (OSError, sqlite3.Error, PbemError) as error:
        trouble = (
            f"No backup could be made in {folder}: {reason_of(error)}. "
            "Mend that, or set `folder` under [backup]; then try `pbem backup`."
        )
        _note(home.store, LastBackup(last_backup(home.store).made, now, str(folder), trouble))
        raise PbemError(trouble) from None
    _note(home.store, LastBackup(now, now, str(folder)))
    return path


def back_up_if_due(home: Home, now: datetime) -> None:
    """A failure is logged and shown by `pbem status`, and stops nothing."""
    config, last = home.config, last_backup(home.store)
    every = timedelta(hours=config.backup.every_hours)
    wait = min(every, _RETRY) if last.trouble else every
    rested = last.tried and abs(now - last.tried) < wait and last.folder == str(config.backup_folder)
    if not every or rested:
        return
    try:
        path = back_up(home, "scheduled", now)
        log.info("Backed up to %s", path)
        # The new one is spared by name, in case the others were dated by a clock that was ahead.
        others = [other for other in backups_in(path.parent, "scheduled") if other != path]
        for old in others[::-1][config.backup.keep - 1 :]:
            old.unlink(missing_ok=True)
    except PbemError as error:
        log.error("%s", error)
    except OSError as error:
        log.warning("An old backup could not be removed: %s", error)


def _note(store: Store, last: LastBackup) -> None:
    store.set_note(_NOTE, msgspec.json.encode(last).decode())
