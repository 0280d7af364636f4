"""A table on the page, with its downloads."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from cscore.results.tables import Rows, as_csv, as_latex, as_markdown, cells_of

_FORMATS = {"CSV": (as_csv, "csv"), "Markdown": (as_markdown, "md"), "LaTeX": (as_latex, "tex")}
_INTERVAL = re.compile(r"\([+-]?\d+\.\d+, [+-]?\d+\.\d+\)$")
_SHORT = 32


def table(rows: Rows, name: str) -> None:
    """`name` is that of the downloaded file, and differs for each table of a page."""
    head, *body = cells_of(rows)
    titles = "".join(f'<th scope="col">{escape(title)}</th>' for title in head)
    lines = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in body)
    st.html(f'<div class="rows"><table id="table-{name}"><tr>{titles}</tr>{lines}</table></div>')
    downloads(lambda: rows, name)


def downloads(rows: Callable[[], Rows], name: str) -> None:
    """`rows` is called at a click, in another thread."""
    with st.container(horizontal=True, key=f"save-{name}"):
        for title, (write, suffix) in _FORMATS.items():
            st.download_button(
                title,
                partial(_written, write, rows),
                f"{name}.{suffix}",
                key=f"{name}.{suffix}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def _written(write: Callable[[Rows], str], rows: Callable[[], Rows]) -> str:
    return write(rows())


def _cell(text: str) -> str:
    content = _INTERVAL.sub(r"<small>\g<0></small>", escape(text))
    return f'<td class="short">{content}</td>' if len(text) <= _SHORT else f"<td>{content}</td>"
