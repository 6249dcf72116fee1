"""Opening the SQLite file, its migrations and its transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial, update_wrapper
from pathlib import Path

from sqlite_utils import Database, Migrations

from pbem.errors import PbemError
from pbem.resources import resource

BUSY_SECONDS = 30
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class StoreError(PbemError):
    """The database cannot be used by this version of pbem."""


def to_stamp(moment: datetime) -> int:
    """A time as it is stored. A naive one raises TypeError."""
    return (moment - _EPOCH) // _TICK


def from_stamp(stamp: int) -> datetime:
    return _EPOCH + stamp * _TICK


def storable(text: str) -> str:
    """Text from a mail or an exception can hold lone surrogates, which SQLite refuses."""
    return text.encode("utf-8", "replace").decode()


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """All or nothing, with the write lock taken at once. Inside another, it is a savepoint."""
    if db.conn.in_transaction:
        # One name serves all depths, so SQLite prepares these statements once; `db.atomic()` names each anew.
        db.execute("SAVEPOINT nested")
        try:
            yield
        except BaseException:
            if db.conn.in_transaction:  # a full disk ends the whole transaction
                db.execute("ROLLBACK TO nested")
                db.execute("RELEASE nested")
            raise
        db.execute("RELEASE nested")
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


@contextmanager
def unflushed(db: Database) -> Iterator[None]:
    """For a count that must outlive the process, but that a power cut may lose. The next commit flushes it."""
    if db.conn.in_transaction:
        yield
        return
    db.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        db.execute("PRAGMA synchronous = FULL")


def connect(path: Path | str, before_migrating: Callable[[Database], None] | None = None) -> Database:
    db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
    try:
        migrations = _migrations()
        applied = _applied(db, migrations, path)
        db.enable_wal()
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # macOS flushes the drive's cache only when asked
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA journal_size_limit = 16000000")  # or one large mail swells the log for good
        if migrations.pending(db):
            if applied and before_migrating:
                before_migrating(db)
            with transaction(db):
                migrations.apply(db)
    except BaseException:
        db.close()
        raise
    return db


def _files() -> list[Path]:
    return sorted(resource("migrations").glob("[0-9]*.sql"))


def _migrations() -> Migrations:
    def run(file: Path, db: Database) -> None:
        db.executescript(file.read_text(encoding="utf-8"))

    migrations = Migrations("pbem")
    for file in _files():
        migrations(name=file.stem)(update_wrapper(partial(run, file), run))
    return migrations


def _applied(db: Database, migrations: Migrations, path: Path | str) -> set[str]:
    """Only reads, so that a database that is refused stays as it was."""
    try:
        applied = {migration.name for migration in migrations.applied(db)}
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{path} is damaged or is not a database ({error}). `pbem restore` puts back a backup."
        ) from None
    if unknown := applied - {file.stem for file in _files()}:
        raise StoreError(
            f"{path} was written by a newer pbem (it has {', '.join(sorted(unknown))}), and was left "
            "untouched. Upgrade pbem, or `pbem restore` a backup made by this version: the one from "
            "before the upgrade ends in -upgrade.zip."
        )
    return applied
