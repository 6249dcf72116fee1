import re
import shlex
from pathlib import Path

import click
import pytest

from pbem.cli import main
from tools.reference import pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```.*?\n(.*?)^ *```", re.S | re.M)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(text):
    """The headings' ids, as GitHub makes them."""
    found = []
    for heading in re.findall(r"^#+ (.*)", FENCED.sub("", text), re.M):
        slug = anchor = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{slug}-{repeats}"
        found.append(anchor)
    return found


def command_lines(text):
    """The words after `pbem` in each piece of code: fenced, indented or within a sentence."""
    prose = FENCED.sub("", text)
    code = [line for block in FENCED.findall(text) for line in block.replace("\\\n", " ").splitlines()]
    code += re.findall(r"(?<=\n\n)    (\S.*)", prose)
    code += [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose)]
    calls = (re.search(r"(?:^\s*|[/|$] ?|&& )pbem +((?:\\\||[^|#<>])+)", line) for line in code)
    return [shlex.split(re.sub(r"[][]", "", call[1])) for call in calls if call]


def follow(words):
    """The command that these words call, and those of them that it does not know."""
    command, path, unknown, words = main, [], [], iter(words)
    context = click.Context(main, **main.context_settings)
    for word in words:
        if word.startswith("-"):
            flags = {flag: param for param in command.get_params(context) for flag in param.opts}
            flag, joined, _ = word.partition("=")
            if flag not in flags:
                unknown.append(word)
            elif not (flags[flag].is_flag or joined):
                next(words, None)
        elif isinstance(command, click.Group) and not word.isupper():
            if (command := command.get_command(context, word)) is None:
                return path, [*unknown, word]
            path.append(word)
    return path, unknown


def test_the_generated_parts_are_fresh():
    stale = [path.name for path, text in pages().items() if read(path) != text]
    assert not stale, "run: make docs"


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCED.sub("", read(page))):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(read(target))):
            broken.append((file, anchor))
    assert broken == []


@each_page
def test_command_lines_name_real_commands_and_flags(page):
    assert [(words, unknown) for words in command_lines(read(page)) if (unknown := follow(words)[1])] == []


def test_every_command_is_shown():
    shown = {name for page in PAGES for words in command_lines(read(page)) for name in follow(words)[0][:1]}
    assert shown == set(main.list_commands(click.Context(main)))


def test_the_readme_links_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in read(PAGES[0])] == []


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Run `pbem\nrunn` now.", ["runn"]),
        ("```\n.venv/bin/pbem run --twice   # --once\n```", ["--twice"]),
        ("Do this:\n\n    pbem components import inchon box", ["import"]),
        ("| `pbem service [--system a\\|b] [--fast]` |", ["--fast"]),
        ('```\n"|/bin/pbem --config a.toml deliver --now || exit 75"\n```', ["--now"]),
        ("```\necho pass | pbem sandbox inchon --dice=3 --die 4 > out\n```", ["--die"]),
    ],
)
def test_a_wrong_command_line_is_noticed(text, unknown):
    assert [follow(words)[1] for words in command_lines(text)] == [unknown]


def test_anchors_come_from_headings_alone():
    text = "# A director's orders\n```\n# a comment\n```\n### `[imap]` and `[smtp]`\n## Limits\n### Limits\n"
    assert anchors(text) == ["a-directors-orders", "imap-and-smtp", "limits", "limits-1"]
