"""The data folder: the signing key, the store, the judge, and the locks between processes."""

import logging
import re
import secrets
import sqlite3
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Protocol, Self

from filelock import BaseFileLock, FileLock, Timeout
from sqlite_utils import Database

from pbem.config import Config
from pbem.daemon.archive import DATABASE, KEY, write_backup
from pbem.daemon.clock import utc_now
from pbem.daemon.private import write_private
from pbem.daemon.witness import Witness
from pbem.errors import PbemError
from pbem.judge import Judge
from pbem.judge.office import Office
from pbem.proof import Signer
from pbem.store import Outgoing, Store

log = logging.getLogger(__name__)

RESTORING = "restoring"  # a file that is there while key and database may not belong together
LOW_DISK = 100_000_000  # bytes free, under which the host is warned


class Rulings(Protocol):
    """What the transport asks of the judge."""

    def rule_next(self, now: datetime) -> bool: ...

    def attend(self, now: datetime) -> None: ...

    def tick(self, now: datetime) -> datetime | None: ...

    def awaited_rounds(self) -> list[int]: ...

    def take_round(self, round: int, signature: str, now: datetime) -> bool: ...

    def sent(self, mail: Outgoing, now: datetime) -> None: ...

    def undeliverable(self, mail: Outgoing, reason: str, now: datetime) -> None: ...


class Home:
    """An open data folder, for one thread. `create` makes it on first use; `daemon` holds its lock."""

    def __init__(self, config: Config, *, create: bool = False, daemon: bool = False) -> None:
        self.config, self._daemon = config, daemon
        database = config.data / DATABASE
        if not create and not database.exists() and not (config.data / RESTORING).exists():
            raise PbemError(f"There is no database in {config.data} yet. `pbem run` makes it.")
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.setup_lock = lock(config.data / "setup.lock")
        """Held to make, migrate or replace the database."""
        with self.setup_lock:
            if (config.data / RESTORING).exists():
                raise PbemError(f"A restore into {config.data} was cut short. Run `pbem restore` again.")
            self.seed = _seed(config.data)
            if not database.exists():
                database.touch(mode=0o600)  # SQLite gives its journals the same mode
            self.store = Store.open(database, self._before_migrating)
        self.witness = Witness(config.data, self.seed)
        self.work_lock = lock(config.data / "work.lock")
        """Held to rule or send, so that no two processes take up the same mail."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.config, self.store, Signer(self.seed))

    def office(self, now: datetime) -> Office:
        return Office(self.config, self.store, Signer(self.seed), now)

    def _before_migrating(self, database: Database) -> None:
        if not self._daemon and is_running(self.config):
            raise PbemError("An older pbem is still running. Restart it, and it will upgrade the database.")
        try:
            path = write_backup(self.config, database.conn, "upgrade", utc_now())
        except (OSError, sqlite3.Error, PbemError) as error:
            raise PbemError(
                "The database needs an upgrade, but was left as it is, because no backup could be made in "
                f"{self.config.backup_folder}: {reason_of(error)}. Mend that, or set `folder` under [backup]."
            ) from None
        log.warning("The database is being upgraded. The way back is the backup %s", path)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def daemon_lock(config: Config) -> BaseFileLock:
    """Held for as long as a daemon runs. The system frees it however the process ends."""
    return lock(config.data / "daemon.lock")


def is_running(config: Config) -> bool:
    try:
        with daemon_lock(config).acquire(timeout=0):
            return False
    except Timeout:
        return True


def reason_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def lock(path: Path) -> BaseFileLock:
    return FileLock(path, mode=0o600)


def _seed(folder: Path) -> bytes:
    key = folder / KEY
    if not key.exists():
        if (folder / DATABASE).exists():
            raise PbemError(
                f"{key} is missing, but the database is there. Put the key back from a backup: "
                "with a new one, no game's record could be checked."
            )
        # A folder that holds other things is not ours to close.
        if all(entry.suffix in (".lock", ".json", ".log") for entry in folder.iterdir()):
            folder.chmod(0o700)
        write_private(key, secrets.token_hex(32) + "\n")
    return read_seed(key)


def read_seed(key: Path) -> bytes:
    text = key.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise PbemError(f"{key} is damaged: it should hold 64 hex digits. Put it back from a backup.")
    return bytes.fromhex(text)
