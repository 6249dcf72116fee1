"""The position lines of a game that has none of its own: each sets a field of the state, in JSON."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pbem.orders import Order, Text, Unknown, Unreadable


class State(Order, verb="state"):
    fields: Text


def state_lines(fields: Mapping[str, Any]) -> list[Order]:
    # A position's reader drops comments and folds spaces.
    texts = (json.dumps({name: value}) for name, value in fields.items())
    return [State(re.sub("#|(?<= ) ", lambda found: rf"\u{ord(found[0]):04x}", text)) for text in texts]


def amended(fields: Mapping[str, Any], line: Order) -> bytes:
    """The encoded state, with the line's fields in place of its own."""
    assert isinstance(line, State)
    try:
        given = json.loads(line.fields)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise Unreadable('Write the field in JSON, as in: state {"turn": 2}')
    if strange := given.keys() - fields.keys():
        raise Unknown(f"a field of the state ({', '.join(fields)})", min(strange), fields)
    return json.dumps({**fields, **given}).encode()
