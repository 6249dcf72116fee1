"""Checks a record from end to end, and the players' saved reports against it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.engine.registry import Unavailable
from pbem.engine.replay import Replay, Unfinished
from pbem.errors import PbemError
from pbem.proof import Checked, Flaw, receipts, record
from pbem.proof.receipts import Receipt


@dataclass
class Audit:
    game: str = ""
    flaw: Flaw | None = None  # the first line that is wrong
    replayed: bool = False
    proved: list[str] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def clean(self) -> bool:
        return self.flaw is None


def audit(text: str, saved: Sequence[Receipt] = ()) -> Audit:
    checked = Checked(text)
    if checked.offer is None:
        return Audit(flaw=checked.flaw)
    found = Audit(checked.offer.game)
    flaws = [checked.flaw, _replay(checked, found), _compare(checked, saved, found)]
    found.flaw = min(filter(None, flaws), key=lambda flaw: flaw.line, default=None)
    if found.clean:
        _summarise(checked, found)
    else:
        found.proved = []
    return found


def _replay(checked: Checked, found: Audit) -> Flaw | None:
    is_open = checked.result is not None and checked.seals.keys() <= checked.opened.keys()
    try:
        Replay(checked.lines, checked.opened if is_open else None, unveiled=checked.unveiled.values()).play()
    except Unfinished as flaw:
        # Lines that stop at another flaw may well stop in the middle of a step.
        return None if checked.flaw else flaw
    except Flaw as flaw:
        return flaw
    except Unavailable as error:
        found.unproved.append(f"The orders were not replayed through the rules: {error}.")
        return None
    except PbemError as error:
        return Flaw(1, str(error))
    found.replayed = True
    found.proved.append(
        f"The rules, given the {checked.count(record.Order)} orders again, allow each one "
        "and call for exactly these rolls, for these purposes."
    )
    if is_open:
        found.proved.append(
            f"All {len(checked.seals)} seals open, and each order follows from its seat's sealed text."
        )
    else:
        found.unproved.append(
            "The seals are opened when the game ends; until then an order cannot be tied to its seal."
        )
    return None


def _compare(checked: Checked, saved: Sequence[Receipt], found: Audit) -> Flaw | None:
    mine = sorted((receipt for receipt in saved if receipt.game == found.game), key=lambda receipt: receipt.n)
    agreed, count = 0, 0
    for receipt in mine:
        if not receipts.is_genuine(receipt):
            found.unproved.append(
                f"A saved report's signature for line {receipt.n} does not check; it proves nothing."
            )
        elif receipts.agrees(checked, receipt):
            agreed, count = receipt.n, count + 1
        elif restore := receipts.lost_in_restore(checked, receipt):
            found.remarks.append(
                f"A saved report's line {receipt.n} was lost in the restore at line {restore}."
            )
        elif not (checked.flaw and receipt.n >= checked.flaw.line):
            return receipts.disagreement(checked, receipt, agreed)
    if count:
        found.proved.append(
            f"{count} saved reports agree with the record, which fixes it up to line {agreed}."
        )
    else:
        found.unproved.append(
            "That this is the history which the players were mailed: the judge holds the signing key. "
            "Give your saved reports with the record to prove it."
        )
    return None


def _summarise(checked: Checked, found: Audit) -> None:
    rolls = [line.entry for line in checked.lines if isinstance(line.entry, record.Roll)]
    found.proved[:0] = [
        f"The {len(checked.lines)} lines form one chain of hashes, under {checked.count(record.Head)} good signatures.",
        f"Each of the {sum(roll.chain == 'open' for roll in rolls)} open rolls uses the next link of a chain "
        "that was fixed before the seats accepted, and shows the faces that its link gives.",
    ]
    if checked.unrevealed_rolls:
        found.unproved.append(f"{checked.unrevealed_rolls} hidden rolls are checked when the game ends.")
    found.unproved.append("That the host did not look at dice ahead of time: chains cannot prove it.")
    for line in checked.lines[1:]:
        match line.entry:
            case record.Offer():
                found.remarks.append(f"Line {line.n}: new chains are offered.")
            case record.Restore():
                found.remarks.append(f"Line {line.n}: the judge was restored from a backup.")
            case record.Takeback():
                found.remarks.append(
                    f"Line {line.n}: play is taken back to line {line.entry.line} ({line.entry.by})."
                )
            case record.Position():
                found.remarks.append(f"Line {line.n}: a director corrects the position.")
            case record.Upgrade():
                found.remarks.append(f"Line {line.n}: the game moves to revision {line.entry.revision}.")
            case None:
                found.unproved.append(f"Line {line.n} is of a kind that this version of pbem does not know.")
    late = [line.n for line in checked.lines if getattr(line.entry, "by", "") == "deadline"]
    if late:
        found.remarks.append(
            f"{len(late)} defaults were played because time ran out, the first at line {late[0]}."
        )
    if result := checked.result:
        found.remarks.append(
            f"Result: {f'{result.winner} wins' if result.winner else 'no winner'}; {result.reason}."
        )
    else:
        found.remarks.append("The game has not ended.")
