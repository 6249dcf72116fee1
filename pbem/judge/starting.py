"""Starting a game: `new`, `accept`, `decline`."""

import re
from dataclasses import KW_ONLY
from typing import Annotated, Any, Literal

from pbem.engine import Ruleset, load_ruleset
from pbem.engine.positions import opening
from pbem.engine.selfplay import terms_of
from pbem.engine.session import SessionState
from pbem.judge.call import Act, Call
from pbem.judge.looking import GameName
from pbem.judge.match import Match
from pbem.judge.office import DAY, Office
from pbem.judge.state import GameState, SeatState
from pbem.mail import valid_address
from pbem.orders import FreeText, Illegal, Pattern, Unreadable, Word
from pbem.proof import Chains, LedgerState, record, sha

# Some clients turn a typed address into `bob@example.org<mailto:bob@example.org>`.
Address = Annotated[
    str,
    Pattern("ADDRESS", "a mail address", r"<?(?:mailto:)?([^\s<>@()]+@[^\s<>@()]+?)\.?>?(?:[<(]mailto:\S+)?"),
]
LONGEST_PHRASE = 200
_UNASKED_INVITATIONS = 3  # a day, to someone who has never accepted one


def invite(office: Office, match: Match, seat: str) -> None:
    match.state.seats[seat].invited = True
    match.to_invite.add(seat)
    address = match.addresses[seat]
    office.people.put(address, office.person(address))


def checked_address(office: Office, address: str) -> str:
    """The address on file for someone who is to be written to."""
    if not valid_address(address):
        raise Unreadable(f"The judge cannot send mail to {address[:80]}.")
    own, _, domain = office.config.address.partition("@")
    if re.fullmatch(rf"{re.escape(own)}(\+[^@]*)?@{re.escape(domain)}", address):
        raise Illegal("", "That is the judge's own address")
    return office.people.main_address(address)


def count_invitation(call: Call, address: str | None) -> None:
    """The judge must be of no use for sending mail to strangers in bulk."""
    office, most = call.office, call.office.config.limits.invitations_per_day
    if not office.within(call.address, "invites", most, DAY):
        raise Illegal("", f"One person may send {most} invitations a day. Try again tomorrow")
    unasked = address and not office.people.tallied(address, "accepted")
    if address and unasked and not office.within(address, "invited", _UNASKED_INVITATIONS, DAY):
        raise Illegal(
            "", f"{address} has been invited {_UNASKED_INVITATIONS} times today. Try again tomorrow"
        )


