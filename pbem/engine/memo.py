"""Work on a position that a ruling's reports would otherwise each do again."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import json

from pbem.engine.ruleset import Game, Kit

_Given = ParamSpec("_Given")
_Found = TypeVar("_Found")


def per_state(
    work: Callable[Concatenate[Game, _Given], _Found],
) -> Callable[Concatenate[Game, _Given], _Found]:
    """Remembers the last two results. Each is found by the whole state and made from a copy, so is never stale."""

    @lru_cache(maxsize=2)
    def remembered(kind: type[Game], state: bytes, kits: tuple[Kit, ...], *args: Any, **named: Any) -> _Found:
        return work(json.decode(state, type=kind, dec_hook=lambda _type, _value: kits[0]), *args, **named)

    @wraps(work)
    def find(game: Game, /, *args: _Given.args, **named: _Given.kwargs) -> _Found:
        kits: list[Kit] = []
        state = json.encode(game, enc_hook=kits.append)
        look_up: Callable[..., _Found] = remembered
        return look_up(type(game), state, tuple(kits), *args, **named)

    return find
