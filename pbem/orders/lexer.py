"""Cuts a line into the grammar's tokens. Which words are keywords depends on the verb."""

import re
from collections.abc import Iterator

from pbem.orders.names import FILLERS
from pbem.orders.order import Order

_SIGNS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "==": "="}
_WORD = re.compile(r"[^\s,;@]{1,80}@[^\s,;]+|>=|=>|<=|=<|<>|==|!=|[<>=≥≤≠]|(?:[^\s,;<>=≥≤≠!]|!(?!=))+")
_SIGN = re.compile(r"[<>=≥≤≠]+|!=")

Words = list[tuple[str, int]]
Token = tuple[str, str]  # its kind in the grammar, and its text


def split(text: str) -> Words:
    """Each word in lower case, with the offset of its end. A closing stop is dropped."""
    return [(found[0].lower(), found.end()) for found in _WORD.finditer(text.rstrip(" .!"))]


def tokens(verb: type[Order], words: Words, text: str) -> Iterator[Token]:
    """The tokens of a line whose first words are known to be `verb`."""
    yield "VERB", verb.verb
    keywords, values = verb.keyword_slots, verb.value_slots
    at = len(verb.verb.split())
    if values and values[-1].is_text:
        # Each value before a text is one word; the binder takes them from the front of the text.
        start = min(at + len(values) - 1, len(words))
        leading = [word.rstrip(":.") for word, _ in words[at:start]]
        if rest := " ".join([*leading, _rest(text, words[start - 1][1])]).strip():
            yield "TEXT", rest
        return
    in_condition = False
    while at < len(words):
        word, end = words[at]
        at += 1
        if word == "repeat" and "repeat" in verb.riders:
            in_condition = False
            yield "_REPEAT", word
        elif word == "on" and "on lost" in verb.riders and at < len(words) and words[at][0] == "lost":
            in_condition = False
            at += 1
            yield "_ON_LOST", "on lost"
        elif word == "if" and "if" in verb.riders:
            in_condition = True
            yield "_IF", word
        elif in_condition:
            yield _condition_token(word)
        elif word in keywords:
            yield "KEYWORD", word
            if keywords[word].is_text:
                if rest := _rest(text, end):
                    yield "TEXT", rest
                return
        elif word not in FILLERS or at == len(words):
            yield "WORD", word


def _rest(text: str, start: int) -> str:
    rest = text[start:].lstrip(",;").strip()
    return rest if rest.strip(".!") else ""


def _condition_token(word: str) -> Token:
    if _SIGN.fullmatch(word):
        return "SIGN", _SIGNS.get(word, word)
    return {"and": "_AND", "or": "_OR", "not": "NOT"}.get(word, "WORD"), word
