"""Mail that has come, kept as it came, and how far each has got."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from sqlite_utils import Database

from pbem.store.database import from_stamp, storable, to_stamp, transaction

MAX_SIZE = 50_000_000
HEAD_SIZE = 64 * 1024  # what is kept of a larger mail: enough to tell its sender so


class State(StrEnum):
    NEW = "new"
    DONE = "done"
    WAITING = "waiting"  # its game waits for another mail
    ASIDE = "aside"


@dataclass(frozen=True, slots=True)
class Mail:
    id: int
    raw: bytes = field(repr=False)
    size: int
    arrived: datetime
    tries: int
    state: State
    game: str | None
    junk: bool = False  # the provider filed it as junk
    reason: str = ""

    @property
    def too_large(self) -> bool:
        """If so, `raw` is only its beginning."""
        return self.size > MAX_SIZE


@dataclass(frozen=True, slots=True)
class SetAside:
    id: int
    arrived: datetime
    game: str | None
    reason: str


class Inbox:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self, raw: bytes, arrived: datetime, *, origin: str = "", size: int | None = None, junk: bool = False
    ) -> int | None:
        """Saves a mail, unless these bytes or this `origin` (its place on the server) are known."""
        size = len(raw) if size is None else size
        if size > MAX_SIZE:
            raw = raw[:HEAD_SIZE]
        digest = hashlib.sha256(raw).digest()
        with transaction(self._db):
            if origin and not self._change("INSERT OR IGNORE INTO inbox_origins VALUES (?)", origin):
                return None
            if self._db.execute("SELECT 1 FROM inbox WHERE digest = ?", [digest]).fetchone():
                return None
            id = self._db.execute(
                "INSERT INTO inbox (digest, size, arrived, junk) VALUES (?, ?, ?, ?)",
                [digest, size, to_stamp(arrived), junk],
            ).lastrowid
            self._change("INSERT INTO inbox_bytes VALUES (?, ?)", id, raw)
            return id

    def has(self, origin: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM inbox_origins WHERE origin = ?", [origin]).fetchone())

    def get(self, id: int) -> Mail | None:
        row = self._db.execute(
            "SELECT raw, size, arrived, tries, state, game, junk, reason"
            " FROM inbox JOIN inbox_bytes USING (id) WHERE id = ?",
            [id],
        ).fetchone()
        if row is None:
            return None
        raw, size, arrived, tries, state, game, junk, reason = row
        return Mail(id, raw, size, from_stamp(arrived), tries, State(state), game, bool(junk), reason)

    def next(self) -> Mail | None:
        """The new mail that arrived first."""
        row = self._db.execute(
            "SELECT id FROM inbox WHERE state = 'new' ORDER BY arrived, id LIMIT 1"
        ).fetchone()
        return self.get(row[0]) if row else None

    def note_try(self, id: int) -> None:
        """To be committed before ruling, so that a mail that kills the process is counted too."""
        self._change("UPDATE inbox SET tries = tries + 1 WHERE id = ?", id)

    def forgive(self, id: int) -> None:
        """A try that failed on the disk is not the mail's fault."""
        self._change("UPDATE inbox SET tries = 0 WHERE id = ?", id)

    def finish(self, id: int, game: str | None = None, sender: str = "") -> None:
        self._change(
            "UPDATE inbox SET state = 'done', game = ?, sender = ?, reason = '' WHERE id = ?",
            game,
            storable(sender.lower()),
            id,
        )

    def hold(self, id: int, game: str) -> None:
        """Waiting is not the mail's fault, so its tries start again."""
        self._change("UPDATE inbox SET state = 'waiting', game = ?, tries = 0 WHERE id = ?", game, id)

    def set_aside(self, id: int, reason: str, game: str | None = None) -> None:
        self._change(
            "UPDATE inbox SET state = 'aside', reason = ?, game = ? WHERE id = ?", storable(reason), game, id
        )

    def release(self, game: str) -> int:
        """Makes a game's waiting mails new again, and says how many."""
        return self._change("UPDATE inbox SET state = 'new' WHERE state = 'waiting' AND game = ?", game)

    def retry(self, id: int | None = None) -> int:
        """Makes one mail that was set aside new again, or all of them, and says how many."""
        update = "UPDATE inbox SET state = 'new', tries = 0, reason = '' WHERE state = 'aside'"
        return self._change(update) if id is None else self._change(update + " AND id = ?", id)

    def count_from(self, sender: str, since: datetime) -> int:
        """Finished mails from this sender that arrived at or after `since`."""
        query = "SELECT count(*) FROM inbox WHERE sender = ? AND arrived >= ?"
        return int(self._db.execute(query, [storable(sender.lower()), to_stamp(since)]).fetchone()[0])

    def count(self, state: State) -> int:
        # SQLite picks a partial index only for a value that is written in the query.
        return int(
            self._db.execute(f"SELECT count(*) FROM inbox WHERE state = '{State(state)}'").fetchone()[0]
        )

    def aside(self, game: str | None = None) -> list[SetAside]:
        """The mails that are set aside, in one game or in all, oldest first."""
        query = "SELECT id, arrived, game, reason FROM inbox WHERE state = 'aside'"
        rows = self._db.execute(query) if game is None else self._db.execute(query + " AND game = ?", [game])
        return [SetAside(id, from_stamp(at), game, reason) for id, at, game, reason in sorted(rows)]

    def _change(self, sql: str, *values: object) -> int:
        return self._db.execute(sql, values).rowcount
