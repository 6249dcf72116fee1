"""The data folder: the signing key, the store, the judge, and the locks between processes."""

import re
import secrets
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Protocol, Self

from filelock import BaseFileLock, FileLock

from pbem.config import Config
from pbem.daemon.private import write_private
from pbem.errors import PbemError
from pbem.judge import Judge
from pbem.proof import Signer
from pbem.store import Outgoing, Store

DATABASE = "pbem.db"
KEY = "signing.key"
LOW_DISK = 100_000_000  # bytes free, under which the host is warned


class Rulings(Protocol):
    """What the transport asks of the judge."""

    def rule_next(self, now: datetime) -> bool: ...

    def tick(self, now: datetime) -> datetime | None: ...

    def sent(self, mail: Outgoing, now: datetime) -> None: ...

    def undeliverable(self, mail: Outgoing, reason: str, now: datetime) -> None: ...


class Home:
    """An open data folder, for one thread. `create` makes it on first use."""

    def __init__(self, config: Config, *, create: bool = False) -> None:
        self.config = config
        database = config.data / DATABASE
        if not create and not database.exists():
            raise PbemError(f"There is no database in {config.data} yet. `pbem run` makes it.")
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _lock(config.data / "setup.lock"):
            self.seed = _seed(config.data)
            if not database.exists():
                database.touch(mode=0o600)  # SQLite gives its journals the same mode
            self.store = Store.open(database)
        self.work_lock = _lock(config.data / "work.lock")
        """Held to rule or send, so that no two processes take up the same mail."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.config, self.store, Signer(self.seed))

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def daemon_lock(config: Config) -> BaseFileLock:
    """Held for as long as a daemon runs. The system frees it however the process ends."""
    return _lock(config.data / "daemon.lock")


def _lock(path: Path) -> BaseFileLock:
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
    text = key.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise PbemError(f"{key} is damaged: it should hold 64 hex digits. Put it back from a backup.")
    return bytes.fromhex(text)
