"""Who may speak: the key, the sender, and what the judge's own provider says of that sender."""

import re
from datetime import datetime

from pbem.judge.call import Call
from pbem.judge.office import DAY, HOUR, Office
from pbem.judge.post import Envelope, send
from pbem.mail import Incoming
from pbem.render import Page
from pbem.store.people import ReplyKey

_ANSWERS_TO_A_STRANGER = 5  # a day
_ANSWERS_TO_ALL_STRANGERS = 30  # an hour


def identify(office: Office, incoming: Incoming, arrived: datetime) -> Call | None:
    """The call, if the mail may be read. Otherwise whoever should know is told why not."""
    sender = incoming.sender
    address = office.people.main_address(sender)
    key = next(filter(None, map(office.people.key, incoming.keys)), None)
    if not _is_authentic(office, incoming, address, key):
        if office.knows(address):
            reason = (
                f"A mail in the name of {sender} did not pass the checks against forged senders (DMARC, DKIM). "
                "If it was yours, send it again through your usual mail provider."
            )
            refuse(office, incoming, address, reason)
        return None
    if key and key.address != address:
        reason = (
            "The key in your mail was sent to another address, and counts only from there. "
            "Reply from that address, or to a report of your own. `set address` adds or moves an address."
        )
        refuse(office, incoming, address, reason)
        if office.within(key.address, "warned of a key", 3, DAY):
            warning = f"{sender} used the key of a mail that was sent to you. Nothing was changed."
            advice = f"If that address is yours too, reply to any report with `set address {sender} add`."
            send(
                office,
                Envelope(key.address, "pbem: your key was used by another address"),
                Page(lead=[warning, advice]),
            )
        return None
    call = Call(office, incoming, address, arrived, key, key.game if key else None)
    if key and key.game and not call.may_see(key.game):
        refuse(office, incoming, address, "You no longer hold a seat in that game.")
        return None
    if key is None:
        call.game = _game_meant(call)
    return call


def may_answer(office: Office, address: str) -> bool:
    """Anyone can forge a stranger's address, so strangers get few answers, singly and together."""
    return office.knows(address) or (
        office.within(address, "answered", _ANSWERS_TO_A_STRANGER, DAY)
        and office.within("", "answered", _ANSWERS_TO_ALL_STRANGERS, HOUR)
    )


def refuse(office: Office, incoming: Incoming, address: str, reason: str) -> None:
    """Answer without a key, and without a word about any game."""
    if may_answer(office, address):
        envelope = Envelope(address, "pbem: your mail was refused", in_reply_to=incoming.message_id)
        send(office, envelope, Page("Refused", ["Nothing was changed.", reason]))


def _is_authentic(office: Office, incoming: Incoming, address: str, key: ReplyKey | None) -> bool:
    verdict = incoming.authentication(office.config.provider)
    person = office.people.get(address)
    if verdict != "pass":
        return verdict != "fail" and not (person and incoming.sender in person.authenticated)
    # Unless the provider is named, a forger could write the header himself, and so lock the owner out.
    trusted = office.config.provider or (key and key.address == address)
    if person and trusted and incoming.sender not in person.authenticated:
        person.authenticated.append(incoming.sender)
        office.people.put(address, person)
    return True


def _game_meant(call: Call) -> str | None:
    """Of a mail without a key: the game that its subject names, or else the sender's only one."""
    mine = call.my_games()
    words = re.findall(r"[\w-]+", call.incoming.subject.lower())
    unfinished = {row.game for row in call.office.games.seats_of(call.address) if row.stage != "ended"}
    for games in (
        [game for game in mine if game in words],
        [game for game in mine if game in unfinished],
        mine,
    ):
        if games:
            return games[0] if len(games) == 1 else None
    return None
