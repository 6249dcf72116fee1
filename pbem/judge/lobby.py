"""Games of other people: those that want an opponent, and those to watch."""

from typing import Literal

from pbem.engine import Table
from pbem.judge.call import Act, Call, Look
from pbem.judge.clock_terms import describe_clock
from pbem.judge.looking import GameName
from pbem.judge.match import Match
from pbem.judge.office import DAY, Office
from pbem.judge.starting import invite
from pbem.orders import Illegal, Unknown
from pbem.store.games import OBSERVER

_MOST_OBSERVERS = 20
_MOST_JOINS = 5  # a day


def _open_seats(office: Office) -> dict[str, tuple[Match, str]]:
    """By game: a seat that wants a player, once the founder has accepted."""
    matches = (office.glance(game) for game in office.games.ids("offered"))
    return {
        match.id: (match, seat)
        for match in matches
        for seat, state in match.state.seats.items()
        if state.open and seat not in match.addresses and match.has_accepted(match.state.founder)
    }


class Offers(Look, verb="offers"):
    """List the games that want an opponent."""

    examples = ("offers",)

    def show(self, call: Call) -> None:
        rows = []
        for game, (match, seat) in _open_seats(call.office).items():
            terms = match.state.ledger.terms
            name = call.office.person(match.addresses[match.state.founder]).name
            about = ", ".join([terms.ruleset, *terms.options, *([f"against {name}"] if name else [])])
            rows.append((game, seat, f"{about}. {describe_clock(match.state.clock)}"))
        if rows:
            call.reply.answers += [Table("", ("game", "seat", "terms"), rows), "`join GAME` takes the seat."]
        else:
            call.reply.answers.append(
                "No game wants an opponent. A host offers one by `new RULESET with anyone`."
            )


class Join(Act, verb="join"):
    """Ask for the open seat of a game that `offers` lists. You get its invitation."""

    in_game = False
    examples = ("join club-1",)

    game: GameName

    def do(self, call: Call) -> str:
        office = call.office
        wanted = _open_seats(office)
        if self.game not in wanted:
            raise Unknown("a game that wants an opponent", self.game, wanted)
        match, seat = office.match(self.game), wanted[self.game][1]
        if match.seat_of(call.address):
            raise Illegal("", "You already hold a seat in that game")
        if not office.within(call.address, "joins", _MOST_JOINS, DAY):
            raise Illegal("", f"One person may join {_MOST_JOINS} games a day")
        office.games.seat(match.id, seat, call.address)
        match.reload()
        match.state.offered, match.state.nudges = office.now, 0
        invite(office, match, seat)
        call.reply.game = match.id
        return "The seat is kept for you for a week."


class Watch(Act, verb="watch"):
    """Follow a game as an observer: you get what is public, once a game turn and whenever you ask."""

    in_game = False
    examples = ("watch club-1", "watch club-1 stop")

    game: GameName
    stop: Literal["stop"] | None = None

    def do(self, call: Call) -> str:
        office = call.office
        if not office.knows(call.address):
            raise Illegal("", "Only this judge's players, hosts and directors may watch its games")
        state = office.state(self.game)
        if state is None or state.stage == "offered":
            raise Illegal("", f"No game called {self.game} has begun")
        match = office.match(self.game)
        if match.seat_of(call.address):
            raise Illegal("", "You play in that game")
        if self.stop:
            office.games.unseat(match.id, call.address)
            call.game = None if call.game == match.id else call.game
            return f"You no longer watch {match.id}."
        if call.address not in match.observers():
            if len(match.observers()) >= _MOST_OBSERVERS:
                raise Illegal("", f"A game has at most {_MOST_OBSERVERS} observers")
            office.games.seat(match.id, OBSERVER, call.address)
            office.people.put(call.address, office.person(call.address))
            if match.state.stage == "playing" and not office.people.tallied(
                call.address, f"watched {match.id}"
            ):
                office.people.tally(call.address, f"watched {match.id}", office.now)
                match.tell(
                    match.addresses, f"{call.address} now watches the game, and sees only what is public."
                )
        call.reply.game, call.reply.full = match.id, True
        return f"You are watching {match.id}."


VERBS = (Offers, Join, Watch)
