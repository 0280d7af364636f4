"""The one writer of rows: JSON Lines, CSV, a workbook or Parquet. A value stays what it is."""

import csv
import math
import pickle
import re
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import as_json, as_number, as_text, guarded
from cscore.data.formats.table import Row, Table
from cscore.data.formats.workbooks import write_workbook
from cscore.errors import InputError
from cscore.files import STDIN, replacing

BINARY_FORMATS = (".xlsx", ".parquet")
TABLE_FORMATS = (".jsonl", ".csv", *BINARY_FORMATS)
# The control characters that JSON need not escape, and that a terminal would obey.
_BARE_CONTROL = re.compile(r"[\x7f-\x9f]")


def format_of(path: Path) -> str:
    """`-` is standard output, which gets JSON Lines."""
    return ".jsonl" if path == STDIN else path.suffix.lower()


def write_table(
    path: Path,
    chunks: Iterable[list[Row]],
    source: Table | None = None,
    numeric: Collection[str] = (),
) -> None:
    """Write whole or not at all. The columns of the `source` come first, under its header. In a
    workbook or Parquet, a `numeric` column of text becomes numbers if every cell spells one."""
    if format_of(path) == ".jsonl":
        return write_texts(path, (json_lines(row for _, row in chunk) for chunk in chunks))
    names = dict.fromkeys(source.names if source else ())
    numbers = set(numeric if format_of(path) in BINARY_FORMATS else ())

    def surveyed() -> Iterator[list[Row]]:
        for chunk in chunks:
            for _, row in chunk:
                names.update(dict.fromkeys(row))
            for name in list(numbers):
                if any(row.get(name) and as_number(row[name]) is None for _, row in chunk):
                    numbers.remove(name)
            yield chunk

    with replacing(path) as draft, spooled(surveyed(), draft.parent) as again:
        written = source.header if source else []
        header = [*written, *list(names)[len(written) :]]
        rows: Iterable[Row] = chain.from_iterable(again)
        if numbers:
            rows = ((n, row | {k: as_number(row.get(k) or "") for k in numbers}) for n, row in rows)
        cells = chain([header], ([*map(row.get, names)] for _, row in rows))
        if format_of(path) == ".parquet":
            _write_parquet(draft, list(names), list(rows), source and source.arrow)
        elif format_of(path) == ".xlsx":
            write_workbook(draft, cells, path)
        else:  # a spreadsheet needs the byte-order mark to see UTF-8
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows(map(guarded, cells))
    return None


def write_texts(path: Path, texts: Iterable[str]) -> None:
    """A file appears whole or not at all, and standard output gets each part as it comes."""
    if path == STDIN:
        for text in texts:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(texts)


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    lines = (as_json({key: _finite(value) for key, value in row.items()}) + "\n" for row in rows)
    return _BARE_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", "".join(lines))


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


@contextmanager
def spooled(chunks: Iterable[Any], folder: Path | None = None) -> Iterator[Iterator[Any]]:
    """The chunks again, once all have been seen. A header depends on the last row too."""
    with tempfile.TemporaryFile(dir=folder) as file:
        count = 0
        for chunk in chunks:
            pickle.dump(chunk, file)
            count += 1
        file.seek(0)
        yield (pickle.load(file) for _ in range(count))


def refuse_to_empty(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        raise InputError(f"{path}: is kept as it was, as the input holds no data. Check the input.")


def _write_parquet(draft: Path, names: list[str], rows: Sequence[Row], arrow: Any) -> None:
    """The columns of a data set are copied, with what pandas notes of its index and categories."""
    import pyarrow
    from pyarrow import parquet

    columns = {}
    for name in names:
        if arrow is not None and name in arrow.column_names:
            places = [number - 1 if name in row else None for number, row in rows]
            columns[name] = arrow[name].take(pyarrow.array(places, pyarrow.int64()))
        else:
            columns[name] = _array([row.get(name) for _, row in rows])
    notes = None if arrow is None else arrow.schema.metadata
    parquet.write_table(pyarrow.table(columns, metadata=notes), draft)


def _array(values: list[Any]) -> Any:
    """A column has one type. It is text where any other would change a value."""
    import pyarrow

    kinds = set(map(type, values)) - {type(None)}
    try:
        array = pyarrow.array(values)
        is_exact = not kinds & {list, dict} or array.to_pylist() == values
        if (
            (len(kinds) < 2 or kinds == {int, float})
            and is_exact
            and "struct<>" not in str(array.type)
        ):
            return array
    except (pyarrow.ArrowException, OverflowError):
        pass
    return pyarrow.array([None if value is None else as_text(value) for value in values])
