"""A table on the page, with its downloads. sorting.js sorts it."""

from collections.abc import Mapping
from html import escape

import streamlit as st

from cscore.results.tables import Number, Rows, as_csv, as_latex, as_markdown, columns_of
from dashboard.glossary import explanation


def table(
    rows: Rows,
    name: str,
    caption: str = "",
    *,
    hints: Mapping[str, str] | None = None,
    shaded: bool = False,
) -> None:
    """`name` is that of the downloaded file. The first column names the rows. `hints` explain the
    names of rows and columns. A `shaded` number shows its share of its row."""
    columns = {title: cells for title, cells in columns_of(rows).items() if any(map(str, cells))}

    def heading(text: str, kind: str = "") -> str:
        hint = (hints or {}).get(text) or explanation(text)
        title = f' title="{escape(hint)}"' if hint else ""
        return f'<th class="{kind}"{title}>{escape(text)}</th>'

    head = "".join(
        heading(title, "number" if place and isinstance(cells[0], Number) else "")
        for place, (title, cells) in enumerate(columns.items())
    )
    body = []
    for first, *cells in zip(*columns.values(), strict=True):
        total = sum(cell.value or 0 for cell in cells) if shaded else 0
        body.append(f"<tr>{heading(str(first))}{''.join(_cell(c, total) for c in cells)}</tr>")
    content = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(body)}</tbody></table>"
    st.html(f'<div class="table" data-name="{name}">{content}</div>')
    downloads(rows, name, caption)


def downloads(rows: Rows, name: str, caption: str = "") -> None:
    files = {
        ("CSV", "csv"): lambda: as_csv(rows),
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


def _cell(cell: Number | str, total: float) -> str:
    if not isinstance(cell, Number):
        return f'<td style="--letters:{len(cell)}">{escape(cell)}</td>'
    figure, bracket, interval = escape(cell.text).partition(" (")
    text = figure + (f" <small>({interval}</small>" if bracket else "")
    kind = "number best" if cell.best else "number"
    value = "" if cell.value is None else f' data-value="{cell.value}"'
    # The root lets a small share be seen.
    shade = f' style="--shade:{0.6 * ((cell.value or 0) / total) ** 0.5:.2f}"' if total else ""
    return f'<td class="{kind}"{value}{shade}>{text}</td>'
