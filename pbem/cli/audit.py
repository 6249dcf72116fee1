"""`pbem audit`"""

import re
import textwrap
from pathlib import Path

import click

from pbem.cli._options import FILE, read_bounded
from pbem.engine.audit import Audit, audit
from pbem.engine.positions import decode_typed
from pbem.errors import PbemError
from pbem.mail import saved_texts
from pbem.proof.receipts import Receipt, read_receipts
from pbem.proof.record import LARGEST_RECORD


@click.command("audit")
@click.argument("files", nargs=-1, required=True, type=FILE)
def command(files: tuple[Path, ...]) -> None:
    """Check game records, and any saved reports against them.

    FILES are records (.jsonl) and saved reports (.eml, mbox or pasted text), in any order.
    No settings or database are needed.
    """
    records: list[Path] = []
    saved: list[Receipt] = []
    for path in files:
        data = read_bounded(path, LARGEST_RECORD)
        if path.suffix.lower() == ".jsonl" or decode_typed(data[:200]).lstrip().startswith("{"):
            records.append(path)
        elif found := [receipt for text in saved_texts(data) for receipt in read_receipts(text)]:
            saved += found
        else:
            click.echo(f"{path}: neither a record nor a report with proof lines; passed over.", err=True)
    if not records:
        raise PbemError(
            "none of the files is a record. Reply `record` to any report, and the judge mails it."
        )
    audits = {path: audit(decode_typed(read_bounded(path, LARGEST_RECORD)), saved) for path in records}
    for path, found_in in audits.items():
        click.echo("\n".join(wording(str(path), found_in)))
    for game in sorted({receipt.game for receipt in saved} - {found_in.game for found_in in audits.values()}):
        click.echo(_plain(f"No record was given for the saved reports of {game}."), err=True)
    if not all(found_in.clean for found_in in audits.values()):
        raise SystemExit(1)


def wording(name: str, found: Audit) -> list[str]:
    if found.flaw:
        return [_plain(f"{name}: FAILED at {found.flaw}")]
    lines = [
        _plain(
            f"{name}: game {found.game} is clean{'' if found.replayed else ', as far as it could be checked'}."
        )
    ]
    for label, items in (("Proved", found.proved), ("Not proved", found.unproved), ("Note", found.remarks)):
        for item in items:
            lines += textwrap.wrap(
                _plain(f"{label}: {item}"), 76, initial_indent="  ", subsequent_indent="    "
            )
    return lines


def _plain(text: str) -> str:
    """A record comes from a stranger, and its text must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)
