"""An event rolls once, when entries have closed. Every lot is a hash of that roll and of what it settles."""

from collections.abc import Iterable

from pbem.engine.events import Throw

LOTS = Throw("the event's lots", 1_000_000, 4)


def seed_of(faces: Iterable[int]) -> str:
    return "-".join(map(str, faces))
