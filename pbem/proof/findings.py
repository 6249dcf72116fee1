"""What an audit has found, in sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.proof.record import Flaw

_MOST_LISTED = 20


@dataclass
class Findings:
    game: str = ""
    flaw: Flaw | None = None  # the first line that is wrong
    differences: list[str] = field(default_factory=list)  # that the holder of a mail can see, but not prove
    proved: list[str] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def clean(self) -> bool:
        return self.flaw is None

    def fail(self, flaw: Flaw | None) -> None:
        if flaw and (self.flaw is None or flaw.line < self.flaw.line):
            self.flaw = flaw


def listed(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(map(str, items[:_MOST_LISTED])) + more
