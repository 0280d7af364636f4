"""Rows of values to CSV, a workbook or Parquet. Text stays text, and a number a number."""

import csv
import datetime
import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import MAX_DIGITS, as_text, guarded
from cscore.data.formats.table import column_names
from cscore.errors import InputError
from cscore.files import replacing

BINARY_FORMATS = (".xlsx", ".parquet")
# A workbook's limits.
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_DATES = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def write_rows(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], types: Mapping[str, Any]
) -> None:
    """Write whole or not at all. Only Parquet, which gets the Arrow `types`, holds all the rows."""
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(draft, chain([header], rows), path)
        elif path.suffix.lower() == ".parquet":
            _write_parquet(draft, column_names(header), rows, types)
        else:  # a spreadsheet needs the byte-order mark to see UTF-8
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows(map(guarded, chain([header], rows)))


def _write_workbook(draft: Path, rows: Iterable[Sequence[Any]], path: Path) -> None:
    from xlsxwriter import Workbook

    options = {"constant_memory": True, "tmpdir": draft.parent, "use_zip64": True}
    with Workbook(draft, options) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        styles = {kind: book.add_format({"num_format": style}) for kind, style in _DATES.items()}
        for i, row in enumerate(rows):
            if i >= _MAX_ROWS or len(row) > _MAX_COLUMNS:
                raise InputError(
                    f"{path}: a workbook holds at most {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} "
                    "columns. Write .csv or .parquet."
                )
            for j, cell in enumerate(row):
                if cell is None or cell == "" or cell != cell:
                    continue
                if isinstance(cell, bool):
                    sheet.write_boolean(i, j, cell)
                elif _is_exact(cell):
                    sheet.write_number(i, j, cell)
                elif isinstance(cell, tuple(_DATES)) and not getattr(cell, "tzinfo", None):
                    style = next(styles[kind] for kind in styles if isinstance(cell, kind))
                    sheet.write_datetime(i, j, cell, style)
                elif len(text := as_text(cell)) > _MAX_CHARACTERS:
                    raise InputError(
                        f"{path}, row {i + 1}: a workbook's cell holds at most "
                        f"{_MAX_CHARACTERS:,} characters. Write .csv or .parquet."
                    )
                elif text.startswith("<r>") and text.endswith("</r>"):  # taken for raw XML
                    sheet.write_rich_string(i, j, text[:1], text[1:2], text[2:])
                else:
                    sheet.write_string(i, j, text)


def _is_exact(cell: object) -> bool:
    """Whether it is a number that a spreadsheet would not round."""
    if isinstance(cell, int):
        return len(str(abs(cell))) <= MAX_DIGITS
    return isinstance(cell, float | Decimal) and math.isfinite(cell)


def _write_parquet(
    draft: Path, names: list[str], rows: Iterable[Sequence[Any]], types: Mapping[str, Any]
) -> None:
    import pyarrow
    from pyarrow import parquet

    columns: dict[str, Any] = {name: [] for name in names}
    for name, values in zip(names, zip(*rows, strict=True), strict=False):
        try:
            columns[name] = pyarrow.array(values, types.get(name))
        except (pyarrow.ArrowException, OverflowError):  # a column has one type, here text
            columns[name] = [None if value is None else as_text(value) for value in values]
    parquet.write_table(pyarrow.table(columns), draft)
