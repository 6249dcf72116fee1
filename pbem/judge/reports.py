"""Builds a seat's report or invitation from its own view, its own desk and the events that it may see."""

from collections.abc import Sequence

from pbem.engine import Event, View
from pbem.engine.desk import Desk
from pbem.engine.manual import read_manual
from pbem.judge.agreements import describe
from pbem.judge.match import Match
from pbem.judge.office import Office
from pbem.orders import Language
from pbem.render import Asked, Block, Drawing, Invitation, Item, Papers, Report, explain, maps, narrate


def whose_move(office: Office, match: Match, seat: str | None) -> str:
    """In a few words, for a subject or a list."""
    state = match.state
    if state.stage == "ended":
        return "game over"
    if waiting := [other for other in state.seats if not match.has_accepted(other)]:
        return "please accept" if seat in waiting else "waiting for acceptance"
    if state.paused_by or office.is_stuck(match.id):
        return "paused"
    if seat in state.session.asked:
        return "your move"
    return f"{' and '.join(map(match.side, state.session.asked))} to move"


def subject(office: Office, match: Match, seat: str | None) -> str:
    state = match.state
    if state.stage == "offered" and seat and not match.has_accepted(seat):
        return f"{match.id}: invitation to {match.ruleset.title}"
    text = f"{match.id} {state.turn}: {whose_move(office, match, seat)}"
    return f"{text}, no deadline" if text.endswith("move") else text


def standing(office: Office, match: Match, seat: str | None) -> list[str]:
    """The game, and what it waits for: the end of a mail's first screen."""
    state = match.state
    title = f"Game {match.id}" if match.plain else f"{match.ruleset.title}, game {match.id}"
    where = f"{title}, {state.turn}. You are {match.side(seat) if seat else 'watching'}."
    if state.stage == "ended":
        return [where, f"The game is over. {match.result_text()}"]
    if seat and not match.has_accepted(seat):
        if state.stage == "offered":
            others = " and ".join(_player(office, match, other) for other in match.others(seat))
            return [
                f"You are invited to play {match.ruleset.title} by mail, as {match.side(seat)}, against {others}."
            ]
        return [where, "Reply `accept`, so that play can go on with new dice."]
    if not match.plain and not state.session.held and seat and (question := match.session.question(seat)):
        return [where, f"Your move. {question.prompt}"]
    return [where, _waiting(office, match, seat)]


def _waiting(office: Office, match: Match, seat: str | None) -> str:
    state = match.state
    if waiting := [other for other in state.seats if not match.has_accepted(other)]:
        return f"The game waits for {' and '.join(_player(office, match, other) for other in waiting)} to accept."
    if state.paused_by:
        return f"The game is paused by {'a director' if state.paused_by == 'director' else 'agreement'}."
    return f"The game waits for {' and '.join('you' if one == seat else match.side(one) for one in state.session.asked)}."


def _player(office: Office, match: Match, seat: str) -> str:
    address = match.addresses.get(seat)
    if address is None:
        return "the bot" if match.state.seats[seat].bot else "an opponent"
    name = office.person(address).name
    return f"{name} ({address})" if name else address


def report(office: Office, match: Match, seat: str | None, address: str, events: Sequence[Event]) -> Report:
    state, view = match.state, match.session.view(seat)
    playing = state.stage == "playing"
    question = match.session.question(seat) if seat and playing and not state.session.held else None
    desk = state.session.desks[seat] if seat and playing else Desk([])
    asked = None
    if question:
        examples = [str(order) for order in question.examples()]
        asked = Asked(question.prompt, examples, question.interruption and bool(desk.plan))
    focus = [place for event in events for place in event.places]
    focus += [question.place] if question and question.place else []
    arrows = [arrow for event in events for arrow in event.arrows]
    return Report(
        happened=narrate(events, view.sides),
        asked=asked,
        waiting=_waiting(office, match, seat) if playing and seat else "",
        may_plan=seat is not None,
        deadline=["There is no deadline."] if asked else [],
        offers=_offers(match, seat),
        papers=_papers(desk, match.ruleset.language),
        summary=view.summary,
        picture=maps.picture(view, arrows, focus) if office.person(address).pictures else None,
        maps=map_blocks(view, focus),
        forces=view.forces,
    )


def map_blocks(view: View, focus: Sequence[str] = ()) -> list[Block]:
    if view.map is None:
        return []
    blocks: list[Block] = [Drawing(maps.overview(view, focus)), " ".join(maps.legend(view))]
    close_ups = maps.close_ups(view, focus)
    for caption, lines in close_ups:
        blocks += [caption, Drawing(lines)]
    legend = " ".join(maps.close_up_legend(view)) if close_ups else ""
    return [*blocks, legend] if legend else blocks


def _offers(match: Match, seat: str | None) -> list[str]:
    proposal = match.state.proposal
    if proposal is None or seat is None:
        return []
    answer = (
        "It waits for an answer; `decline` withdraws it."
        if seat in proposal.agreed
        else "Reply `agree` or `decline`."
    )
    return [f"{describe(match, proposal)} {answer}"]


def _papers(desk: Desk, language: Language) -> Papers:
    plan = []
    for number, planned in enumerate(desk.plan, 1):
        line = planned.remaining(language)
        when = "for the next turn" if desk.turn_over and not planned.lapses else ""
        plan.append(Item(f"{number:2}. ", str(line), _sentence(line.describe(), when)))
    orders = [
        Item(
            "  * ",
            kept.text + ("" if kept.seal else " (default)"),
            _sentence(language.parse(kept.text).describe()),
        )
        for kept in desk.standing
    ]
    draft = [Item(f"{number:2}. ", text[:300]) for number, text in enumerate(desk.draft, 1)]
    return Papers(plan, orders, draft, desk.draft_reason)


def _sentence(*parts: str) -> str:
    text = "; ".join(part.rstrip(".") for part in parts if part)
    return f"{text[0].upper()}{text[1:]}." if text else ""


def invitation(office: Office, match: Match, seat: str) -> Invitation:
    state, ruleset, chains = match.state, match.ruleset, match.ledger.chains
    anchors = [f"open   {chains.open.link(0)}", f"hidden {chains.hidden.link(0)}"]
    if state.stage != "offered":
        return Invitation(False, [], [], [], anchors, renewal=True)
    chosen = [
        name if value is True else f"{name} {value}" for name, value in state.ledger.terms.options.items()
    ]
    terms = [
        " ".join(f"{match.side(one)}: {_player(office, match, one)}." for one in state.seats),
        f"Game {match.id}; revision {ruleset.revision} of the rules{''.join(f'; {name}' for name in chosen)}.",
    ]
    primer = explain([read_manual(ruleset.folder()).primer], titled=False)
    first = seat == state.founder and len(match.addresses) > 1
    return Invitation(first, primer, terms, ruleset.on_joining(seat), anchors)
