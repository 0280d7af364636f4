"""A table on the page, with its downloads."""

import streamlit as st

from cscore.results.tables import Rows, as_csv, as_latex, as_markdown, cells_of, sortable

# In pixels. Streamlit's own widths cut off a column's longest texts, and only a tall row wraps.
_CHARACTER, _PADDING, _WIDEST, _TALL_ROW, _TALLEST = 5.5, 32, 400, 64, 700
_MOST_ROWS = 20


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