class New(Act, verb="new"):
    """Start a game against a person, or `with bot` to practise.

    You get an invitation first, and the others are invited when you have accepted it.
    """

    needs_key = False  # the invitation confirms it
    examples = ("new RULESET with bob@example.org", "new RULESET with bot as SEAT name practice")

    ruleset: Annotated[str, Pattern("RULESET")]
    _: KW_ONLY
    with_: tuple[Literal["bot"] | Address, ...]
    as_: Annotated[str, Pattern("SEAT")] | None = None
    name: GameName | None = None
    scenario: Word | None = None
    options: tuple[Word, ...] = ()
    dice: Literal["chains", "beacon"] | None = None

    def do(self, call: Call) -> str:
        office = call.office
        practice = set(self.with_) == {"bot"}
        if not (office.config.may_host(call.address) or (practice and office.knows(call.address))):
            may = " You may practise `with bot`." if office.knows(call.address) else ""
            raise Illegal("", f"The host of this judge has not allowed {call.address} to start games.{may}")
        if self.dice == "beacon":
            raise Illegal("", "This judge cannot yet draw dice from the beacon. Leave out `dice beacon`")
        ruleset = load_ruleset(self.ruleset)
        setup = ruleset.setup(self.scenario or "", self.options)
        founder = ruleset.seat(self.as_) if self.as_ else ruleset.seats[0]
        players = self._players(call, ruleset, founder)
        chains = Chains.grow()
        state = GameState(
            LedgerState(terms_of(self._name(office, ruleset), ruleset, setup)),
            SessionState.at(ruleset, opening(ruleset, setup)),
            {seat: SeatState(bot=players.get(seat) == "bot") for seat in ruleset.seats},
            founder,
            office.now,
        )
        match = office.open(state, chains)
        match.offer_chains(chains)
        match.save(None)
        for seat, address in players.items():
            if address != "bot":
                office.games.seat(match.id, seat, address)
        invite(office, match, founder)
        call.reply.game = match.id
        return f"The game is called {match.id}. It waits for you to accept."

    def _players(self, call: Call, ruleset: Ruleset[Any], founder: str) -> dict[str, str]:
        seats = [seat for seat in ruleset.seats if seat != founder]
        if len(self.with_) > len(seats):
            raise Illegal("", f"{ruleset.title} is for {len(ruleset.seats)} players, you among them")
        players = {founder: call.address}
        for seat, word in zip(seats, self.with_, strict=False):
            address = word if word == "bot" else checked_address(call.office, word)
            if address != "bot" and address in players.values():
                raise Illegal("", "One person cannot hold two seats. To play alone, write `with bot`")
            count_invitation(call, None if address == "bot" else address)
            players[seat] = address
        return players

    def _name(self, office: Office, ruleset: Ruleset[Any]) -> str:
        if self.name and office.games.state(self.name):
            raise Illegal("", f"There has already been a game called {self.name}. Choose another name")
        words = ruleset.name.split("-")
        stem, number = (
            "".join(word[0] for word in words) if len(words) > 1 else words[0],
            office.games.count() + 1,
        )
        while office.games.state(f"{stem}-{number}"):
            number += 1
        return self.name or f"{stem}-{number}"


class Accept(Act, verb="accept"):
    """Take your seat. Any words after it are made public, and are mixed into every die."""

    examples = ("accept", "accept Fortune favours the bold")

    phrase: Annotated[str, FreeText("PHRASE")] = ""

    def do(self, call: Call) -> str:
        office, (match, seat) = call.office, call.seated()
        state = match.state
        if match.has_accepted(seat):
            raise Illegal(
                "",
                f"You have already accepted{'. To take an offer, write `agree`' if state.proposal else ''}",
            )
        if call.key and call.key.memory.line < state.ledger.offer:
            raise Illegal(
                "", "The dice have been renewed since that mail. Reply `accept` to this one, which shows them"
            )
        if (
            len(self.phrase) > LONGEST_PHRASE
            or "@" in self.phrase
            or office.without_keys(self.phrase) != self.phrase
        ):
            limits = f"at most {LONGEST_PHRASE} characters, and no mail address or reply key"
            raise Illegal(
                "", f"The phrase goes into the public record, so it may hold {limits}", instead="accept"
            )
        match.ledger.accept(seat, self.phrase or sha(call.incoming.message_id or str(call.arrived)))
        office.people.tally(call.address, "accepted", office.now)
        call.reply.moved = True
        for other in match.addresses:
            if not state.seats[other].invited:
                invite(office, match, other)
        return f"You play {match.side(seat)}."


class Decline(Act, verb="decline"):
    """Turn down an invitation or an offer, or withdraw your own."""

    examples = ("decline",)

    def do(self, call: Call) -> str:
        match, seat = call.seated()
        if match.state.stage == "offered":
            match.end(record.Result("", f"{seat} declined to play", "withdrawal"))
            match.tell(
                match.others(seat), f"{match.side(seat)} has declined, so the game will not be played."
            )
            return "The game will not be played."
        proposal, match.state.proposal = match.state.proposal, None
        if proposal is None:
            raise Illegal("", "There is no offer to decline. To leave a game that has begun, write `resign`")
        match.announce(
            f"{match.side(seat)} {'withdraws' if proposal.by == seat else 'declines'} the offer ({proposal.kind})."
        )
        return "The offer is off."


VERBS = (New, Accept, Decline)
