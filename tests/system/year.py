"""A club's year on a fake clock, an hour at a time, with its own reckoning of whose time runs."""

import re
from collections import Counter
from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

from pbem.config import Limits
from pbem.engine.selfplay import bot_mail
from tests.judge.club import Club
from tests.judge.restoring import back_up, restore

HOUR = timedelta(hours=1)
ZONES = ["UTC", "Europe/Berlin", "America/New_York", "Australia/Sydney"]
# The words of `new`, and the hours for which a player must be silent before the judge may act for him.
CLOCKS = {
    "3 days": None,
    "3 days off weekends then defaults": 72 + 24,
    "4 days grace 12 hours then forfeit": 96 + 12,
    "20 days plus 2 days cap 30 days then forfeit": 48 + 24,
}
OUTAGE, BACKUP, RESTORE = range(60 * 24, 67 * 24), 80 * 24, 82 * 24


class Year:
    def __init__(self, folder, ruleset, games, seed):
        self.club = Club(folder, limits=Limits(invitations_per_day=99))
        self.ruleset, self.rng, self.hour = ruleset, Random(seed), 0
        self.people = [self.club[f"player{n}@example.org"] for n in range(games * 3 // 5)]
        self.starts = {f"g{n}": n * 75 * 24 // games for n in range(games)}
        self.clocks = {game: list(CLOCKS)[n % 4] for n, game in enumerate(self.starts)}
        self.zones = {}
        self.latest, self.answer_at = {}, {}  # by (address, game)
        self.silent = set()  # of (address, game)
        self.away, self.dead = {}, {}  # by address: until which hour
        self.read = Counter()
        self.owed = Counter()  # hours that may fairly be charged, by (game, seat)
        self.silence = Counter()  # those since the seat last answered
        self.seats = {}
        self.backlog, self.unfair, self.counts = [], [], Counter()

    def run(self):
        club = self.club
        for self.hour in range(365 * 24):
            if self.hour in (OUTAGE.start, OUTAGE.stop):
                club.judge.attend(club.now)
            if self.hour == BACKUP:
                backup, silence = back_up(club), self.silence.copy()
            if self.hour == RESTORE:
                self.counts["games in play at the restore"] = len(
                    club.judge.office(club.now).games.ids("playing")
                )
                restore(club, backup)
                self.silence = silence  # the clocks go back with the games
            self._serve()
            self._live()
            self._serve()
            self._reckon()
            club.now += HOUR

    def _serve(self):
        club = self.club
        while self.hour not in OUTAGE:
            for raw, arrived in self.backlog:
                club.store.inbox.add(raw, arrived)
            self.backlog = []
            club.work()
            for member in list(club.members.values()):
                for mail in member.mails[self.read[member.address] :]:
                    self._receive(member, mail)
                self.read[member.address] = len(member.mails)
            if not self.backlog:
                return

    def _post(self, member, text, to=None):
        self.backlog.append((member.compose(text, to).as_bytes(), self.club.now))

    def _receive(self, member, mail):
        if member is self.club.gm:
            return self._direct(mail)
        if self.dead.get(member.address, -1) > self.hour:
            self.counts["bounces"] += 1
            head = f"From: MAILER-DAEMON@example.org\r\nX-Failed-Recipients: {member.address}\r\n\r\n550\r\n"
            self.backlog.append((head.encode() + mail.raw, self.club.now))
        elif mail.verdict == "PLEASE CONFIRM":
            self._post(member, "go", mail)
        if found := re.match(r"\[\w+\] (g\d+)", mail.subject):
            key, seat = (member.address, found[1]), re.search(r"You are (Communist|Rebel)\.", mail.text)
            self.latest[key] = mail
            if seat:
                self.seats[key] = found[1], seat[1].lower()
                self._judge_fairness(key, mail, seat[1])
            if re.search("your move|accept$|accept \\(|invitation", mail.subject):
                self.answer_at.setdefault(key, self.hour + self.rng.randint(1, 50))
            else:
                self.answer_at.pop(key, None)
        return None

    def _judge_fairness(self, key, mail, side):
        if f"{side}'s time has run out" in mail or f"{side} ran out of time" in mail:
            self.counts["times that the judge acted for a silent player"] += 1
            if self.silence[self.seats[key]] < CLOCKS[self.clocks[key[1]]]:
                self.unfair.append((key, self.hour, self.silence[self.seats[key]]))
            self.silence[self.seats[key]] = 0

    def _direct(self, mail):
        gm = self.club.gm
        if mail.verdict == "PLEASE CONFIRM":
            self._post(gm, "go", mail)
        elif stalled := re.search(r"Game (g\d+): (\w+)", mail.text) if "stalled" in mail.subject else None:
            self.counts["replacements"] += 1
            newcomer = f"newcomer{self.counts['replacements']}@example.org"
            self._post(gm, f"director replace {stalled[1]} {stalled[2].lower()} {newcomer}")
            for key in [key for key, seat in self.seats.items() if seat == (stalled[1], stalled[2].lower())]:
                self.answer_at.pop(key, None)

    def _live(self):
        rng, hour = self.rng, self.hour
        for game in [game for game, start in self.starts.items() if start == hour]:
            first, second = rng.sample([one for one in self.people if self._is_present(one.address)], 2)
            self._post(
                first, f"new {self.ruleset} with {second.address} name {game} clock {self.clocks[game]}"
            )
        for key, at in list(self.answer_at.items()):
            if at <= hour and key not in self.silent and self._is_present(key[0]):
                del self.answer_at[key]
                self._answer(key)

    def _is_present(self, address):
        return max(self.away.get(address, 0), self.dead.get(address, 0)) <= self.hour

    def _answer(self, key):
        (address, game), rng, mail = key, self.rng, self.latest[key]
        member, match = self.club[address], self.club.match(game)
        seat = match.seat_of(address)
        if seat is None or match.state.stage == "ended":
            return
        if not match.has_accepted(seat):
            lines = ["accept"]
            if address not in self.zones:
                self.zones[address] = rng.choice(ZONES)
                lines += [f"set timezone {self.zones[address]}", "set pictures off"]
        elif question := match.session.question(seat):
            lines = [*map(str, bot_mail(match.session, question, rng, 8)), "set pictures off"]
            self.silence[game, seat] = 0
            fate = rng.random()
            if fate < 0.012:
                self.silent.add(key)
                self.counts["players who fell silent"] += 1
            elif fate < 0.03 and address not in self.away:
                self.away[address] = self.hour + 10 * 24
                self.counts["leaves"] += 1
                lines.append("away 10 days")
            elif fate < 0.036 and address not in self.dead:
                self.dead[address] = self.hour + 6 * 24
        else:
            return
        self._post(member, "\n".join(lines), mail)

    def _reckon(self):
        """Count the coming hour against each player who has been asked, and has no excuse."""
        if self.hour in OUTAGE:
            return
        for key in self.answer_at:
            address, game = key
            is_weekend = self.club.now.astimezone(ZoneInfo(self.zones.get(address, "UTC"))).weekday() > 4
            excused = self.away.get(address, 0) > self.hour or (is_weekend and "off" in self.clocks[game])
            if "your move" in self.latest[key].subject and not excused:
                self.owed[self.seats[key]] += 1
                self.silence[self.seats[key]] += 1
