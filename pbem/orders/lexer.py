"""Cuts a line into the grammar's tokens. Which words are keywords depends on the verb."""

import re
from itertools import islice

from pbem.orders.names import FILLERS
from pbem.orders.order import Order

_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "==": "="}
_NO_ADDRESS = re.compile(r"(?:[^\s,;<>=≥≤≠!]++|!(?!=))++|>=|=>|<=|=<|<>|==|!=|[<>=≥≤≠]")
_WORD = re.compile(rf"[^\s,;@]{{1,80}}@[^\s,;]+|{_NO_ADDRESS.pattern}")
_SIGN = re.compile(r"[<>=≥≤≠]+|!=")
_MORE_THAN_SPACES = re.compile(r"[,;@<>=≥≤≠!]")
_IN_CONDITION = {"and": "_AND", "or": "_OR", "not": "NOT"}
_MARKING = frozenset(["repeat", "lost", "if", *FILLERS])  # a line without these has only keywords and values


def split(text: str) -> list[str]:
    """Each word in lower case. A closing stop is dropped."""
    text = text.rstrip(" .!")
    if _MORE_THAN_SPACES.search(text):
        return (_WORD if "@" in text else _NO_ADDRESS).findall(text.lower())
    return text.lower().split()


def tokens(verb: type[Order], words: list[str], text: str) -> tuple[tuple[str, ...], list[str]]:
    """The tokens of a line whose first words are known to be `verb`: their kinds in the grammar, and their texts."""
    at, end = verb.verb.count(" ") + 1, len(words)
    if not verb.has_text and _MARKING.isdisjoint(words):
        return _clauses(verb, words[at:])
    kinds, texts = ["VERB"], [verb.verb]
    keywords, values, riders = verb.keyword_slots, verb.value_slots, verb.riders
    if values and values[-1].is_text:
        # Each value before a text is one word; the binder takes them from the front of the text.
        start = min(at + len(values) - 1, end)
        leading = [word.rstrip(":.") for word in words[at:start]]
        rest = " ".join([*leading, _after(text, start)]).strip()
        return ((*kinds, "TEXT"), [*texts, rest]) if rest else (tuple(kinds), texts)
    in_condition = False
    while at < end:
        word = words[at]
        at += 1
        if word == "repeat" and "repeat" in riders:
            kind, in_condition = "_REPEAT", False
        elif word == "on" and "on lost" in riders and at < end and words[at] == "lost":
            kind, word, in_condition = "_ON_LOST", "on lost", False
            at += 1
        elif word == "if" and "if" in riders:
            kind, in_condition = "_IF", True
        elif in_condition:
            kind = "SIGN" if _SIGN.fullmatch(word) else _IN_CONDITION.get(word, "WORD")
            word = _SIGNS.get(word, word)
        elif word in keywords:
            kind = "KEYWORD"
            if keywords[word].is_text:
                if rest := _after(text, at):
                    return (*kinds, kind, "TEXT"), [*texts, word, rest]
                at = end
        elif word in FILLERS and at < end:
            continue
        elif kinds[-1] == "WORD" and kinds[-2] in ("VERB", "KEYWORD"):
            texts[-1] += f" {word}"  # values are one token, so that lists of any length share an outline
            continue
        else:
            kind = "WORD"
        kinds.append(kind)
        texts.append(word)
    return tuple(kinds), texts


def _clauses(verb: type[Order], words: list[str]) -> tuple[tuple[str, ...], list[str]]:
    kinds, texts, start = ["VERB"], [verb.verb], 0
    for keyword in filter(verb.keyword_slots.__contains__, words):
        at = words.index(keyword, start)
        if at > start:
            kinds.append("WORD")
            texts.append(" ".join(words[start:at]))
        kinds.append("KEYWORD")
        texts.append(keyword)
        start = at + 1
    if start < len(words):
        kinds.append("WORD")
        texts.append(" ".join(words[start:]))
    return tuple(kinds), texts


def _after(text: str, words: int) -> str:
    """What follows so many words, as it was typed."""
    *_, last = islice(_WORD.finditer(text.rstrip(" .!")), words)
    rest = text[last.end() :].lstrip(",;").strip()
    return rest if rest.strip(".!") else ""
