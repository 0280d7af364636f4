"""A table on the page, with its downloads."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cscore.results.tables import Rows, as_csv, as_latex, as_markdown, cells_of, sortable

_FORMATS = {"CSV": (as_csv, "csv"), "Markdown": (as_markdown, "md"), "LaTeX": (as_latex, "tex")}
# In pixels. Streamlit's own widths cut off a column's longest texts, and only a tall row wraps.
_CHARACTER, _PADDING, _WIDEST, _TALL_ROW, _TALLEST = 6, 30, 420, 64, 700
_MOST_ROWS = 20


def table(rows: Rows, name: str) -> None:
    """`name` is that of the downloaded file, and differs for each table of a page."""
    widths = {
        title: _PADDING + _CHARACTER * max(map(len, [title, *cells]))
        for title, *cells in zip(*cells_of(rows), strict=True)
        if any(cells)
    }
    st.container(key=f"table-{name}").dataframe(
        sortable(rows),
        hide_index=True,
        width="content",
        height="content" if len(rows) <= _MOST_ROWS else _TALLEST,
        row_height=_TALL_ROW if max(widths.values()) > _WIDEST else None,
        column_order=widths,
        column_config={
            t: st.column_config.Column(width=min(w, _WIDEST)) for t, w in widths.items()
        },
    )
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
