"""The faults: when the judge is killed, when the servers restart or refuse, and the calm afterwards."""

import signal
import time
from collections import Counter
from pathlib import Path
from random import Random

from pbem.daemon.embedded import MailServers
from pbem.store import State

from .checks import Evidence
from .host import DIRECTOR, JUDGE, PASSWORD, Host, Life, Stuck
from .players import Post, Table, addresses

_EARLY_KILLS = 0.04  # the share that land while Python starts and the database is opened
_RESTARTS = 0.15  # the share of lives in which the servers restart
_REFUSALS = 0.03  # the share of the judge's mails that get a 4xx
_REPLIES = ("451 4.7.1 Greylisted", "452 4.2.2 Mailbox full", "421 4.3.2 Shutting down")
_CALM_SECONDS = 300


def fault_run(folder: Path, kills: int, seed: int, games: int) -> tuple[Evidence, Counter[str]]:
    players = [address for table in range(games) for address in addresses(table)]
    with MailServers(dict.fromkeys((JUDGE, DIRECTOR, *players), PASSWORD)) as servers:
        run = _Run(Host(folder, servers), servers, seed, games)
        run.storm(kills)
        run.calm()
        return run.evidence(), run.tally


class _Run:
    def __init__(self, host: Host, servers: MailServers, seed: int, games: int) -> None:
        self._host, self._servers, self._post = host, servers, Post(servers)
        self._rng, self._refusing = Random(seed), Random(f"refusals {seed}")
        self._tables = [Table(table, self._post, Random(f"{table} {seed}")) for table in range(games)]
        self.tally: Counter[str] = Counter()

    def storm(self, kills: int) -> None:
        self._host.pbem("run", "--once").check_returncode()
        self._servers.refuse = self._refuse
        for _ in range(kills):
            self._people_act(may_begin=True)
            before = self._tries()
            with self._host.life() as life:
                started = self._await_moment(life)
            if life.process.returncode != -signal.SIGKILL:
                raise Stuck(f"the judge ended by itself; see {self._host.log}")
            self.tally["kills"] += 1
            self.tally[f"kills {self._caught_at(before) if started else 'while starting'}"] += 1
        self._servers.refuse = lambda recipient: None

    def calm(self) -> None:
        """Lets the judge catch up. The games still in play are resigned, which opens their seals."""
        end = time.monotonic() + _CALM_SECONDS
        self._retry()
        self._host.pbem("retry").check_returncode()  # ends the waits after the last refusals
        with self._host.life() as life:
            while self._people_act(may_begin=False) or self._work_in_hand():
                if time.monotonic() > end or life.process.poll() is not None:
                    raise Stuck(f"the games do not go on; see {self._host.log}")
                while life.next_line(0.2):
                    pass
            life.process.terminate()
            if life.process.wait(30):
                raise Stuck(f"SIGTERM did not end the judge cleanly; see {self._host.log}")

    def evidence(self) -> Evidence:
        for address in self._servers.users.keys() - {JUDGE}:
            self._post.fetch(address)
        with self._host.office() as office:
            db = office.store.db
            done = db.execute("SELECT raw FROM inbox JOIN inbox_bytes USING (id) WHERE state = 'done'")
            written = db.execute("SELECT recipient, raw FROM outbox JOIN outbox_bytes USING (id) ORDER BY id")
            return Evidence(
                sent=self._post.sent,
                received=self._post.received,
                filed=self._post.folder(JUDGE, "pbem-done"),
                done=[raw for (raw,) in done],
                written=list(written),
                records={game: office.games.record_text(game) for game in office.games.ids()},
            )

    def _refuse(self, recipient: str) -> str | None:
        if recipient == JUDGE or self._refusing.random() > _REFUSALS:
            return None
        self.tally["4xx refusals"] += 1
        return self._refusing.choice(_REPLIES)

    def _people_act(self, may_begin: bool) -> bool:
        """Whether any game is still in play."""
        self._retry()
        with self._host.office() as office:
            # One snapshot, taken before the mail is fetched: what it shows as sent is then in hand.
            office.store.db.execute("BEGIN")
            unruled = len(self._post.sent) - office.store.inbox.count(State.DONE)
            if unruled and not may_begin:  # the judge is alive, and may answer after the snapshot
                return True
            for table in self._tables:
                for address in table.players:
                    self._post.fetch(address)
            playing = [table.move(office, may_begin) for table in self._tables]
        return any(playing)

    def _retry(self) -> None:
        with self._host.office() as office:
            if not office.store.inbox.aside():
                return
        for reason in self._host.retry_what_is_set_aside():
            if "fault in pbem" in reason:
                raise Stuck(f"a mail is set aside: {reason}; see {self._host.log}")
            self.tally[f"set aside and retried: {reason}"] += 1

    def _await_moment(self, life: Life) -> bool:
        """Counts lines of the log, not seconds, so as to land in the work on a fast or a slow computer."""
        rng = self._rng
        if rng.random() < _EARLY_KILLS:
            return bool(life.next_line(rng.uniform(0, 0.6)))
        with self._host.office() as office:
            queued = office.store.outbox.count_queued()
            unruled = len(self._post.sent) - office.store.inbox.count(State.DONE)
        if not life.next_line(60):
            raise Stuck(f"the judge does not start; see {self._host.log}")
        # The log has a line for the fetch, then one for each ruling, then one for each mail that goes.
        fetching, ruling = 0, rng.randint(1, max(1, unruled))
        sending = 1 + unruled + rng.randint(0, 2 * unruled + queued)
        lines = rng.choices([fetching, ruling, sending], [15, 45, 40])[0]
        restart_at = rng.randint(0, lines) if rng.random() < _RESTARTS else None
        line = ""
        for number in range(lines + 1):
            if number == restart_at:
                time.sleep(rng.uniform(0, 0.02))
                self._servers.pause()
                time.sleep(rng.uniform(0, 0.2))
                self._servers.resume()
                self.tally["server restarts"] += 1
            if number < lines and not (line := life.next_line(0.7) or ""):
                break
        # Sending a mail takes milliseconds, and ruling on one takes tens of them.
        time.sleep(rng.uniform(0, 0.008 if " Sent " in line else 0.03))
        return True

    def _tries(self) -> dict[tuple[str, int], int]:
        """The judge commits a count before it rules on a mail or offers one."""
        with self._host.office() as office:
            rows = office.store.db.execute(
                "SELECT 'ruling', id, tries FROM inbox WHERE state = 'new' UNION ALL"
                " SELECT 'sending', id, tries FROM outbox WHERE state = 'queued' AND due <= ?",
                [time.time_ns() // 1000],
            )
            return {(work, id): tries for work, id, tries in rows}

    def _caught_at(self, before: dict[tuple[str, int], int]) -> str:
        """Judged by what the dead process left behind."""
        after = self._tries()
        for (work, id), tries in after.items():
            if tries > before.get((work, id), 0):
                return f"mid-work: {work}"
        if self._post.folder(JUDGE, "INBOX"):
            return "mid-work: fetching"
        return "mid-work: between two mails" if after else "while idle"

    def _work_in_hand(self) -> bool:
        with self._host.office() as office:
            return bool(office.store.outbox.count_queued() or office.store.inbox.next())
