"""Text to rows of cells, and back: for column files, and for CSV and TSV as spreadsheets save."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from cscore.errors import InputError
from cscore.files import numbered_lines

# The number of its first line, and its cells. A blank row has none.
Row = tuple[int, list[str]]
_FILLED_TAB = re.compile(r"\S *\t[ \t]*\S")
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|"")++)"(?![^\t\n])')
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+@-].", re.DOTALL)
_DELIMITERS = ",;\t|"
_PROBE_LINES = 50


def has_tabs(text: str) -> bool:
    return _FILLED_TAB.search(text) is not None


def column_rows(text: str, path: Path) -> Iterator[Row]:
    """Split at tabs if the file has them, else at spaces. A quote is a token like any other."""
    if not has_tabs(text):
        return ((number, line.split()) for number, line in numbered_lines(text))
    if path.suffix.lower() != ".conll" and _is_quoted(text):
        return _parsed(text, path, "\t")
    return ((number, _at_tabs(line)) for number, line in numbered_lines(text))


def csv_rows(text: str, path: Path) -> Iterator[Row]:
    """The delimiter is the one that splits most of the first lines."""
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).split("\n")[:_PROBE_LINES]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    rows = column_rows(text, path) if delimiter == "\t" else _parsed(text, path, delimiter)
    return _unguarded(islice(rows, text.startswith("sep="), None))


def whole_rows(text: str, path: Path) -> Iterator[Row]:
    """CSV of one column. No text holds NUL, so nothing splits a row."""
    return _unguarded(_parsed(text, path, "\0"))


def format_csv(rows: Iterable[Sequence[str]]) -> str:
    """Safe to open in a spreadsheet, which needs the byte-order mark to see UTF-8."""
    text = io.StringIO()
    safe = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(safe)
    return f"\ufeff{text.getvalue()}"


def _unguarded(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        if "'" in "".join(cells):
            cells = [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
        yield number, cells


def _is_quoted(text: str) -> bool:
    """Whether every quote in a tab-separated text is one that a spreadsheet would write."""
    if '"' not in text or '"' in _QUOTED_CELL.sub("", text):
        return False
    cells = _QUOTED_CELL.findall(text)
    return len(cells) > text.count("\t") / 2 or any(re.search('[",;\n]', cell) for cell in cells)


def _parsed(text: str, path: Path, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, _trimmed(cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: a quote is not closed, or a cell is too long ({error}). "
            'Put quotes around a cell that holds one, and double it: """" is the token ".'
        ) from error


def _at_tabs(line: str) -> list[str]:
    cells = line.split()  # much faster, and right for nearly every line
    return cells if "\t".join(cells) == line else _trimmed(line.split("\t"))


def _trimmed(cells: list[str]) -> list[str]:
    """Without spaces around cells or empty cells at the end. A cell of spaces alone stays."""
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() or cell for cell in cells]
