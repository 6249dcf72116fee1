"""Sets a page through the templates: once with the macros of text.j2, once with those of html.j2."""

import re
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from pbem.render.page import Block, Page
from pbem.render.text import IMITATED_HASH, tabulate, wrap
from pbem.resources import resource

PICTURE_ID = "map@pbem"
_CODE = re.compile(r"`([^`]+)`")


def _parted(text: str) -> Markup:
    """Text for HTML, with a marked line break in whatever looks like a seal or a signature."""
    return Markup(IMITATED_HASH.sub(r"\1<br>: ", str(escape(text))))


def _coded(text: str) -> str:
    """Text for HTML, with `backticks` as code. The template escapes a text that has none."""
    if len(text) > 64 and IMITATED_HASH.search(text.replace("`", "")):
        return _parted(text)
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text)))) if "`" in text else text


def _widest(lines: Sequence[str]) -> int:
    return max(map(len, lines), default=0)


def _cells(row: Sequence[str]) -> Markup:
    """A table's row for HTML. Escaping each cell by itself would take most of a report's time."""
    joined = "\0".join(row)
    if joined.count("\0") != len(row) - 1 or (len(joined) > 64 and IMITATED_HASH.search(joined)):
        return Markup("").join(Markup("<td>%s </td>") % _parted(cell) for cell in row)
    cells = str.replace(escape(joined), "\0", " </td><td>")
    return Markup(f"<td>{cells} </td>")


@cache
def _template(name: str, macros: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(resource("templates")),
        autoescape=macros == "html.j2",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        wrap=wrap,
        tabulate=tabulate,
        coded=_coded,
        parted=_parted,
        cells=_cells,
        widest=_widest,
        kind=lambda block: type(block).__name__,
    )
    environment.globals["picture_id"] = PICTURE_ID
    environment.globals["ui"] = environment.get_template(macros).module
    return environment.get_template(name)


def _tidied(text: str) -> str:
    return re.sub(r"\n\n\n+", "\n\n", text).strip("\n") + "\n"


def set_page(page: Page, first_line: str, last_line: str) -> tuple[str, str]:
    """The plain text and its HTML twin."""
    text, html = (
        _template("mail.j2", macros).render(page=page, first_line=first_line, last_line=last_line)
        for macros in ("text.j2", "html.j2")
    )
    return _tidied(text), html


def set_blocks(blocks: Sequence[Block]) -> str:
    """Plain text, for the command line and for attached files."""
    return _tidied(_template("blocks.j2", "text.j2").render(blocks=blocks))


def html_blocks(blocks: Sequence[Block]) -> Markup:
    return Markup(_template("blocks.j2", "html.j2").render(blocks=blocks))
