"""Coverage-guided fuzzing of the mail reader and the grammar.

    pip install atheris
    python tools/fuzz.py --seconds 600

It stops at the first crash, hang or broken promise, and saves the input in the current folder.
Give that file as an argument to run it again.
"""

import argparse
import sys
import tempfile
from datetime import UTC, datetime
from importlib.metadata import entry_points
from pathlib import Path

try:
    import atheris
except ImportError:
    sys.exit("The fuzzer needs atheris, which pbem does not install: pip install atheris")

with atheris.instrument_imports(include=["pbem.mail", "pbem.orders"]):
    from pbem.engine import load_ruleset
    from pbem.judge import language_for
    from pbem.mail import (
        MARKER,
        Letter,
        compose,
        open_mail,
        read_orders,
        saved_texts,
        scrub_keys,
        valid_address,
    )
    from pbem.orders import Language, OrderError


SAMPLES = Path(__file__).parent.parent / "tests" / "mail" / "samples"
REPORT = saved_texts((SAMPLES / "34-bounce-dsn.eml").read_bytes())[1]
NOW = datetime(2026, 1, 1, tzinfo=UTC)


def try_line(text: str, language: Language) -> None:
    language.looks_like_order(text)
    try:
        line = language.parse(text)
    except OrderError:
        return
    assert language.parse(str(line)) == line, f"{text!r} does not read back from its canonical text"


def try_mail(raw: bytes, language: Language) -> None:
    incoming = open_mail(raw)
    incoming.authentication(None)
    incoming.authentication("mx.example.org")
    assert len(incoming.keys) <= 20
    for reports in ((), (REPORT,)):
        reading = read_orders(incoming, language, reports)
        assert not (reading.refusal and reading.entries)
        assert all((entry.line is None) != (entry.fault is None) for entry in reading.entries)
    saved_texts(raw)
    scrub_keys(incoming.subject, incoming.keys.__contains__)
    if incoming.sender:
        assert valid_address(incoming.sender)
        text = "\n".join([MARKER, incoming.name, *reading.ignored])
        letter = Letter(
            "j@example.org", incoming.sender, incoming.subject, "<1@x>", text, None, incoming.message_id
        )
        answer = open_mail(compose(letter, NOW))
        assert (answer.sender, answer.kind) == ("j@example.org", "automatic")


def main() -> None:
    rulesets = sorted(entry.name for entry in entry_points(group="pbem.games"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--ruleset", choices=rulesets, default=rulesets[0])
    parser.add_argument("inputs", nargs="*", help="saved inputs to run again, instead of fuzzing")
    options = parser.parse_args()
    language = language_for(load_ruleset(options.ruleset))

    def try_input(data: bytes) -> None:
        if b"\n" in data:
            try_mail(data, language)
        else:
            try_line(data.decode(errors="replace"), language)

    with tempfile.TemporaryDirectory(prefix="pbem-fuzz-") as corpus:
        examples = [example for verb in language.verbs.values() for example in verb.examples]
        for n, example in enumerate(examples):
            Path(corpus, f"order-{n}").write_text(example, encoding="utf-8")
        limits = [f"-max_total_time={options.seconds}", "-timeout=10", "-max_len=8000"]
        atheris.Setup([sys.argv[0], *limits, *(options.inputs or [corpus, str(SAMPLES)])], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
