"""Events: their state and record, their players' numbers, ratings and timeliness."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlite_utils import Database

from pbem.store.database import from_stamp, to_stamp
from pbem.tournament.knockout import is_still_in
from pbem.tournament.ratings import Imported, Rated
from pbem.tournament.state import Tournament

UNFINISHED = ("entry", "closed", "playing")
# Where one person has two numbers, the lower stands for both.
_MAIN = (
    "coalesce((SELECT min(b.number) FROM players a JOIN players b USING (address) WHERE a.number = {0}), {0})"
)


@dataclass(frozen=True)
class Timeliness:
    games: int = 0
    answers: int = 0
    seconds: int = 0  # on the clock
    overdue: int = 0  # times
    forfeited: int = 0  # games lost by time or by not showing up

    @property
    def time(self) -> timedelta:
        return timedelta(seconds=self.seconds)


class _Field(msgspec.Struct):
    """The part of an event's state that says who is in it."""

    tournament: Tournament
    asking: dict[int, str] = {}


class Events:
    def __init__(self, db: Database) -> None:
        self._db = db

    def state(self, event: str) -> bytes | None:
        row = self._db.execute("SELECT state FROM events WHERE id = ?", [event]).fetchone()
        return row[0] if row else None

    def ids(self, *stages: str) -> list[str]:
        rows = self._db.execute("SELECT id, stage FROM events ORDER BY rowid")
        return [id for id, stage in rows if stage in stages or not stages]

    def add(self, event: str, director: int, assistant: int) -> None:
        self._db.execute(
            "INSERT INTO events VALUES (?, ?, ?, 'entry', NULL, NULL, '')", [event, director, assistant]
        )

    def save(self, event: str, stage: str, due: datetime | None, round: int, state: bytes) -> None:
        self._db.execute(
            "UPDATE events SET stage = ?, due = ?, round = ?, state = ? WHERE id = ?",
            [stage, due and to_stamp(due), round or None, state, event],
        )

    def set_due(self, event: str, due: datetime) -> None:
        self._db.execute("UPDATE events SET due = ? WHERE id = ?", [to_stamp(due), event])

    def first_due(self) -> tuple[str, datetime] | None:
        row = self._db.execute(
            "SELECT id, due FROM events WHERE due IS NOT NULL ORDER BY due LIMIT 1"
        ).fetchone()
        return (row[0], from_stamp(row[1])) if row else None

    def awaited_rounds(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT id, round FROM events WHERE round IS NOT NULL").fetchall())

    def officials(self, event: str) -> tuple[str, str]:
        """The addresses of its director and of the assistant; empty where there is none."""
        row = self._db.execute("SELECT director, assistant FROM events WHERE id = ?", [event]).fetchone()
        return (self.address(row[0]), self.address(row[1])) if row else ("", "")

    def set_assistant(self, event: str, player: int) -> None:
        self._db.execute("UPDATE events SET assistant = ? WHERE id = ?", [player, event])

    def unconfirmed(self, event: str) -> dict[str, datetime]:
        """The entries that wait for their `go`: each address, and when its mail came."""
        rows = self._db.execute("SELECT address, at FROM tallies WHERE kind = ?", [f"entering {event}"])
        return {address: from_stamp(at) for address, at in rows}

    def note_unconfirmed(self, event: str, address: str, asked: datetime | None) -> None:
        row = [address, f"entering {event}"]
        self._db.execute("DELETE FROM tallies WHERE address = ? AND kind = ?", row)
        if asked:
            self._db.execute("INSERT INTO tallies VALUES (?, ?, ?)", [*row, to_stamp(asked)])

    def played_in(self, address: str) -> list[str]:
        """The events in which this person may still be paired, or waits for approval."""
        numbers, found = self.numbers(address), []
        for event in self.ids(*UNFINISHED) if numbers else ():
            held = msgspec.json.decode(self.state(event) or b"", type=_Field)
            if any(one in held.asking or is_still_in(held.tournament, one) for one in numbers):
                found.append(event)
        return found

    def chains(self, event: str) -> bytes:
        return bytes(
            self._db.execute("SELECT secret FROM event_chains WHERE event = ?", [event]).fetchone()[0]
        )

    def set_chains(self, event: str, secret: bytes) -> None:
        self._db.execute("INSERT OR REPLACE INTO event_chains VALUES (?, ?)", [event, secret])

    def append(self, event: str, first: int, lines: Sequence[str]) -> None:
        for n, line in enumerate(lines, first):
            self._db.execute("INSERT INTO event_record VALUES (?, ?, ?)", [event, n, line])

    def record_text(self, event: str) -> str:
        rows = self._db.execute("SELECT line FROM event_record WHERE event = ? ORDER BY n", [event])
        return "".join(f"{line}\n" for (line,) in rows)

    def numbers(self, address: str) -> list[int]:
        rows = self._db.execute("SELECT number FROM players WHERE address = ? ORDER BY number", [address])
        return [number for (number,) in rows]

    def number(self, address: str) -> int:
        """Given on first use."""
        if not self.numbers(address):
            self._db.execute("INSERT INTO players (address) VALUES (?)", [address])
        return self.numbers(address)[0]

    def address(self, player: int) -> str:
        """Empty for someone who has been forgotten."""
        row = self._db.execute("SELECT address FROM players WHERE number = ?", [player]).fetchone()
        return str(row[0]) if row else ""

    def main_number(self, player: int) -> int:
        return int(self._db.execute(f"SELECT {_MAIN.format('?1')}", [player]).fetchone()[0])

    def rate(self, name: str, game: str, first: int, second: int, halves: int | None) -> None:
        """A correction keeps the game's place in the order."""
        self._db.execute(
            "INSERT INTO rated (list, game, first, second, value) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (game) DO UPDATE SET value = excluded.value",
            [name, game, first, second, halves],
        )

    def import_rating(self, name: str, player: int, rating: int) -> None:
        self._db.execute(
            "INSERT INTO rated (list, first, second, value) VALUES (?, ?, 0, ?)", [name, player, rating]
        )

    def rating_lists(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT DISTINCT list FROM rated ORDER BY list")]

    def rating_history(self, name: str) -> list[Rated | Imported]:
        players = f"{_MAIN.format('first')}, {_MAIN.format('second')}"
        rows = self._db.execute(
            f"SELECT game, {players}, value FROM rated WHERE list = ? AND value NOT NULL ORDER BY id", [name]
        )
        return [
            Rated(first, second, value) if game else Imported(first, value)
            for game, first, second, value in rows
        ]

    def note_timeliness(self, player: int, game: str, kept: Timeliness) -> None:
        row = [player, game, kept.answers, kept.seconds, kept.overdue, kept.forfeited]
        self._db.execute("INSERT OR REPLACE INTO timeliness VALUES (?, ?, ?, ?, ?, ?)", row)

    def timeliness(self, player: int) -> Timeliness:
        numbers = self.numbers(self.address(player)) or [player]
        query = "SELECT count(*), total(answers), total(seconds), total(overdue), total(forfeited) FROM timeliness"
        row = self._db.execute(
            f"{query} WHERE player IN ({', '.join('?' * len(numbers))})", numbers
        ).fetchone()
        return Timeliness(*map(int, row))
