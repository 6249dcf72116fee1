"""A backup file: a zip of the database, the signing key and the settings."""

import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from filelock import FileLock

from pbem.config import Config
from pbem.daemon.private import private_file
from pbem.errors import PbemError

DATABASE = "pbem.db"
KEY = "signing.key"
SETTINGS = "config.toml"
TOKENS = "oauth.json"
COPIED = "copied"  # a note that only a backup's database holds, so that one unzipped by hand is known

Kind = Literal["scheduled", "manual", "upgrade"]
_NAME = re.compile(r"pbem-(\d{4}-\d\d-\d\d-\d{6})(?:-(\d+))?-(scheduled|manual|upgrade)\.zip")
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)


def backups_in(folder: Path, kind: Kind | None = None) -> list[Path]:
    """Oldest first."""
    found = filter(None, (_NAME.fullmatch(path.name) for path in folder.glob("pbem-*.zip")))
    ordered = sorted(found, key=lambda name: (name[1], int(name[2] or 0)))
    return [folder / name[0] for name in ordered if kind in (None, name[3])]


def write_backup(config: Config, database: sqlite3.Connection, kind: Kind, now: datetime) -> Path:
    """The file gets its name only when it has been read back whole. Others may write meanwhile."""
    folder = config.backup_folder
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(config.data / "backup.lock", mode=0o600, timeout=600):
        _clear_drafts(config)
        with TemporaryDirectory(dir=config.data, prefix=".backup-") as scratch:
            copy = Path(scratch) / DATABASE
            _snapshot(database, copy, now)
            files = {DATABASE: copy, KEY: config.data / KEY}
            extras = {SETTINGS: config.file, TOKENS: config.data / TOKENS}
            files |= {name: path for name, path in extras.items() if path and path.exists()}
            target = _free_name(folder, kind, now)
            with private_file(target) as draft:
                with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                    for name, path in files.items():
                        archive.write(path, name)
                with ZipFile(draft) as archive:
                    if archive.testzip():
                        raise PbemError(f"What was written to {folder} does not read back the same.")
    return target


def read_backup(backup: Path, into: Path) -> datetime:
    """Unpacks and checks a backup, and says when it was made."""
    try:
        with ZipFile(backup) as archive:
            names = set(archive.namelist())
            if not {DATABASE, KEY} <= names:
                raise PbemError(f"{backup} is not a backup made by pbem. Nothing was changed.")
            for name in names & {DATABASE, KEY, SETTINGS, TOKENS}:
                with archive.open(name) as packed, private_file(into / name) as file:
                    shutil.copyfileobj(packed, file)
        with closing(sqlite3.connect(into / DATABASE)) as database:
            made = database.execute("SELECT value FROM notes WHERE name = ?", [COPIED]).fetchone()
            if made and is_sound(database):
                return datetime.fromisoformat(made[0])
    except (*_DAMAGE, sqlite3.DatabaseError):
        pass
    raise PbemError(f"{backup} is damaged, or is not a backup. Nothing was changed. Try an earlier one.")


def is_sound(database: sqlite3.Connection) -> bool:
    try:
        findings = database.execute("PRAGMA integrity_check(1000000)").fetchall()
    except sqlite3.DatabaseError:
        return False
    # SQLite 3.40 sees NULLs that are not there in a WITHOUT ROWID table whose key columns do not come first.
    return all(finding == "ok" or finding.startswith("NULL value in") for (finding,) in findings)


def _snapshot(database: sqlite3.Connection, path: Path, now: datetime) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.execute("PRAGMA synchronous = OFF")
        database.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if not is_sound(copy):
            raise PbemError("The database is damaged. `pbem restore` goes back to the last backup.")
        copy.execute("INSERT OR IGNORE INTO notes VALUES (?, ?)", [COPIED, now.isoformat()])


def _free_name(folder: Path, kind: Kind, now: datetime) -> Path:
    stamp = f"pbem-{now.astimezone(UTC):%Y-%m-%d-%H%M%S}"
    stems = (f"{stamp}-{number}" if number > 1 else stamp for number in count(1))
    stem = next(stem for stem in stems if not any(folder.glob(f"{stem}-[a-z]*.zip")))
    return folder / f"{stem}-{kind}.zip"


def _clear_drafts(config: Config) -> None:
    """Of backups that were cut short. They hold the key and everyone's mail."""
    for scratch in config.data.glob(".backup-*"):
        shutil.rmtree(scratch, ignore_errors=True)
    for draft in config.backup_folder.glob(".pbem-*.zip.*"):
        draft.unlink(missing_ok=True)
