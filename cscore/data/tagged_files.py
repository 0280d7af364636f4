"""Tagged rows as the lines or cells of a file, with their own columns first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import as_json, as_number
from cscore.data.formats.layout import Layout
from cscore.data.formats.names import TAG
from cscore.data.formats.table import Table
from cscore.data.formats.table_files import BINARY_FORMATS, write_rows
from cscore.data.tagged_tables import Tagged
from cscore.data.writing import refuse_to_empty
from cscore.errors import InputError, some
from cscore.files import replacing

TABLE_FORMATS = (".jsonl", ".csv", *BINARY_FORMATS)


def json_lines(chunk: Sequence[Tagged], table: Table, layout: Layout) -> str:
    """A row without an id gets the one by which it is scored."""
    blank = None if table.kind == "workbook" else ""
    empty = {} if table.kind == "objects" else dict.fromkeys(table.names, blank)
    lines: list[str] = []
    for draft, added in chunk:
        name = {"id": draft.id} if draft.row and not layout.name("id") else {}
        row = name | empty | {k: None if v != v else v for k, v in (draft.row or {}).items()}
        lines += (as_json(row | values) for values in added)
    return "".join(f"{line}\n" for line in lines)


def write_tagged(path: Path, chunks: Iterator[list[Tagged]], table: Table, layout: Layout) -> None:
    if not any(row for _, row in table.first):
        refuse_to_empty(path)
    if path.suffix.lower() == ".jsonl":
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            return file.writelines(json_lines(chunk, table, layout) for chunk in chunks)
    first = next(chunks, [])
    names = list(dict.fromkeys([*table.names, *(first[0][1][0] if first else ())]))
    numeric = _numeric(table, layout) if path.suffix.lower() in BINARY_FORMATS else []
    numeric += ["predicted_label"] * (layout.name(TAG) in numeric and "predicted_label" in names)
    rows = _cells(path, chain([first], chunks), names, numeric)
    return write_rows(path, [*table.header, *names[len(table.header) :]], rows, table.types)


def _numeric(table: Table, layout: Layout) -> list[str]:
    """The columns of a text file that hold numbers. Codes such as 1.1 and 1.10 are none."""

    def are_numbers(values: set[str]) -> bool:
        numbers = set(map(as_number, values))
        return len(numbers) == len(values) and not numbers & values

    names = (name for name in table.names if layout.roles.get(name) != "text")
    spelt = names if table.kind in ("csv", "columns") else ()
    return [name for name in spelt if are_numbers(set(table.values(name)))]


def _cells(
    path: Path, chunks: Iterable[list[Tagged]], names: list[str], numeric: list[str]
) -> Iterator[list[Any]]:
    known = set(names)
    for draft, added in chain.from_iterable(chunks):
        row = draft.row or {}
        if late := (row.keys() | added[0].keys()) - known:
            raise InputError(
                f"{path}: has no column for {some(sorted(late))}, which the first rows lack. "
                "Write .jsonl."
            )
        for cells in ({**row, **values} for values in added):
            cells |= {name: as_number(cells.get(name)) for name in numeric}
            yield [*map(cells.get, names)]
