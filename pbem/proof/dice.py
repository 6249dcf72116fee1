"""Hash chains, the salt and die faces. These formulas are a stored format: see docs/dice.md."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

import msgspec

CHAIN_LENGTH = 65_536
_STRIDE = 256


def sha(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def salt_of(open_anchor: str, phrases: Iterable[str]) -> str:
    return sha(f"pbem-salt:{open_anchor}:{':'.join(sorted(map(sha, phrases)))}")


def faces_of(salt: str, link: str, sides: int, count: int, beacon: str = "") -> list[int]:
    return [1 + int(sha(f"pbem-die:{salt}:{link}:{beacon}:{i}"), 16) % sides for i in range(1, count + 1)]


def seal_of(nonce: str, text: str) -> str:
    return sha(f"pbem-seal:{nonce}:{text}")


def hashed(link: str, times: int) -> str:
    """The link that lies `times` places nearer to the anchor."""
    for _ in range(times):
        link = sha256(link.encode()).hexdigest()
    return link


@lru_cache(maxsize=8)
def _stretch(mark: str) -> list[str]:
    """A mark and the links before it, which a mail's rolls use one after another."""
    links = [mark]
    for _ in range(_STRIDE - 1):
        links.append(sha256(links[-1].encode()).hexdigest())
    return links


class Chain(msgspec.Struct, frozen=True):
    """A secret chain, kept as every 256th link so that a roll costs at most 255 hashes."""

    length: int
    marks: tuple[str, ...]  # marks[i] is link[min(i * 256, length)]

    @classmethod
    def grow(cls, secret: str, length: int = CHAIN_LENGTH) -> "Chain":
        marks, at = [secret], length
        while at:
            step = at % _STRIDE or _STRIDE
            marks.append(hashed(marks[-1], step))
            at -= step
        return cls(length, tuple(reversed(marks)))

    def link(self, n: int) -> str:
        mark = -(-n // _STRIDE)
        return (
            _stretch(self.marks[mark])[max(min(mark * _STRIDE, self.length) - n, 0)] if n else self.marks[0]
        )

    def __repr__(self) -> str:
        # No error or log line may show a link that is not yet published.
        return f"Chain(length={self.length})"
