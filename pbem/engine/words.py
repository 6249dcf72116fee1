"""How lists and counts are written."""

from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or ["none"]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 'es' if noun.endswith('x') else 's'}"
