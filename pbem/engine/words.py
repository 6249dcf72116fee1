"""How lists and counts are written."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and", empty: str = "none") -> str:
    *first, final = [str(item) for item in items] or [empty]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + ('es' if noun.endswith('x') else 's')}"
