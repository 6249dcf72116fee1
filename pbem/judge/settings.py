"""`set`: a person's own settings, which hold in all their games."""

from typing import Annotated, Literal

from pbem.judge.call import Act, Call
from pbem.judge.events.event import shared_event
from pbem.judge.office import DAY, Office
from pbem.judge.post import Envelope, notify, send
from pbem.judge.starting import Address, checked_address, count_invitation
from pbem.orders import FreeText, Illegal
from pbem.render import Orders, Page
from pbem.store import Priority
from pbem.store.people import Memory, Move, Person

_LONGEST_NAME = 40
_MOVE_LAPSES = 14 * DAY


def own_settings(call: Call) -> Person:
    if not call.office.knows(call.address):
        raise Illegal("", "You are in no game at this judge, so there is nothing to set")
    return call.office.person(call.address)


def change_address(office: Office, old: str, new: str, *, add: bool) -> None:
    """Let `new` speak for this person too; or, without `add`, send their mail there and drop `old`."""
    people = office.people
    games = {row.game for row in office.games.seats_of(old) if row.seat}
    if shared := [row.game for row in office.games.seats_of(new) if row.seat and row.game in games]:
        raise Illegal("", f"{new} holds another seat in {shared[0]}")
    if event := shared_event(office, old, new):
        raise Illegal("", f"{new} is another entrant of {event}")
    person = office.person(old)
    person.move = None
    if add:
        people.merge(new, old, as_alias=True)
    else:
        people.merge(old, new, as_alias=False)
    people.put(old if add else new, person)
    for match in office.matches.values():
        match.reload()


class SetName(Act, verb="set name"):
    """Choose the name by which other players see you."""

    in_game = False
    examples = ("set name Alice",)

    name: Annotated[str, FreeText("NAME")]

    def do(self, call: Call) -> str:
        if len(self.name) > _LONGEST_NAME or any(sign in self.name for sign in "@/:"):
            raise Illegal("", f"A name has at most {_LONGEST_NAME} characters, and holds no address or link")
        person = own_settings(call)
        person.name = call.office.without_keys(self.name)
        call.office.people.put(call.address, person)
        return ""


class SetPictures(Act, verb="set pictures"):
    """Have a picture of the map in each report, or not. The text map always comes."""

    in_game = False
    examples = ("set pictures off",)

    choice: Literal["on", "off"]

    def do(self, call: Call) -> str:
        person = own_settings(call)
        person.pictures = self.choice == "on"
        call.office.people.put(call.address, person)
        return ""


class SetConfirm(Act, verb="set confirm"):
    """Have every mail of orders previewed first, and played only when you reply `go`."""

    in_game = False
    examples = ("set confirm on",)

    choice: Literal["on", "off"]

    def do(self, call: Call) -> str:
        person = own_settings(call)
        person.confirm = self.choice == "on"
        call.office.people.put(call.address, person)
        return ""


class SetAddress(Act, verb="set address"):
    """Move your games to another address; or, with `add`, let that address give orders too.

    Both mailboxes are asked to reply `go`. If the old one is dead, ask a director.
    """

    in_game = False
    examples = ("set address new@example.org", "set address phone@example.org add")

    address: Address
    add: Literal["add"] | None = None

    def do(self, call: Call) -> str:
        office = call.office
        vouched_by = call.key.memory.vouched_by if call.key and call.confirmed else ""
        old = vouched_by or call.address
        person = office.person(old) if vouched_by else own_settings(call)
        move = person.move
        if (
            move
            and (move.to, move.add) == (self.address, bool(self.add))
            and office.now < move.asked + _MOVE_LAPSES
        ):
            if vouched_by:
                move.new_agrees = True
            elif call.confirmed:
                move.old_agrees = True
            else:
                move = person.move = self._ask(call)
        elif vouched_by:
            raise Illegal("", "That request has lapsed. Send `set address` again from the old mailbox")
        else:
            move = person.move = self._ask(call)
        office.people.put(old, person)
        if not (move.old_agrees and move.new_agrees):
            if not move.old_agrees and not vouched_by:
                call.reply.pending = [str(self)]
                return f"Reply `go` to this mail, and to the one sent to {self.address}."
            return f"It takes effect when {old if vouched_by else self.address} has replied `go` too."
        change_address(office, old, self.address, add=move.add)
        done = (
            f"{self.address} may now give orders too."
            if move.add
            else f"Your mail now goes to {self.address}."
        )
        notify(office, old if vouched_by else self.address, "pbem: your address is changed", done)
        call.address = old if move.add else self.address
        return done

    def _ask(self, call: Call) -> Move:
        on_file = checked_address(call.office, self.address)
        if self.address == call.address or (self.add and on_file == call.address):
            raise Illegal("", "That address is already yours")
        if on_file not in (self.address, call.address):
            raise Illegal("", "That address is in use at this judge")
        count_invitation(call, self.address)
        memory = Memory(pending=[str(self)], vouched_by=call.address)
        lead = [
            f"{call.address} asks to play by this address at the game judge. If that is not you, do nothing."
        ]
        page = Page("Please confirm", lead, ["Otherwise reply:", Orders(["go"])])
        send(
            call.office,
            Envelope(self.address, "pbem: confirm your address", Priority.REPORT, memory=memory),
            page,
        )
        return Move(self.address, bool(self.add), call.office.now, old_agrees=call.confirmed)


VERBS = (SetName, SetPictures, SetConfirm, SetAddress)
