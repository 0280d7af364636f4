"""A table on the page, with its downloads."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from cscore.results.tables import (
    Number,
    Rows,
    as_csv,
    as_latex,
    as_markdown,
    cells_of,
    columns_of,
    is_best,
)

# In pixels. Streamlit's own widths cut off a column's longest texts, and only a tall row wraps.
_CHARACTER, _PADDING, _WIDEST, _TALL_ROW, _TALLEST = 5.5, 32, 400, 64, 700
_MOST_ROWS = 20
_BEST = "font-weight: bold; background-color: #8f76db33"


def table(rows: Rows, name: str, caption: str = "", *, csv: Rows | None = None) -> None:
    """`name` is that of the downloaded file, and differs for each table of a page. `csv` has the
    rows for a spreadsheet, if those differ."""
    widths = {
        title: _PADDING + round(_CHARACTER * max(map(len, [title, *cells])))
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
            title: st.column_config.Column(width=min(width, _WIDEST), pinned=not place)
            for place, (title, width) in enumerate(widths.items())
        },
    )
    downloads(rows, name, caption, csv=csv)


def downloads(rows: Rows, name: str, caption: str = "", *, csv: Rows | None = None) -> None:
    files = {
        ("CSV", "csv"): lambda: as_csv(csv or rows),
        ("Markdown", "md"): lambda: as_markdown(rows, caption),
        ("LaTeX", "tex"): lambda: as_latex(rows, caption),
    }
    with st.container(horizontal=True, key=f"save-{name}"):
        for (title, suffix), write in files.items():
            st.download_button(
                title,
                write,
                f"{name}.{suffix}",
                key=f"{name}.{suffix}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )


def sortable(rows: Rows) -> Any:
    """A pandas Styler whose columns of numbers sort by their values and show their texts."""
    values, formats, styles = {}, {}, {}
    for name, cells in columns_of(rows).items():
        texts: dict[float, str] = {}
        values[name] = [_sort_key(c, texts) if isinstance(c, Number) else c for c in cells]
        formats[name] = texts.get if texts else str
        styles[name] = [_BEST if is_best(cell) else "" for cell in cells]
    return pd.DataFrame(values).style.format(formats).apply(lambda column: styles[column.name])


def _sort_key(cell: Number, texts: dict[float, str]) -> float:
    """A Styler finds a text by its value, so equal values with other texts move a hair apart."""
    key = -math.inf if cell.value is None else float(cell.value)
    while texts.setdefault(key, cell.text) != cell.text:
        key = math.nextafter(key, math.inf)
    return key
