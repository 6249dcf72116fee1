"""Plays a record's orders and dice through the rules again."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from pbem.engine.events import Dice, Event
from pbem.engine.positions import opening, read_position
from pbem.engine.provenance import Provenance
from pbem.engine.questions import Question, Waiting
from pbem.engine.referee import Plans
from pbem.engine.registry import Unavailable, pinned_ruleset
from pbem.engine.ruleset import Setup
from pbem.engine.run import Moment, Run
from pbem.orders import Order, OrderError
from pbem.proof import Flaw, record
from pbem.proof.record import Written

_STOPS = (
    record.Order,
    record.Withheld,
    record.Roll,
    record.Takeback,
    record.Position,
    record.Upgrade,
    record.Result,
)


class Unfinished(Flaw):
    """The lines end where the rules would have gone on."""


class Replay:
    """`play()` raises Flaw at the first line that the rules would not have written.

    Given `opened`, the text of every seal, it also checks that each order came from where the record says.
    `unveiled` gives the secret orders; at one that it lacks, `play()` raises Unavailable.
    `before` holds the moment before each action that was taken back, or whose line is in `keep`.
    """

    def __init__(
        self,
        lines: Sequence[Written],
        opened: dict[int, str] | None = None,
        keep: Sequence[int] = (),
        unveiled: Iterable[record.Order] = (),
    ) -> None:
        assert isinstance(lines[0].entry, record.Offer)
        self._offer = lines[0].entry
        self._lines, self._at = lines, 0
        self._unaccepted = 0
        self._unveiled = {order.line: order for order in unveiled}
        self._setup = Setup.from_terms(self._offer.options)
        self._wanted = {
            *keep,
            *(line.entry.line for line in lines if isinstance(line.entry, record.Takeback)),
        }
        ruleset = pinned_ruleset(self._offer)
        self.run: Run[Any] = Run(ruleset, opening(ruleset, self._setup, self._offer.position))
        self.before: dict[int, Moment] = {}
        self._provenance = Provenance(self.run, opened)

    @property
    def plans(self) -> Plans:
        return self._provenance.plans

    def play(self) -> None:
        try:
            self.run.advance(self)
            while line := self._peek():
                self._at += 1
                if isinstance(line.entry, record.Result):
                    return self._result(line.n, line.entry)
                self._change_course(line)
                self.run.advance(self)
        except (Flaw, Unavailable):
            raise
        except Exception as error:
            n = self._lines[max(self._at - 1, 0)].n
            raise Flaw(n, f"the rules cannot go on from here ({type(error).__name__}: {error})") from error
        if self.run.checkpoint.outcome:
            raise self._missing(None, "the rules end the game here, and the record gives no result")
        return None

    def tell(self, event: Event) -> None:
        del event  # the record holds no events to compare

    def may_look(self) -> bool:
        return True

    def answer(self, questions: Sequence[Question[Any]]) -> list[Order]:
        line = self._peek()
        if line is None or not isinstance(line.entry, record.Order | record.Withheld | record.Roll):
            raise Waiting(questions)
        # An interruption cannot be asked again without the action that it interrupts.
        if line.n in self._wanted and not questions[0].interruption:
            over = tuple(seat for seat, desk in self._provenance.plans.desks.items() if desk.turn_over)
            self.before[line.n] = Moment(replace(self.run.checkpoint.copy(), waiting=True), over)
        return [self._order(question) for question in questions]

    def roll(self, why: str, sides: int, count: int) -> Dice:
        line = self._peek()
        roll = line.entry if line else None
        if line is None or not isinstance(roll, record.Roll):
            if self._unaccepted:
                raise Waiting
            raise self._missing(line, f'the rules call for a roll here ("{why}"), and there is none')
        if (roll.chain, roll.why, roll.sides, len(roll.faces)) != ("open", why, sides, count):
            made = f'{len(roll.faces)}d{roll.sides} for "{roll.why}"'
            raise Flaw(line.n, f'the rules call for {count}d{sides} for "{why}", and the record has {made}')
        self._at += 1
        return Dice(roll.roll, sides, roll.faces)

    def _missing(self, found: Written | None, reason: str) -> Flaw:
        return Flaw(found.n, reason) if found else Unfinished(self._lines[-1].n, reason)

    def _peek(self) -> Written | None:
        """The next line that bears on play."""
        while self._at < len(self._lines):
            line = self._lines[self._at]
            match line.entry:
                case entry if isinstance(entry, _STOPS):
                    return line
                case record.Offer():
                    self._unaccepted = len(line.entry.seats)
                case record.Accept():
                    self._unaccepted -= 1
                case record.Seal():
                    self._provenance.sealed(line.n, line.entry.seat)
            self._at += 1
        return None

    def _order(self, question: Question[Any]) -> Order:
        line = self._peek()
        entry = line.entry if line else None
        if line and isinstance(entry, record.Withheld):
            if not question.secret:
                raise Flaw(line.n, "an order is withheld that the rules make public")
            if (entry := self._unveiled.get(line.n)) is None:
                raise Unavailable(f"line {line.n} is a secret order, so the replay waits for the game's end")
        if line is None or not isinstance(entry, record.Order) or entry.seat != question.seat:
            raise self._missing(line, f"the rules ask {question.seat} for an order here ({question.topic})")
        self._at += 1
        try:
            order: Order = self.run.ruleset.language.parse(entry.text).order
            if type(order) not in question.takes or str(order.bare()) != entry.text:
                raise OrderError(f"It is no answer to the question ({question.topic}).")
            question.check(order)
        except OrderError as error:
            raise Flaw(line.n, f"the rules refuse {entry.text[:80]!r}: {error}") from None
        if not self._provenance.accounts_for(question, entry):
            source = f"the orders sealed at line {entry.seal}" if entry.seal else f"the {entry.by}"
            raise Flaw(line.n, f"{entry.text[:80]!r} does not follow from {source}")
        return order

    def _change_course(self, line: Written) -> None:
        run = self.run
        match line.entry:
            case record.Takeback() if line.entry.line in self.before:
                moment = self.before[line.entry.line]
                run.restart(moment.checkpoint.copy())
                for seat, desk in self._provenance.plans.desks.items():
                    desk.turn_over = seat in moment.turn_over
            case record.Takeback():
                raise Flaw(line.n, f"line {line.entry.line} is no order that could be taken back")
            case record.Position():
                run.restart(read_position(run.ruleset, line.entry.text, self._setup)[1])
            case record.Upgrade():
                terms = replace(self._offer, revision=line.entry.revision, components=line.entry.components)
                run.ruleset = pinned_ruleset(terms)
                run.restart(run.checkpoint)
            case _:
                raise Flaw(line.n, "the rules had already ended the game")
        self.plans.end_step()

    def _result(self, n: int, result: record.Result) -> None:
        outcome = self.run.checkpoint.outcome
        if outcome is None and result.by == "rules":
            raise Flaw(n, "the rules do not end the game here")
        if outcome and (result.by, result.winner) != ("rules", outcome.winner):
            raise Flaw(n, f"the rules give another result: {outcome.winner or 'a draw'}")
        if not self._provenance.consents_to(result):
            raise Flaw(n, f"no sealed order gives this {result.by}")
