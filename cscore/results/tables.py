"""A table as CSV, Markdown or LaTeX, in which every cell stays text."""

import re
from collections.abc import Mapping, Sequence

from cscore.data.formats.cells import format_csv

Rows = Sequence[Mapping[str, object]]
_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as part of the line break before it.
    "[": "{[}",
    "*": "{*}",
}


def cells_of(rows: Rows) -> list[list[str]]:
    """The header, then each row. A cell that a row lacks is empty."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    body = ([row.get(name) for name in header] for row in rows)
    return [header, *(["" if value is None else str(value) for value in row] for row in body)]


def as_csv(rows: Rows) -> str:
    return format_csv(cells_of(rows))


def as_markdown(rows: Rows) -> str:
    special = re.compile(r"[\\`*_\[\]<>|&~$]")
    return markdown_of([[special.sub(r"\\\g<0>", cell) for cell in row] for row in cells_of(rows)])


def markdown_of(cells: list[list[str]]) -> str:
    """From cells that are Markdown already."""
    head, *body = (f"| {' | '.join(' '.join(c.split()) for c in row)} |\n" for row in cells)
    return head + "|---" * len(cells[0]) + "|\n" + "".join(body)


def as_latex(rows: Rows) -> str:
    """It needs the booktabs package."""
    cells, escapes = cells_of(rows), str.maketrans(_LATEX)
    head, *body = (
        " & ".join(" ".join(cell.split()).translate(escapes) for cell in row) + r" \\"
        for row in cells
    )
    start = rf"\begin{{tabular}}{{{'l' * len(cells[0])}}}"
    ending = r"\bottomrule", r"\end{tabular}", ""
    return "\n".join([start, r"\toprule", head, r"\midrule", *body, *ending])
