"""Ends a ruling: settles and saves each game that it touched, and writes one mail to each person with news."""

from pbem.judge import reports
from pbem.judge.call import Call, Reply
from pbem.judge.match import Match
from pbem.judge.office import Office
from pbem.judge.post import Envelope, send
from pbem.proof.receipts import proof_lines
from pbem.render import Heading, Page, narrate
from pbem.store import Priority
from pbem.store.people import Memory


def dispatch(office: Office, call: Call | None = None) -> None:
    """`call` is the mail to be answered, if there is one."""
    replied_in = call and (call.reply.game or call.game)
    if replied_in:
        office.match(replied_in)
    for match in list(office.matches.values()):
        # A game that waits for a mail on which the judge failed must not roll that mail's dice for another.
        match.plain = match.plain or office.is_stuck(match.id)
        match.settle()
        match.save(None)
    if call:
        _reply(office, call, office.match(replied_in) if replied_in else None)
    for match in office.matches.values():
        for seat, address in match.addresses.items():
            if _has_news(match, seat):
                _write(office, match, seat, address, Reply(moved=True))
        match.save(None)


def _has_news(match: Match, seat: str) -> bool:
    mine = match.state.seats[seat]
    if not mine.invited:
        return False
    if match.news[seat] or seat in match.to_invite:
        return True
    return mine.seen < match.state.chapter and any(event.is_for(seat) for event in match.events(mine.seen))


def _reply(office: Office, call: Call, match: Match | None) -> None:
    reply = call.reply
    reply.files += [(f"{game}.jsonl", office.match(game).record_text().encode()) for game in reply.records]
    if match:
        inherited = call.key.memory if call.key and call.key.game == match.id else None
        _write(
            office,
            match,
            match.seat_of(call.address),
            call.address,
            reply,
            call.incoming.message_id,
            inherited,
        )
        return
    page = Page(reply.verdict, reply.lead, [*reply.receipt, *reply.answers], files=reply.files)
    subject = f"pbem: {reply.verdict.lower()}"
    memory = Memory(pending=reply.pending) if reply.pending or office.knows(call.address) else None
    send(office, Envelope(call.address, subject, memory=memory, in_reply_to=call.incoming.message_id), page)


def _write(
    office: Office,
    match: Match,
    seat: str | None,
    address: str,
    reply: Reply,
    in_reply_to: str = "",
    inherited: Memory | None = None,
) -> None:
    state = match.state
    mine = state.seats[seat] if seat else None
    seen = mine.seen if mine else state.chapter
    new = [event for event in match.events(seen) if event.is_for(seat)]
    since = seen if reply.since is None else min(seen, reply.since)
    events = new if since == seen else [event for event in match.events(since) if event.is_for(seat)]
    news = match.news.pop(seat, []) if seat else []
    invited = seat in match.to_invite
    page = Page(reply.verdict, [*reply.lead, *reports.standing(office, match, seat)], files=reply.files)
    page.body = [
        *reply.receipt,
        *([Heading("Messages"), *news] if news and reply.receipt else news),
        *reply.answers,
    ]
    full = bool(reply.full or events or invited or (inherited is None and not reply.answers and not news))
    if full and not match.plain and seat and state.stage != "ended" and not match.has_accepted(seat):
        page.body += narrate(events, match.ruleset.sides)
        page.invitation = reports.invitation(office, match, seat)
    elif full and not match.plain and state.chapter:
        page.report = reports.report(office, match, seat, address, events)
    elif events:
        page.body += [event.text for event in events if event.kind == "note"]
    if state.stage == "ended" and new and not reply.records:
        page.files.append((f"{match.id}.jsonl", match.record_text().encode()))
        page.body.append("The game's record is attached, with every seal opened.")
    if not page.invitation and (page.report or reply.moved or events):
        page.proof = [*reply.seal, *proof_lines(state.ledger, office.signer.key)]
    memory = Memory(
        state.ledger.n, state.chapter, state.proposal.number if state.proposal else 0, reply.pending
    )
    if inherited and not (
        page.report or page.invitation
    ):  # it shows nothing new, so it makes no reply less stale
        memory = Memory(inherited.line, inherited.chapter, inherited.proposal, reply.pending)
    if mine and seat:
        mine.seen, mine.seen_before = state.chapter, seen if new else mine.seen_before
        match.to_invite.discard(seat)
    priority = Priority.REPORT if reply.moved or new or news else Priority.ANSWER
    subject = reports.subject(office, match, seat)
    if reply.verdict in ("Refused", "Not played", "Paused", "Preview", "Please confirm"):
        subject += f" ({reply.verdict.lower()})"
    send(office, Envelope(address, subject, priority, match.id, seat, memory, in_reply_to), page)
