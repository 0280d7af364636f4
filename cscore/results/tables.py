"""A table is a list of rows. These functions render one as text cells, CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cscore.data.formats.table import guarded

# A row maps column titles to cells. A cell is a text, a number or a Number.
Rows = Sequence[Mapping[str, object]]
_LATEX_ESCAPES = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as part of the line break before it.
    "[": "{[}",
    "*": "{*}",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
}
_LATEX_TABLE = r"""\begin{table}
\centering
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%s}
\toprule
%s\midrule
%s\bottomrule
\end{tabular}}
%s\end{table}
"""
_LINES_PER_PAGE, _LONG_TEXT, _LINES_PER_WRAPPED_ROW = 36, 60, 4


@dataclass(frozen=True)
class Number:
    """A cell that sorts by `value` and is shown as `text`, in bold if it is the `best`."""

    value: float | None
    text: str
    interval: Sequence[float] = ()
    best: bool = False

    def __str__(self) -> str:
        return self.text


def number(value: float | None, style: str = ",") -> Number:
    return Number(value, "" if value is None else format(value, style))


def is_best(cell: object) -> bool:
    return isinstance(cell, Number) and cell.best


def columns_of(rows: Rows) -> dict[str, list[Any]]:
    """Each column's cells: all Numbers if it has any number, and otherwise all texts."""
    columns: dict[str, list[Any]] = {}
    for title in dict.fromkeys(title for row in rows for title in row):
        given = (row.get(title) for row in rows)
        cells = [number(c) if isinstance(c, int | float) else c or "" for c in given]
        if any(isinstance(cell, Number) for cell in cells):
            columns[title] = [c if isinstance(c, Number) else Number(None, str(c)) for c in cells]
        else:
            columns[title] = [*map(str, cells)]
    return columns


def cells_of(rows: Rows, escape: Callable[[str], str] = str, bold: str = "%s") -> list[list[str]]:
    """The header and each row as texts. A cell that a row lacks is empty."""
    columns = columns_of(rows)
    lines = [[*columns], *zip(*columns.values(), strict=True)]
    return [[(bold if is_best(c) else "%s") % escape(str(c)) for c in line] for line in lines]


def as_csv(rows: Rows) -> str:
    """Write plain numbers, with the ends of their intervals in two more columns."""
    columns: dict[str, Sequence[object]] = {}
    for title, cells in columns_of(rows).items():
        if not isinstance(cells[0], Number):
            columns[title] = guarded(cells)
            continue
        columns[title] = [_rounded(cell.value) for cell in cells]
        if any(cell.interval for cell in cells):
            low, high = zip(*(cell.interval or (None, None) for cell in cells), strict=True)
            columns[f"{title}, low"] = [*map(_rounded, low)]
            columns[f"{title}, high"] = [*map(_rounded, high)]
    text = io.StringIO()
    lines = [guarded(columns), *zip(*columns.values(), strict=True)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    # A spreadsheet needs the byte-order mark to see UTF-8.
    return "\ufeff" + text.getvalue()


def as_markdown(rows: Rows, caption: str = "", *, raw: bool = False) -> str:
    """With `raw`, the cells are Markdown already and are not escaped."""

    def escape(text: str) -> str:
        return " ".join((text if raw else re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)).split())

    cells = cells_of(rows, escape, "**%s**")
    header, *body = (f"| {' | '.join(row)} |\n" for row in cells)
    table = header + "|---" * len(cells[0]) + "|\n" + "".join(body)
    return f"{table}\n{escape(caption)}\n" if caption else table


def as_latex(rows: Rows, caption: str = "") -> str:
    """The result needs booktabs and graphicx. A wide table is shrunk, and a long one is split."""

    def escape(text: str) -> str:
        return " ".join(text.split()).translate(str.maketrans(_LATEX_ESCAPES))

    def alignment(cells: list[Any]) -> str:
        if isinstance(cells[0], Number):
            return "r"
        return "p{7cm}" if max(map(len, cells)) > _LONG_TEXT else "l"

    alignments = "".join(map(alignment, columns_of(rows).values()))
    header, *body = (" & ".join(row) + " \\\\\n" for row in cells_of(rows, escape, r"\textbf{%s}"))
    size = _LINES_PER_PAGE // (_LINES_PER_WRAPPED_ROW if "p" in alignments else 1)
    below = f"\\caption{{{escape(caption)}}}\n" if caption else ""
    pages = ("".join(body[start : start + size]) for start in range(0, len(body), size))
    return "".join(_LATEX_TABLE % (alignments, header, page, below) for page in pages)


def _rounded(value: float | None) -> float | None:
    """Round to significant digits, so that a learning rate does not become 0."""
    return float(f"{value:.6g}") if isinstance(value, float) else value
