"""A verb is declared once, as a class. Its parsing, canonical text and help follow from that.

class Move(Order, verb="move"):
    \"""What the help says.\"""

    examples = ("move 12 to 2611",)

    units: tuple[Unit, ...]  # values straight after the verb
    _: KW_ONLY
    to: Place | None = None  # keywords; `else_` is written `else`, `sea_lift` is `sea-lift`
"""

import dataclasses
import inspect
from dataclasses import MISSING, dataclass
from functools import cached_property
from typing import Any, ClassVar, Self, dataclass_transform, get_type_hints

from pbem.orders.slots import Ahead, FreeText, Reader, reader_for


@dataclass(frozen=True)
class Slot:
    field: str
    keyword: str  # empty for a value that follows the verb
    reader: Reader
    default: Any
    ahead: bool

    @cached_property
    def required(self) -> bool:
        return self.default is MISSING

    @cached_property
    def is_text(self) -> bool:
        return isinstance(self.reader, FreeText)

    @property
    def usage(self) -> str:
        text = f"{self.keyword} {self.reader.label}".strip()
        return text if self.required else f"[{text}]"


@dataclass_transform(frozen_default=True)
class _Declared:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Order(_Declared):
    """An order with its names resolved. `str()` gives its canonical text."""

    verb: ClassVar[str] = ""  # one word or two
    examples: ClassVar[tuple[str, ...]] = ()
    slots: ClassVar[tuple[Slot, ...]] = ()
    value_slots: ClassVar[tuple[Slot, ...]] = ()
    keyword_slots: ClassVar[dict[str, Slot]] = {}
    _ahead_slots: ClassVar[tuple[Slot, ...]] = ()
    _text: ClassVar[str] = ""  # each order keeps its own, once it is written
    riders: ClassVar[tuple[str, ...]] = ("if", "repeat", "on lost")
    final: ClassVar[str] = ""  # the rule by which it is taken back only with consent

    def __init_subclass__(cls, verb: str = "") -> None:
        super().__init_subclass__()
        cls.verb = verb
        hints = get_type_hints(cls, include_extras=True)
        cls.slots = tuple(
            Slot(
                field.name,
                field.name.rstrip("_").replace("_", "-") if field.kw_only else "",
                reader_for(hints[field.name]),
                field.default,
                Ahead in getattr(hints[field.name], "__metadata__", ()),
            )
            for field in dataclasses.fields(cls)
        )
        cls.value_slots = tuple(slot for slot in cls.slots if not slot.keyword)
        cls.keyword_slots = {slot.keyword: slot for slot in cls.slots if slot.keyword}
        cls._ahead_slots = tuple(slot for slot in cls.slots if slot.ahead)

    def __str__(self) -> str:
        if not self._text:
            words = [self.verb]
            for slot in self.slots:
                value = getattr(self, slot.field)
                if value or value == 0:
                    words.append(slot.keyword)
                    words += map(str, value) if isinstance(value, tuple) else (str(value),)
            vars(self)["_text"] = " ".join(filter(None, words))
        return self._text

    def bare(self) -> Self:
        """The order without its answers written ahead."""
        for slot in self._ahead_slots:
            if getattr(self, slot.field) != slot.default:
                return dataclasses.replace(self, **{one.field: one.default for one in self._ahead_slots})
        return self

    @classmethod
    def usage(cls) -> str:
        return " ".join([cls.verb, *(slot.usage for slot in cls.slots)])

    @classmethod
    def help(cls) -> str:
        """The class's docstring: a one-sentence summary, then any further paragraphs."""
        return inspect.cleandoc(cls.__doc__ or "")

    def describe(self) -> str:
        """The order in plain words, for its owner's plan. Empty where the text speaks for itself."""
        return ""


class Standing(Order):
    """An order that takes effect at once and answers later questions. Slots `at` and `for_` narrow it."""

    riders = ("if",)

    @property
    def scope(self) -> tuple[str | None, str | None]:
        return getattr(self, "at", None), getattr(self, "for_", None)

    @property
    def asks(self) -> bool:
        """Whether its choice is `ask`: to wait for the player."""
        return bool(self.slots) and getattr(self, self.slots[0].field) in ("ask", ("ask",))
