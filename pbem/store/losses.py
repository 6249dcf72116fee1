"""What a database knew that the backup which replaces it does not."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field

from pbem.store import Store
from pbem.store.database import from_stamp
from pbem.store.games import LOST_NAME
from pbem.store.inbox import HEAD_SIZE, Trace


@dataclass
class LostPlay:
    """One game, as the replaced database had it."""

    ended: bool = False
    players: list[str] = field(default_factory=list)  # those who had been written to
    anchors: list[str] = field(default_factory=list)  # of every open chain that it ever offered


@dataclass
class Losses:
    mails: list[Trace] = field(default_factory=list)
    games: dict[str, LostPlay] = field(default_factory=dict)
    entrants: set[str] = field(default_factory=set)  # everyone whom an event had taken in


def read_losses(replaced: sqlite3.Connection, backup: Store) -> Losses:
    """As much as can be read: the replaced database may be damaged, or of another version."""
    losses = Losses()
    for read in (_mails, _games, _names, _players, _anchors, _entrants):
        with suppress(sqlite3.DatabaseError, ValueError, LookupError, TypeError):
            read(replaced, backup, losses)
    return losses


def _mails(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    for id, digest, heading, size, arrived in replaced.execute(
        "SELECT id, digest, heading, size, arrived FROM inbox ORDER BY id"
    ):
        if not backup.inbox.has_digest(digest):
            (raw,) = replaced.execute("SELECT raw FROM inbox_bytes WHERE id = ?", [id]).fetchone()
            losses.mails.append(Trace(digest, heading, size, from_stamp(arrived), raw[:HEAD_SIZE]))


def _games(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    over = {id for (id,) in backup.db.execute("SELECT id FROM games WHERE stage = 'ended'")}
    for id, stage in replaced.execute("SELECT id, stage FROM games"):
        if id not in over:
            losses.games[id] = LostPlay(stage == "ended")


def _names(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    for (name,) in replaced.execute("SELECT name FROM notes WHERE name LIKE ?", [f"{LOST_NAME}%"]):
        losses.games.setdefault(name.removeprefix(LOST_NAME), LostPlay())


def _players(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    query = (
        "SELECT address FROM seats WHERE game = ?"
        " AND EXISTS (SELECT 1 FROM outbox WHERE recipient = address AND outbox.game = seats.game)"
    )
    for id, game in losses.games.items():
        game.players = [address for (address,) in replaced.execute(query, [id])]


def _entrants(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    losses.entrants = {address for (address,) in replaced.execute("SELECT address FROM players")}


def _anchors(replaced: sqlite3.Connection, backup: Store, losses: Losses) -> None:
    query = """SELECT line FROM record WHERE game = ?
        AND (line LIKE '%"kind": "offer"%' OR line LIKE '%"kind": "restore"%') ORDER BY n"""
    for id, game in losses.games.items():
        for entry in (json.loads(line) for (line,) in replaced.execute(query, [id])):
            game.anchors += [entry["anchors"]["open"]] if entry["kind"] == "offer" else entry.get("lost", [])
